//! Copies one database into another, a page at a time. An interrupted transfer can be run again.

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

/// A table to copy.
struct Table<'a> {
    name: &'a str,
    /// The columns, separated by commas. The key comes first.
    columns: &'a str,
    /// For each column of the key, a value below all others.
    start: Vec<Value>,
    page_rows: u32,
}

impl<'a> Table<'a> {
    /// A table of small rows, whose key is one column of bytes.
    fn new(name: &'a str, columns: &'a str) -> Self {
        Self { name, columns, start: vec![Bytes::new().into()], page_rows: 1000 }
    }

    /// The query for the page after a key, and the statement that stores one row.
    fn statements(&self) -> (String, String) {
        let Self { name, columns, page_rows, .. } = self;
        let names: Vec<&str> = columns.split(", ").collect();
        let parameters = |count| (1..=count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ");
        let (key, rest) = names.split_at(self.start.len());
        let (after, key) = (parameters(key.len()), key.join(", "));
        let assignments: Vec<String> = rest.iter().map(|column| format!("{column} = excluded.{column}")).collect();
        let is_newer = if *name == "games" { "games.version < excluded.version" } else { "true" };
        (
            format!("SELECT {columns} FROM {name} WHERE ({key}) > ({after}) ORDER BY {key} LIMIT {page_rows}"),
            format!(
                "INSERT INTO {name} ({columns}) VALUES ({}) ON CONFLICT ({key}) DO UPDATE SET {} WHERE {is_newer}",
                parameters(names.len()),
                assignments.join(", ")
            ),
        )
    }
}

/// Every table but those of the games, the deletions and the models.
fn other_tables() -> [Table<'static>; 6] {
    const RATINGS: &str = "app, player, kind, name, rating, deviation, volatility, provisional, games, first_seat_lead, \
                           rated_at, tiebreak";
    let log_chunks = Table::new("log_chunks", "model, number, data");
    [
        Table::new("reservations", "request, fingerprint, game, expires_at"),
        Table::new("changes", "game, number, hour, version, app, kind, first_ref, second_ref"),
        Table::new("tokens", "hash, app, player, name, issued_at, expires_at"),
        Table::new("seeks", "id, app, player, name, terms, ready_at, ai_at, expires_at, is_open, game, due_at"),
        Table { start: vec!["".into(); 3], ..Table::new("ratings", RATINGS) },
        Table { start: vec![Id::FIRST.into(), Value::Integer(0)], page_rows: 8, ..log_chunks },
    ]
}

impl Store {
    /// Counts the games and the models written. `progress` hears how many games each page held.
    pub(crate) async fn transfer_to(
        &self,
        destination: &Self,
        progress: impl FnMut(u64),
    ) -> std::result::Result<(u64, u64), TransferError> {
        const BEGIN: &str =
            "UPDATE instance SET transfer_source = $1, transfer_paused_at = {now}, has_unwatched_clocks = 1";
        const MODELS: &str = "id, kind, status, created_at, updated_at, lease_until, deleted_at, log_chunks, error, spec, \
                              report, artefact, named_at";
        let source = self.instance().await?.integer(0)?;
        if !destination.is_free_for(source).await? {
            return Err(TransferError::InUse);
        }
        // Deadlines mean nothing without the heartbeat, which also has the time of the transfer count as an outage.
        let heartbeat = self.heartbeat().await?;
        let set_heartbeat =
            sql!("UPDATE heartbeat SET beat_at = $1, outage_ms = $2", heartbeat.at, heartbeat.outage_ms);
        let mut begin = vec![sql!(BEGIN, source), set_heartbeat];
        // An earlier attempt may have copied tokens or people that the source has since revoked or erased.
        begin.extend(["tokens", "seeks", "ratings"].map(|table| sql!(format!("DELETE FROM {table}"))));
        destination.backend().execute_all(begin).await?;

        let games = self.copy(destination, Table::new("games", &columns::each(.., "{name}", ", ")), progress).await?;
        // An earlier attempt may have copied something that the source has deleted since. Deleting such a game adds to
        // the feed, so the source's feed is copied afterwards.
        self.copy(destination, Table::new("deletions", "id, deleted_at"), drop).await?;
        destination.backend().execute(sql!("DELETE FROM games WHERE id IN (SELECT id FROM deletions)")).await?;
        for table in other_tables() {
            self.copy(destination, table, drop).await?;
        }
        // Models come last, or a server on the destination could sweep a deleted one before its games arrive.
        let models = self.copy(destination, Table { page_rows: 8, ..Table::new("models", MODELS) }, drop).await?;

        let finish = vec![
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
                                     UNION ALL SELECT hash FROM tokens WHERE issued_at > $1 \
                                     UNION ALL SELECT id FROM seeks WHERE id > $2 \
                                     UNION ALL SELECT id FROM deletions WHERE deleted_at > $1 LIMIT 1";
        const RATED_SINCE: &str = "SELECT player FROM ratings WHERE rated_at > $1 LIMIT 1";
        let instance = self.instance().await?;
        let since = match (instance.integer(1), instance.integer(2)) {
            (Err(_), _) => i64::MIN,
            (Ok(earlier_source), Ok(paused_at)) if earlier_source == source => paused_at,
            _ => return Ok(false),
        };
        let has_erased = instance.integer(3)? > 0;
        let has_rated = self.backend().query_one(sql!(RATED_SINCE, since)).await?.is_some();
        Ok(!has_erased
            && !has_rated
            && self.backend().query_one(sql!(CHANGED_SINCE, since, Id::last_at(since))).await?.is_none())
    }

    pub(crate) async fn count_games(&self) -> Result<u64> {
        let row = self.backend().query_one(sql!("SELECT count(*) FROM games")).await?;
        Ok(row.map_or(Ok(0), |row| row.integer(0))? as u64)
    }

    async fn copy(&self, to: &Self, table: Table<'_>, mut progress: impl FnMut(u64)) -> Result<u64> {
        let (select, upsert) = table.statements();
        let mut after = table.start;
        let mut written = 0;
        loop {
            let rows = self.backend().query(Statement::new(select.clone(), after.clone())).await?;
            let Some(last) = rows.last() else { return Ok(written) };
            after = last.0[..after.len()].to_vec();
            progress(rows.len() as u64);
            let upserts = rows.into_iter().map(|Row(values)| Statement::new(upsert.clone(), values));
            let pause = sql!("UPDATE instance SET transfer_paused_at = {now}");
            written += to.backend().execute_all(upserts.chain([pause]).collect()).await? - 1;
        }
    }
}
