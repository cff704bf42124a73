//! The few operations that each database does its own way. Everything else is SQL that both understand.

use super::games::GameWrite;
use super::postgres::Postgres;
use super::sql::{Row, Statement};
use super::sqlite::Sqlite;
use super::{Id, Result, StoredGame};

pub(super) enum Backend {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Backend {
    pub(super) async fn query(&self, statement: Statement) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(sqlite) => sqlite.query(statement).await,
            // Boxed, so that a request's future is not as large as the PostgreSQL client's.
            Self::Postgres(postgres) => Box::pin(postgres.query(statement)).await,
        }
    }

    pub(super) async fn query_one(&self, statement: Statement) -> Result<Option<Row>> {
        Ok(self.query(statement).await?.pop())
    }

    /// Runs the statements in one transaction, and counts the rows changed.
    pub(super) async fn execute_all(&self, statements: Vec<Statement>) -> Result<u64> {
        match self {
            Self::Sqlite(sqlite) => sqlite.execute(statements).await,
            Self::Postgres(postgres) => Box::pin(postgres.execute(statements)).await,
        }
    }

    pub(super) async fn execute(&self, statement: Statement) -> Result<u64> {
        self.execute_all(vec![statement]).await
    }

    /// Joins the next group commit, and tells whether the write applied.
    pub(super) async fn write_game(&self, write: GameWrite) -> Result<bool> {
        match self {
            Self::Sqlite(sqlite) => sqlite.write_game(write).await,
            Self::Postgres(postgres) => Box::pin(postgres.write_game(write)).await,
        }
    }

    /// Runs a `DELETE FROM games … RETURNING id`, tells the games' watchers, and counts them.
    pub(super) async fn delete_games(&self, statement: Statement) -> Result<u64> {
        match self {
            Self::Sqlite(sqlite) => sqlite.delete_games(statement).await,
            Self::Postgres(postgres) => Box::pin(postgres.delete_games(statement)).await,
        }
    }

    /// The game as this process last wrote it, where nobody else can have written since.
    pub(super) fn recent_game(&self, id: Id) -> Option<StoredGame> {
        match self {
            Self::Sqlite(sqlite) => sqlite.recent_game(id),
            Self::Postgres(_) => None,
        }
    }

    /// Notes what a read found, so that [`Backend::recent_game`] is never older than what a client has seen.
    pub(super) fn saw_game(&self, id: Id, version: Option<u64>) {
        if let Self::Sqlite(sqlite) = self {
            sqlite.saw_game(id, version);
        }
    }

    pub(super) async fn ping(&self) -> Result<()> {
        match self {
            Self::Sqlite(sqlite) => sqlite.ping().await,
            Self::Postgres(postgres) => Box::pin(postgres.ping()).await,
        }
    }

    pub(super) async fn close(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.close().await,
            Self::Postgres(postgres) => postgres.close(),
        }
    }
}
