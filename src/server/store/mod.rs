//! Durable storage for games and models, on SQLite or PostgreSQL. It knows no game: contents are opaque bytes.
//!
//! Every write answers only after its commit is synced, and every future here may be dropped midway.

mod apps;
mod backend;
mod clocks;
mod columns;
mod error;
mod feed;
mod games;
mod id;
mod listing;
mod location;
mod log;
mod models;
mod people;
mod postgres;
mod ratings;
mod reservations;
mod schema;
mod seeks;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod time;
mod training;
mod transfer;
mod upkeep;
mod watchers;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::sync::Notify;

pub(crate) use self::apps::{GameFilter, PlayerResult};
use self::backend::{Backend, Database};
pub(crate) use self::clocks::Heartbeat;
pub(crate) use self::error::{OpenError, Result, StoreError};
pub(crate) use self::feed::{CURSOR_LIFE_MS, ChangedGame};
pub(crate) use self::games::{GameSummary, Outcome, StoredGame, Swap};
pub(crate) use self::id::Id;
pub(crate) use self::listing::{ListedGame, ListedModel};
pub(crate) use self::location::Location;
pub(crate) use self::models::{ModelStatus, StoredModel};
pub(crate) use self::people::Person;
use self::postgres::Postgres;
pub(crate) use self::ratings::{Rank, Rating};
pub(crate) use self::reservations::Reservation;
pub(crate) use self::seeks::{SeekState, StoredSeek};
use self::sqlite::Sqlite;
pub(crate) use self::sqlite::backup;
#[cfg(test)]
pub(crate) use self::time::simulated;
pub(crate) use self::time::{now_ms, sleep_ms};
pub(crate) use self::training::Training;
pub(crate) use self::watchers::Watch;
use self::watchers::Watchers;

/// A handle on the database; clones share it.
#[derive(Clone)]
pub(crate) struct Store {
    shared: Arc<Shared>,
}

struct Shared {
    backend: Backend,
    watchers: Watchers,
    feed_grew: Notify,
    commits: CommitMetrics,
    /// The models that new games have named since the last [`Store::expire`].
    named_models: Mutex<HashSet<Id>>,
}

/// Who opens the database, which decides what opening may do to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opener {
    /// Creates the database if need be, and follows other replicas' changes.
    Server { pool_size: usize },
    /// Creates the database if need be.
    Destination,
    /// Needs a database that exists, so that a mistyped name makes nothing.
    Tool,
}

impl Store {
    /// Opens the database and brings its schema up to date.
    pub(crate) async fn open(location: &Location, opener: Opener) -> std::result::Result<Self, OpenError> {
        let watchers = Watchers::default();
        let commits = CommitMetrics::default();
        let database = match location {
            Location::Memory => Sqlite::open(None, opener, watchers.clone(), commits.clone()).map(Database::Sqlite),
            Location::File(path) => {
                Sqlite::open(Some(path), opener, watchers.clone(), commits.clone()).map(Database::Sqlite)
            }
            Location::Postgres(target) => {
                Postgres::open(target, opener, watchers.clone(), commits.clone()).await.map(Database::Postgres)
            }
        };
        let refuse = |cause| OpenError { location: location.to_string(), cause };
        let backend = Backend::new(database.map_err(refuse)?);
        let shared = Shared { backend, watchers, feed_grew: Notify::new(), commits, named_models: Mutex::default() };
        let store = Self { shared: Arc::new(shared) };
        if matches!((location, opener), (Location::File(_), Opener::Server { .. })) {
            store.end_leases().await.map_err(refuse)?;
        }
        if matches!(opener, Opener::Server { .. }) {
            store.catch_up_with_old_server().await.map_err(refuse)?;
        }
        Ok(store)
    }

    #[cfg(test)]
    pub(crate) async fn memory() -> Self {
        Self::open(&Location::Memory, Opener::Destination).await.expect("a database in memory opens")
    }

    /// Has a database in memory refuse every write that needs room, as a full disk does.
    #[cfg(test)]
    pub(crate) async fn fill_disk(&self, is_full: bool) {
        const FILL: [&str; 2] = [
            "CREATE TRIGGER IF NOT EXISTS no_move BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'full'); END",
            "CREATE TRIGGER IF NOT EXISTS no_probe BEFORE INSERT ON log_chunks BEGIN SELECT RAISE(ABORT, 'full'); END",
        ];
        const FREE: [&str; 2] = ["DROP TRIGGER IF EXISTS no_move", "DROP TRIGGER IF EXISTS no_probe"];
        for text in if is_full { FILL } else { FREE } {
            self.backend().execute(sql::sql!(text)).await.expect("the trigger is valid");
        }
    }

    /// Succeeds when the database answers and takes writes.
    pub(crate) async fn ping(&self) -> Result<()> {
        self.backend().ping().await
    }

    /// Commits what is queued and lets go of the database. Later calls on any clone fail.
    pub(crate) async fn close(&self) {
        self.backend().close().await;
    }

    /// Rewrites an earlier release's SQLite file once, unless that takes over `patience`. Nothing else may be writing.
    pub(crate) async fn scrub(&self, patience: Duration) -> Result<()> {
        match self.backend().sqlite() {
            Some(sqlite) => sqlite.scrub(patience).await,
            None => Ok(()),
        }
    }

    pub(crate) fn register_metrics(&self, registry: &mut Registry) {
        let CommitMetrics { seconds, writes } = self.shared.commits.clone();
        registry.register_with_unit("commit_duration", "Time to write and sync one commit", Unit::Seconds, seconds);
        registry.register("commit_writes", "Writes that shared one commit", writes);
    }

    fn backend(&self) -> &Backend {
        &self.shared.backend
    }
}

#[derive(Clone)]
struct CommitMetrics {
    seconds: Histogram,
    writes: Histogram,
}

impl Default for CommitMetrics {
    fn default() -> Self {
        Self {
            seconds: Histogram::new(exponential_buckets(0.000_125, 2.0, 16)),
            writes: Histogram::new(exponential_buckets(1.0, 2.0, 10)),
        }
    }
}

impl CommitMetrics {
    fn observe(&self, began: std::time::Instant, writes: usize) {
        self.seconds.observe(began.elapsed().as_secs_f64());
        self.writes.observe(writes as f64);
    }
}
