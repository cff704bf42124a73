//! Following a game. Each change is rendered once, however many streams follow it.
//!
//! A game's streams share a short backlog. A reader that falls further behind skips versions, and as each event is
//! the whole game it loses nothing by that.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tokio::sync::broadcast::{self, error::RecvError};

use super::{Error, Result, Service, Session, games};
use crate::catalog::json;
use crate::store::{Id, Store, Watch};

/// Well within the minute after which proxies commonly drop a silent connection.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const RETRY_STORAGE: Duration = Duration::from_secs(1);
const BACKLOG: usize = 8;

#[derive(Clone)]
pub(crate) enum Event {
    /// The game as JSON.
    Changed { version: u64, game: Bytes },
    /// The last event.
    Deleted,
    /// Nothing has happened.
    Quiet,
}

impl From<&Session> for Event {
    fn from(session: &Session) -> Self {
        Self::Changed { version: session.version, game: json::write(&session.view()).into() }
    }
}

#[derive(Clone)]
pub(super) struct Feeds {
    games: Arc<Mutex<HashMap<Id, Feed>>>,
    open: Gauge,
    most: usize,
}

struct Feed {
    events: broadcast::Sender<Event>,
    announced: u64,
}

impl Feeds {
    pub(super) fn new(most: usize, metrics: &mut Registry) -> Self {
        let open = Gauge::default();
        metrics.register("event_streams", "Open event streams", open.clone());
        Self { games: Arc::default(), open, most }
    }

    fn games(&self) -> MutexGuard<'_, HashMap<Id, Feed>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells the game's streams of a stored version, unless they have heard of it.
    pub(super) fn announce(&self, session: &Session) {
        let events = match self.games().get_mut(&session.id) {
            Some(feed) if feed.announced < session.version => {
                feed.announced = session.version;
                feed.events.clone()
            }
            _ => return,
        };
        let _ = events.send(session.into());
    }

    fn subscribe(&self, store: &Store, id: Id) -> Result<Follower> {
        let mut games = self.games();
        if self.open.get() >= self.most as i64 {
            return Err(Error::Busy("the server has as many event streams as it allows; poll the game, or try later"));
        }
        self.open.inc();
        let feed = games.entry(id).or_insert_with(|| {
            let events = broadcast::Sender::new(BACKLOG);
            tokio::spawn(self.clone().relay(store.clone(), id, store.watch(id), events.clone()));
            Feed { events, announced: 0 }
        });
        Ok(Follower { events: feed.events.subscribe(), seen: 0, open: self.open.clone() })
    }

    /// Announces the writes that no request here did: another replica's, or one whose client hung up.
    async fn relay(self, store: Store, id: Id, mut watch: Watch, events: broadcast::Sender<Event>) {
        let mut behind = false;
        loop {
            tokio::select! {
                () = watch.changed() => {}
                () = tokio::time::sleep(RETRY_STORAGE), if behind => {}
                () = events.closed() => {
                    let mut games = self.games();
                    if events.receiver_count() == 0 {
                        games.remove(&id);
                        return;
                    }
                    continue;
                }
            }
            // Boxed, as this task is idle nearly always and there may be thousands.
            behind = match Box::pin(store.game(id)).await {
                Ok(None) => events.send(Event::Deleted).is_err(),
                Ok(stored) => games::open(id, stored).map(|session| self.announce(&session)).is_err(),
                Err(_) => true,
            };
        }
    }
}

struct Follower {
    events: broadcast::Receiver<Event>,
    seen: u64,
    open: Gauge,
}

impl Follower {
    async fn next_change(&mut self) -> Event {
        loop {
            match self.events.recv().await {
                Ok(Event::Changed { version, game }) if version > self.seen => {
                    self.seen = version;
                    return Event::Changed { version, game };
                }
                Ok(Event::Deleted) | Err(RecvError::Closed) => return Event::Deleted,
                Ok(_) | Err(RecvError::Lagged(_)) => {}
            }
        }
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
        let first = if has == Some(session.version) { Event::Quiet } else { Event::from(&session) };
        let changes = stream::unfold(Some(follower), async |follower| {
            let mut follower = follower?;
            let event = tokio::time::timeout(KEEP_ALIVE, follower.next_change()).await.unwrap_or(Event::Quiet);
            let goes_on = !matches!(event, Event::Deleted);
            Some((event, goes_on.then_some(follower)))
        });
        Ok(stream::iter([first]).chain(changes.take_until(self.closing.clone().cancelled_owned())))
    }
}
