//! Games as clients see them.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Session;
use super::player;
use super::tokens::Token;
use crate::catalog::schema;
use crate::catalog::view::{Decision, Position, Why};
use crate::game::{Seat, Status};
use crate::store::Id;

/// A game as it stands.
#[derive(Serialize, ToSchema)]
pub(crate) struct Game {
    /// Unguessable. Whoever has it may read the game.
    #[schema(value_type = String, examples("01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes"))]
    pub id: Id,
    #[schema(value_type = schema::Name)]
    game: &'static str,
    #[schema(value_type = schema::Options)]
    options: Box<RawValue>,
    #[schema(examples(7))]
    seed: u64,
    /// Starts at 1, and grows by one with each accepted write.
    #[schema(examples(1))]
    version: u64,
    #[schema(value_type = Vec<Player>, min_items = 2, max_items = 2)]
    players: [Player; 2],
    status: GameStatus,
    /// Null while the game is active.
    #[schema(required)]
    result: Option<GameResult>,
    moves: Vec<String>,
    #[serde(flatten)]
    position: Position,
    /// Set when the last move was an AI's and nothing was undone since.
    #[schema(required)]
    last_reply: Option<Why>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum GameStatus {
    Active,
    Finished,
}

/// How a game ended.
#[derive(Serialize, ToSchema)]
struct GameResult {
    /// A seat, or null in a draw.
    #[schema(required, maximum = 1)]
    winner: Option<usize>,
    reason: Ending,
    /// The winning line, if there is one.
    cells: Vec<String>,
}

/// `no_moves` is a draw, and `last_move` is how Nim ends.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Ending {
    Line,
    NoMoves,
    LastMove,
    Resignation,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum PlayerType {
    Human,
    Ai,
}

/// Who has a seat. A human has only `type`.
#[derive(Serialize, ToSchema)]
struct Player {
    #[serde(rename = "type")]
    kind: PlayerType,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    agent: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    time_ms: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    model: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    assist: Option<bool>,
}

impl From<player::Player> for Player {
    fn from(player: player::Player) -> Self {
        let ai = player.ai();
        Self {
            kind: if player.is_human() { PlayerType::Human } else { PlayerType::Ai },
            agent: ai.map(|ai| ai.agent.name),
            level: ai.map(|ai| ai.level.get()),
            time_ms: ai.and_then(|ai| ai.time_ms),
            model: ai.and_then(|ai| ai.model),
            assist: ai.and_then(|ai| ai.assist),
        }
    }
}

/// Unix milliseconds, written as RFC 3339 to the second.
pub(super) struct Time(pub i64);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&jiff::Timestamp::from_second(self.0 / 1000).unwrap_or_default())
    }
}

/// A game, and the move that the AI has just made in it.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayedGame {
    #[serde(flatten)]
    pub game: Game,
    /// Null if no AI moved.
    #[schema(required)]
    pub(super) reply: Option<Decision>,
}

/// A new game and its tokens, which are shown only here.
#[derive(Serialize, ToSchema)]
pub(crate) struct CreatedGame {
    #[serde(flatten)]
    pub played: PlayedGame,
    /// The owner's, which may do everything.
    #[schema(value_type = String)]
    pub(super) token: Token,
    /// Each may move and resign for its seat, and ask for the AI's move. Null for an AI's seat.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    pub(super) seat_tokens: [Option<Token>; 2],
}

/// A game between two humans, read from a record.
#[derive(Serialize, ToSchema)]
pub(crate) struct ImportedGame {
    #[serde(flatten)]
    pub created: CreatedGame,
    /// Whatever was dropped or assumed.
    pub(super) warnings: Vec<String>,
}

/// A decision, and the position that it is about.
#[derive(Serialize, ToSchema)]
pub(crate) struct Analysis {
    #[schema(value_type = schema::Name)]
    pub(super) game: &'static str,
    #[serde(flatten)]
    pub(super) decision: Decision,
    /// Send it again to get the same choice among equal moves.
    pub(super) seed: u64,
    pub(super) position: Position,
}

impl Session {
    pub(crate) fn view(&self) -> Game {
        let (result, position) = (self.result(), self.game.position());
        Game {
            id: self.id,
            game: self.name(),
            options: self.game.options(),
            seed: self.seed,
            version: self.version,
            players: self.players.map(Player::from),
            status: if result.is_some() { GameStatus::Finished } else { GameStatus::Active },
            position: if result.is_some() { position.closed() } else { position },
            result,
            moves: self.game.moves(),
            last_reply: self.last_reply.clone(),
            created_at: Time(self.created_at),
            updated_at: Time(self.updated_at),
        }
    }

    fn result(&self) -> Option<GameResult> {
        let winner = match self.status() {
            Status::Active => return None,
            Status::Won(seat) => Some(seat),
            Status::Drawn => None,
        };
        let cells = self.game.winning_line();
        let reason = match winner {
            None => Ending::NoMoves,
            Some(_) if self.resigned.is_some() => Ending::Resignation,
            Some(_) if cells.is_empty() => Ending::LastMove,
            Some(_) => Ending::Line,
        };
        Some(GameResult { winner: winner.map(Seat::index), reason, cells })
    }
}
