//! A game in memory: its state, its clock, who may act in it, and how it is stored and shown.

mod access;
mod actions;
mod clock;
pub(super) mod format;
mod player;
mod show;

use serde_json::value::RawValue;

pub(crate) use self::access::Role;
pub(super) use self::access::TokenHashes;
pub(super) use self::actions::TIME_TO_TURN_UP;
pub(super) use self::clock::{AI_WAIT_MS, DAY, Timer};
pub(super) use self::player::{Ai, Identity, Participant};
use super::Result;
use crate::error::Error;
use crate::rules::{AnyHistory, MoveError, Seat};
use crate::server::store::{Id, now_ms};
use crate::server::token::draw_seed;
use crate::server::wire::RematchOf;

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
    pub(crate) allows_hints: bool,
    pub(crate) allows_undo: bool,
    pub(crate) is_rated: bool,
    /// By seat, once the game's end has changed ratings.
    pub(crate) rating_changes: Option<[Option<i32>; 2]>,
    /// The seat that aborted or resigned the game before it started, or did not turn up.
    pub(crate) abandoned_by: Option<Seat>,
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
            allows_hints: true,
            allows_undo: true,
            is_rated: false,
            rating_changes: None,
            abandoned_by: None,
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
        self.allows_hints || self.game.turn().is_none()
    }

    pub(crate) fn require_hints(&self) -> Result<()> {
        if self.allows_hints_now() {
            return Ok(());
        }
        Err(Error::forbidden("this game allows no hints or reviews while it is active; ask when it is over"))
    }

    pub(crate) fn ref_of(&self, seat: Seat) -> Option<&str> {
        self.identities[seat.index()].app_ref.as_deref()
    }

    /// Whether each human has a ref, which erasing a player takes away.
    pub(crate) fn has_all_refs(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.ref_of(seat).is_some() == self.players[seat.index()].is_human())
    }

    /// Has the players exchange seats, before the game is stored.
    pub(crate) fn swap_seats(&mut self) {
        self.players.reverse();
        self.identities.reverse();
        self.token_sets().for_each(|tokens| tokens.seats.reverse());
    }

    /// Returns the previous version.
    pub(crate) fn advance_version(&mut self) -> u64 {
        self.updated_at = now_ms().max(self.updated_at);
        self.version += 1;
        self.version - 1
    }
}
