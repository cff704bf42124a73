//! The main line, read back from the table and from what threats force.

use super::tuning::{LEAF_FOURS, PLY};
use super::{Finding, Searcher, Weapons};
use crate::engine::gomoku::board::{Point, Situation, Threat};
use crate::engine::gomoku::score::{self, DECIDED, PROVEN, Score};

/// How much of a line that proves nothing is worth showing.
const UNPROVEN_LENGTH: usize = 16;
/// The nodes for searching again those parts of a proof that the table no longer holds.
const REPAIR_NODES: u64 = 3000;

impl Searcher<'_> {
    /// `first`, which is worth `score`, and the play expected after it.
    pub fn line(&mut self, first: Point, score: Score) -> Vec<Point> {
        let line = self.within(self.budget.regardless(REPAIR_NODES), |searcher| searcher.play_out(first, score));
        line.iter().for_each(|_| self.board.unmake());
        line
    }

    /// Shows the line of this `rank` to the watcher, if there is one.
    pub fn announce(&mut self, rank: usize, finding: Finding) {
        if let Some(watcher) = self.watcher {
            watcher(rank, finding, self.line(finding.point, finding.score), self.budget.nodes());
        }
    }

    fn play_out(&mut self, first: Point, score: Score) -> Vec<Point> {
        let longest = score::plies(score).map_or(UNPROVEN_LENGTH, |plies| plies as usize);
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next.filter(|&point| self.is_legal(point)) {
            let ends_game = self.board.threat(point, self.board.mover()) == Threat::Five;
            self.board.make(point);
            line.push(point);
            let winning = score.abs() >= PROVEN && (score > 0) == (line.len() % 2 == 0);
            next = if ends_game || line.len() >= longest {
                None
            } else {
                self.expected_move(winning.then_some(score.abs()))
            };
        }
        line
    }

    fn is_legal(&mut self, point: Point) -> bool {
        if point == Point::PASS {
            self.board.may_pass()
        } else {
            self.board.is_empty(point) && self.board.allows(point)
        }
    }

    /// The next move of the line. If the mover is known to win, `win` is its score.
    fn expected_move(&mut self, win: Option<Score>) -> Option<Point> {
        let opponent = self.board.mover().other();
        let known = self.recall().filter(|entry| entry.best != Point::NONE);
        let answers = match (self.board.situation(), win) {
            (Situation::Wins(_, threat), _) => return self.board.winning_move(threat),
            (Situation::MustBlock(block), _) => return Some(block),
            (Situation::MustBlockEither(blocks), _) => {
                let stored = known.map(|entry| entry.best).filter(|best| blocks.contains(best));
                let worth = |&block: &Point| self.search_after::<true>(block, -DECIDED, DECIDED, 2 * PLY);
                return stored.or_else(|| blocks.into_iter().rev().max_by_key(worth));
            }
            (Situation::Drawn, _) => return None,
            (Situation::Loses, _) => self.board.at_least(opponent, Threat::Five),
            (_, Some(win)) => {
                let stored = known.filter(|entry| entry.is_lower() && entry.score >= win).map(|entry| entry.best);
                let by_fours = || {
                    (1..=LEAF_FOURS).find_map(|fours| self.win_by_fours(fours)).or_else(|| self.prove(Weapons::Threes))
                };
                return stored.or_else(|| { by_fours }().map(|(point, _)| point));
            }
            (Situation::Threatened, _) if known.is_none() => {
                self.board.defences().chain(self.board.at_least(opponent, Threat::OpenFour)).take(1).collect()
            }
            _ => return known.map(|entry| entry.best),
        };
        answers.chain(self.board.all_empty()).chain([Point::PASS]).find(|&point| self.is_legal(point))
    }
}
