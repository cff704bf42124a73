//! The tic-tac-toe network, learned from a log of games.

mod log;
mod scoring;
mod targets;
mod trainer;

#[cfg(test)]
mod tests;

use std::io::Read;

use serde::{Deserialize, Serialize};

pub(crate) use self::log::{Log, LogError, MAX_LOG_BYTES};
pub(crate) use self::scoring::{optimal_rate, write_values};
use super::curve::{OnProgress, Trained, check_episodes};
use crate::engine::tictactoe::Perceptron;
use crate::engine::tictactoe::network::{DEFAULT_HIDDEN, MAX_HIDDEN};
use crate::rules::SetupError;

/// The label of the learning curve's horizontal axis.
pub(crate) const STEP_LABEL: &str = "Passes over the log's positions";

const DEFAULT_EPISODES: u64 = 50_000;

/// A validated request to train a network.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NetworkTraining {
    log: Log,
    settings: NetworkSettings,
}

impl NetworkTraining {
    /// Learns from games of random moves.
    pub(crate) fn random(episodes: Option<u64>, choices: NetworkChoices) -> Result<Self, SetupError> {
        let episodes = check_episodes(episodes.unwrap_or(DEFAULT_EPISODES))?;
        Ok(Self { log: Log::random(episodes, choices.seed), settings: choices.settle(episodes)? })
    }

    /// Learns from the games of a CSV log, which is read as a stream.
    pub(crate) fn from_log(csv: impl Read, choices: NetworkChoices) -> Result<Self, LogError> {
        // Wrong settings are refused before the log is read.
        let settings = choices.settle(0).map_err(|error| LogError::Invalid(error.to_string()))?;
        let log = Log::read(csv, choices.seed, settings.targets == Targets::Logged)?;
        Ok(Self { settings: NetworkSettings { episodes: log.episodes(), ..settings }, log })
    }

    pub(crate) fn settings(&self) -> NetworkSettings {
        self.settings
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// Runs the training. Returns `None` if `watch` cancels it.
    pub(crate) fn run(&self, watch: OnProgress) -> Option<Trained<Perceptron>> {
        let examples = match self.settings.targets {
            Targets::BackedUp => targets::backed_up(self.log.games()),
            Targets::Logged => targets::logged(self.log.games()),
        };
        trainer::train(examples, &self.settings, watch)
    }
}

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
pub(crate) struct NetworkChoices {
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

impl NetworkChoices {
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
