//! An agent as the catalog lists it, and what one is given to think with.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::gomoku::Search;
use crate::engine::{Agent, Decision, Limits};
use crate::game::Game;
use crate::rng::Rng;

/// An agent, and which of a player's settings it takes.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct AgentInfo {
    pub name: &'static str,
    pub description: &'static str,
    /// It plays at levels below 10.
    pub levels: bool,
    /// It takes a `model`.
    pub models: bool,
    /// It takes `assist`.
    pub assist: bool,
    /// It searches for `time_ms`. The others answer at once.
    pub timed: bool,
    /// Given no model, it learns one on first use.
    #[serde(skip)]
    pub self_taught: bool,
}

impl AgentInfo {
    pub(super) const fn plain(name: &'static str, description: &'static str) -> Self {
        Self { name, description, levels: false, models: false, assist: false, timed: false, self_taught: false }
    }
}

/// Something learned. Only its own game knows the type.
pub(crate) type Model = Arc<dyn Any + Send + Sync>;

/// What a thinking thread keeps from one job to the next. It is empty until a search needs it.
#[derive(Default)]
pub(crate) struct Tables {
    memory: usize,
    search: Option<Box<Search>>,
}

impl Tables {
    pub(crate) fn with_memory(bytes: usize) -> Self {
        Self { memory: bytes, search: None }
    }

    pub(super) fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| Box::new(Search::with_memory(self.memory)))
    }
}

/// Everything but the position that one decision depends on.
pub(crate) struct Thought<'a> {
    pub limits: Limits,
    pub rng: Rng,
    pub model: Option<Model>,
    pub assist: bool,
    pub stop: &'a AtomicBool,
    pub tables: &'a mut Tables,
}

impl Thought<'_> {
    pub(super) fn ask<G: Game>(mut self, mut agent: impl Agent<G>, game: &G) -> Option<Decision<G::Move>> {
        agent.decide(game, &self.limits, self.stop, &mut self.rng)
    }

    pub(super) fn take_model<M: Any + Send + Sync>(&mut self) -> Option<Arc<M>> {
        self.model.take()?.downcast().ok()
    }
}
