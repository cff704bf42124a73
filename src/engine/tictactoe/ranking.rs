//! Turns an agent's scores into a decision.

use super::explain::explain;
use super::threats::Lists;
use super::{cell, holds, indices, solved};
use crate::engine::{Candidate, Decision, Limits, Reason, Stats, Variation};
use crate::rng::Rng;
use crate::rules::{Cell, TicTacToe};

/// What an agent thinks of each empty cell.
pub(super) struct Ranking {
    /// Best first, as (cell, score).
    moves: Vec<(usize, f64)>,
    /// The reason to give when the position offers no better one.
    fallback: Reason,
}

impl Ranking {
    pub(super) fn new(game: &TicTacToe, fallback: Reason, score: impl Fn(usize) -> f64) -> Self {
        let mut moves = Vec::with_capacity(9);
        moves.extend(indices(game.empty()).map(|index| (index, score(index))));
        moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        Self { moves, fallback }
    }

    /// Picks a random move within `margin` of the best, moves it to the front, and gives it the best score.
    pub(super) fn choose(mut self, margin: f64, rng: &mut Rng) -> Self {
        let best = self.moves[0].1;
        let equals = self.moves.iter().take_while(|(_, score)| best - score <= margin).count();
        let chosen = rng.below(equals);
        self.moves[..=chosen].rotate_right(1);
        self.moves[0].1 = best;
        self
    }

    /// Plays the first move.
    pub(super) fn decide(self, game: &TicTacToe, lists: &Lists, limits: &Limits) -> Decision<Cell> {
        let index = self.moves[0].0;
        debug_assert!(holds(game.empty(), index));
        let candidates = self.moves.iter().take(limits.candidates.max(limits.lines));
        let variation = |&(index, _): &(usize, f64)| Variation {
            evaluation: solved::evaluation(game, index),
            line: solved::line(game, index).map(cell).collect(),
        };
        Decision {
            mv: cell(index),
            explanation: explain(game, index, self.fallback),
            evaluation: solved::evaluation(game, index),
            candidates: candidates.map(|&(index, score)| Candidate::new(cell(index), score)).collect(),
            variations: self.moves.iter().take(limits.lines).map(variation).collect(),
            line: solved::line(game, index).map(cell).collect(),
            details: lists.details(),
            stats: Stats { nodes: self.moves.len() as u64, depth: 1 },
        }
    }
}
