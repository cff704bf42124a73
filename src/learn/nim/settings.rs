//! What can be changed about a Nim training.

use serde::{Deserialize, Serialize};

use crate::engine::nim::{Heaps, Table};
use crate::learn::curve::check_episodes;
use crate::rules::SetupError;

/// The most moves that a training could make if every game lasted as long as a game can.
const MAX_MOVES: u64 = 100_000_000;

pub(super) const DEFAULT_DISCOUNT: f64 = 0.95;
const DEFAULT_EXPLORATION: f64 = 0.8;

/// How Nim is learned: by quick `replay`, or by `plain` one-step Q-learning with random exploration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Method {
    /// Try what was tried least, and learn from each game backwards
    #[default]
    Replay,
    /// Textbook one-step Q-learning with random exploration
    Plain,
}

/// What the caller chose; `None` takes the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Choices {
    pub method: Option<Method>,
    pub episodes: Option<u64>,
    pub seed: u64,
    pub learning_rate: Option<f64>,
    pub discount: Option<f64>,
    pub exploration: Option<f64>,
}

/// The settings that a table was trained with, apart from the game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableSettings {
    pub method: Method,
    /// How far each update moves a value towards its target.
    pub learning_rate: f64,
    /// The factor by which a result's value shrinks for each move that it is further away.
    pub discount: f64,
    /// The chance of exploring instead of playing the move that looks best.
    pub exploration: f64,
    pub episodes: u64,
    pub seed: u64,
}

impl Choices {
    /// Validates the choices and fills in the defaults, for a training of `table`.
    pub(crate) fn settle(self, table: &Table) -> Result<TableSettings, SetupError> {
        // Every exploring game of `replay` finds a new position, so twice as many games as positions see them all.
        let episodes = check_episodes(self.episodes.unwrap_or((2 * table.values.len() as u64).max(200)))?;
        let longest = u64::from(Heaps::new(&table.options().heaps).longest_game(table.options()));
        if episodes * longest > MAX_MOVES {
            return Err(SetupError(format!(
                "episodes is {episodes}, and games of up to {longest} moves would pass the limit of {MAX_MOVES} moves; \
                 ask for at most {}",
                MAX_MOVES / longest
            )));
        }
        let fraction = |name: &str, given: Option<f64>, default: f64| match given.unwrap_or(default) {
            number @ 0.0..=1.0 => Ok(number),
            number => Err(SetupError(format!("{name} is {number}; give a number from 0 to 1, such as {default}"))),
        };
        let method = self.method.unwrap_or_default();
        let usual_rate = if method == Method::Plain { 0.5 } else { 1.0 };
        let learning_rate = fraction("learning_rate", self.learning_rate, usual_rate)?;
        if learning_rate == 0.0 {
            return Err(SetupError("learning_rate is 0, so nothing would be learned; give more, up to 1".into()));
        }
        Ok(TableSettings {
            method,
            learning_rate,
            discount: fraction("discount", self.discount, DEFAULT_DISCOUNT)?,
            exploration: fraction("exploration", self.exploration, DEFAULT_EXPLORATION)?,
            episodes,
            seed: self.seed,
        })
    }
}

impl From<TableSettings> for Choices {
    fn from(settings: TableSettings) -> Self {
        Self {
            method: Some(settings.method),
            episodes: Some(settings.episodes),
            seed: settings.seed,
            learning_rate: Some(settings.learning_rate),
            discount: Some(settings.discount),
            exploration: Some(settings.exploration),
        }
    }
}
