//! Who sits in a seat, and the checks on what a request asks of an AI.

use super::requests::{DEFAULT_TIME_MS, NewPlayer};
use super::{Error, Result, Service};
use crate::catalog::{AgentInfo, Entry, Match, either};
use crate::engine::Level;
use crate::game::quoted;
use crate::store::Id;

#[derive(Clone, Copy)]
pub(super) enum Player {
    Human,
    Ai(Ai),
}

#[derive(Clone, Copy)]
pub(super) struct Ai {
    pub agent: &'static AgentInfo,
    pub level: Level,
    /// Always set for a timed agent, so that a stored game outlasts a change of the default.
    pub time_ms: Option<u16>,
    pub model: Option<Id>,
    pub assist: Option<bool>,
}

impl Player {
    pub(super) fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }

    pub(super) fn ai(&self) -> Option<&Ai> {
        match self {
            Self::Human => None,
            Self::Ai(ai) => Some(ai),
        }
    }

    /// The name in a record.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Human => "human".into(),
            Self::Ai(ai) if ai.agent.levels => format!("{} level {}", ai.agent.name, ai.level.get()),
            Self::Ai(ai) => ai.agent.name.into(),
        }
    }
}

impl Ai {
    pub(super) fn at_full_strength(agent: &'static AgentInfo, time_ms: Option<u64>) -> Self {
        let time_ms = time_ms.or(agent.timed.then_some(DEFAULT_TIME_MS)).map(|time| time as u16);
        Self { agent, level: Level::FULL, time_ms, model: None, assist: None }
    }
}

impl Service {
    /// `game` is at its start.
    pub(super) async fn seat(&self, game: &dyn Match, asked: &NewPlayer) -> Result<Player> {
        let is = |kind: &str| asked.kind.trim().eq_ignore_ascii_case(kind);
        if is("ai") {
            return self.hire(game, asked).await.map(Player::Ai);
        }
        if !is("human") {
            return Err(Error::invalid(format!("a player's type {} is unknown; use human or ai", quoted(&asked.kind))));
        }
        let settings = [
            ("agent", asked.agent.is_some()),
            ("level", asked.level.is_some()),
            ("time_ms", asked.time_ms.is_some()),
            ("model", asked.model.is_some()),
            ("assist", asked.assist.is_some()),
        ];
        match settings.into_iter().find(|&(_, given)| given) {
            Some((name, _)) => Err(Error::invalid(format!("a human has no {name}; remove it, or set type to ai"))),
            None => Ok(Player::Human),
        }
    }

    /// The AI that `asked` describes, if it can play `game`.
    pub(super) async fn hire(&self, game: &dyn Match, asked: &NewPlayer) -> Result<Ai> {
        let (entry, agent) = (game.entry(), choose_agent(game, asked)?);
        let mut ai = Ai::at_full_strength(agent, asked.time_ms.map(|time| time.0));
        ai.level = asked.level.and_then(|level| Level::new(level.0 as u8)).unwrap_or(Level::FULL);
        ai.assist = asked.assist;
        if ai.level < Level::FULL {
            require(entry, agent, "level below 10", |agent| agent.levels)?;
        }
        if ai.assist.is_some() {
            require(entry, agent, "assist", |agent| agent.assist)?;
        }
        if let Some(model) = &asked.model {
            require(entry, agent, "model", |agent| agent.models)?;
            let id = model.trim().parse().map_err(|()| Error::no_model())?;
            self.require_ready_model(id, entry).await?;
            game.check_model(&self.trained_model(id, entry).await?)?;
            ai.model = Some(id);
        }
        Ok(ai)
    }
}

fn choose_agent(game: &dyn Match, asked: &NewPlayer) -> Result<&'static AgentInfo> {
    let able =
        |agent: &AgentInfo| if agent.self_taught && asked.model.is_none() { game.check_learnable() } else { Ok(()) };
    let entry = game.entry();
    let Some(name) = &asked.agent else {
        return Ok(entry.agents().find(|agent| able(agent).is_ok()).unwrap_or_else(|| entry.strongest()));
    };
    let agent = entry.agent(name)?;
    able(agent)?;
    Ok(agent)
}

fn require(entry: &'static dyn Entry, agent: &AgentInfo, setting: &str, takes: fn(&AgentInfo) -> bool) -> Result<()> {
    if takes(agent) {
        return Ok(());
    }
    let others = either(entry.agents().filter(|agent| takes(agent)).map(|agent| agent.name));
    Err(Error::invalid(if others.is_empty() {
        format!("no {} agent takes {setting}; remove it", entry.name())
    } else {
        format!("agent {} takes no {setting}; remove it, or use {others}", agent.name)
    }))
}
