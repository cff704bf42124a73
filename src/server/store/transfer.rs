//! Copies one database into another, a page at a time. An interrupted transfer can be run again.

use std::sync::LazyLock;

use bytes::Bytes;

use super::sql::{Row, Statement, Value, sql};
use super::{Id, Result, Store, StoreError, columns};

#[derive(Debug, thiserror::Error)]
pub(crate) enum TransferError {
    #[error(
        "the destination has been in use, so a transfer could bring back what was deleted or erased there; nothing \
         was copied, so name an empty database"
    )]
    InUse,
    #[error("the transfer stopped: {0}; run it again to finish")]
    Stopped(#[from] StoreError),
}

/// How to copy one table. Rows begin with their key, and `select` gives those after a key, in order.
struct Copy {
    select: &'static str,
    upsert: &'static str,
}

static SELECT_GAMES: LazyLock<String> = LazyLock::new(|| {
    format!("SELECT {} FROM games WHERE id > $1 ORDER BY id LIMIT 1000", columns::each(.., "{name}", ", "))
});
static UPSERT_GAME: LazyLock<String> = LazyLock::new(|| {
    let assignments = columns::each(1.., "{name} = excluded.{name}", ", ");
    format!("{} ON CONFLICT (id) DO UPDATE SET {assignments} WHERE games.version < excluded.version", columns::insert())
});

const RESERVATIONS: Copy = Copy {
    select: "SELECT request, fingerprint, game, expires_at FROM reservations \
             WHERE request > $1 ORDER BY request LIMIT 1000",
    upsert: "INSERT INTO reservations (request, fingerprint, game, expires_at) VALUES ($1, $2, $3, $4) \
             ON CONFLICT DO NOTHING",
};

const DELETIONS: Copy = Copy {
    select: "SELECT id, deleted_at FROM deletions WHERE id > $1 ORDER BY id LIMIT 1000",
    upsert: "INSERT INTO deletions (id, deleted_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
};

const LOG_CHUNKS: Copy = Copy {
    select: "SELECT model, number, data FROM log_chunks WHERE (model, number) > ($1, $2) ORDER BY model, number LIMIT 8",
    upsert: "INSERT INTO log_chunks (model, number, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
};

const MODELS: Copy = Copy {
    select: "SELECT id, kind, status, created_at, updated_at, lease_until, deleted_at, log_chunks, error, spec, \
             report, artefact, named_at FROM models WHERE id > $1 ORDER BY id LIMIT 8",
    upsert: "INSERT INTO models (id, kind, status, created_at, updated_at, lease_until, deleted_at, log_chunks, \
             error, spec, report, artefact, named_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) \
             ON CONFLICT (id) DO UPDATE SET status = $3, updated_at = $5, lease_until = $6, deleted_at = $7, \
             log_chunks = $8, error = $9, report = $11, artefact = $12, named_at = $13",
};

impl Store {
    /// Counts the games and the models written. `progress` hears how many games each page held.
    pub(crate) async fn transfer_to(
        &self,
        destination: &Self,
        progress: impl FnMut(u64),
    ) -> std::result::Result<(u64, u64), TransferError> {
        const BEGIN: &str =
            "UPDATE instance SET transfer_source = $1, transfer_paused_at = {now}, has_unwatched_clocks = 1";
        let source = self.instance().await?.integer(0)?;
        if !destination.is_free_for(source).await? {
            return Err(TransferError::InUse);
        }
        // Deadlines mean nothing without the heartbeat, which also has the time of the transfer count as an outage.
        let heartbeat = self.heartbeat().await?;
        let set_heartbeat =
            sql!("UPDATE heartbeat SET beat_at = $1, outage_ms = $2", heartbeat.at, heartbeat.outage_ms);
        destination.backend().execute_all(vec![sql!(BEGIN, source), set_heartbeat]).await?;

        let table = Copy { select: &SELECT_GAMES, upsert: &UPSERT_GAME };
        let games = self.copy(destination, &table, vec![Id::FIRST.into()], progress).await?;
        self.copy(destination, &RESERVATIONS, vec![Bytes::new().into()], drop).await?;
        self.copy(destination, &DELETIONS, vec![Id::FIRST.into()], drop).await?;
        self.copy(destination, &LOG_CHUNKS, vec![Id::FIRST.into(), Value::Integer(0)], drop).await?;
        // Models come last, or a server on the destination could sweep a deleted one before its games arrive.
        let models = self.copy(destination, &MODELS, vec![Id::FIRST.into()], drop).await?;

        // An earlier attempt may have copied something that the source has deleted since.
        let finish = vec![
            sql!("DELETE FROM games WHERE id IN (SELECT id FROM deletions)"),
            sql!("UPDATE models SET deleted_at = {now} WHERE id IN (SELECT id FROM deletions)"),
            sql!("UPDATE instance SET transfer_paused_at = NULL"),
        ];
        destination.backend().execute_all(finish).await?;
        Ok((games, models))
    }

    async fn instance(&self) -> Result<Row> {
        let select = sql!("SELECT id, transfer_source, transfer_paused_at, has_erased FROM instance");
        self.backend().query_one(select).await?.ok_or(StoreError::Damaged("no row about the database itself"))
    }

    /// Whether this database is unused, apart from what an unfinished transfer from `source` has left in it.
    async fn is_free_for(&self, source: i64) -> Result<bool> {
        const CHANGED_SINCE: &str = "SELECT id FROM games WHERE updated_at > $1 \
                                     UNION ALL SELECT id FROM models WHERE updated_at > $1 OR deleted_at > $1 \
                                     UNION ALL SELECT id FROM deletions WHERE deleted_at > $1 LIMIT 1";
        let instance = self.instance().await?;
        let since = match (instance.integer(1), instance.integer(2)) {
            (Err(_), _) => i64::MIN,
            (Ok(earlier_source), Ok(paused_at)) if earlier_source == source => paused_at,
            _ => return Ok(false),
        };
        let has_erased = instance.integer(3)? > 0;
        Ok(!has_erased && self.backend().query_one(sql!(CHANGED_SINCE, since)).await?.is_none())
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
            let pause = sql!("UPDATE instance SET transfer_paused_at = {now}");
            written += to.backend().execute_all(upserts.chain([pause]).collect()).await? - 1;
        }
    }
}
