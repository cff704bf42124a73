//! A quick first pass over every move, using only the board's threats and the network.
//!
//! One board follows the whole game and nothing is searched, so a review has an answer almost as soon as it starts.

use super::line::{ScoredLine, Study};
use crate::engine::gomoku::board::{Point, Situation, Threat};
use crate::engine::gomoku::score::{MAX_ESTIMATE, PROVEN};
use crate::engine::gomoku::search::Searcher;
use crate::rules::{Cell, Gomoku};

/// How many alternatives may turn out to lose before the position is taken to be hopeless.
pub(super) const MOST_REFUTED: usize = 5;

pub(super) struct Glance {
    /// One for each move.
    pub studies: Vec<Study>,
    /// For each move, the cells that would have blocked the four or open three that it faced, most promising first.
    pub blocks: Vec<Vec<Cell>>,
}

/// Rates every move without a search. `positions` has one more entry than `moves`, and `searcher` must be at the first.
pub(super) fn glance(mut searcher: Searcher<'_>, positions: &[Gomoku], moves: &[Cell]) -> Glance {
    let mut others = Vec::with_capacity(moves.len());
    let mut blocks = Vec::with_capacity(moves.len());
    for (game, &mv) in positions.iter().zip(moves) {
        let root = searcher.root();
        let points: Vec<Point> = root.moves.iter().map(|mv| mv.point).collect();
        blocks.push(blocks_among(&mut searcher, &points));
        others.push(if root.score.abs() >= PROVEN {
            Some(ScoredLine::found(&mut searcher, root.best(), root.score))
        } else {
            alternative(&mut searcher, game, points.into_iter().map(Cell::from).filter(|&other| other != mv))
        });
        searcher.board.make(mv.into());
    }
    let mut next = look(&mut searcher, &positions[moves.len()]);
    let mut studies = Vec::with_capacity(moves.len());
    for (&mv, other) in moves.iter().zip(others).rev() {
        let study = Study::new(next.after(mv), other);
        next = study.best().clone();
        studies.push(study);
    }
    studies.reverse();
    Glance { studies, blocks }
}

/// The most promising move in `game`, with the static score of the position. `searcher` must be at `game`.
fn look(searcher: &mut Searcher<'_>, game: &Gomoku) -> ScoredLine {
    ScoredLine::at_the_end(game).unwrap_or_else(|| {
        let root = searcher.root();
        ScoredLine::found(searcher, root.best(), root.score)
    })
}

/// The first of `moves` that the board's threats do not refute, or else the one that holds out longest.
fn alternative(searcher: &mut Searcher<'_>, game: &Gomoku, moves: impl Iterator<Item = Cell>) -> Option<ScoredLine> {
    let mut longest: Option<ScoredLine> = None;
    for (refuted, mv) in moves.enumerate() {
        if refuted == MOST_REFUTED {
            return Some(ScoredLine { score: -MAX_ESTIMATE, moves: vec![mv] });
        }
        searcher.board.make(mv.into());
        let line = look(searcher, &super::after(game, mv)).after(mv);
        searcher.board.unmake();
        if !line.loses() {
            return Some(line);
        }
        longest = longest.into_iter().chain([line]).max_by_key(|line| line.score);
    }
    longest
}

/// The `points` that stop the opponent's threat. A four that only delays the threat does not count as a block.
fn blocks_among(searcher: &mut Searcher<'_>, points: &[Point]) -> Vec<Cell> {
    let board = &mut searcher.board;
    let situation = board.situation();
    if situation != Situation::Threatened {
        return situation.blocks().iter().filter(|&&block| block != Point::PASS).map(|&block| block.into()).collect();
    }
    let opponent = board.mover().other();
    let stops = |&point: &Point| {
        board.make(point);
        let stops = match board.situation() {
            Situation::Wins(plies, _) => plies > 3,
            Situation::Threatened | Situation::Quiet => true,
            _ => !board.has(opponent, Threat::OpenFour),
        };
        board.unmake();
        stops
    };
    points.iter().copied().filter(stops).map(Cell::from).collect()
}
