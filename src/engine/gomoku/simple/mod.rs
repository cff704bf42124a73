//! The gomoku agents that do not search.

pub(crate) mod facts;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::atomic::AtomicBool;

pub use self::weights::Weights;
pub(crate) use self::weights::{CellWeights, Combine};
use super::explain::explain;
use crate::engine::{Agent, Candidate, Decision, Evaluation, Explanation, Limits, Outcome, Reason};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku};

/// Plays a legal cell chosen uniformly at random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Agent<Gomoku> for Random {
    fn decide(&mut self, game: &Gomoku, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        let mut moves = game.legal_moves();
        rng.shuffle(&mut moves);
        let mv = *moves.first()?;
        let chance = 1.0 / moves.len() as f64;
        let candidates = moves.iter().take(limits.candidates).map(|&mv| Candidate::new(mv, chance)).collect();
        Some(decision(mv, explain(game, mv, None, Reason::Random), candidates))
    }
}

fn decision(mv: Cell, explanation: Explanation<Cell>, candidates: Vec<Candidate<Cell>>) -> Decision<Cell> {
    let evaluation = match explanation.reason {
        Reason::Win => Evaluation::proven(Outcome::Win, Some(1)),
        // These agents do not search, so a forced win can only be a four that black may not block.
        Reason::ForcedWin => Evaluation::proven(Outcome::Win, Some(3)),
        _ => Evaluation::default(),
    };
    Decision { evaluation, candidates, ..Decision::new(mv, explanation) }
}
