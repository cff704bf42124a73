//! Moves, undo, takebacks and aborts, as they change a game in memory.

use std::time::Duration;

use serde_json::value::RawValue;

use super::error::{Error, Result};
use super::tokens::Role;
use super::{Session, format};
use crate::catalog::view::Decision;
use crate::game::Seat;
use crate::history::{Ending, NoUndo};
use crate::store::now_ms;

impl Session {
    pub(super) fn play_human(&mut self, role: Role, mv: &RawValue) -> Result<()> {
        let seat = self.mover()?;
        if self.ai_to_move().is_some() {
            let detail = format!("the AI in seat {} is to move; ask for its move at ai-move", seat.index());
            return Err(Error::NotYourTurn(detail));
        }
        if role == Role::Seat(seat.other()) {
            let detail = format!("seat {} is to move and this token is the other seat's; wait for it", seat.index());
            return Err(Error::NotYourTurn(detail));
        }
        self.game.play(mv)?.at = Some(now_ms());
        self.finish_move(seat, Duration::ZERO);
        Ok(())
    }

    pub(super) fn play_ai(&mut self, decisions: &[Decision]) -> Result<()> {
        let refused = |error| Error::Internal(format!("an agent chose an illegal move: {error}"));
        for decision in decisions {
            let note = self.game.play_named(&decision.explained.mv).map_err(refused)?;
            note.at = Some(now_ms());
            note.reason = Some(format::pack_reason(&decision.explained));
            let seat = note.seat;
            self.finish_move(seat, decision.time());
        }
        Ok(())
    }

    fn finish_move(&mut self, seat: Seat, thinking: Duration) {
        self.press_clock(seat, thinking);
        self.has_moved[seat.index()] = true;
        self.takeback_offer = None;
        self.was_undone = false;
    }

    pub(super) fn abort(&mut self) -> Result<()> {
        if self.has_started() {
            return Err(Error::AlreadyStarted);
        }
        Ok(self.game.end(Ending::Aborted)?)
    }

    pub(super) fn is_aborted(&self) -> bool {
        self.game.ending() == Some(Ending::Aborted)
    }

    /// Whether a person's rematch was decided on the board before the other person had moved, as a set-up may allow.
    /// One seat could otherwise give the other any number of losses.
    pub(super) fn was_never_joined(&self) -> bool {
        self.rematch_of.is_some() && self.humans() == [true; 2] && !self.has_started() && self.game.ending().is_none()
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        self.require_undo()?;
        if self.is_aborted() {
            return Err(Error::Forbidden("an aborted game cannot be taken up again; start another".into()));
        }
        if self.rematch.is_some() {
            return Err(Error::Forbidden("this game has a rematch, so its result stands; play that one".into()));
        }
        self.game.undo(self.humans()).map_err(|refusal| match refusal {
            NoUndo::NothingPlayed => Error::NothingToUndo,
            NoUndo::LostOnTime => Error::Forbidden("a loss on time cannot be taken back; start another game".into()),
        })?;
        self.finish_undo();
        Ok(())
    }

    /// Asks for a takeback, or accepts the other seat's request. Tells whether the game has changed.
    pub(super) fn offer_takeback(&mut self, seat: Seat) -> Result<bool> {
        self.require_undo()?;
        let asker = self.takeback_offer.unwrap_or(seat);
        let last_move = self.game.notes().iter().rposition(|note| note.seat == asker).ok_or(Error::NothingToUndo)?;
        if asker == seat && self.players[seat.other().index()].is_human() {
            return Ok(self.takeback_offer.replace(seat).is_none());
        }
        self.game.rewind(last_move);
        self.finish_undo();
        Ok(true)
    }

    fn require_undo(&self) -> Result<()> {
        let refusal = || Error::Forbidden("this game allows no undo or takeback; play on, or resign".into());
        self.allow.undo.then_some(()).ok_or_else(refusal)
    }

    fn finish_undo(&mut self) {
        self.begin_turn();
        self.takeback_offer = None;
        self.was_undone = true;
    }
}
