//! The requests that wait for an app's or a person's games to change. A change wakes only those whom it concerns.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use crate::error::{Code, Error};
use crate::server::session::{Caller, Result, Service};
use crate::server::wire::MAX_PERSON_WAITS;

/// How soon a change that another replica stored is noticed. This replica's own are noticed at once.
const LOOK_EVERY: Duration = Duration::from_millis(200);
const CHANGES_AT_ONCE: u32 = 1000;

/// By app, and then by a person's ref or `None` for the whole app.
type Bells = HashMap<String, HashMap<Option<String>, watch::Sender<()>>>;

#[derive(Default)]
pub(crate) struct Waiters(Mutex<Bells>);

/// One waiting request. It hears of every change since it was made.
pub(super) struct Waiter<'a> {
    waiters: &'a Waiters,
    app: String,
    player: Option<String>,
    /// `None` only while the waiter is dropped.
    bell: Option<watch::Receiver<()>>,
}

impl Waiters {
    pub(super) fn join(&self, app: &str, player: Option<&str>) -> Result<Waiter<'_>> {
        let (app, player) = (app.to_owned(), player.map(String::from));
        let mut bells = self.0.lock();
        let bell = bells.entry(app.clone()).or_default().entry(player.clone()).or_default();
        if player.is_some() && bell.receiver_count() >= MAX_PERSON_WAITS {
            let detail =
                format!("this person already has {MAX_PERSON_WAITS} requests waiting; close one, or let it end");
            return Err(Error::new(Code::RateLimited, detail));
        }
        Ok(Waiter { waiters: self, app, player, bell: Some(bell.subscribe()) })
    }

    pub(super) fn wake(&self, app: &str, player: Option<&str>) {
        if let Some(bell) = self.0.lock().get(app).and_then(|bells| bells.get(&player.map(String::from))) {
            bell.send_replace(());
        }
    }

    fn wake_all(&self, app: &str) {
        self.0.lock().get(app).into_iter().flat_map(HashMap::values).for_each(|bell| bell.send_replace(()));
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        let mut apps = self.waiters.0.lock();
        self.bell = None;
        let Some(bells) = apps.get_mut(&self.app) else { return };
        if bells.get(&self.player).is_some_and(watch::Sender::is_closed) {
            bells.remove(&self.player);
        }
        if bells.is_empty() {
            apps.remove(&self.app);
        }
    }
}

impl Service {
    /// Returns whether the waiter was woken before `deadline`. Fails if the caller's token was revoked meanwhile.
    pub(super) async fn wait(&self, caller: &Caller, waiter: &mut Waiter<'_>, deadline: Instant) -> Result<bool> {
        let Some(bell) = &mut waiter.bell else { return Ok(false) };
        let woken = self.closing.run_until_cancelled(timeout_at(deadline, bell.changed())).await;
        if let Some(token) = caller.token.filter(|_| caller.person.is_some()) {
            // Boxed, as thousands of requests may be waiting.
            Box::pin(self.person(token)).await?;
        }
        Ok(woken.is_some_and(|in_time| in_time.is_ok()))
    }

    /// Reads the feed of each app that has waiters, once for all of them. Never returns.
    pub(super) async fn follow_feeds(&self) {
        let mut positions = HashMap::new();
        loop {
            let apps: Vec<String> = self.waiters.0.lock().keys().cloned().collect();
            positions.retain(|app, _| apps.contains(app));
            for app in apps {
                if let Err(error) = self.catch_up(app, &mut positions).await {
                    tracing::debug!(?error, "a feed could not be read");
                }
            }
            let _ = tokio::time::timeout(LOOK_EVERY, self.store.feed_grew()).await;
        }
    }

    /// Wakes those whom the app's changes concern. `positions` holds the last change that was read of each app.
    async fn catch_up(&self, app: String, positions: &mut HashMap<String, i64>) -> Result<()> {
        let Some(position) = positions.get_mut(&app) else {
            let latest = self.store.latest_change(&app).await?;
            // Nothing was followed so far, so each waiter must look for itself.
            self.waiters.wake_all(&app);
            positions.insert(app, latest);
            return Ok(());
        };
        loop {
            let changes = self.store.changed_players(&app, *position, CHANGES_AT_ONCE).await?;
            let Some(&(last, _)) = changes.last() else { return Ok(()) };
            *position = last;
            self.waiters.wake(&app, None);
            for player in changes.iter().flat_map(|(_, refs)| refs).flatten() {
                self.waiters.wake(&app, Some(player));
            }
            if changes.len() < CHANGES_AT_ONCE as usize {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_waiters_wake_and_none_leaves_anything_behind() {
        let waiters = Waiters::default();
        let names = [("chat", Some("one")), ("chat", Some("two")), ("chat", None), ("quiz", Some("one"))];
        let joined = names.map(|(app, player)| waiters.join(app, player).unwrap());
        waiters.wake("chat", Some("one"));
        let woken = joined.each_ref().map(|waiter| waiter.bell.as_ref().unwrap().has_changed().unwrap());
        assert_eq!(woken, [true, false, false, false]);
        drop(joined);
        assert!(waiters.0.lock().is_empty());
    }
}
