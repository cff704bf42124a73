//! The games that a network learns from, and the CSV file that holds them.

mod games;
mod layout;
mod reader;
mod records;
mod writer;

use std::io::{self, BufRead, Read, Write};

use self::games::Games;
pub(super) use self::games::{LoggedGame, WEIGHT_SCALE};
use crate::learn::curve::check_episodes;
use crate::rules::SetupError;
use crate::text::table::TableError;

/// The format's name and version. The seed and the number of games follow, little-endian, then any uploaded games.
const HEADER: &[u8] = b"counterplay tictactoe training 1\n";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Log {
    seed: u64,
    episodes: u64,
    /// The uploaded games, or `None` for random games, which are regenerated from the seed.
    uploaded: Option<Games>,
}

impl Log {
    pub(super) fn random(episodes: u64, seed: u64) -> Self {
        Self { seed, episodes, uploaded: None }
    }

    pub(super) fn read(csv: impl Read, seed: u64, keep_fork_marks: bool) -> Result<Self, LogError> {
        let (episodes, games) = reader::read(csv, keep_fork_marks)?;
        Ok(Self { seed, episodes, uploaded: Some(games) })
    }

    pub(super) fn episodes(&self) -> u64 {
        self.episodes
    }

    pub(super) fn games(&self) -> Box<dyn Iterator<Item = LoggedGame> + '_> {
        match &self.uploaded {
            Some(games) => Box::new(games.iter()),
            None => Box::new(games::random(self.seed).take(self.episodes as usize)),
        }
    }

    /// Writes `log.csv`.
    pub(crate) fn write(&self, out: impl Write) -> io::Result<()> {
        writer::write_log(self.games(), out)
    }

    /// Writes `log.csv` from the output of [`Log::to_bytes`], one game at a time, so that a slow download does not keep
    /// the whole log in memory.
    pub(crate) fn write_stored(mut stored: impl BufRead, out: impl Write) -> io::Result<()> {
        // The header alone parses as a random log, which gives the number of games.
        let mut header = [0; HEADER.len() + 16];
        stored.read_exact(&mut header)?;
        let random = Self::from_bytes(&header).map_err(io::Error::other)?;
        if stored.fill_buf()?.is_empty() {
            return random.write(out);
        }
        let mut count = 0;
        writer::write_log(std::iter::from_fn(|| Games::unpack(&mut stored)).inspect(|_| count += 1), out)?;
        if count == random.episodes { Ok(()) } else { Err(io::Error::other("the stored log broke off")) }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let games = self.uploaded.as_ref().map_or(&[][..], Games::bytes);
        [HEADER, &self.seed.to_le_bytes(), &self.episodes.to_le_bytes(), games].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        let read = || {
            let (&seed, rest) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
            let (&episodes, games) = rest.split_first_chunk()?;
            let episodes = check_episodes(u64::from_le_bytes(episodes)).ok()?;
            let uploaded = if games.is_empty() { None } else { Some(Games::from_bytes(games, episodes)?) };
            Some(Self { seed: u64::from_le_bytes(seed), episodes, uploaded })
        };
        read().ok_or_else(|| {
            SetupError("the stored tic-tac-toe training is damaged or from a newer release; train again".into())
        })
    }
}

pub(crate) const MAX_LOG_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LogError {
    /// The message names the line, the cause and the fix.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the log could not be read: {0}")]
    Io(#[from] io::Error),
}

impl From<TableError> for LogError {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Io(error) => Self::Io(error),
            _ => Self::Invalid(error.to_string()),
        }
    }
}

impl LogError {
    pub(crate) fn too_many_bytes() -> Self {
        Self::TooLarge(format!("the log is larger than {} MiB; leave some games out", MAX_LOG_BYTES >> 20))
    }

    fn at(line: u64, cause: &str) -> Self {
        Self::Invalid(format!("line {line}: {cause}"))
    }
}
