//! The feed of changes to an app's games, or to a person's.

use std::time::Duration;

use tokio::time::Instant;

use super::{read_cursor, write_cursor};
use crate::error::{Code, Error};
use crate::rules::Seat;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{CURSOR_LIFE_MS, ChangedGame, now_ms};
use crate::server::wire::{Change, ChangeStatus, Changes, ChangesQuery, GameResult, MAX_PAGE};

/// A place in the feed: a change's number, and a time before which every later change was not yet made.
#[derive(Clone, Copy)]
struct Cursor {
    number: i64,
    unix_ms: i64,
}

impl Service {
    /// Waits up to `patience` while there is nothing to give.
    pub(crate) async fn changes(&self, caller: &Caller, query: ChangesQuery, patience: Duration) -> Result<Changes> {
        let (app, player) = caller.scope()?;
        let Some([number, unix_ms]) = read_cursor("after", query.after.as_deref())? else {
            let next = write_cursor([self.store.latest_change(app).await?, now_ms()]);
            return Ok(Changes { changes: Vec::new(), next });
        };
        if now_ms().saturating_sub(unix_ms) > CURSOR_LIFE_MS {
            let detail =
                "this cursor is over 30 days old; get a new one by leaving `after` out, and then list the games";
            return Err(Error::new(Code::CursorExpired, detail));
        }
        let deadline = Instant::now() + patience;
        let limit = query.limit.map_or(MAX_PAGE, |limit| limit.0) as u32;
        // Joining before reading leaves no gap.
        let mut waiter = (!patience.is_zero()).then(|| self.waiters.join(app, player)).transpose()?;
        let mut cursor = Cursor { number, unix_ms };
        loop {
            // Boxed, as thousands of requests may be waiting.
            let changes = Box::pin(self.read_changes(caller, &mut cursor, limit)).await?;
            if let Some(waiter) = waiter.as_mut().filter(|_| changes.is_empty())
                && self.wait(caller, waiter, deadline).await?
            {
                continue;
            }
            return Ok(Changes { changes, next: write_cursor([cursor.number, cursor.unix_ms]) });
        }
    }

    /// Reads the changes after `cursor`, and moves it past them.
    async fn read_changes(&self, caller: &Caller, cursor: &mut Cursor, limit: u32) -> Result<Vec<Change>> {
        let (app, player) = caller.scope()?;
        let found = self.store.changes(app, player, cursor.number, limit).await?;
        cursor.number = found.last().map_or(cursor.number, |last| last.number);
        // A full page may leave old changes unread, and the cursor must expire before they are forgotten.
        cursor.unix_ms = if found.len() < limit as usize { now_ms() } else { cursor.unix_ms.max(cursor.number / 1000) };
        let mut changes = Vec::with_capacity(found.len());
        for changed in found {
            changes.push(show(caller, changed));
            // Other requests thus wait for one game to be decoded, and not for a whole page.
            tokio::task::yield_now().await;
        }
        Ok(changes)
    }
}

fn show(caller: &Caller, ChangedGame { id, kind, version, refs, stored, .. }: ChangedGame) -> Change {
    let session = stored.as_ref().and_then(|stored| Session::decode(id, stored));
    let result = session.as_ref().and_then(|session| GameResult::of(&session.game));
    Change {
        id,
        game: kind,
        version,
        status: match (stored, &result) {
            (None, _) => ChangeStatus::Deleted,
            (Some(_), Some(_)) => ChangeStatus::Finished,
            (Some(_), None) => ChangeStatus::Active,
        },
        turn: session.and_then(|session| session.game.turn()).map(Seat::index),
        refs: refs.map(|player| player.filter(|player| caller.may_see(player))),
        result,
    }
}
