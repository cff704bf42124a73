//! What a stored game or model is, and each thing that a client can do to one.

mod actions;
mod advice;
pub(crate) mod apps;
mod caller;
mod clock;
mod counters;
mod error;
mod feed;
mod format;
pub(crate) mod handover;
pub(crate) mod history;
mod knowledge;
mod languages;
mod lifecycle;
pub(crate) mod models;
mod player;
pub(crate) mod puzzles;
mod question;
mod records;
pub(crate) mod rematch;
mod replies;
pub(crate) mod requests;
mod seating;
mod start;
mod state;
#[cfg(test)]
mod tests;
mod thinker;
mod timekeeper;
mod timeouts;
mod tokens;
pub(crate) mod view;
mod weights;
mod writes;

use std::io;
use std::sync::Arc;

use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub(crate) use self::caller::{AppKey, Caller};
use self::error::Result;
pub(crate) use self::feed::Event;
pub(crate) use self::player::{DEFAULT_TIME_MS, MAX_NAME_CHARACTERS};
pub(crate) use self::state::Session;
pub(crate) use self::tokens::{TokenHash, Tokens};
use crate::engine::gomoku::eval::Network;
use crate::language::Languages;
use crate::server::store::Store;

/// How much work the service takes on.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub think_threads: usize,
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
    timekeeper: timekeeper::Timekeeper,
    thinker: thinker::Thinker,
    /// Limits how many AI turns the server plays at once without being asked.
    unasked_turns: Arc<Semaphore>,
    knowledge: knowledge::Knowledge,
    trainings: models::TrainingQueue,
    model_storage_mb: Option<u64>,
    feeds: feed::Feeds,
    counters: counters::GameCounters,
    languages: &'static Languages,
    closing: CancellationToken,
}

impl Service {
    pub(crate) fn start(
        store: Store,
        capacity: Capacity,
        network: Option<Arc<Network>>,
        languages: &'static Languages,
        metrics: &mut Registry,
    ) -> io::Result<Self> {
        let depths = Family::<[(&str, &str); 1], Gauge>::default();
        metrics.register("queue_depth", "Jobs waiting for a thread", depths.clone());
        let depth = |queue| depths.get_or_create(&[("queue", queue)]).clone();
        Ok(Self {
            thinker: thinker::Thinker::start(capacity, network, depth, metrics)?,
            timekeeper: timekeeper::Timekeeper::new(store.clone()),
            unasked_turns: Arc::new(Semaphore::new(replies::UNASKED_TURNS_AT_ONCE)),
            knowledge: knowledge::Knowledge::default(),
            trainings: models::TrainingQueue::start(capacity.trainings, depth("training"))?,
            model_storage_mb: capacity.model_storage_mb,
            feeds: feed::Feeds::new(capacity.streams, metrics),
            counters: counters::GameCounters::register(metrics),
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

    /// Ends the event streams and downloads, which would otherwise keep their connections open.
    pub(crate) fn close_streams(&self) {
        self.closing.cancel();
    }

    /// Ends the trainings, and records why.
    pub(crate) async fn stop(&self) {
        self.close_streams();
        self.trainings.close().await;
    }
}
