//! An app's games and players.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::{Game, GameStatus, MAX_PAGE};
use crate::json::{Digits, schema};
use crate::server::store::Id;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ListQuery {
    /// Lists only the games of the player with this ref.
    #[serde(rename = "ref")]
    pub player: Option<String>,
    #[param(value_type = Option<schema::Name>)]
    pub game: Option<String>,
    #[param(inline)]
    pub status: Option<GameStatus>,
    /// The most games on a page. Default: 50.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200)]
    pub limit: Option<Digits<1, MAX_PAGE>>,
    /// The `next` of the previous page.
    pub cursor: Option<String>,
    /// The language of the sentences. Default: each game's.
    pub lang: Option<String>,
}

/// Some of an app's games, the newest first.
#[derive(Serialize, ToSchema)]
pub(crate) struct GamePage {
    #[schema(value_type = Vec<Game>)]
    pub games: Vec<Box<RawValue>>,
    /// The `cursor` of the next page. Null on the last.
    #[schema(required, value_type = Option<String>)]
    pub next: Option<Id>,
    /// The ids of any games on this page that are damaged, or that a newer release wrote.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>, required = false)]
    pub unreadable: Vec<Id>,
}

/// How one of an app's players has done.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayerTotals {
    #[serde(rename = "ref")]
    pub player: String,
    /// The totals by the game's name. A game is listed once the player has finished one.
    pub games: BTreeMap<String, Totals>,
}

/// A player's results in the finished games that are still stored.
#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Totals {
    pub played: u64,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// The strength that would give an even game, which `adaptive` plays at. Null until a game against an AI with
    /// levels is finished.
    #[schema(required, minimum = 1, maximum = 10)]
    pub strength: Option<f64>,
    /// The Glicko-2 rating, on the scale of the catalog's levels. This and the next two are null before a rated game.
    #[schema(required)]
    pub rating: Option<i32>,
    /// How uncertain the rating is, as a standard deviation.
    #[schema(required)]
    pub deviation: Option<i32>,
    /// Whether the rating is still too uncertain for the leaderboard.
    #[schema(required)]
    pub provisional: Option<bool>,
}
