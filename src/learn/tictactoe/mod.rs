//! The tic-tac-toe network, learned from a log of games.

mod log;
mod scoring;
mod settings;
mod targets;
mod trainer;

#[cfg(test)]
mod tests;

use std::io::Read;

pub(crate) use self::log::{Log, LogError, MAX_LOG_BYTES};
pub(crate) use self::scoring::{optimal_rate, write_values};
pub(crate) use self::settings::{Choices, MAX_PASSES, NetworkSettings, Targets};
use super::curve::{Trained, Watch, check_episodes};
use crate::engine::tictactoe::Network;
use crate::rules::SetupError;

/// The label of the learning curve's horizontal axis.
pub(crate) const STEP_LABEL: &str = "Passes over the log's positions";

const DEFAULT_EPISODES: u64 = 50_000;

/// A validated request to train a network.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Training {
    log: Log,
    settings: NetworkSettings,
}

impl Training {
    /// Learns from games of random moves.
    pub(crate) fn random(episodes: Option<u64>, choices: Choices) -> Result<Self, SetupError> {
        let episodes = check_episodes(episodes.unwrap_or(DEFAULT_EPISODES))?;
        Ok(Self { log: Log::random(episodes, choices.seed), settings: choices.settle(episodes)? })
    }

    /// Learns from the games of a CSV log, which is read as a stream.
    pub(crate) fn from_log(csv: impl Read, choices: Choices) -> Result<Self, LogError> {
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
    pub(crate) fn run(&self, watch: Watch) -> Option<Trained<Network>> {
        let examples = match self.settings.targets {
            Targets::BackedUp => targets::backed_up(self.log.games()),
            Targets::Logged => targets::logged(self.log.games()),
        };
        trainer::train(examples, &self.settings, watch)
    }
}
