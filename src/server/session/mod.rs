//! What a stored game or model is, and each thing that a client can do to one.

mod caller;
mod error;
mod game;
pub(crate) mod models;
mod people;
mod play;
#[cfg(test)]
mod tests;
mod thinking;

use std::io;
use std::sync::Arc;

use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub(crate) use self::caller::Caller;
use self::error::Result;
pub(crate) use self::game::{Role, Session};
pub(crate) use self::people::KnownPeople;
use self::people::{Locks, Waiters};
pub(crate) use self::play::{Action, Event, KEEP_ALIVE, Repeat};
use self::play::{GameCounters, Streams, Timekeeper, UNASKED_TURNS_AT_ONCE};
use self::thinking::{ModelCache, Thinker};
use crate::error::Error;
use crate::games::agents::SearchMemory;
use crate::language::{Language, Languages};
use crate::server::pool::RateLimit;
use crate::server::store::Store;
use crate::server::wire::{PERSON_BURST_MOVES, PERSON_MOVES_A_SECOND};

/// How much work the service takes on.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub think_threads: usize,
    /// The threads for each kind of long work that cannot be cut short.
    pub long_threads: usize,
    pub think_queue: usize,
    /// The search memory of each thinking thread.
    pub search_bytes: usize,
    /// The most threads that one analysis may use.
    pub search_threads: usize,
    /// The most that a request may ask for as `time_ms`.
    pub max_time_ms: u64,
    pub trainings: usize,
    /// The limit on all stored models and their logs together.
    pub model_storage_mb: Option<u64>,
    pub streams: usize,
}

/// The operations on games, models and positions, independent of HTTP.
pub(crate) struct Service {
    store: Store,
    timekeeper: Timekeeper,
    thinker: Thinker,
    /// Limits how many AI turns the server plays at once without being asked.
    unasked_turns: Arc<Semaphore>,
    model_cache: ModelCache,
    trainings: models::TrainingQueue,
    model_storage_mb: Option<u64>,
    streams: Streams,
    pub(crate) people: Arc<KnownPeople>,
    /// How many moves each person's token may still store.
    allowances: RateLimit,
    waiters: Waiters,
    rating_locks: Locks,
    seek_locks: Locks,
    counters: GameCounters,
    languages: &'static Languages,
    closing: CancellationToken,
}

impl Service {
    pub(crate) fn start(
        store: Store,
        capacity: Capacity,
        memory: SearchMemory,
        languages: &'static Languages,
        metrics: &mut Registry,
    ) -> io::Result<Self> {
        let depths = Family::<[(&str, &str); 1], Gauge>::default();
        metrics.register("queue_depth", "Jobs waiting for a thread", depths.clone());
        let depth = |queue| depths.get_or_create(&[("queue", queue)]).clone();
        Ok(Self {
            thinker: Thinker::start(capacity, memory, depth, metrics)?,
            timekeeper: Timekeeper::new(store.clone()),
            unasked_turns: Arc::new(Semaphore::new(UNASKED_TURNS_AT_ONCE)),
            model_cache: ModelCache::default(),
            trainings: models::TrainingQueue::start(capacity.trainings, depth("training"))?,
            model_storage_mb: capacity.model_storage_mb,
            streams: Streams::new(capacity.streams, metrics),
            people: Arc::default(),
            allowances: RateLimit::new(PERSON_MOVES_A_SECOND, PERSON_BURST_MOVES),
            waiters: Waiters::default(),
            rating_locks: Locks::default(),
            seek_locks: Locks::default(),
            counters: GameCounters::register(metrics),
            languages,
            closing: CancellationToken::new(),
            store,
        })
    }

    /// Runs work of up to about a second on a thread pool. The work counts against the caller's share.
    pub(crate) async fn chore<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.thinker.chore(caller, work).await
    }

    pub(crate) async fn ping(&self) -> Result<()> {
        Ok(self.store.ping().await?)
    }

    /// Ends the event streams, long polls and downloads, which would otherwise keep their connections open.
    pub(crate) fn close_streams(&self) {
        self.closing.cancel();
    }

    /// Ends the trainings, and records why.
    pub(crate) async fn stop(&self) {
        self.close_streams();
        self.trainings.close().await;
    }

    /// The language that is asked for, or else English.
    pub(crate) fn language(&self, asked: Option<&str>) -> Result<&'static Language> {
        let Some(tag) = asked else { return Ok(self.languages.english()) };
        self.languages.find(tag).map_err(|unknown| Error::invalid(unknown.to_string()))
    }

    /// The game's language, or English if the operator has since removed that language.
    pub(crate) fn language_of(&self, session: &Session) -> &'static Language {
        self.languages.find(&session.lang).unwrap_or(self.languages.english())
    }

    /// The language that is asked for, or else the game's.
    pub(super) fn language_for(&self, session: &Session, asked: Option<&str>) -> Result<&'static Language> {
        if asked.is_some() { self.language(asked) } else { Ok(self.language_of(session)) }
    }
}
