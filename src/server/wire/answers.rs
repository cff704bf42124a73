//! The answers that hold a game, its tokens or its history.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Decision, Game, Time};
use crate::games::json::{Act, MoveName};
use crate::json::schema;
use crate::language::Why;
use crate::server::token::Token;

/// A game, and what the AI has just done in it.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayedGame {
    #[serde(flatten)]
    pub game: Game,
    /// The AI's last decision, or null if it made none. On a clock, the server plays a turn that is left waiting.
    #[schema(required)]
    pub reply: Option<Decision>,
    /// Each of the AI's decisions, in a game with an opening protocol. There, one turn may hold several steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub replies: Option<Vec<Decision>>,
}

/// A new game and its tokens, which are shown only here. A person's token gets none, as it has the seat already.
#[derive(Serialize, ToSchema)]
pub(crate) struct CreatedGame {
    #[serde(flatten)]
    pub played: PlayedGame,
    /// The owner's token, which may do everything.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    pub token: Option<Token>,
    /// Each seat's token, which may move and resign for that seat, and ask for the AI's move. Null for an AI's seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Option<String>>>, nullable = false, min_items = 2, max_items = 2)]
    pub seat_tokens: Option<[Option<Token>; 2]>,
}

impl CreatedGame {
    pub(crate) fn new(played: PlayedGame, tokens: Option<Tokens>) -> Self {
        let (token, seat_tokens) = tokens.map(|tokens| (tokens.token, tokens.seat_tokens)).unzip();
        Self { played, token, seat_tokens }
    }
}

/// A game between two humans, read from a record.
#[derive(Serialize, ToSchema)]
pub(crate) struct ImportedGame {
    #[serde(flatten)]
    pub created: CreatedGame,
    /// What the import dropped or assumed.
    pub warnings: Vec<String>,
}

/// A game's tokens, which are shown only once.
#[derive(Serialize, ToSchema)]
pub(crate) struct Tokens {
    /// The owner's token, which may do everything.
    #[schema(value_type = String)]
    pub token: Token,
    /// The token of each seat. Null for an AI's seat.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    pub seat_tokens: [Option<Token>; 2],
}

/// A game with a new player in one seat.
#[derive(Serialize, ToSchema)]
pub(crate) struct ReseatedGame {
    #[serde(flatten)]
    pub played: PlayedGame,
    /// The new player's token, if a human has the seat. Null for the other seat, whose token stays as it was.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    pub seat_tokens: [Option<Token>; 2],
}

/// What was done in a game, in order.
#[derive(Serialize, ToSchema)]
pub(crate) struct History {
    /// One for each of the game's `moves`.
    pub moves: Vec<PlayedMove>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct PlayedMove {
    /// The index in the game's `moves`.
    pub ply: usize,
    #[serde(rename = "move")]
    #[schema(value_type = String, examples("h8"))]
    pub mv: MoveName,
    #[schema(maximum = 1)]
    pub seat: usize,
    #[serde(flatten)]
    pub act: Act,
    /// Null for a move that was imported, or stored without its time.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub at: Option<Time>,
    #[schema(required, value_type = Option<schema::Facts>)]
    pub why: Option<Why>,
    /// An AI's reason in one sentence.
    #[schema(required)]
    pub text: Option<String>,
}
