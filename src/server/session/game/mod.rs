//! A game in memory: its state, its clock, who may act in it, and how it is stored and shown.

mod access;
mod actions;
mod clock;
pub(super) mod format;
mod player;
mod show;

use serde_json::value::RawValue;

pub(super) use self::access::{Role, TokenHashes};
pub(super) use self::clock::{AI_WAIT_MS, DEFAULT_FIRST_MOVE, Timer};
pub(super) use self::player::{Ai, Identity, Participant};
use super::Result;
use crate::error::Error;
use crate::rules::{AnyHistory, MoveError, Seat};
use crate::server::store::{Id, now_ms};
use crate::server::token::draw_seed;
use crate::server::wire::{Allow, RematchOf};

pub(crate) struct Session {
    pub(crate) id: Id,
    pub(crate) game: AnyHistory,
    pub(crate) players: [Participant; 2],
    pub(crate) identities: [Identity; 2],
    pub(crate) tokens: TokenHashes,
    /// A second valid set of tokens, issued to a repeated request that could not be given the first set.
    pub(crate) spare_tokens: Option<TokenHashes>,
    /// The app that made the game.
    pub(crate) app: Option<String>,
    /// The app's own JSON. Only that app can see it.
    pub(crate) metadata: Option<Box<RawValue>>,
    pub(crate) rematch: Option<Id>,
    pub(crate) rematch_of: Option<RematchOf>,
    pub(crate) seed: u64,
    /// A language's tag.
    pub(crate) lang: String,
    pub(crate) allow: Allow,
    pub(crate) timer: Option<Timer>,
    /// By seat: whether it has ever moved since the game was created.
    pub(crate) has_moved: [bool; 2],
    /// The seat that asks to take back its last move.
    pub(crate) takeback_offer: Option<Seat>,
    /// Whether something was taken back since the last move.
    pub(crate) was_undone: bool,
    /// Whether the game was already over when it was read from the store.
    pub(crate) was_finished: bool,
    pub(crate) version: u64,
    /// Unix milliseconds.
    pub(crate) created_at: i64,
    pub(crate) updated_at: i64,
}

impl Session {
    /// A game that is not stored yet.
    pub(crate) fn new(game: AnyHistory, players: [Participant; 2], tokens: TokenHashes, lang: &str, now: i64) -> Self {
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
            seed: draw_seed(),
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

    /// By seat.
    pub(crate) fn humans(&self) -> [bool; 2] {
        self.players.each_ref().map(Participant::is_human)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.game.kind().name()
    }

    /// The seat to move, or a refusal if the game is over.
    pub(crate) fn mover(&self) -> Result<Seat> {
        Ok(self.game.turn().ok_or(MoveError::GameOver)?)
    }

    pub(crate) fn ai_to_move(&self) -> Option<Ai> {
        self.players[self.game.turn()?.index()].ai().copied()
    }

    pub(crate) fn has_human(&self) -> bool {
        self.players.iter().any(Participant::is_human)
    }

    /// A game has started, for good, once each seat has moved in it.
    pub(crate) fn has_started(&self) -> bool {
        self.has_moved == [true; 2]
    }

    pub(crate) fn allows_hints_now(&self) -> bool {
        self.allow.hints || self.game.turn().is_none()
    }

    pub(crate) fn require_hints(&self) -> Result<()> {
        if self.allows_hints_now() {
            return Ok(());
        }
        Err(Error::forbidden("this game allows no hints or reviews while it is active; ask when it is over"))
    }

    /// Returns the previous version.
    pub(crate) fn advance_version(&mut self) -> u64 {
        self.updated_at = now_ms().max(self.updated_at);
        self.version += 1;
        self.version - 1
    }
}
