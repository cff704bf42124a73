//! What a game supplies to be listed in the catalog.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::training::Trainer;
use super::{AgentInfo, Model, Tables, Thought};
use crate::engine::Decision;
use crate::engine::review::Review;
use crate::game::{Game, MoveError, Seat, SetupError};
use crate::record::Recordable;

pub(super) struct ListedAgent<G: Game> {
    pub info: AgentInfo,
    pub decide: fn(&G, Thought<'_>) -> Option<Decision<G::Move>>,
}

/// What a review may spend.
pub(crate) struct Effort<'a> {
    pub deadline: Instant,
    pub stop: &'a AtomicBool,
    pub tables: &'a mut Tables,
}

pub(super) trait Listed: Recordable {
    /// The name for people. Its words, capitalised, begin the names of the game's schemas.
    const TITLE: &'static str;
    const DESCRIPTION: &'static str;
    /// The default first.
    const AGENTS: &'static [ListedAgent<Self>];
    /// The name of the agent that gives hints. If it is timed, so are reviews.
    const STRONGEST: &'static str;
    const TRAINER: Option<&'static dyn Trainer> = None;

    /// The doc comments and bounds of its fields are also what `/v1/catalog` says of them.
    type OptionsJson: Default + Serialize + DeserializeOwned + ToSchema;
    type Board: Serialize + DeserializeOwned + ToSchema;
    /// A move as an object.
    type At: Serialize + DeserializeOwned + ToSchema;

    fn read_options(options: Self::OptionsJson) -> Result<Self::Options, SetupError>;

    fn write_options(options: &Self::Options) -> Self::OptionsJson;

    /// `turn` is for games whose board does not tell.
    fn read_board(options: Self::OptionsJson, board: Self::Board, turn: Seat) -> Result<Self, SetupError>;

    fn board(&self) -> Self::Board;

    fn read_at(&self, at: Self::At) -> Result<Self::Move, MoveError>;

    fn write_at(mv: Self::Move) -> Self::At;

    /// Judges `moves`, played from this position.
    fn review(&self, moves: &[Self::Move], loser: Option<Seat>, effort: Effort<'_>) -> Review<Self::Move>;

    /// The moves that a rule bars, if such a rule is in force.
    fn barred(&self) -> Option<Vec<Self::Move>> {
        None
    }

    /// Whether `model` can play on from here.
    fn check_model(&self, _model: &Model) -> Result<(), SetupError> {
        Ok(())
    }

    /// Whether a self-taught agent can learn the game from here.
    fn check_learnable(&self) -> Result<(), SetupError> {
        Ok(())
    }

    /// What a self-taught agent learns on first use.
    fn learn(&self) -> Result<Model, SetupError> {
        Err(SetupError(format!("{} has no agent that teaches itself", Self::NAME)))
    }
}
