//! Group commit: the game writes that are queued become one statement, with one notification.
//!
//! PostgreSQL commits notifying transactions one at a time, so a commit for each move would not scale.

use std::sync::LazyLock;
use std::time::Instant;

use deadpool_postgres::Object;
use tokio::sync::{mpsc, oneshot};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::Type;

use super::CHANNEL;
use super::connections::{Connections, Parameter, Route};
use crate::server::store::columns::{self, ColumnType};
use crate::server::store::games::GameWrite;
use crate::server::store::sql::Statement;
use crate::server::store::watchers::Watchers;
use crate::server::store::{CommitMetrics, Result};

/// At 29 bytes an id, this many fit the 8000 bytes of a notification.
const LARGEST_BATCH: usize = 256;
const QUEUED_WRITES: usize = 4096;

/// Returns the 1-based index of each write that applied. Of two writes to the same game, only one applies.
static WRITE: LazyLock<String> = LazyLock::new(|| {
    let names = columns::each(.., "{name}", ", ");
    let arrays = columns::each(.., "${number}::{type}[]", ", ");
    let assignments = columns::each(1.., "{name} = input.{name}", ", ");
    let expected = columns::ALL.len() + 1;
    format!(
        "WITH input AS (
            SELECT * FROM unnest({arrays}, ${expected}::bigint[]) WITH ORDINALITY AS t ({names}, expected, place)
        ), new AS (
            SELECT DISTINCT ON (id) * FROM input WHERE expected IS NULL ORDER BY id
        ), inserted AS (
            INSERT INTO games ({names}) SELECT {names} FROM new ON CONFLICT DO NOTHING RETURNING id
        ), swapped AS (
            UPDATE games SET {assignments} FROM input
            WHERE games.id = ANY ($1) AND games.id = input.id AND games.version = input.expected
            RETURNING games.id, input.place
        )
        SELECT ARRAY(SELECT place FROM swapped UNION ALL SELECT place FROM new JOIN inserted USING (id)),
               (SELECT pg_notify('{CHANNEL}', string_agg(encode(id, 'base64'), ' ')) FROM swapped HAVING count(*) > 0)"
    )
});

pub(super) struct QueuedWrite {
    pub(super) write: GameWrite,
    pub(super) reply: oneshot::Sender<Result<bool>>,
}

pub(super) fn spawn(connections: Connections, watchers: Watchers, commits: CommitMetrics) -> mpsc::Sender<QueuedWrite> {
    let (queue, mut jobs) = mpsc::channel::<QueuedWrite>(QUEUED_WRITES);
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while jobs.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
            // A write that gave up waiting was answered as failed, and must not happen later.
            batch.retain(|job| !job.reply.is_closed());
            if !batch.is_empty() {
                serve(&connections, &watchers, &commits, &mut batch).await;
            }
        }
    });
    queue
}

async fn serve(connections: &Connections, watchers: &Watchers, commits: &CommitMetrics, batch: &mut Vec<QueuedWrite>) {
    // Every replica locks rows in id order, which avoids deadlocks.
    batch.sort_by_key(|job| job.write.id);
    let began = Instant::now();
    let jobs = &batch[..];
    let route = connections.route;
    let applied = connections.with(async move |client| commit(client, route, jobs).await).await;
    if applied.is_ok() {
        commits.observe(began, batch.len());
    }
    for (place, job) in (1..).zip(batch.drain(..)) {
        let written = applied.as_ref().map(|places| places.contains(&place)).map_err(Clone::clone);
        if matches!(written, Ok(true)) {
            watchers.announce_write(job.write.id, &job.write.game);
        }
        let _ = job.reply.send(written);
    }
}

async fn commit(client: &Object, route: Route, batch: &[QueuedWrite]) -> Result<Vec<i64>> {
    let column = |place: usize| batch.iter().map(|job| &job.write.values[place]).collect::<Vec<_>>();
    let arrays: Vec<_> = (0..columns::ALL.len()).map(column).collect();
    let expected: Vec<_> = batch.iter().map(|job| job.write.expected).collect();
    let mut parameters: Vec<Parameter<'_>> = Vec::with_capacity(arrays.len() + 1);
    for (array, column) in arrays.iter().zip(&columns::ALL) {
        let kind = match column.kind {
            ColumnType::Bytes => Type::BYTEA_ARRAY,
            ColumnType::Integer => Type::INT8_ARRAY,
            ColumnType::Text => Type::TEXT_ARRAY,
        };
        parameters.push((array, kind));
    }
    parameters.push((&expected, Type::INT8_ARRAY));

    // One statement is a transaction by itself, which saves two round trips.
    loop {
        match route.query(client, &WRITE, &parameters).await {
            Err(error) if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED) => {}
            written => return Ok(written?.first().map(|row| row.try_get(0)).transpose()?.unwrap_or_default()),
        }
    }
}

/// A write as a statement of its own, for a transaction that holds more. It counts one row if the write applies.
pub(super) fn statement(write: &GameWrite) -> Statement {
    let Some(expected) = write.expected else {
        return Statement::new(columns::insert() + " ON CONFLICT DO NOTHING", write.values.clone());
    };
    let assignments = columns::each(1.., "{name} = ${number}", ", ");
    let swap = format!(
        "WITH swapped AS (UPDATE games SET {assignments} WHERE id = $1 AND version = ${} RETURNING id)
         SELECT pg_notify('{CHANNEL}', encode(id, 'base64')) FROM swapped",
        columns::ALL.len() + 1
    );
    Statement::new(swap, [&write.values[..], &[expected.into()]].concat())
}
