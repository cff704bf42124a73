//! Where an opening's stones go when the best move is not what is wanted, and starts that favour neither side.

use std::ops::RangeInclusive;

use crate::engine::gomoku::Search;
use crate::engine::gomoku::board::{POINTS, Point};
use crate::engine::gomoku::eval::CHAMPION;
use crate::engine::gomoku::score::Score;
use crate::engine::gomoku::search::{Budget, Searcher, Survey};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, SetupError};

/// The largest random error in a stone's score, which makes openings vary. An early stone gets the wide error, because
/// later stones can make up for it.
pub(super) const SLIGHT_VARIETY: Score = 20;
pub(super) const WIDE_VARIETY: Score = 200;

/// The nodes that it takes to find a last stone which a longer search will also find even.
pub(super) const BALANCING_NODES: u64 = 150_000;

/// A first stone has this many cells between it and each of two edges. Near a corner an attack has less room, so a start
/// that looks even is more likely to be so.
const MARGINS: RangeInclusive<usize> = 2..=3;
/// A second stone is this close to the first, and has such a margin to its nearest edge. Any nearer to the centre, it can
/// give white a lead that no third stone makes up for.
const CLOSE: u8 = 3;

/// The first stones are placed without a search, as later ones can still even the position.
pub(super) const FREE_STONES: usize = 2;

/// One of `cells` at random, and if possible one that keeps to [`MARGINS`] or [`CLOSE`].
pub(super) fn natural(position: &Gomoku, cells: &[Cell], rng: &mut Rng) -> Cell {
    let margin = |coordinate: u8| usize::from(coordinate).min(position.size() - 1 - usize::from(coordinate));
    let is_natural = |cell: &Cell| {
        let [rows, cols] = [cell.row, cell.col].map(margin);
        let is_close = |(stone, _): (Cell, _)| stone.row.abs_diff(cell.row).max(stone.col.abs_diff(cell.col)) <= CLOSE;
        let is_in_corner = MARGINS.contains(&rows.max(cols));
        MARGINS.contains(&rows.min(cols))
            && if position.stone_count() == 0 { is_in_corner } else { position.stones().all(is_close) }
    };
    let natural: Vec<Cell> = cells.iter().copied().filter(is_natural).collect();
    let choices = if natural.is_empty() { cells } else { &natural };
    choices[rng.below(choices.len())]
}

/// `cells` in random order, without those that are a rotation or reflection of an earlier one.
pub(super) fn distinct(position: &Gomoku, cells: &[Cell], rng: &mut Rng) -> Vec<Point> {
    let mut cells = cells.to_vec();
    rng.shuffle(&mut cells);
    let symmetries = position.symmetries();
    let mut seen = [false; POINTS];
    let mut points = Vec::new();
    for cell in cells {
        if !seen[Point::from(cell).index()] {
            points.push(cell.into());
        }
        for symmetry in &symmetries {
            seen[Point::from(symmetry.image(cell, position.size())).index()] = true;
        }
    }
    points
}

/// Orders `points` by the `cost` of their scores, each misjudged by up to `variety`.
pub(super) fn varied_survey(
    searcher: &mut Searcher<'_>,
    points: &[Point],
    cost: fn(Score) -> Score,
    variety: Score,
    rng: &mut Rng,
) -> Survey {
    /// The leader needs rivals to the end, as a deeper search may turn against it.
    const FINALISTS: usize = 3;
    let mut bias = [0; POINTS];
    for point in points {
        bias[point.index()] = rng.below(variety as usize) as Score;
    }
    searcher.survey(points, FINALISTS, |point, score| cost(score) + bias[point.index()])
}

const THIRD_STONE_NODES: u64 = 15_000;
/// The third stone leaves white this far ahead, so that several fourth stones can even the position.
const WHITES_LEAD: Score = 120;
/// If no fourth stone brings the score this close to zero, all four stones are drawn again, up to `TRIES` times.
const EVEN_ENOUGH: Score = 40;
const TRIES: usize = 4;

impl Search {
    /// Two stones of each colour, with black to move, from which this engine rates both sides alike. Within one release,
    /// a seed gives the same stones on every machine.
    pub fn balanced(&mut self, options: GomokuOptions, seed: u64) -> Result<Gomoku, SetupError> {
        let empty = Gomoku::new(options)?;
        let mut rng = Rng::new(seed);
        let mut best = (empty.clone(), Score::MAX);
        for _ in 0..TRIES {
            let (position, lean) = self.four_stones(empty.clone(), &mut rng);
            if lean < best.1 {
                best = (position, lean);
            }
            if lean <= EVEN_ENOUGH {
                break;
            }
        }
        Ok(best.0)
    }

    /// Places four stones. Returns the position, and how far its score is from zero.
    fn four_stones(&mut self, mut position: Gomoku, rng: &mut Rng) -> (Gomoku, Score) {
        for _ in 0..FREE_STONES {
            let cell = natural(&position, &position.legal_moves(), rng);
            position.play(cell).expect("the cell is a legal move");
        }

        let points = distinct(&position, &position.legal_moves(), rng);
        let mut searcher = self.searcher(&position, THIRD_STONE_NODES);
        let cost = |score: Score| (score + WHITES_LEAD).abs();
        let (third, _) = varied_survey(&mut searcher, &points, cost, SLIGHT_VARIETY, rng).moves[0];
        position.play(third.into()).expect("the cell is a legal move");

        let points = distinct(&position, &position.legal_moves(), rng);
        let (fourth, score) = self.searcher(&position, BALANCING_NODES).balance(&points).moves[0];
        position.play(fourth.into()).expect("the cell is a legal move");
        (position, score.abs())
    }

    fn searcher(&mut self, position: &Gomoku, nodes: u64) -> Searcher<'_> {
        Searcher::new(position, &CHAMPION, self.table(Some(nodes)), Budget::counted(nodes))
    }
}
