//! A game as clients see it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{ExplainedMove, GameResult, Position, Setup, Time};
use crate::games::agents::Weights;
use crate::games::json::MoveName;
use crate::json::schema;
use crate::server::store::Id;

/// A game as it stands.
#[derive(Serialize, ToSchema)]
pub(crate) struct Game {
    /// The game's id, which cannot be guessed. Whoever has it may read the game.
    #[schema(value_type = String, examples("01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes"))]
    pub id: Id,
    #[schema(value_type = schema::Name)]
    pub game: &'static str,
    #[schema(value_type = schema::Options)]
    pub options: Box<RawValue>,
    /// Null while a rated game against an AI is active, since the seed gives the AI's choices away.
    #[schema(required, examples(7))]
    pub seed: Option<u64>,
    /// Starts at 1, and grows with each change.
    #[schema(examples(1))]
    pub version: u64,
    #[schema(value_type = Vec<Player>, min_items = 2, max_items = 2)]
    pub players: [Player; 2],
    pub status: GameStatus,
    /// Whether each seat has moved since the game was created. Until then no clock runs, and it can be aborted.
    pub started: bool,
    /// Null while the game is active.
    #[schema(required)]
    pub result: Option<GameResult>,
    /// Null for a game from the usual start.
    #[schema(required)]
    pub setup: Option<Setup>,
    #[schema(value_type = Vec<String>)]
    pub moves: Vec<MoveName>,
    #[serde(flatten)]
    pub position: Position,
    /// Set when the last move was an AI's and nothing was undone since.
    #[schema(required)]
    pub last_reply: Option<ExplainedMove>,
    #[schema(required)]
    pub clock: Option<Clock>,
    /// The seat whose offer of a draw stands.
    #[schema(required, maximum = 1)]
    pub draw_offer: Option<usize>,
    /// The seat that asks to take back its last move.
    #[schema(required, maximum = 1)]
    pub takeback_offer: Option<usize>,
    pub allow: Allow,
    pub rated: bool,
    /// What the game did to each seat's rating, with null for an AI. Null as a whole unless the game changed ratings.
    #[schema(required, value_type = Option<Vec<Option<i32>>>, min_items = 2, max_items = 2)]
    pub rating_changes: Option<[Option<i32>; 2]>,
    /// The language of the game's sentences, unless a query asks for another.
    #[schema(examples("en"))]
    pub lang: String,
    /// The id of the game that follows this one.
    #[schema(required, value_type = Option<String>)]
    pub rematch: Option<Id>,
    /// Present only in a rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rematch_of: Option<RematchOf>,
    /// Shown only to the app that made the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<std::collections::HashMap<String, serde_json::Value>>, nullable = false)]
    pub metadata: Option<Box<RawValue>>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    pub updated_at: Time,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameStatus {
    Active,
    Finished,
}

/// A game's clock. It has `initial_ms` and `increment_ms`, or else `move_ms`.
#[derive(Serialize, ToSchema)]
pub(crate) struct Clock {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub initial_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub increment_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub move_ms: Option<u64>,
    /// The limit on a person's move until the game has started.
    pub first_move_ms: u64,
    /// Each seat's remaining time, as of this answer.
    #[schema(value_type = Vec<u64>, min_items = 2, max_items = 2)]
    pub remaining_ms: [u64; 2],
    /// The seat whose time is running. Null until the game has started, after the end, and while an AI is to move.
    #[schema(required, maximum = 1)]
    pub running: Option<usize>,
}

/// Who has a seat. A human has only `type`, `name` and `ref`.
#[derive(Serialize, ToSchema)]
pub(crate) struct Player {
    #[serde(rename = "type")]
    pub kind: PlayerType,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
    /// Shown only to the app that made the game. A person's token sees its own, and null for anyone else's.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub app_ref: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub agent: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub level: Option<u8>,
    /// The level to one decimal place, for an agent that has levels. `level` is its whole part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub strength: Option<f64>,
    /// Present, and true, for an AI that adapts its strength to its opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub adaptive: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub time_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    pub model: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub assist: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub weights: Option<Weights>,
    /// Present, and false, for an AI that does not explain its moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explain: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlayerType {
    Human,
    Ai,
}

/// The game that a rematch follows.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub(crate) struct RematchOf {
    #[schema(value_type = String)]
    pub id: Id,
    /// Whether the players have exchanged seats since.
    pub swapped: bool,
}

/// The help that a game's players may have. What is not allowed is answered 403. A rated game allows none.
#[derive(Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Allow {
    /// Hints, reviews, and the analysis in an AI's reply, while the game is active. Default: true.
    #[schema(nullable = false)]
    pub hints: Option<bool>,
    /// Undo and takebacks. Default: true.
    #[schema(nullable = false)]
    pub undo: Option<bool>,
}
