//! The gomoku agents.

pub(crate) mod explain;
pub(crate) mod simple;

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::review::Review;
use super::{Agent, Decision, Explanation, Limits, Reason};
use crate::game::{Cell, Game, Gomoku, Seat};
use crate::rng::Rng;

/// The searching agent. It owns its tables, so keep one for each thinking thread and reuse it.
/// Until the search lands it plays the first legal move.
#[derive(Default)]
pub struct Search {}

impl Search {
    /// Allocates nothing large until the first search.
    pub fn new() -> Self {
        Self {}
    }

    /// A search that keeps under `bytes` of memory.
    pub(crate) fn with_memory(_bytes: usize) -> Self {
        Self {}
    }

    /// Judges `moves`, played from `start`. `loser` is who lost, by the rules or by resigning.
    pub(crate) fn review(
        &mut self,
        _start: &Gomoku,
        _moves: &[Cell],
        _loser: Option<Seat>,
        _deadline: Instant,
        _stop: &AtomicBool,
    ) -> Review<Cell> {
        Review { moves: Vec::new(), decisive_ply: None }
    }
}

impl Agent<Gomoku> for Search {
    fn decide(&mut self, game: &Gomoku, _: &Limits, _: &AtomicBool, _: &mut Rng) -> Option<Decision<Cell>> {
        let explanation =
            Explanation { reason: Reason::Positional, text: "Plays the first legal cell.".into(), cells: Vec::new() };
        Some(Decision::new(*game.legal_moves().first()?, explanation))
    }
}
