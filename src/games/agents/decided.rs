//! A decision in a game of any kind.

use std::time::Duration;

use crate::engine::{self, Explanation, Limits, Reason};
use crate::language::{Why, english};
use crate::rules::{AnyHistory, AnyMove};

/// An agent's decision and how it came about. This is what is played and stored.
#[derive(Clone)]
pub(crate) struct Decided {
    pub decision: engine::Decision<AnyMove>,
    pub agent: &'static str,
    pub time: Duration,
    pub limits: Limits,
    /// Whether load on the server cut the thinking short.
    pub shortened: bool,
}

impl Decided {
    /// Drops all but the move and its explanation. Even the search depth would reveal the length of a proof.
    pub(crate) fn drop_analysis(&mut self) {
        self.decision = engine::Decision::new(self.decision.mv, self.decision.explanation.clone());
    }

    /// Drops all but the move.
    pub(crate) fn drop_reason(&mut self, game: &AnyHistory) {
        let mv = self.decision.mv;
        let why = Why::played(game.name_of(mv));
        let explanation = Explanation { reason: Reason::Positional, text: english(&why), why, cells: Vec::new() };
        self.decision = engine::Decision::new(mv, explanation);
    }
}
