//! What each game supplies beyond its rules, in a folder of its own: agents, JSON, CSV columns and pictures.

pub(crate) mod agents;
mod gomoku;
#[cfg(feature = "server")]
mod grid;
#[cfg(feature = "server")]
pub(crate) mod json;
mod nim;
#[cfg(feature = "server")]
mod stored;
mod tictactoe;
#[cfg(feature = "server")]
pub(crate) mod training;

use self::agents::{Context, Model, Registered, ReviewLimits, SelfTraining};
use crate::engine::puzzle::{Difficulty, Puzzle};
use crate::engine::review::Review;
use crate::engine::{Decision, Progress};
use crate::picture::Pictured;
use crate::record::Recordable;
use crate::rng::Rng;
use crate::rules::{Listed, Seat, SetupError};

pub(crate) const LEVEL_NAMES: [&str; 10] = [
    "Newcomer",
    "Beginner",
    "Casual",
    "Improver",
    "Regular",
    "Club player",
    "Strong",
    "Expert",
    "Master",
    "Full strength",
];

/// The rating of each game's baseline agent.
pub(crate) const BASELINE_RATING: i32 = 1000;

impl crate::rules::Kind {
    /// The rating of the default agent at `level`. Strengths between two levels are rated in proportion.
    #[cfg(feature = "server")]
    pub(crate) fn rating_at(self, level: crate::engine::Level) -> f64 {
        level.interpolate(1, &crate::rules::with_kind!(self, G => G::RATINGS), |&rating| rating.into())
    }
}

/// A game that Counterplay plays. `self` is the position that the search, review or training starts from.
pub(crate) trait Variant: Listed + Recordable + Pictured {
    /// The display name. Its words, capitalised, are the prefix of the game's schema names.
    const TITLE: &'static str;
    const DESCRIPTION: &'static str;
    /// The default agent comes first.
    const AGENTS: &'static [Registered<Self>];
    /// The name of the agent that gives hints. If that agent is timed, so are reviews.
    const STRONGEST: &'static str = Self::AGENTS[0].info.name;
    /// The name of the agent that is rated [`BASELINE_RATING`].
    const BASELINE: &'static str = "random";
    /// The Elo rating of the default agent, by level. The manual gives the matches behind them. The default value suits
    /// only a game whose default agent is its baseline.
    const RATINGS: [i32; 10] = [BASELINE_RATING; 10];

    /// A puzzle under the rules of this position.
    fn puzzle(&self, _difficulty: Difficulty, _seed: u64) -> Result<Puzzle<Self>, SetupError> {
        Err(SetupError(format!("{} has no puzzles", Self::NAME)))
    }

    /// Runs the game's timed agent, if it has one, and passes the interim decisions to `progress`.
    fn search_aloud(
        &self,
        _context: &mut Context<'_>,
        _rng: &mut Rng,
        _progress: Progress<'_, Self::Move>,
    ) -> Option<Decision<Self::Move>> {
        None
    }

    /// Judges `moves`, played from this position.
    fn review(
        &self,
        _moves: &[Self::Move],
        _loser: Option<Seat>,
        _limits: ReviewLimits<'_>,
    ) -> Result<Review<Self::Move>, SetupError> {
        Err(SetupError(format!("{} has no reviews", Self::NAME)))
    }

    /// Into how many equal shares the turn's remaining time is divided. This step gets one of them. There are several
    /// if the same seat may act again.
    fn shares_of_turn(&self) -> u32 {
        1
    }

    /// The options and the board, as a JSON object for a program in the arena. The arena adds the moves.
    fn shown_to_programs(&self) -> serde_json::Value {
        serde_json::json!({})
    }

    /// The seat that holds black, in a game whose seats may swap colours.
    fn black_seat(&self) -> Option<Seat> {
        None
    }

    /// Whether an opening protocol is under way. Its steps can need a long search at any level.
    fn is_in_opening(&self) -> bool {
        false
    }

    /// A position under these options that favours neither side.
    fn balanced(&self, _seed: u64) -> Result<Self, SetupError> {
        Err(SetupError(format!("balanced is for gomoku; leave it out of {}", Self::NAME)))
    }

    /// Reads a file that `counterplay train --model` wrote.
    fn read_model(_bytes: &[u8]) -> Result<Model, SetupError> {
        Err(SetupError(format!("{} has no models", Self::NAME)))
    }

    /// Whether `model` can play on from here.
    fn check_model(&self, _model: &Model) -> Result<(), SetupError> {
        Ok(())
    }

    /// The training that a self-taught agent needs for this position. Fails if there is too much to learn.
    fn self_training(&self) -> Result<SelfTraining, SetupError> {
        Err(SetupError(format!("{} has no agent that teaches itself", Self::NAME)))
    }
}
