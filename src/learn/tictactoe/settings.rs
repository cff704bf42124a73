//! What can be changed about a network's training.

use serde::{Deserialize, Serialize};

use crate::engine::tictactoe::network::{DEFAULT_HIDDEN, MAX_HIDDEN};
use crate::rules::SetupError;

const DEFAULT_PASSES: u64 = 400;
pub(crate) const MAX_PASSES: u64 = 5000;

/// What a move is worth to the network: `backed_up` from the ends of games, or as `logged` in weights and fork marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Targets {
    /// From the ends of games, against the best replies in the log
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "backed-up"))]
    BackedUp,
    /// From the log's own weights and fork marks
    Logged,
}

/// What the caller chose; `None` takes the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Choices {
    pub targets: Option<Targets>,
    pub hidden: Option<u64>,
    pub passes: Option<u64>,
    pub seed: u64,
}

/// The settings that a network was trained with, apart from its log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NetworkSettings {
    pub targets: Targets,
    pub hidden: u64,
    pub passes: u64,
    pub episodes: u64,
    pub seed: u64,
}

impl Choices {
    /// Validates the choices and fills in the defaults, for a log of `episodes` games.
    pub(crate) fn settle(self, episodes: u64) -> Result<NetworkSettings, SetupError> {
        let count = |name: &str, number: u64, most: u64| match (1..=most).contains(&number) {
            true => Ok(number),
            false => Err(SetupError(format!("{name} is {number}; ask for 1 to {most}"))),
        };
        Ok(NetworkSettings {
            targets: self.targets.unwrap_or_default(),
            hidden: count("hidden", self.hidden.unwrap_or(DEFAULT_HIDDEN as u64), MAX_HIDDEN as u64)?,
            passes: count("passes", self.passes.unwrap_or(DEFAULT_PASSES), MAX_PASSES)?,
            episodes,
            seed: self.seed,
        })
    }
}
