//! The requests that act on a stored game.

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use crate::json::{MAX_SEED, Whole, schema};

pub(crate) type Version = Whole<0, MAX_SEED>;

/// A human's move.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    #[serde(rename = "move")]
    #[schema(value_type = schema::Move)]
    pub mv: Box<RawValue>,
    /// Write only if the game is at this version, so that a retry never plays twice.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub version: Option<Version>,
    /// Unless this is false, an AI opponent replies in the same answer.
    pub reply: Option<bool>,
}

/// The body of a write that takes only an optional version.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VersionRequest {
    /// Write only if the game is at this version, so that a retry never acts twice.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub version: Option<Version>,
}

/// Who resigns, or makes an offer.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SeatRequest {
    /// Default: the seat of the token. With the owner's token it is the only human, or the seat to move between two
    /// AIs. Between two people the owner must name a seat.
    #[schema(value_type = Option<u8>, maximum = 1)]
    pub seat: Option<Whole<0, 1>>,
    /// Write only if the game is at this version.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub version: Option<Version>,
}

/// How to play again.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RematchRequest {
    /// Unless this is false, the players exchange seats.
    pub swap: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct LanguageQuery {
    /// The language of the sentences. Default: the game's.
    pub lang: Option<String>,
}
