//! The tic-tac-toe network, learned from a log of games.

mod games;
mod lines;
mod reader;
mod row;
mod targets;
mod trainer;
mod writer;

#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};

pub(crate) use reader::{LogError, MAX_LOG_BYTES};
pub(crate) use writer::write_values;

use super::curve::{Trained, Watch, check_episodes};
use crate::engine::tictactoe::Network;
use crate::game::SetupError;
use games::{Games, Record};

/// What a step of the curve is.
pub(crate) const STEP_LABEL: &str = "Passes over the log's positions";

const DEFAULT_EPISODES: u64 = 50_000;

/// The format's name and version. The seed and the number of games follow, little-endian, then any uploaded games.
const HEADER: &[u8] = b"counterplay tictactoe training 1\n";

/// A checked request for a network.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Training {
    seed: u64,
    episodes: u64,
    /// `None` for random games, which the seed brings back.
    log: Option<Games>,
}

impl Training {
    /// Learns from games of random moves.
    pub(crate) fn random(episodes: Option<u64>, seed: u64) -> Result<Self, SetupError> {
        Ok(Self { seed, episodes: check_episodes(episodes.unwrap_or(DEFAULT_EPISODES))?, log: None })
    }

    /// Learns from the games of a CSV log, which is read as a stream.
    pub(crate) fn from_log(csv: impl Read, seed: u64) -> Result<Self, LogError> {
        let (episodes, games) = reader::read(csv)?;
        Ok(Self { seed, episodes, log: Some(games) })
    }

    pub(crate) fn episodes(&self) -> u64 {
        self.episodes
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    fn games(&self) -> Box<dyn Iterator<Item = Record> + '_> {
        match &self.log {
            Some(games) => Box::new(games.iter()),
            None => Box::new(games::random(self.seed).take(self.episodes as usize)),
        }
    }

    /// `None` if `watch` cancels it.
    pub(crate) fn run(&self, watch: Watch) -> Option<Trained<Network>> {
        trainer::train(targets::examples(self.games()), self.seed, watch)
    }

    /// Writes `log.csv`.
    pub(crate) fn write_log(&self, out: impl Write) -> io::Result<()> {
        writer::write_log(self.games(), out)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let games = self.log.as_ref().map_or(&[][..], Games::bytes);
        [HEADER, &self.seed.to_le_bytes(), &self.episodes.to_le_bytes(), games].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        let read = || {
            let (&seed, rest) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
            let (&episodes, games) = rest.split_first_chunk()?;
            let episodes = check_episodes(u64::from_le_bytes(episodes)).ok()?;
            let log = if games.is_empty() { None } else { Some(Games::from_bytes(games, episodes)?) };
            Some(Self { seed: u64::from_le_bytes(seed), episodes, log })
        };
        read().ok_or_else(|| {
            SetupError("the stored tic-tac-toe training is damaged or from a newer release; train again".into())
        })
    }
}
