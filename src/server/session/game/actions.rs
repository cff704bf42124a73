//! Moves, undo, takebacks and aborts, as they change a game in memory.

use std::time::Duration;

use serde_json::value::RawValue;

use super::{Role, format};
use crate::error::{Code, Error};
use crate::games::agents::Decided;
use crate::rules::Seat;
use crate::rules::history::{Ending, NoUndo};
use crate::server::session::{Result, Session};
use crate::server::store::now_ms;

/// How long someone who has sought a game may take over their first move.
pub(crate) const TIME_TO_TURN_UP: Duration = Duration::from_secs(30);

impl Session {
    pub(crate) fn play_human(&mut self, role: Role, mv: &RawValue) -> Result<()> {
        let seat = self.mover()?;
        if self.ai_to_move().is_some() {
            let detail = format!("the AI in seat {} is to move; ask for its move at ai-move", seat.index());
            return Err(Error::new(Code::NotYourTurn, detail));
        }
        if role == Role::Seat(seat.other()) {
            let detail = format!("seat {} is to move and this token is the other seat's; wait for it", seat.index());
            return Err(Error::new(Code::NotYourTurn, detail));
        }
        self.game.play_json(mv)?.at = Some(now_ms());
        self.finish_move(seat, Duration::ZERO);
        Ok(())
    }

    pub(crate) fn play_ai(&mut self, decisions: &[Decided]) -> Result<()> {
        let refused = |error| Error::internal(format!("an agent chose an illegal move: {error}"));
        for Decided { decision, time, .. } in decisions {
            let reason = format::pack_reason(&self.game, &decision.explanation);
            let note = self.game.play(decision.mv).map_err(refused)?;
            note.at = Some(now_ms());
            note.reason = Some(reason);
            note.is_proven_win = decision.evaluation.is_proven_win();
            let seat = note.seat;
            self.finish_move(seat, *time);
        }
        Ok(())
    }

    fn finish_move(&mut self, seat: Seat, thinking: Duration) {
        self.press_clock(seat, thinking);
        self.has_moved[seat.index()] = true;
        self.takeback_offer = None;
        self.was_undone = false;
    }

    pub(crate) fn abort(&mut self, role: Role) -> Result<()> {
        if self.has_started() {
            let detail = "both seats have moved, so the game cannot be aborted; resign instead";
            return Err(Error::new(Code::AlreadyStarted, detail));
        }
        if let Role::Seat(seat) = role {
            self.note_leaving(seat);
        }
        Ok(self.game.end(Ending::Aborted)?)
    }

    pub(crate) fn resign(&mut self, seat: Seat) -> Result<()> {
        self.note_leaving(seat);
        Ok(self.game.end(Ending::Resignation(seat))?)
    }

    /// Notes who is to blame if `seat` leaves before the start. After a fair wait that is not `seat`, and it is the other
    /// seat once that is out of time. Nobody is blamed in a rematch, which only one of the players asked for.
    pub(crate) fn note_leaving(&mut self, seat: Seat) {
        let since = self.game.notes().last().and_then(|note| note.at).unwrap_or(self.created_at);
        let has_waited = |time: Duration| now_ms() - since >= time.as_millis() as i64;
        let blamed = match self.game.turn().filter(|&absent| absent != seat && has_waited(TIME_TO_TURN_UP)) {
            Some(absent) => self.timer.is_none_or(|timer| has_waited(timer.first_move)).then_some(absent),
            None => Some(seat),
        };
        self.abandoned_by = blamed.filter(|_| !self.has_started() && self.rematch_of.is_none());
    }

    pub(crate) fn is_aborted(&self) -> bool {
        self.game.ending() == Some(Ending::Aborted)
    }

    /// Whether this is a rematch between two people that ended on the board before both had moved, which a set-up can
    /// allow. Such a game is not counted, or one player could give the other any number of losses.
    pub(crate) fn was_never_joined(&self) -> bool {
        self.rematch_of.is_some() && self.humans() == [true; 2] && !self.has_started() && self.game.ending().is_none()
    }

    pub(crate) fn undo(&mut self) -> Result<()> {
        self.require_undo()?;
        if self.is_aborted() {
            return Err(Error::forbidden("an aborted game cannot be taken up again; start another"));
        }
        if self.rematch.is_some() {
            return Err(Error::forbidden("this game has a rematch, so its result stands; play that one"));
        }
        self.game.undo(self.humans()).map_err(|refusal| match refusal {
            NoUndo::NothingPlayed => nothing_to_undo(),
            NoUndo::LostOnTime => Error::forbidden("a loss on time cannot be taken back; start another game"),
        })?;
        self.finish_undo();
        Ok(())
    }

    /// Asks for a takeback, or accepts the other seat's request. Returns whether the game changed.
    pub(crate) fn offer_takeback(&mut self, seat: Seat) -> Result<bool> {
        self.require_undo()?;
        let asker = self.takeback_offer.unwrap_or(seat);
        let last_move = self.game.notes().iter().rposition(|note| note.seat == asker).ok_or_else(nothing_to_undo)?;
        if asker == seat && self.players[seat.other().index()].is_human() {
            return Ok(self.takeback_offer.replace(seat).is_none());
        }
        self.game.rewind(last_move);
        self.finish_undo();
        Ok(true)
    }

    fn require_undo(&self) -> Result<()> {
        let refusal = || Error::forbidden("this game allows no undo or takeback; play on, or resign");
        self.allows_undo.then_some(()).ok_or_else(refusal)
    }

    fn finish_undo(&mut self) {
        self.begin_turn();
        self.takeback_offer = None;
        self.abandoned_by = None;
        self.was_undone = true;
    }
}

fn nothing_to_undo() -> Error {
    Error::new(Code::NothingToUndo, "there is no move to take back; play one first")
}
