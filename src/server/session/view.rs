//! Games as clients see them.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::caller::Caller;
use super::clock::Timer;
use super::format;
use super::player::{self, Identity, PlayerType};
use super::state::{Allow, RematchOf, Session};
use super::tokens::{Token, Tokens};
use super::weights::Weights;
use crate::games::json::MoveName;
use crate::json::schema;
use crate::language::Language;
use crate::rules::Seat;
use crate::rules::clock::TimeControl;
use crate::server::store::Id;
use crate::server::view::{Decided, Decision, ExplainedMove, GameResult, Position, Setup, View};

/// A game as it stands.
#[derive(Serialize, ToSchema)]
pub(crate) struct Game {
    /// The game's id, which cannot be guessed. Whoever has it may read the game.
    #[schema(value_type = String, examples("01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes"))]
    pub id: Id,
    #[schema(value_type = schema::Name)]
    game: &'static str,
    #[schema(value_type = schema::Options)]
    options: Box<RawValue>,
    #[schema(examples(7))]
    seed: u64,
    /// Starts at 1, and grows with each change.
    #[schema(examples(1))]
    pub version: u64,
    #[schema(value_type = Vec<Player>, min_items = 2, max_items = 2)]
    players: [Player; 2],
    status: GameStatus,
    /// Whether each seat has moved since the game was created. Until then no clock runs, and it can be aborted.
    started: bool,
    /// Null while the game is active.
    #[schema(required)]
    result: Option<GameResult>,
    /// Null for a game from the usual start.
    #[schema(required)]
    setup: Option<Setup>,
    #[schema(value_type = Vec<String>)]
    moves: Vec<MoveName>,
    #[serde(flatten)]
    position: Position,
    /// Set when the last move was an AI's and nothing was undone since.
    #[schema(required)]
    last_reply: Option<ExplainedMove>,
    #[schema(required)]
    clock: Option<Clock>,
    /// The seat whose offer of a draw stands.
    #[schema(required, maximum = 1)]
    draw_offer: Option<usize>,
    /// The seat that asks to take back its last move.
    #[schema(required, maximum = 1)]
    takeback_offer: Option<usize>,
    allow: Allow,
    /// The language of the game's sentences, unless a query asks for another.
    #[schema(examples("en"))]
    lang: String,
    /// The id of the game that follows this one.
    #[schema(required, value_type = Option<String>)]
    rematch: Option<Id>,
    /// Present only in a rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rematch_of: Option<RematchOf>,
    /// Shown only to the app that made the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<std::collections::HashMap<String, serde_json::Value>>, nullable = false)]
    metadata: Option<Box<RawValue>>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameStatus {
    Active,
    Finished,
}

/// A game's clock. It has `initial_ms` and `increment_ms`, or else `move_ms`.
#[derive(Serialize, ToSchema)]
struct Clock {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    initial_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    increment_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    move_ms: Option<u64>,
    /// The limit on a person's move until the game has started.
    first_move_ms: u64,
    /// Each seat's remaining time, as of this answer.
    #[schema(value_type = Vec<u64>, min_items = 2, max_items = 2)]
    remaining_ms: [u64; 2],
    /// The seat whose time is running. Null until the game has started, after the end, and while an AI is to move.
    #[schema(required, maximum = 1)]
    running: Option<usize>,
}

impl Clock {
    fn of(session: &Session) -> Option<Self> {
        let Timer { clock, first_move, .. } = session.timer?;
        let ms = |time: Duration| time.as_millis() as u64;
        let (initial, increment, each_move) = match clock.control {
            TimeControl::Game { initial, increment } => (Some(initial), Some(increment), None),
            TimeControl::Move(limit) => (None, None, Some(limit)),
        };
        Some(Self {
            initial_ms: initial.map(ms),
            increment_ms: increment.map(ms),
            move_ms: each_move.map(ms),
            first_move_ms: ms(first_move),
            remaining_ms: clock.remaining.map(ms),
            running: session.running_seat().map(Seat::index),
        })
    }
}

/// Who has a seat. A human has only `type`, `name` and `ref`.
#[derive(Serialize, ToSchema)]
struct Player {
    #[serde(rename = "type")]
    kind: PlayerType,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    name: Option<String>,
    /// Shown only to the app that made the game.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    app_ref: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    agent: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    level: Option<u8>,
    /// The level to one decimal place, for an agent that has levels. `level` is its whole part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    strength: Option<f64>,
    /// Present, and true, for an AI that adapts its strength to its opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    adaptive: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    time_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    model: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    assist: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    weights: Option<Weights>,
    /// Present, and false, for an AI that does not explain its moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    explain: Option<bool>,
}

impl Player {
    fn public(player: &player::Player, identity: &Identity) -> Self {
        let ai = player.ai();
        Self {
            kind: if player.is_human() { PlayerType::Human } else { PlayerType::Ai },
            name: identity.name.clone(),
            app_ref: None,
            agent: ai.map(|ai| ai.agent.name),
            level: ai.map(|ai| ai.settings.level.get()),
            strength: ai.filter(|ai| ai.agent.levels).map(|ai| ai.settings.level.strength()),
            adaptive: ai.filter(|ai| ai.is_adaptive).map(|_| true),
            time_ms: ai.and_then(|ai| ai.time_ms),
            model: ai.and_then(|ai| ai.model),
            assist: ai.and_then(|ai| ai.settings.assist),
            weights: ai.and_then(|ai| ai.settings.weights).map(Weights::from),
            explain: ai.filter(|ai| !ai.explains).map(|_| false),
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

/// A game, and what the AI has just done in it.
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayedGame {
    #[serde(flatten)]
    pub game: Game,
    /// The AI's last decision, or null if it made none. On a clock, the server plays a turn that is left waiting.
    #[schema(required)]
    reply: Option<Decision>,
    /// Each of the AI's decisions, in a game with an opening protocol. There, one turn may hold several steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    replies: Option<Vec<Decision>>,
}

impl PlayedGame {
    pub(super) fn new(session: &Session, caller: &Caller, replies: Vec<Decided>, language: &Language) -> Self {
        let show = |mut reply: Decided| {
            if !session.allows_hints_now() {
                reply.drop_analysis();
            }
            Decision::of(&session.game, reply, language, caller.view)
        };
        let mut replies: Vec<Decision> = replies.into_iter().map(show).collect();
        // A reply that was just made needs no unpacking and rendering.
        let last_reply = replies.last().map(|reply| reply.explained.clone()).or_else(|| session.last_reply(language));
        let game = session.with_private(caller, session.view_with(last_reply, caller.view));
        match game.position.phase {
            Some(_) => Self { game, reply: replies.last().cloned(), replies: Some(replies) },
            None => Self { game, reply: replies.pop(), replies: None },
        }
    }
}

/// A new game and its tokens, which are shown only here.
#[derive(Serialize, ToSchema)]
pub(crate) struct CreatedGame {
    #[serde(flatten)]
    pub played: PlayedGame,
    /// The owner's token, which may do everything.
    #[schema(value_type = String)]
    pub(super) token: Token,
    /// Each seat's token, which may move and resign for that seat, and ask for the AI's move. Null for an AI's seat.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    pub(super) seat_tokens: [Option<Token>; 2],
}

impl CreatedGame {
    pub(super) fn new(played: PlayedGame, Tokens { token, seat_tokens }: Tokens) -> Self {
        Self { played, token, seat_tokens }
    }
}

/// A game between two humans, read from a record.
#[derive(Serialize, ToSchema)]
pub(crate) struct ImportedGame {
    #[serde(flatten)]
    pub created: CreatedGame,
    /// What the import dropped or assumed.
    pub(super) warnings: Vec<String>,
}

/// A decision, and the position that it is about.
#[derive(Serialize, ToSchema)]
pub(crate) struct Analysis {
    #[schema(value_type = schema::Name)]
    pub(super) game: &'static str,
    #[serde(flatten)]
    pub(super) decision: Decision,
    /// Send this seed again to get the same choice among equal moves.
    pub(super) seed: u64,
    pub(super) position: Position,
}

impl Session {
    pub(super) fn view_for(&self, caller: &Caller, language: &Language) -> Game {
        self.with_private(caller, self.view(language, caller.view))
    }

    /// Adds the refs and metadata, if the caller is the app that made the game.
    fn with_private(&self, caller: &Caller, mut game: Game) -> Game {
        if self.belongs_to(caller) {
            game.metadata.clone_from(&self.metadata);
            for (player, identity) in game.players.iter_mut().zip(&self.identities) {
                player.app_ref.clone_from(&identity.app_ref);
            }
        }
        game
    }

    /// For the operator's listing.
    pub(crate) fn result_and_app(&self) -> (Option<GameResult>, Option<&str>) {
        (GameResult::of(&self.game), self.app.as_deref())
    }

    /// The public view, without refs and metadata.
    pub(crate) fn view(&self, language: &Language, view: View) -> Game {
        self.view_with(self.last_reply(language), view)
    }

    fn view_with(&self, last_reply: Option<ExplainedMove>, view: View) -> Game {
        let result = GameResult::of(&self.game);
        Game {
            id: self.id,
            game: self.name(),
            options: self.game.options(),
            seed: self.seed,
            version: self.version,
            players: [0, 1].map(|seat| Player::public(&self.players[seat], &self.identities[seat])),
            status: if result.is_some() { GameStatus::Finished } else { GameStatus::Active },
            started: self.has_started(),
            result,
            setup: Setup::of(&self.game),
            position: Position::of(&self.game, view),
            last_reply,
            moves: self.game.move_names(),
            clock: Clock::of(self),
            draw_offer: self.game.draw_offer().map(Seat::index),
            takeback_offer: self.game.turn().and(self.takeback_offer).map(Seat::index),
            allow: self.allow,
            lang: self.lang.clone(),
            rematch: self.rematch,
            rematch_of: self.rematch_of,
            metadata: None,
            created_at: Time(self.created_at),
            updated_at: Time(self.updated_at),
        }
    }

    fn last_reply(&self, language: &Language) -> Option<ExplainedMove> {
        let note = self.game.notes().last().filter(|note| note.reason.is_some() && !self.was_undone)?;
        format::unpack_reason(self.game.move_names().last()?, note, language)
    }
}
