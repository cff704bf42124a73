//! The quiescence search, which looks for a win by continuous fours (VCF) at every leaf.
//!
//! Only fours that build on one another are followed, so a win can be missed. A win that is found is proven.

use super::Searcher;
use crate::engine::gomoku::board::{Point, Situation, Threat};
use crate::engine::gomoku::score::{Score, win_at};
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

impl Searcher<'_> {
    /// The first move and the score of a win by at most `fours` fours. The mover must face no four.
    pub(super) fn win_by_fours(&mut self, fours: i32) -> Option<(Point, Score)> {
        self.continue_fours(fours, Point::NONE)
    }

    fn continue_fours(&mut self, fours: i32, previous: Point) -> Option<(Point, Score)> {
        let attacker = self.board.mover();
        if fours == 0 || !self.board.has(attacker, Threat::Four) {
            return None;
        }
        // In renju any four of white's may win, if its block is forbidden.
        let any_four = self.board.rule() == Rule::Renju && attacker == Colour::White;
        for point in self.board.at_least(attacker, Threat::Four) {
            let follows = previous == Point::NONE
                || previous.way_to(point, 4).is_some()
                || self.board.threat(point, attacker) > Threat::Four;
            let promising = follows && self.board.shapes(point, attacker).lines() > 1
                || any_four && self.board.may_trap_black(point);
            if promising && let Some(score) = self.play_four(point, fours) {
                return Some((point, score));
            }
        }
        None
    }

    fn play_four(&mut self, point: Point, fours: i32) -> Option<Score> {
        if self.budget.is_spent() || !self.board.allows(point) {
            return None;
        }
        self.make_forcing(point);
        let score = match self.board.situation() {
            Situation::Loses => Some(win_at(self.board.ply() + 2)),
            Situation::MustBlock(block) => self.after_block(block, point, fours - 1),
            Situation::MustBlockEither([one, other]) => self
                .after_block(one, point, fours - 1)
                .and_then(|first| Some(first.min(self.after_block(other, point, fours - 1)?))),
            _ => None,
        };
        self.board.unmake();
        score
    }

    fn after_block(&mut self, block: Point, four: Point, fours: i32) -> Option<Score> {
        self.make_forcing(block);
        let score = match self.board.situation() {
            Situation::Wins(plies, _) => Some(win_at(self.board.ply() + usize::from(plies))),
            Situation::Threatened | Situation::Quiet => self.continue_fours(fours, four).map(|(_, score)| score),
            // The block made a four, so the attack goes on only if stopping that makes another.
            situation => situation.blocks().iter().find_map(|&answer| {
                let is_four = fours > 0 && self.board.threat(answer, self.board.mover()) >= Threat::Four;
                if is_four { self.play_four(answer, fours) } else { None }
            }),
        };
        self.board.unmake();
        score
    }
}
