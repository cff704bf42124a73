//! Ending the games whose clock has run out, whether or not anyone asks for them.
//!
//! Every replica looks for them. A timeout is stored by compare-and-swap like any other write, so it happens once.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};

use crate::error::{Code, Error};
use crate::server::session::game::DAY;
use crate::server::session::{Result, Service, Session};
use crate::server::store::{Id, StoreError, Swap};

/// Together with `GRACE_MS`, this lets streams report a timeout within a second.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// A timeout is stored this long after the deadline, so that a move which arrived in time is stored first.
const GRACE_MS: i64 = 500;
/// These games are ended concurrently, so that their writes share a commit.
const GAMES_AT_ONCE: usize = 256;

impl Service {
    /// Runs the clock up to when the request `arrived`, or else to now. If the time has run out, stores that result.
    pub(crate) async fn run_clock(&self, session: &mut Session, arrived: Option<i64>) -> Result<()> {
        if session.deadline().is_none() {
            return Ok(());
        }
        let mut now = self.timekeeper.now().await?.min(arrived.unwrap_or(i64::MAX));
        while let Some(deadline) = session.deadline().filter(|&deadline| deadline <= now) {
            // Boxed, as this is rare and every request's future would hold it.
            now = now.min(Box::pin(self.timekeeper.confirm(deadline.saturating_add(GRACE_MS))).await?);
            if deadline <= now {
                session.run_out_of_time()?;
                if Box::pin(self.commit(session)).await? == Swap::Stale {
                    *session = *Box::pin(self.fetch(session.id)).await?;
                }
            }
        }
        session.read_clock(now);
        Ok(())
    }

    /// Runs until the service closes.
    pub(crate) async fn watch_clocks(self: Arc<Self>) {
        let mut unreadable = HashSet::new();
        let watch = async {
            loop {
                let has_more = self.look_at_clocks(&mut unreadable).await.unwrap_or_else(|error| {
                    tracing::debug!(?error, "clocks could not be read");
                    false
                });
                if !has_more {
                    tokio::time::sleep(LOOK_EVERY).await;
                }
            }
        };
        let adopt = async {
            if let Err(error) = self.adopt_older_clocks().await {
                tracing::warn!(?error, "the older timed games will be looked for again at the next start");
            }
        };
        self.closing.run_until_cancelled(async { tokio::join!(watch, adopt) }).await;
    }

    /// Format 2 gave no deadline to a timed game that had not begun, or whose AI was left waiting. This stores each such
    /// game again, at the version that it has, so that it cannot wait for ever.
    async fn adopt_older_clocks(&self) -> Result<()> {
        let mut after = None;
        loop {
            let games = self.store.unwatched_games(after).await?;
            let Some(&(last, _)) = games.last() else { return Ok(()) };
            after = Some(last);
            let sessions = games.iter().filter_map(|(id, stored)| Session::decode(*id, stored));
            let adopt = async |mut session: Session| {
                let (id, game, mut summary) = self.to_row(&mut session).await?;
                // An AI that moved at once would start the clock of a person who may be away.
                summary.ai_due = summary.ai_due.map(|due| due + DAY.as_millis() as i64);
                Ok::<_, Error>(self.store.swap_game(id, session.version, game, summary).await?)
            };
            try_join_all(sessions.filter(|session| session.timer.is_some()).map(adopt)).await?;
        }
    }

    /// Ends one batch of overdue games, and returns true if more may be waiting. Games that this release cannot read
    /// are skipped, or they would fill every batch.
    pub(crate) async fn look_at_clocks(self: &Arc<Self>, unreadable: &mut HashSet<Id>) -> Result<bool> {
        if !self.store.has_running_clocks().await? {
            return Ok(false);
        }
        let now = self.timekeeper.beat().await?;
        self.start_due_ai_turns(now).await?;
        let mut late = self.store.overdue_games(now - GRACE_MS, (GAMES_AT_ONCE + unreadable.len()) as u32).await?;
        late.retain(|id| !unreadable.contains(id));
        let loaded = join_all(late.iter().map(|&id| self.load_to_change(id))).await;
        for (&id, loaded) in late.iter().zip(loaded) {
            match loaded {
                Ok(_) | Err(Error { code: Code::NotFound, .. }) => {}
                Err(error) if matches!(error.of_storage(), Some(StoreError::Damaged(_))) => drop(unreadable.insert(id)),
                Err(error) => return Err(error),
            }
        }
        Ok(late.len() >= GAMES_AT_ONCE)
    }
}
