//! A stored game, and the rules of what its players may do to it.

use serde_json::value::RawValue;

use super::player::{Ai, Player};
use super::tokens::{Locks, Role};
use super::{Error, Result};
use crate::catalog::Match;
use crate::catalog::view::Why;
use crate::game::{Seat, Status};
use crate::record::Format;
use crate::store::Id;

pub(crate) struct Session {
    pub(super) id: Id,
    pub(super) game: Box<dyn Match>,
    pub(super) players: [Player; 2],
    pub(super) seed: u64,
    pub(super) locks: Locks,
    pub(super) resigned: Option<Seat>,
    pub(super) last_reply: Option<Why>,
    pub(super) version: u64,
    /// Unix milliseconds.
    pub(super) created_at: i64,
    pub(super) updated_at: i64,
}

impl Session {
    /// The resignation, if there is one, overrides the board.
    pub(super) fn status(&self) -> Status {
        self.resigned.map_or_else(|| self.game.status(), |seat| Status::Won(seat.other()))
    }

    pub(super) fn require_active(&self) -> Result<()> {
        if self.status() == Status::Active { Ok(()) } else { Err(Error::GAME_OVER) }
    }

    pub(super) fn ai_to_move(&self) -> Option<Ai> {
        self.players[self.game.turn().index()].ai().copied().filter(|_| self.status() == Status::Active)
    }

    pub(super) fn play_human(&mut self, role: Role, mv: &RawValue) -> Result<()> {
        self.require_active()?;
        let turn = self.game.turn();
        if self.ai_to_move().is_some() {
            let detail = format!("the AI in seat {} is to move; ask for its move at ai-move", turn.index());
            return Err(Error::NotYourTurn(detail));
        }
        if role == Role::Seat(turn.other()) {
            let detail = format!("seat {} is to move and this token is the other seat's; wait for it", turn.index());
            return Err(Error::NotYourTurn(detail));
        }
        self.game.play(mv)?;
        self.last_reply = None;
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        if self.resigned.take().is_none() {
            let no_humans = !self.players.iter().any(Player::is_human);
            let stops_at = |ply: &usize| no_humans || self.players[Seat::after(*ply).index()].is_human();
            let ply = (0..self.game.plies()).rev().find(stops_at).ok_or(Error::NothingToUndo)?;
            self.game.rewind(ply)?;
        }
        self.last_reply = None;
        Ok(())
    }

    pub(super) fn resign(&mut self, role: Role, seat: Option<Seat>) -> Result<()> {
        self.require_active()?;
        self.resigned = Some(match (seat, role, self.players.map(|player| player.is_human())) {
            (Some(seat), ..) | (None, Role::Seat(seat), _) => seat,
            (None, Role::Owner, [true, false]) => Seat::First,
            (None, Role::Owner, [false, true]) => Seat::Second,
            (None, Role::Owner, _) => self.game.turn(),
        });
        Ok(())
    }

    pub(crate) fn record(&self, format: Format) -> Result<String> {
        let [first, second] = self.players.map(|player| player.label());
        Ok(self.game.record(format, self.resigned, [&first, &second])?)
    }

    pub(crate) fn picture(&self) -> String {
        self.game.picture()
    }

    pub(crate) fn name(&self) -> &'static str {
        self.game.entry().name()
    }
}
