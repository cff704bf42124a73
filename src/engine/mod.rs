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
    /// Setting `stop` makes the agent answer at once with its best move so far. Two calls with equal random generators
    /// give the same result, unless a deadline or `stop` intervenes.
    fn decide(&mut self, game: &G, limits: &Limits, stop: &AtomicBool, rng: &mut Rng) -> Option<Decision<G::Move>>;

    /// Like [`Agent::decide`], but also calls `progress` whenever the decision so far improves.
    ///
    /// An agent that answers at once never calls `progress`.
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

/// A callback that receives a search's decision so far. It runs on the searching thread.
pub type Progress<'a, M> = &'a mut dyn FnMut(Decision<M>);

/// How hard an agent may try. Start from a constructor and set the fields that differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The playing strength. Below 10 a search is bounded by its level's nodes, and `deadline` binds only the search
    /// for a win that was proven before.
    pub level: Level,
    /// When a search must have answered.
    pub deadline: Option<Instant>,
    /// The most nodes (moves made) that a search may use. With one thread and no deadline, the search is deterministic.
    pub nodes: Option<u64>,
    /// The greatest depth of a gomoku search, in plies. With this limit the search does not look for longer proofs.
    pub depth: Option<u32>,
    /// The most candidates to report.
    pub candidates: usize,
    /// How many of the best moves are each searched in full, and reported with a [`Variation`]. Default: none.
    pub lines: usize,
    /// How many threads a search may use.
    pub threads: usize,
    /// How readily a search answers before its `deadline`. It has no effect beside `nodes`, `depth` or `lines`.
    pub pacing: Pacing,
    /// Set this if the mover's last decision in this game was a proven win. A search then goes past its nodes, though
    /// never past its `deadline`, until it has found the win again. Default: false.
    pub has_proven_win: bool,
}

/// How much of its time a gomoku search uses. Any search stops at a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacing {
    /// Uses all the time, as an analysis should. [`Limits::time`] starts with this.
    WholeTime,
    /// Stops only when more thought would almost surely not change the move. This suits a match.
    Patient,
    /// Stops as soon as the move is clear. This saves up to half the time, and costs some strength.
    Thrifty,
}

impl Limits {
    /// Full strength, answering within `time` from now.
    pub fn time(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), nodes: None, ..Self::nodes(0) }
    }

    /// Returns these limits with the remaining time divided by `shares`.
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
            pacing: Pacing::WholeTime,
            has_proven_win: false,
        }
    }
}
