//! Event streams that follow a game. Each change is rendered once, however many streams follow it.
//!
//! A game's streams share a short backlog. A reader that falls further behind skips versions, and as each event is
//! the whole game it loses nothing by that.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream;
use futures_util::stream::{Stream, StreamExt};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tokio::sync::broadcast;
use tokio::sync::broadcast::error::RecvError;

use crate::error::{Code, Error};
use crate::json;
use crate::language::Language;
use crate::server::pool::{Budget, Claim};
use crate::server::session::game::format;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Id, Store, Watch};
use crate::server::wire::View;

/// Proxies commonly drop a connection that is silent for a minute.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_secs(15);
const RETRY_STORAGE: Duration = Duration::from_secs(1);
const BACKLOG: usize = 8;

pub(crate) enum Event {
    /// The game as JSON.
    Changed { version: u64, game: Bytes },
    /// The game was deleted, and the stream ends.
    Deleted,
    /// Nothing has changed. This event keeps the connection alive.
    Quiet,
}

/// A game's JSON, by version, language and view.
type Rendered = Mutex<HashMap<(u64, String, View), Bytes>>;

/// One stored version of a game.
struct NewVersion {
    session: Box<Session>,
    /// All changes of a game share this cache, and each new one empties it. A stalled reader thus keeps no old JSON in
    /// memory.
    rendered: Arc<Rendered>,
}

impl NewVersion {
    fn new(session: Box<Session>, rendered: Arc<Rendered>) -> Self {
        rendered.lock().clear();
        Self { session, rendered }
    }

    fn event(&self, language: &Language, view: View) -> Event {
        let version = self.session.version;
        let mut rendered = self.rendered.lock();
        let render = || json::write(&self.session.view(language, view)).into();
        Event::Changed {
            version,
            game: rendered.entry((version, language.tag().into(), view)).or_insert_with(render).clone(),
        }
    }
}

/// `None` once the game is deleted.
type News = Option<Arc<NewVersion>>;

#[derive(Clone)]
pub(crate) struct Streams {
    games: Arc<Mutex<HashMap<Id, broadcast::Sender<News>>>>,
    open: Gauge,
    places: Budget,
}

impl Streams {
    pub(crate) fn new(most: usize, metrics: &mut Registry) -> Self {
        let open = Gauge::default();
        metrics.register("event_streams", "Open event streams", open.clone());
        Self { games: Arc::default(), open, places: Budget::new(most) }
    }

    fn subscribe(&self, store: &Store, id: Id) -> broadcast::Receiver<News> {
        let mut games = self.games.lock();
        let events = games.entry(id).or_insert_with(|| {
            let events = broadcast::Sender::new(BACKLOG);
            tokio::spawn(self.clone().relay(store.clone(), id, store.watch(id), events.clone()));
            events
        });
        events.subscribe()
    }

    /// Passes each new version that the store announces to the game's streams, once.
    async fn relay(self, store: Store, id: Id, mut watch: Watch, events: broadcast::Sender<News>) {
        let mut behind = false;
        let mut announced = 0;
        let mut rendered = Weak::new();
        loop {
            let written = tokio::select! {
                written = watch.changed() => written,
                () = tokio::time::sleep(RETRY_STORAGE), if behind => None,
                () = events.closed() => {
                    let mut games = self.games.lock();
                    if events.receiver_count() == 0 {
                        games.remove(&id);
                        return;
                    }
                    continue;
                }
            };
            let stored = match written {
                Some(game) => Ok(Some(game)),
                // Boxed, as this task is idle nearly always and there may be thousands.
                None => Box::pin(store.game(id)).await,
            };
            behind = match stored {
                Ok(None) => events.send(None).is_err(),
                Ok(Some(game)) if game.version <= announced => false,
                Ok(stored) => {
                    let announce = |session: Box<Session>| {
                        announced = session.version;
                        let change = NewVersion::new(session, rendered.upgrade().unwrap_or_default());
                        rendered = Arc::downgrade(&change.rendered);
                        let _ = events.send(Some(Arc::new(change)));
                    };
                    format::open(id, stored).map(announce).is_err()
                }
                Err(_) => true,
            };
        }
    }
}

struct Follower {
    events: broadcast::Receiver<News>,
    seen: u64,
    place: Claim,
    open: Gauge,
}

impl Follower {
    async fn next_change(&mut self, language: &Language, view: View) -> Event {
        loop {
            match self.events.recv().await {
                Ok(Some(change)) if change.session.version > self.seen => {
                    self.seen = change.session.version;
                    return change.event(language, view);
                }
                Ok(None) | Err(RecvError::Closed) => return Event::Deleted,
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
    /// Streams the game as it is now, unless the client `has` that version, and then each change.
    pub(crate) async fn follow(
        &self,
        caller: &Caller,
        id: Id,
        has: Option<u64>,
        lang: Option<&str>,
    ) -> Result<impl Stream<Item = Event> + use<>> {
        // Subscribing before reading leaves no gap.
        let events = self.streams.subscribe(&self.store, id);
        let session = self.load(id).await?;
        let language = self.language_for(&session, lang)?;
        let view = caller.view;
        // Claiming a place can end another client's stream, so it comes after everything that can fail.
        let mut place = self.streams.places.claim(caller.client);
        if !place.take_one(caller.client) {
            return Err(Error::new(
                Code::Busy,
                "the server has as many event streams as it allows; poll the game, or try later",
            ));
        }
        self.streams.open.inc();
        let follower = Follower { events, seen: session.version, place, open: self.streams.open.clone() };
        let gave_way = follower.place.revoked().clone().cancelled_owned();
        // A running clock is sent again, since an outage may have stopped it meanwhile.
        let first = if has == Some(session.version) && session.deadline().is_none() {
            Event::Quiet
        } else {
            NewVersion::new(session, Arc::default()).event(language, view)
        };
        let changes = stream::unfold(Some(follower), move |follower| async move {
            let mut follower = follower?;
            let event =
                tokio::time::timeout(KEEP_ALIVE, follower.next_change(language, view)).await.unwrap_or(Event::Quiet);
            let goes_on = !matches!(event, Event::Deleted);
            Some((event, goes_on.then_some(follower)))
        });
        Ok(stream::iter([first]).chain(changes.take_until(gave_way).take_until(self.closing.clone().cancelled_owned())))
    }
}
