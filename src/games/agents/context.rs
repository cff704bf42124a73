//! The settings, limits and memory that an agent decides with.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::simple::CellWeights;
use crate::engine::gomoku::{GameMemories, Search};
use crate::engine::{Agent, Decision, Level, Limits, Pacing};
use crate::rng::Rng;
use crate::rules::Game;

/// About a third of a search's usual speed, so that a slow machine keeps to its clock too.
const SAFE_NODES_A_SECOND: f64 = 400_000.0;

/// How an agent is to play. Each setting is for the agents whose `AgentInfo` names it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AgentSettings {
    pub level: Level,
    pub assist: Option<bool>,
    pub weights: Option<CellWeights>,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self::FULL
    }
}

impl AgentSettings {
    pub(crate) const FULL: Self = Self { level: Level::FULL, assist: None, weights: None };

    /// The limits of a move. Levels below 10 ignore deadlines, so a clock's `budget` is converted to nodes for them.
    pub(crate) fn limits(&self, deadline: Option<Instant>, budget: Option<Duration>) -> Limits {
        let nodes = budget.map(|budget| (budget.as_secs_f64() * SAFE_NODES_A_SECOND) as u64);
        let nodes = nodes.filter(|_| self.level < Level::FULL);
        Limits { level: self.level, deadline, nodes, pacing: Pacing::Patient, ..Limits::nodes(0) }
    }
}

/// What a thread keeps from one search to the next. Nothing is allocated until a search needs it.
pub(crate) struct SearchMemory {
    most_bytes: usize,
    /// A network to use in place of the embedded one.
    network: Option<Arc<Network>>,
    /// Set if several threads share what they remember of games.
    games: Option<Arc<GameMemories>>,
    search: Option<Box<Search>>,
}

impl Default for SearchMemory {
    fn default() -> Self {
        Self::new(usize::MAX, None)
    }
}

impl SearchMemory {
    pub(crate) const fn new(most_bytes: usize, network: Option<Arc<Network>>) -> Self {
        Self { most_bytes, network, games: None, search: None }
    }

    /// `network` is a file to use in place of the embedded network.
    #[cfg(feature = "server")]
    pub(crate) fn with_network_file(most_bytes: usize, network: Option<&std::path::Path>) -> Result<Self, String> {
        let weights = network.map(crate::engine::gomoku::eval::weights::NetworkWeights::read).transpose()?;
        Ok(Self::new(most_bytes, weights.map(|weights| Arc::new(Network::new(weights)))))
    }

    /// Lets this many twins take up each other's games.
    #[cfg(feature = "server")]
    pub(crate) fn shared_by(self, threads: usize) -> Self {
        Self { games: Some(Search::memories_for(self.most_bytes, threads)), ..self }
    }

    /// A memory with the same settings, for another thread.
    pub(crate) fn twin(&self) -> Self {
        Self { games: self.games.clone(), ..Self::new(self.most_bytes, self.network.clone()) }
    }

    pub(crate) fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| {
            let games = self.games.clone().unwrap_or_else(|| Search::memories_for(self.most_bytes, 1));
            Box::new(Search::with_memory(self.most_bytes).with_network(self.network.clone()).with_games(games))
        })
    }
}

/// Everything that a decision depends on, apart from the position and the random numbers.
pub(crate) struct Context<'a> {
    pub settings: AgentSettings,
    pub model: Option<Arc<dyn Any + Send + Sync>>,
    pub limits: Limits,
    pub stop: &'a AtomicBool,
    pub memory: &'a mut SearchMemory,
}

impl Context<'_> {
    pub(crate) fn ask<G: Game>(&self, mut agent: impl Agent<G>, game: &G, rng: &mut Rng) -> Option<Decision<G::Move>> {
        agent.decide(game, &self.limits, self.stop, rng)
    }

    pub(crate) fn model<M: Any + Send + Sync>(&self) -> Option<Arc<M>> {
        self.model.clone()?.downcast().ok()
    }
}

/// What a review may spend.
pub(crate) struct ReviewLimits<'a> {
    /// The time that was asked for. A search converts it to nodes, so that the review is repeatable.
    pub time: Duration,
    pub stop: &'a AtomicBool,
    pub memory: &'a mut SearchMemory,
}
