//! The few operations that differ between SQLite and PostgreSQL. Everything else is SQL that both understand.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;

use super::games::GameWrite;
use super::postgres::Postgres;
use super::sql::{Row, Statement, sql};
use super::sqlite::Sqlite;
use super::{Id, Result, StoreError, StoredGame};

/// The size of a probe, the test write that follows a failure. It needs more disk space than any move does.
const PROBE_BYTES: usize = 64 * 1024;

/// Writes that apply together or not at all. The games are written first.
pub(super) struct Transaction {
    pub(super) games: Vec<GameWrite>,
    pub(super) statements: Vec<Statement>,
}

/// What became of a transaction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Commit {
    /// `rows` counts what the statements changed.
    Applied { rows: u64 },
    /// A game was not at the expected version, or a new game's id was taken.
    StaleGame,
    /// A statement that is a condition changed no row.
    GivenUp,
}

pub(super) enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

pub(super) struct Backend {
    database: Database,
    failures: AtomicU64,
    /// How many calls had failed when a probe last succeeded.
    failed_before_probe: AtomicU64,
}

impl Backend {
    pub(super) fn new(database: Database) -> Self {
        Self { database, failures: 0.into(), failed_before_probe: 0.into() }
    }

    pub(super) async fn query(&self, statement: Statement) -> Result<Vec<Row>> {
        self.count_failure(match &self.database {
            Database::Sqlite(sqlite) => sqlite.query(statement).await,
            // Boxed, so that a request's future is not as large as the PostgreSQL client's.
            Database::Postgres(postgres) => Box::pin(postgres.query(statement)).await,
        })
    }

    pub(super) async fn query_one(&self, statement: Statement) -> Result<Option<Row>> {
        Ok(self.query(statement).await?.pop())
    }

    pub(super) async fn transact(&self, transaction: Transaction) -> Result<Commit> {
        self.count_failure(match &self.database {
            Database::Sqlite(sqlite) => sqlite.transact(transaction).await,
            Database::Postgres(postgres) => Box::pin(postgres.transact(transaction)).await,
        })
    }

    /// Runs the statements in one transaction, and counts the rows changed.
    pub(super) async fn execute_all(&self, statements: Vec<Statement>) -> Result<u64> {
        Ok(match self.transact(Transaction { games: Vec::new(), statements }).await? {
            Commit::Applied { rows } => rows,
            Commit::StaleGame | Commit::GivenUp => 0,
        })
    }

    pub(super) async fn execute(&self, statement: Statement) -> Result<u64> {
        self.execute_all(vec![statement]).await
    }

    /// Runs a `DELETE FROM games … RETURNING id`, notifies the games' watchers, and returns how many were deleted.
    pub(super) async fn delete_games(&self, statement: Statement) -> Result<u64> {
        self.count_failure(match &self.database {
            Database::Sqlite(sqlite) => sqlite.delete_games(statement).await,
            Database::Postgres(postgres) => Box::pin(postgres.delete_games(statement)).await,
        })
    }

    /// The game as this process last wrote it, from SQLite's cache of recent games. PostgreSQL has no such cache.
    pub(super) fn recent_game(&self, id: Id) -> Option<StoredGame> {
        self.sqlite()?.recent_game(id)
    }

    /// Notes what a read found, so that [`Backend::recent_game`] is never older than what a client has seen.
    pub(super) fn saw_game(&self, id: Id, version: Option<u64>) {
        if let Some(sqlite) = self.sqlite() {
            sqlite.saw_game(id, version);
        }
    }

    pub(super) fn sqlite(&self) -> Option<&Sqlite> {
        match &self.database {
            Database::Sqlite(sqlite) => Some(sqlite),
            Database::Postgres(_) => None,
        }
    }

    pub(super) async fn ping(&self) -> Result<()> {
        // An unready server gets no traffic, so the ping itself must find out that writing works again.
        self.probe_after_failure().await?;
        match &self.database {
            Database::Sqlite(sqlite) => sqlite.query(sql!("SELECT 1 FROM games LIMIT 1")).await.map(drop),
            Database::Postgres(postgres) => Box::pin(postgres.ping()).await,
        }
    }

    pub(super) fn failures(&self) -> u64 {
        self.failures.load(Relaxed)
    }

    /// If a call has failed since the last probe, tries a write that needs room on the disk.
    pub(super) async fn probe_after_failure(&self) -> Result<()> {
        const FILL: &str = "INSERT INTO log_chunks (model, number, data) VALUES ($1, -1, $2) \
                            ON CONFLICT (model, number) DO UPDATE SET data = excluded.data";
        let failed = self.failures();
        if failed == self.failed_before_probe.load(Relaxed) {
            return Ok(());
        }
        // Random bytes cannot be compressed, so the probe really needs the space.
        let mut filler = vec![0; PROBE_BYTES];
        getrandom::fill(&mut filler).map_err(StoreError::unavailable)?;
        self.execute(sql!(FILL, Id::FIRST, Bytes::from(filler))).await?;
        self.execute(sql!("DELETE FROM log_chunks WHERE model = $1", Id::FIRST)).await?;
        self.failed_before_probe.fetch_max(failed, Relaxed);
        Ok(())
    }

    pub(super) async fn close(&self) {
        match &self.database {
            Database::Sqlite(sqlite) => sqlite.close().await,
            Database::Postgres(postgres) => postgres.close(),
        }
    }

    fn count_failure<T>(&self, outcome: Result<T>) -> Result<T> {
        if outcome.is_err() {
            self.failures.fetch_add(1, Relaxed);
        }
        outcome
    }
}
