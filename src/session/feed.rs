//! Following a game. One task reads and renders each change, however many streams follow it.
//!
//! A stream holds only the latest state, so a slow reader skips versions and costs no memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tokio::sync::watch;

use super::{Error, Result, Service, Session, games};
use crate::catalog::json;
use crate::store::{Id, Store, Watch};

/// Well within the minute after which proxies commonly drop a silent connection.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const RETRY_STORAGE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) enum Event {
    /// The game as JSON.
    Changed { version: u64, game: Bytes },
    /// The last event.
    Deleted,
    /// Nothing has happened.
    Quiet,
}

impl From<Session> for Event {
    fn from(session: Session) -> Self {
        Self::Changed { version: session.version, game: json::write(&session.view()).into() }
    }
}

#[derive(Clone)]
pub(super) struct Feeds {
    games: Arc<Mutex<HashMap<Id, watch::Sender<Event>>>>,
    open: Gauge,
    most: usize,
}

impl Feeds {
    pub(super) fn new(most: usize, metrics: &mut Registry) -> Self {
        let open = Gauge::default();
        metrics.register("event_streams", "Open event streams", open.clone());
        Self { games: Arc::default(), open, most }
    }

    fn games(&self) -> MutexGuard<'_, HashMap<Id, watch::Sender<Event>>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn subscribe(&self, store: &Store, id: Id) -> Result<Follower> {
        let mut games = self.games();
        if self.open.get() >= self.most as i64 {
            return Err(Error::Busy("the server has as many event streams as it allows; poll the game, or try later"));
        }
        self.open.inc();
        let feed = games.entry(id).or_insert_with(|| {
            let feed = watch::Sender::new(Event::Quiet);
            tokio::spawn(self.clone().publish(store.clone(), id, store.watch(id), feed.clone()));
            feed
        });
        Ok(Follower { feed: feed.subscribe(), seen: 0, open: self.open.clone() })
    }

    async fn publish(self, store: Store, id: Id, mut watch: Watch, feed: watch::Sender<Event>) {
        let mut behind = false;
        loop {
            tokio::select! {
                () = watch.changed() => {}
                () = tokio::time::sleep(RETRY_STORAGE), if behind => {}
                () = feed.closed() => {
                    let mut games = self.games();
                    if feed.is_closed() {
                        games.remove(&id);
                        return;
                    }
                    continue;
                }
            }
            // Boxed, as this task is idle nearly always and there may be thousands.
            let event = match Box::pin(store.game(id)).await {
                Ok(None) => Some(Event::Deleted),
                Ok(stored) => games::open(id, stored).ok().map(Event::from),
                Err(_) => None,
            };
            behind = event.map(|event| feed.send_replace(event)).is_none();
        }
    }
}

struct Follower {
    feed: watch::Receiver<Event>,
    seen: u64,
    open: Gauge,
}

impl Follower {
    async fn next_change(&mut self) -> Event {
        while self.feed.changed().await.is_ok() {
            let event = self.feed.borrow_and_update().clone();
            match event {
                Event::Changed { version, .. } if version <= self.seen => continue,
                Event::Changed { version, .. } => self.seen = version,
                Event::Deleted | Event::Quiet => {}
            }
            return event;
        }
        Event::Deleted
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.open.dec();
    }
}

impl Service {
    /// The game now, unless the client has that version, and then each change.
    pub(crate) async fn follow(&self, id: Id, has: Option<u64>) -> Result<impl Stream<Item = Event> + use<>> {
        // Subscribing before reading leaves no gap.
        let mut follower = self.feeds.subscribe(&self.store, id)?;
        let session = self.load(id).await?;
        follower.seen = session.version;
        let first = if has == Some(session.version) { Event::Quiet } else { session.into() };
        let changes = stream::unfold(Some(follower), async |follower| {
            let mut follower = follower?;
            let event = tokio::time::timeout(KEEP_ALIVE, follower.next_change()).await.unwrap_or(Event::Quiet);
            let goes_on = !matches!(event, Event::Deleted);
            Some((event, goes_on.then_some(follower)))
        });
        Ok(stream::iter([first]).chain(changes.take_until(self.closing.clone().cancelled_owned())))
    }
}
