//! People's tokens, the leaderboard, seeks, and the feed of changes.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::{GameResult, MAX_CLOCK_MS, MAX_PAGE, MAX_TOKEN_SECONDS, MAX_WAIT_MS, NewClock, Time};
use crate::json::{Digits, Object, Whole, schema};
use crate::server::store::Id;
use crate::server::token::Token;

/// Who a token is for, and for how long.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewPersonToken {
    /// The name that others see in the person's games and on the leaderboard.
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// How many seconds the token lasts. Default: a day.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 2592000)]
    pub ttl_s: Option<Whole<1, MAX_TOKEN_SECONDS>>,
}

/// A person's token, which is shown only here.
#[derive(Serialize, ToSchema)]
pub(crate) struct PersonToken {
    #[schema(value_type = String)]
    pub token: Token,
    #[schema(value_type = String, format = DateTime)]
    pub expires_at: Time,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct LeaderboardQuery {
    #[param(value_type = schema::Name, example = "gomoku")]
    pub game: String,
    /// True also lists the provisional ratings.
    pub provisional: Option<bool>,
    /// The most players on a page. Default: 50.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200)]
    pub limit: Option<Digits<1, MAX_PAGE>>,
    /// The `next` of the previous page.
    pub cursor: Option<String>,
}

/// Some of an app's rated players, the highest first.
#[derive(Serialize, ToSchema)]
pub(crate) struct Leaderboard {
    pub players: Vec<RankedPlayer>,
    /// The `cursor` of the next page. Null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct RankedPlayer {
    /// The place in this list, from 1.
    pub rank: i64,
    #[schema(required)]
    pub name: Option<String>,
    /// A person's token sees its own, and null for anyone else's.
    #[serde(rename = "ref")]
    #[schema(required)]
    pub app_ref: Option<String>,
    pub rating: i32,
    pub deviation: i32,
    pub provisional: bool,
}

/// The game that a person wants.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewSeek {
    #[schema(value_type = schema::Name)]
    pub game: String,
    #[schema(value_type = Option<schema::Options>)]
    pub options: Option<Box<RawValue>>,
    /// In gomoku: starts from four stones that favour neither side.
    pub balanced: Option<bool>,
    /// Here `first_move_ms` is 30 seconds by default.
    #[schema(value_type = Option<NewClock>)]
    pub clock: Option<Object<NewClock>>,
    pub rated: Option<bool>,
    /// If nobody is found in this time, an adaptive AI plays. Default: never.
    #[schema(value_type = Option<u64>, maximum = 31536000000u64)]
    pub ai_after_ms: Option<Whole<0, MAX_CLOCK_MS>>,
    /// Who seeks. An app must give this, and a person's token need not.
    #[serde(rename = "ref")]
    #[schema(min_length = 1, max_length = 128)]
    pub app_ref: Option<String>,
    /// The name in the game. A person's token uses its own.
    #[schema(max_length = 64)]
    pub name: Option<String>,
}

/// A person's wait for a game.
#[derive(Serialize, ToSchema)]
pub(crate) struct Seek {
    #[schema(value_type = String)]
    pub id: Id,
    pub status: SeekStatus,
    /// The game, once the seek is matched.
    #[schema(required, value_type = Option<String>)]
    pub game_id: Option<Id>,
}

/// A seek is `expired` if nobody read it for a minute, or if a newer one replaced it.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SeekStatus {
    Waiting,
    Matched,
    Expired,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct WaitQuery {
    /// How long the answer may wait while there is nothing new. Default: 0.
    #[param(value_type = Option<u32>, maximum = 60000)]
    pub wait_ms: Option<Digits<0, MAX_WAIT_MS>>,
}

impl WaitQuery {
    pub(crate) fn patience(&self) -> Duration {
        Duration::from_millis(self.wait_ms.map_or(0, |wait| wait.0))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ChangesQuery {
    /// The `next` of an earlier answer. Without it, the answer has no changes, and a cursor for now.
    pub after: Option<String>,
    /// The most changes in the answer. Default: 200.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200)]
    pub limit: Option<Digits<1, MAX_PAGE>>,
}

/// The games that have changed, the earliest change first.
#[derive(Serialize, ToSchema)]
pub(crate) struct Changes {
    pub changes: Vec<Change>,
    /// Send this as `after` within 30 days.
    pub next: String,
}

/// A game that has changed, as it stands now.
#[derive(Serialize, ToSchema)]
pub(crate) struct Change {
    #[schema(value_type = String)]
    pub id: Id,
    #[schema(value_type = schema::Name)]
    pub game: String,
    pub version: u64,
    pub status: ChangeStatus,
    /// The seat to move, or null unless the game is active.
    #[schema(required, maximum = 1)]
    pub turn: Option<usize>,
    /// By seat. A person's token sees its own ref, and null for anyone else's.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    pub refs: [Option<String>; 2],
    #[schema(required)]
    pub result: Option<GameResult>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ChangeStatus {
    Active,
    Finished,
    Deleted,
}
