//! A stored game, and who may act in it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::caller::Caller;
use super::clock::Timer;
use super::error::Result;
use super::player::{Ai, Identity, Player};
use super::tokens::{self, Role, TokenHashes};
use crate::error::Error;
use crate::rules::{AnyHistory, MoveError, Seat};
use crate::server::store::Id;

pub(crate) struct Session {
    pub(super) id: Id,
    pub(super) game: AnyHistory,
    pub(super) players: [Player; 2],
    pub(super) identities: [Identity; 2],
    pub(super) tokens: TokenHashes,
    /// A second valid set of tokens, issued to a repeated request that could not be given the first set.
    pub(super) spare_tokens: Option<TokenHashes>,
    /// The app that made the game.
    pub(super) app: Option<String>,
    /// The app's own JSON. Only that app can see it.
    pub(super) metadata: Option<Box<RawValue>>,
    pub(super) rematch: Option<Id>,
    pub(super) rematch_of: Option<RematchOf>,
    pub(super) seed: u64,
    /// A language's tag.
    pub(super) lang: String,
    pub(super) allow: Allow,
    pub(super) timer: Option<Timer>,
    /// By seat: whether it has ever moved since the game was created.
    pub(super) has_moved: [bool; 2],
    /// The seat that asks to take back its last move.
    pub(super) takeback_offer: Option<Seat>,
    /// Whether something was taken back since the last move.
    pub(super) was_undone: bool,
    /// Whether the game was already over when it was read from the store.
    pub(super) was_finished: bool,
    pub(super) version: u64,
    /// Unix milliseconds.
    pub(super) created_at: i64,
    pub(super) updated_at: i64,
}

/// The game that a rematch follows.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub(super) struct RematchOf {
    #[schema(value_type = String)]
    pub id: Id,
    /// Whether the players have exchanged seats since.
    pub swapped: bool,
}

/// The help that a game's players may have. What is not allowed is answered 403.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Allow {
    /// Hints, reviews, and the analysis in an AI's reply, while the game is active. Default: true.
    #[serde(default = "allowed")]
    pub hints: bool,
    /// Undo and takebacks. Default: true.
    #[serde(default = "allowed")]
    pub undo: bool,
}

const fn allowed() -> bool {
    true
}

impl Allow {
    pub(super) const ALL: Self = Self { hints: true, undo: true };
}

impl Session {
    /// A game that is not stored yet.
    pub(super) fn new(game: AnyHistory, players: [Player; 2], tokens: TokenHashes, lang: &str, now: i64) -> Self {
        Self {
            id: Id::generate(),
            game,
            players,
            identities: Default::default(),
            tokens,
            spare_tokens: None,
            app: None,
            metadata: None,
            rematch: None,
            rematch_of: None,
            seed: tokens::draw_seed(),
            lang: lang.into(),
            allow: Allow::ALL,
            timer: None,
            has_moved: [false; 2],
            takeback_offer: None,
            was_undone: false,
            was_finished: false,
            version: 1,
            created_at: now,
            updated_at: now,
        }
    }

    /// The app that made the game is its owner, unless it passes on a seat's token to act as that seat.
    pub(super) fn role(&self, caller: &Caller) -> Result<Role> {
        let by_token = self.tokens.role(caller.token);
        let by_token = by_token.or_else(|error| self.spare_tokens.ok_or(error)?.role(caller.token));
        match (&caller.app, caller.token) {
            (Some(_), None) if self.belongs_to(caller) => Ok(Role::Owner),
            (Some(_), None) => Err(Error::forbidden("this app did not make the game; send one of its tokens")),
            _ => by_token,
        }
    }

    pub(super) fn token_sets(&mut self) -> impl Iterator<Item = &mut TokenHashes> {
        std::iter::once(&mut self.tokens).chain(&mut self.spare_tokens)
    }

    /// By seat.
    pub(super) fn humans(&self) -> [bool; 2] {
        self.players.each_ref().map(Player::is_human)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.game.kind().name()
    }

    /// The seat to move, or a refusal if the game is over.
    pub(super) fn mover(&self) -> Result<Seat> {
        Ok(self.game.turn().ok_or(MoveError::GameOver)?)
    }

    pub(super) fn ai_to_move(&self) -> Option<Ai> {
        self.players[self.game.turn()?.index()].ai().copied()
    }

    pub(super) fn has_human(&self) -> bool {
        self.players.iter().any(Player::is_human)
    }

    /// A game has started, for good, once each seat has moved in it.
    pub(super) fn has_started(&self) -> bool {
        self.has_moved == [true; 2]
    }

    pub(super) fn allows_hints_now(&self) -> bool {
        self.allow.hints || self.game.turn().is_none()
    }

    pub(super) fn require_hints(&self) -> Result<()> {
        if self.allows_hints_now() {
            return Ok(());
        }
        Err(Error::forbidden("this game allows no hints or reviews while it is active; ask when it is over"))
    }

    /// The seat that a resignation or an offer comes from. Fails if the game is over.
    pub(super) fn acting_seat(&self, role: Role, named: Option<Seat>) -> Result<Seat> {
        let mover = self.mover()?;
        match (named, role, self.humans()) {
            (Some(seat), ..) | (None, Role::Seat(seat), _) => Ok(seat),
            (None, Role::Owner, [true, false]) => Ok(Seat::First),
            (None, Role::Owner, [false, true]) => Ok(Seat::Second),
            (None, Role::Owner, [false, false]) => Ok(mover),
            (None, Role::Owner, [true, true]) => {
                Err(Error::invalid("both seats are people, so say who this is for; add \"seat\": 0 or 1"))
            }
        }
    }
}
