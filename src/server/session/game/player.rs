//! Who sits in a seat.

use crate::games::agents::{AgentInfo, AgentSettings};
use crate::server::store::Id;
use crate::server::wire::DEFAULT_TIME_MS;

/// A player's name and ref, which have no effect on play.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    /// The name is shown to everyone.
    pub name: Option<String>,
    /// The app's own id for a person. Only that app can see it.
    pub app_ref: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Participant {
    Human,
    Ai(Ai),
}

#[derive(Clone, Copy)]
pub(crate) struct Ai {
    pub agent: &'static AgentInfo,
    pub settings: AgentSettings,
    /// Always set for a timed agent, so that a stored game outlasts a change of the default.
    pub time_ms: Option<u64>,
    pub model: Option<Id>,
    pub explains: bool,
    /// An adaptive AI's level is chosen from its opponent's results, and is chosen again for a rematch.
    pub is_adaptive: bool,
}

impl Participant {
    pub(crate) fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }

    pub(crate) fn ai(&self) -> Option<&Ai> {
        match self {
            Self::Human => None,
            Self::Ai(ai) => Some(ai),
        }
    }

    /// Describes the player in an exported record.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Human => "human".into(),
            Self::Ai(ai) if ai.agent.levels => format!("{} level {}", ai.agent.name, ai.settings.level),
            Self::Ai(ai) => ai.agent.name.into(),
        }
    }
}

impl Ai {
    pub(crate) fn at_full_strength(agent: &'static AgentInfo, time_ms: Option<u64>) -> Self {
        let time_ms = time_ms.or(agent.timed.then_some(DEFAULT_TIME_MS));
        Self { agent, settings: AgentSettings::FULL, time_ms, model: None, explains: true, is_adaptive: false }
    }

    /// Whether a decision may have to wait for a search or a model.
    pub(crate) fn may_take_time(&self) -> bool {
        self.agent.timed || self.agent.self_taught || self.model.is_some()
    }
}
