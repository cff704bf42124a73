//! What clients send.

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use crate::catalog::json::{Digits, MAX_SEED, Object, Seed, Whole};
use crate::catalog::schema;
use crate::game::Seat;

pub(crate) const DEFAULT_TIME_MS: u64 = 200;
pub(crate) const DEFAULT_REVIEW_MS: u64 = 1000;
pub(crate) const MAX_TIME_MS: u64 = 10_000;
pub(crate) const DEFAULT_CANDIDATES: u64 = 5;
/// As many as the largest Nim position has moves.
pub(crate) const MAX_CANDIDATES: u64 = 10_000;

type Version = Whole<0, MAX_SEED>;

impl From<Whole<0, 1>> for Seat {
    fn from(seat: Whole<0, 1>) -> Self {
        Self::after(seat.0 as usize)
    }
}

/// A game to start.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
    #[schema(value_type = schema::Name)]
    pub(super) game: String,
    #[schema(value_type = Option<schema::Options>)]
    pub(super) options: Option<Box<RawValue>>,
    /// Seat 0, which moves first, and seat 1. Default: a human, then the default agent.
    #[schema(value_type = Option<Vec<NewPlayer>>, min_items = 2, max_items = 2)]
    pub(super) players: Option<Vec<Object<NewPlayer>>>,
    /// Moves that set up a position.
    #[schema(value_type = Option<Vec<schema::Move>>)]
    pub(super) moves: Option<Vec<Box<RawValue>>>,
    /// Repeats the AI's choices. Drawn when absent.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) seed: Option<Seed>,
    /// Unless this is false, an AI that is to move against a human moves at once.
    pub(super) reply: Option<bool>,
}

/// Who takes a seat. A human has only `type`.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewPlayer {
    #[serde(rename = "type")]
    #[schema(value_type = super::view::PlayerType)]
    pub(super) kind: String,
    #[schema(value_type = Option<schema::Agent>)]
    pub(super) agent: Option<String>,
    /// From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 10)]
    pub(super) level: Option<Whole<1, 10>>,
    /// The time for each move of a search at level 10. Default: 200.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 10000)]
    pub(super) time_ms: Option<Whole<1, MAX_TIME_MS>>,
    /// The id of a trained model.
    pub(super) model: Option<String>,
    /// In tic-tac-toe, false plays the bare network, which can be beaten.
    pub(super) assist: Option<bool>,
}

/// A human's move.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    #[serde(rename = "move")]
    #[schema(value_type = schema::Move)]
    pub(super) mv: Box<RawValue>,
    /// Write only if the game is at this version, so that a retry never plays twice.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) version: Option<Version>,
    /// Unless this is false, an AI opponent replies in the same answer.
    pub(super) reply: Option<bool>,
}

/// A write that needs no more than its route.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VersionRequest {
    /// Write only if the game is at this version, so that a retry never acts twice.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) version: Option<Version>,
}

/// Who gives up.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ResignRequest {
    /// Default: the token's seat; for the owner, the only human, or else the side to move.
    #[schema(value_type = Option<u8>, maximum = 1)]
    pub(super) seat: Option<Whole<0, 1>>,
    /// Write only if the game is at this version.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) version: Option<Version>,
}

/// A position, as `moves` or as a `board`, and who is to look at it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnalysisRequest {
    #[schema(value_type = schema::Name)]
    pub(super) game: String,
    #[schema(value_type = Option<schema::Options>)]
    pub(super) options: Option<Box<RawValue>>,
    /// The moves from the start.
    #[schema(value_type = Option<Vec<schema::Move>>)]
    pub(super) moves: Option<Vec<Box<RawValue>>>,
    #[schema(value_type = Option<schema::Board>)]
    pub(super) board: Option<Box<RawValue>>,
    /// The seat to move, where the board does not tell. Default: 0.
    #[schema(value_type = Option<u8>, maximum = 1)]
    pub(super) turn: Option<Whole<0, 1>>,
    #[schema(value_type = Option<schema::Agent>)]
    pub(super) agent: Option<String>,
    /// Default: 10.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 10)]
    pub(super) level: Option<Whole<1, 10>>,
    /// The time for a search at level 10. Default: 200.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 10000)]
    pub(super) time_ms: Option<Whole<1, MAX_TIME_MS>>,
    /// The id of a trained model.
    pub(super) model: Option<String>,
    /// In tic-tac-toe, false asks the bare network.
    pub(super) assist: Option<bool>,
    /// Repeats the choice among equal moves. Drawn when absent.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) seed: Option<Seed>,
    /// The most candidates to list. Default: 5.
    #[schema(value_type = Option<u32>, maximum = 10000)]
    pub(super) candidates: Option<Whole<0, MAX_CANDIDATES>>,
    /// Threads for a search at level 10. It gets no more than are idle, nor than `limits.max_search_threads` in the
    /// catalog. Default: 1.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1024)]
    pub(super) threads: Option<Whole<1, 1024>>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct HintQuery {
    /// The time for a search. Default: 200.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 10000)]
    pub(super) time_ms: Option<Digits<1, MAX_TIME_MS>>,
    /// The most candidates to list. Default: 5.
    #[param(value_type = Option<u32>, maximum = 10000)]
    pub(super) candidates: Option<Digits<0, MAX_CANDIDATES>>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct ReviewQuery {
    /// The time for the whole game, where it takes a search. Default: 1000.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 10000)]
    pub(super) time_ms: Option<Digits<1, MAX_TIME_MS>>,
}
