//! An agent with its model and its own search memory, for the terminal and the arena.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::choice::choose;
use super::context::{AgentSettings, Context, SearchMemory};
use super::turn::{self, Steps, Timed};
use super::{AgentInfo, Model};
use crate::engine::gomoku::eval::Network;
use crate::engine::{Agent, Decision, Limits};
use crate::games::Variant;
use crate::rng::Rng;
use crate::rules::SetupError;
use crate::rules::history::History;

pub(crate) struct Bot {
    pub agent: &'static AgentInfo,
    pub settings: AgentSettings,
    model: Option<Model>,
    memory: SearchMemory,
}

impl Bot {
    /// A self-taught agent with no model learns one here.
    pub(crate) fn new<G: Variant>(
        start: &G,
        name: Option<&str>,
        settings: AgentSettings,
        read_model: Option<impl FnOnce() -> Result<Model, SetupError>>,
    ) -> Result<Self, SetupError> {
        let agent = choose(start, name, &settings, read_model.is_some())?;
        let model = match read_model {
            Some(read) => Some(read()?),
            None if agent.self_taught => Some((start.self_training()?.run)()?),
            None => None,
        };
        if let Some(model) = &model {
            start.check_model(model)?;
        }
        Ok(Self { agent, settings, model, memory: SearchMemory::default() })
    }

    /// The agent that gives hints.
    pub(crate) fn strongest<G: Variant>() -> Self {
        let agent = super::choice::strongest::<G>();
        Self { agent, settings: AgentSettings::default(), model: None, memory: SearchMemory::default() }
    }

    /// A copy of this agent with an empty memory, for another thread.
    pub(crate) fn twin(&self) -> Self {
        Self { model: self.model.clone(), memory: self.memory.twin(), ..*self }
    }

    pub(crate) fn with_network(self, network: Option<Arc<Network>>) -> Self {
        Self { memory: SearchMemory::new(usize::MAX, network), ..self }
    }

    pub(crate) fn take_turn<G: Variant>(
        &mut self,
        history: &History<G>,
        limits: Limits,
        seed: u64,
        steps: Steps,
    ) -> Vec<Timed<G::Move>> {
        turn::decide(self.agent, history, self.context(limits, &AtomicBool::new(false)), seed, steps)
    }

    fn context<'a>(&'a mut self, limits: Limits, stop: &'a AtomicBool) -> Context<'a> {
        Context { settings: self.settings, model: self.model.clone(), limits, stop, memory: &mut self.memory }
    }
}

impl<G: Variant> Agent<G> for Bot {
    fn decide(&mut self, game: &G, limits: &Limits, stop: &AtomicBool, rng: &mut Rng) -> Option<Decision<G::Move>> {
        turn::decide_step(self.agent, game, &mut self.context(*limits, stop), rng)
    }
}
