//! Finding the agent that a user asks for, and checking that it takes the settings.

use super::AgentInfo;
use super::context::AgentSettings;
use crate::engine::Level;
use crate::games::Variant;
use crate::rules::{Kind, SetupError, either, quoted, with_kind};

fn agents<G: Variant>() -> impl Iterator<Item = &'static AgentInfo> {
    G::AGENTS.iter().map(|agent| &agent.info)
}

pub(super) fn strongest<G: Variant>() -> &'static AgentInfo {
    named::<G>(G::STRONGEST).expect("the strongest agent is listed")
}

/// Finds the agent of this name. With no name, takes the first agent that can play from `start`.
pub(crate) fn choose<G: Variant>(
    start: &G,
    name: Option<&str>,
    settings: &AgentSettings,
    has_model: bool,
) -> Result<&'static AgentInfo, SetupError> {
    let check_able = |agent: &AgentInfo| match agent.self_taught && !has_model {
        true => start.self_training().map(drop),
        false => Ok(()),
    };
    let agent = match name {
        Some(name) => named::<G>(name)?,
        None => agents::<G>()
            .find(|agent| check_able(agent).is_ok() && (agent.weights || settings.weights.is_none()))
            .unwrap_or_else(strongest::<G>),
    };
    if name.is_some() {
        check_able(agent)?;
    }
    if settings.level < Level::FULL {
        require::<G>(agent, "level below 10", |agent| agent.levels)?;
    }
    if settings.assist.is_some() {
        require::<G>(agent, "assist", |agent| agent.assist)?;
    }
    if settings.weights.is_some() {
        require::<G>(agent, "weights", |agent| agent.weights)?;
    }
    if has_model {
        require::<G>(agent, "model", |agent| agent.models)?;
    }
    Ok(agent)
}

fn named<G: Variant>(name: &str) -> Result<&'static AgentInfo, SetupError> {
    agents::<G>().find(|agent| agent.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let known = either(agents::<G>().map(|agent| agent.name));
        SetupError(format!("agent {} does not play {}; use {known}", quoted(name), G::NAME))
    })
}

fn require<G: Variant>(agent: &AgentInfo, setting: &str, takes: fn(&AgentInfo) -> bool) -> Result<(), SetupError> {
    if takes(agent) {
        return Ok(());
    }
    let others = either(agents::<G>().filter(|agent| takes(agent)).map(|agent| agent.name));
    Err(SetupError(match others.is_empty() {
        true => format!("no {} agent takes {setting}; remove it", G::NAME),
        false => format!("agent {} takes no {setting}; remove it, or use {others}", agent.name),
    }))
}

impl Kind {
    /// The default agent comes first.
    pub(crate) fn agents(self) -> impl Iterator<Item = &'static AgentInfo> {
        (0..).map_while(move |index| with_kind!(self, G => G::AGENTS.get(index).map(|agent| &agent.info)))
    }

    pub(crate) fn strongest(self) -> &'static AgentInfo {
        with_kind!(self, G => strongest::<G>())
    }
}
