//! How a game lists its agents, and how one is chosen and asked for a move. The server, the terminal and the arena all
//! use this module.

mod bot;
mod choice;
mod context;
#[cfg(feature = "server")]
mod decided;
mod turn;
#[cfg(feature = "server")]
mod weights;

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::bot::Bot;
pub(crate) use self::choice::choose;
pub(crate) use self::context::{AgentSettings, Context, ReviewLimits, SearchMemory};
pub(crate) use self::turn::{Steps, Timed, accepts_draw, analyse, decide};
use crate::engine::Decision;
use crate::rng::Rng;
use crate::rules::{Game, SetupError};
#[cfg(feature = "server")]
pub(crate) use {
    self::decided::Decided,
    self::weights::Weights,
    crate::engine::gomoku::simple::{CellWeights, Combine},
};

/// An agent, and which of a player's settings it takes.
#[derive(Debug)]
#[cfg_attr(feature = "server", derive(serde::Serialize, utoipa::ToSchema))]
pub(crate) struct AgentInfo {
    pub name: &'static str,
    pub description: &'static str,
    /// Whether the agent plays at levels below 10.
    pub levels: bool,
    /// Whether the agent takes a `model`.
    pub models: bool,
    /// Whether the agent takes `assist`.
    pub assist: bool,
    /// Whether the agent takes `weights`.
    pub weights: bool,
    /// Whether the agent searches for `time_ms`. Other agents answer at once.
    pub timed: bool,
    /// Whether the agent trains a model on first use, if it is given none.
    #[cfg_attr(feature = "server", serde(skip))]
    pub self_taught: bool,
}

impl AgentInfo {
    pub(crate) const fn plain(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            levels: false,
            models: false,
            assist: false,
            weights: false,
            timed: false,
            self_taught: false,
        }
    }
}

type Decide<G> = fn(&G, &mut Context<'_>, &mut Rng) -> Option<Decision<<G as Game>::Move>>;

pub(crate) struct Registered<G: Game> {
    pub info: AgentInfo,
    pub decide: Decide<G>,
}

/// A trained model. Only its own game knows the concrete type.
pub(crate) type Model = Arc<dyn Any + Send + Sync>;

/// The learning that a self-taught agent needs before its first move.
pub(crate) struct SelfTraining {
    /// A cache key, which is equal for trainings that produce the same model.
    pub key: String,
    /// Roughly how long `run` takes.
    pub expected: Duration,
    pub run: Box<dyn FnOnce() -> Result<Model, SetupError> + Send>,
}
