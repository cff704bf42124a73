//! Reading stored games.

use crate::error::Error;
use crate::server::session::game::format;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Id, StoredGame};
use crate::server::wire::{Game, History};

impl Service {
    /// Decodes what the store gave for `id`, or says why there is nothing.
    pub(crate) async fn open(&self, id: Id, stored: Option<StoredGame>) -> Result<Box<Session>> {
        if stored.is_none() && Box::pin(self.store.was_deleted(id)).await? {
            return Err(Error::deleted_game());
        }
        format::open(id, stored)
    }

    /// The game as it is stored, without running its clock.
    pub(crate) async fn fetch(&self, id: Id) -> Result<Box<Session>> {
        self.open(id, self.store.game(id).await?).await
    }

    /// Loads the game for reading, with its clock up to date. This works even while the database refuses writes.
    pub(crate) async fn load(&self, id: Id) -> Result<Box<Session>> {
        self.bring_up_to_date(self.fetch(id).await?).await
    }

    /// Loads the game for writing, with its clock up to date.
    pub(crate) async fn load_to_change(&self, id: Id) -> Result<Box<Session>> {
        let mut session = self.fetch(id).await?;
        self.run_clock(&mut session, None).await?;
        Ok(session)
    }

    /// Runs the game's clock for a reader. In an outage, the clock stands where it was at the last heartbeat.
    pub(crate) async fn bring_up_to_date(&self, mut session: Box<Session>) -> Result<Box<Session>> {
        if session.deadline().is_none() {
            return Ok(session);
        }
        if self.timekeeper.estimate().is_some() {
            if self.run_clock(&mut session, None).await.is_ok() {
                return Ok(session);
            }
            // This copy may show a timeout that could not be stored, so the game is read again.
            session = self.fetch(session.id).await?;
        }
        session.read_clock(self.store.heartbeat().await?.play_time());
        Ok(session)
    }

    pub(crate) async fn read(&self, caller: &Caller, id: Id, lang: Option<&str>) -> Result<Game> {
        let session = self.load(id).await?;
        Ok(session.view_for(caller, self.language_for(&session, lang)?))
    }

    pub(crate) async fn history(&self, id: Id, lang: Option<&str>) -> Result<History> {
        let session = self.load(id).await?;
        Ok(session.history(self.language_for(&session, lang)?))
    }
}
