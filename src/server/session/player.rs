//! Who sits in a seat.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::agents::{AgentInfo, AgentSettings};
use crate::server::store::Id;

pub(crate) const DEFAULT_TIME_MS: u64 = 200;
pub(crate) const MAX_NAME_CHARACTERS: usize = 64;

/// A player's name and ref, which have no effect on play.
#[derive(Clone, Default)]
pub(super) struct Identity {
    /// The name is shown to everyone.
    pub name: Option<String>,
    /// The app's own id for a person. Only that app can see it.
    pub app_ref: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Player {
    Human,
    Ai(Ai),
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum PlayerType {
    Human,
    Ai,
}

#[derive(Clone, Copy)]
pub(super) struct Ai {
    pub agent: &'static AgentInfo,
    pub settings: AgentSettings,
    /// Always set for a timed agent, so that a stored game outlasts a change of the default.
    pub time_ms: Option<u64>,
    pub model: Option<Id>,
    pub explains: bool,
    /// An adaptive AI's level is chosen from its opponent's results, and is chosen again for a rematch.
    pub is_adaptive: bool,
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

    /// Describes the player in an exported record.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Human => "human".into(),
            Self::Ai(ai) if ai.agent.levels => format!("{} level {}", ai.agent.name, ai.settings.level),
            Self::Ai(ai) => ai.agent.name.into(),
        }
    }
}

impl Ai {
    pub(super) fn at_full_strength(agent: &'static AgentInfo, time_ms: Option<u64>) -> Self {
        let time_ms = time_ms.or(agent.timed.then_some(DEFAULT_TIME_MS));
        Self { agent, settings: AgentSettings::FULL, time_ms, model: None, explains: true, is_adaptive: false }
    }
}
