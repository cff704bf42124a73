//! The agents, and what they have in common.

mod decision;
pub(crate) mod gomoku;
mod level;
pub(crate) mod nim;
pub(crate) mod puzzle;
pub(crate) mod review;
pub(crate) mod tictactoe;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub(crate) use decision::LineWeights;
pub use decision::{Candidate, Decision, Evaluation, Explanation, Outcome, Reason, Stats, Variation};
pub use level::Level;

use crate::rng::Rng;
use crate::rules::Game;

/// Something that chooses moves in the game `G`.
pub trait Agent<G: Game> {
    /// Chooses a legal move, or `None` if the game is over.
    ///
    /// Raising `stop` makes it answer at once with the best move so far. Only the clock and `stop`
    /// can make two calls with equal generators differ.
    fn decide(&mut self, game: &G, limits: &Limits, stop: &AtomicBool, rng: &mut Rng) -> Option<Decision<G::Move>>;

    /// As [`Agent::decide`], and tells `progress` its decision so far as that improves.
    ///
    /// An agent that answers at once tells it nothing.
    fn analyse(
        &mut self,
        game: &G,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
        _progress: Progress<'_, G::Move>,
    ) -> Option<Decision<G::Move>> {
        self.decide(game, limits, stop, rng)
    }
}

/// Hears a search's decision so far, on the thread that searches.
pub type Progress<'a, M> = &'a mut dyn FnMut(Decision<M>);

/// How hard an agent may try. Start from a constructor and set the fields that differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The playing strength. Below 10 a search is bounded by its level's nodes and ignores `deadline`.
    pub level: Level,
    /// When a search must have answered.
    pub deadline: Option<Instant>,
    /// How many moves a search may make. On one thread and with no deadline, it is deterministic.
    pub nodes: Option<u64>,
    /// How many plies deep a gomoku search may go. Under such a limit it seeks no longer proofs.
    pub depth: Option<u32>,
    /// The most candidates to report.
    pub candidates: usize,
    /// How many of the best moves are each searched in full, and reported with a [`Variation`]. Default: none.
    pub lines: usize,
    /// How many threads a search may use.
    pub threads: usize,
}

impl Limits {
    /// Full strength, answering within `time` from now.
    pub fn time(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), nodes: None, ..Self::nodes(0) }
    }

    /// The same limits with one of `shares` equal parts of the time that is left.
    pub(crate) fn shared_by(self, shares: u32) -> Self {
        let now = Instant::now();
        Self { deadline: self.deadline.map(|end| now + end.saturating_duration_since(now) / shares.max(1)), ..self }
    }

    /// Full strength within a number of nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self {
            level: Level::FULL,
            deadline: None,
            nodes: Some(nodes),
            depth: None,
            candidates: 5,
            lines: 0,
            threads: 1,
        }
    }
}
