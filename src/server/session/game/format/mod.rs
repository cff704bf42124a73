//! A game as it is stored: a byte for its format, and then the game. The board is replayed from the moves.
//!
//! Every format can be read, and only the latest is written. A database therefore needs no rewriting: each game is
//! upgraded at its next change.

mod convert;
mod one;
#[cfg(test)]
mod tests;
mod three;
mod two;

pub(super) use self::convert::{pack_reason, unpack_reason};
use super::Participant;
use crate::error::Error;
use crate::rules::{Seat, Status};
use crate::server::session::{Result, Session};
use crate::server::store::{GameSummary, Id, Outcome, StoreError, StoredGame};

const LATEST: u8 = 3;

/// The session is boxed, because a request's futures would otherwise copy it many times.
pub(crate) fn open(id: Id, stored: Option<StoredGame>) -> Result<Box<Session>> {
    let stored = stored.ok_or_else(Error::no_game)?;
    let unreadable = StoreError::Damaged("a game that is damaged, or that a newer release wrote");
    Ok(Box::new(Session::decode(id, &stored).ok_or(unreadable)?))
}

impl Session {
    /// `None` if the bytes are damaged, or from a later release.
    pub(crate) fn decode(id: Id, stored: &StoredGame) -> Option<Self> {
        let (game, additions) = match stored.data.split_first()? {
            (1, data) => (one::read(data)?, None),
            (2, data) => (postcard::from_bytes(data).ok()?, None),
            (3, data) => postcard::from_bytes(data).map(|(game, additions)| (game, Some(additions))).ok()?,
            _ => return None,
        };
        let mut session = convert::to_session(game, id, stored)?;
        match additions {
            Some(additions) => convert::add(&mut session, additions)?,
            None => convert::infer_additions(&mut session),
        }
        Some(session)
    }

    pub(crate) fn encode(&self) -> StoredGame {
        let data = two::write(&[LATEST], &(convert::from_session(self), convert::additions(self)));
        let Self { version, created_at, updated_at, .. } = *self;
        StoredGame { version, created_at, updated_at, data: data.into() }
    }

    pub(crate) fn summary(&self) -> GameSummary {
        let outcome = match self.game.status() {
            Status::Active => Outcome::Active,
            _ if self.is_aborted() || self.was_never_joined() => Outcome::Uncounted,
            Status::Drawn => Outcome::Drawn,
            Status::Won(seat) => Outcome::Won(seat.index()),
        };
        let models = self.players.each_ref().map(|player| player.ai()?.model);
        let strength = match &self.players {
            [Participant::Human, Participant::Ai(ai)] | [Participant::Ai(ai), Participant::Human]
                if ai.agent.levels =>
            {
                Some(ai.settings.level.tenths())
            }
            _ => None,
        };
        GameSummary {
            kind: self.name(),
            models,
            deadline: self.deadline(),
            ai_due: self.ai_due(),
            outcome,
            strength,
            is_rated: self.is_rated,
            // Leaving a casual game against an AI wrongs nobody.
            abandoned_by: self.abandoned_by.filter(|_| self.is_rated || self.humans() == [true; 2]).map(Seat::index),
            app: self.app.clone(),
            refs: self.identities.each_ref().map(|identity| identity.app_ref.clone()),
        }
    }
}
