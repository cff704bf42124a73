//! Copies one database into another, a page at a time. Running it again adds only what is new.

use super::sql::{Row, Statement, Value, sql};
use super::{Id, Result, Store};

/// How to copy one table. Rows begin with their key, and `select` gives those after a key, in order.
struct Copy {
    select: &'static str,
    upsert: &'static str,
}

const GAMES: Copy = Copy {
    select: "SELECT id, kind, version, created_at, updated_at, first_model, second_model, data FROM games \
             WHERE id > $1 ORDER BY id LIMIT 1000",
    upsert: "INSERT INTO games (id, kind, version, created_at, updated_at, first_model, second_model, data) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO UPDATE \
             SET version = excluded.version, updated_at = excluded.updated_at, data = excluded.data \
             WHERE games.version < excluded.version",
};

const LOG_CHUNKS: Copy = Copy {
    select: "SELECT model, number, data FROM log_chunks WHERE (model, number) > ($1, $2) ORDER BY model, number LIMIT 8",
    upsert: "INSERT INTO log_chunks (model, number, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
};

const MODELS: Copy = Copy {
    select: "SELECT id, kind, status, created_at, updated_at, lease_until, deleted_at, log_chunks, error, spec, \
             report, artefact FROM models WHERE id > $1 ORDER BY id LIMIT 8",
    upsert: "INSERT INTO models (id, kind, status, created_at, updated_at, lease_until, deleted_at, log_chunks, \
             error, spec, report, artefact) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) \
             ON CONFLICT (id) DO UPDATE SET status = excluded.status, updated_at = excluded.updated_at, \
             lease_until = NULL, log_chunks = excluded.log_chunks, error = NULL, report = excluded.report, \
             artefact = excluded.artefact WHERE models.status <> 'ready' AND excluded.status = 'ready'",
};

impl Store {
    /// Counts the games and the models written. `progress` hears how many games each page held.
    pub(crate) async fn transfer_to(&self, destination: &Self, progress: impl FnMut(u64)) -> Result<(u64, u64)> {
        // Models come last, or a server on the destination could sweep a deleted one before its games arrive.
        let games = self.copy(destination, &GAMES, vec![Id::FIRST.into()], progress).await?;
        self.copy(destination, &LOG_CHUNKS, vec![Id::FIRST.into(), Value::Integer(0)], drop).await?;
        Ok((games, self.copy(destination, &MODELS, vec![Id::FIRST.into()], drop).await?))
    }

    pub(crate) async fn count_games(&self) -> Result<u64> {
        let row = self.backend().query_one(sql!("SELECT count(*) FROM games")).await?;
        Ok(row.map_or(Ok(0), |row| row.integer(0))? as u64)
    }

    async fn copy(&self, to: &Self, table: &Copy, mut after: Vec<Value>, mut progress: impl FnMut(u64)) -> Result<u64> {
        let mut written = 0;
        loop {
            let rows = self.backend().query(Statement { text: table.select, values: after.clone() }).await?;
            let Some(last) = rows.last() else { return Ok(written) };
            after = last.0[..after.len()].to_vec();
            progress(rows.len() as u64);
            let upserts = rows.into_iter().map(|Row(values)| Statement { text: table.upsert, values });
            written += to.backend().execute_all(upserts.collect()).await?;
        }
    }
}
