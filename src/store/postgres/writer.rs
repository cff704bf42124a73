//! Group commit: the game writes that are queued become one statement, with one notification.
//!
//! PostgreSQL commits notifying transactions one at a time, so a commit for each move would not scale.

use std::time::Instant;

use deadpool_postgres::Object;
use tokio::sync::{mpsc, oneshot};
use tokio_postgres::error::SqlState;

use super::{CHANNEL, Connections};
use crate::store::games::{Action, GameWrite};
use crate::store::{CommitMetrics, Result};

/// At 29 bytes an id, this many fit the 8000 bytes of a notification.
const LARGEST_BATCH: usize = 256;
const QUEUED_WRITES: usize = 4096;

/// Gives the place in the arrays, from 1, of each write that applied. Of two swaps on one game, one applies.
const WRITE: &str = "
    WITH input AS (
        SELECT * FROM unnest($1::bytea[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bytea[], $6::bigint[],
                             $7::text[], $8::bytea[], $9::bytea[])
        WITH ORDINALITY AS t (id, version, created_at, updated_at, data, expected, kind, first_model, second_model, place)
    ), inserted AS (
        INSERT INTO games (id, kind, version, created_at, updated_at, first_model, second_model, data)
        SELECT id, kind, version, created_at, updated_at, first_model, second_model, data FROM input
        WHERE expected IS NULL ON CONFLICT DO NOTHING RETURNING id
    ), swapped AS (
        UPDATE games SET version = input.version, updated_at = input.updated_at, data = input.data FROM input
        WHERE games.id = ANY ($1) AND games.id = input.id AND games.version = input.expected
        RETURNING games.id, input.place
    )
    SELECT ARRAY(SELECT place FROM swapped
                 UNION ALL SELECT place FROM input WHERE expected IS NULL AND id IN (SELECT id FROM inserted)),
           (SELECT pg_notify($10, string_agg(encode(id, 'base64'), ' ')) FROM swapped HAVING count(*) > 0)";

pub(super) struct Job {
    pub(super) write: GameWrite,
    pub(super) reply: oneshot::Sender<Result<bool>>,
}

pub(super) fn spawn(connections: Connections, commits: CommitMetrics) -> mpsc::Sender<Job> {
    let (queue, mut jobs) = mpsc::channel::<Job>(QUEUED_WRITES);
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while jobs.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
            // A write that gave up waiting was answered as failed, and must not happen later.
            batch.retain(|job| !job.reply.is_closed());
            if !batch.is_empty() {
                serve(&connections, &commits, &mut batch).await;
            }
        }
    });
    queue
}

async fn serve(connections: &Connections, commits: &CommitMetrics, batch: &mut Vec<Job>) {
    // Replicas that lock rows in one order do not deadlock.
    batch.sort_by_key(|job| job.write.id);
    let (began, jobs) = (Instant::now(), &batch[..]);
    let applied = connections.with(async move |client| commit(client, jobs).await).await;
    if applied.is_ok() {
        commits.observe(began, batch.len());
    }
    for (place, job) in (1..).zip(batch.drain(..)) {
        let _ = job.reply.send(applied.as_ref().map(|places| places.contains(&place)).map_err(Clone::clone));
    }
}

async fn commit(client: &Object, batch: &[Job]) -> Result<Vec<i64>> {
    fn column<'a, T>(batch: &'a [Job], read: impl Fn(&'a GameWrite) -> T) -> Vec<T> {
        batch.iter().map(|job| read(&job.write)).collect()
    }
    let model = |seat: usize| {
        column(batch, |write| match &write.action {
            Action::Insert { models, .. } => models[seat].as_ref().map(|id| &id.0[..]),
            Action::Swap { .. } => None,
        })
    };
    let (expected, kinds): (Vec<_>, Vec<_>) = column(batch, |write| match write.action {
        Action::Insert { kind, .. } => (None, Some(kind)),
        Action::Swap { expected } => (Some(expected as i64), None),
    })
    .into_iter()
    .unzip();
    let (ids, data) = (column(batch, |write| &write.id.0[..]), column(batch, |write| &write.game.data[..]));
    let versions = column(batch, |write| write.game.version as i64);
    let (created, updated) =
        (column(batch, |write| write.game.created_at), column(batch, |write| write.game.updated_at));
    let (first, second) = (model(0), model(1));

    let prepared = client.prepare_cached(WRITE).await?;
    loop {
        let values: [&(dyn tokio_postgres::types::ToSql + Sync); 10] =
            [&ids, &versions, &created, &updated, &data, &expected, &kinds, &first, &second, &CHANNEL];
        // `query` returns once the server is ready again, which is after the commit.
        match client.query(&prepared, &values).await {
            Err(error) if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED) => {}
            rows => return Ok(rows?.first().map(|row| row.try_get(0)).transpose()?.unwrap_or_default()),
        }
    }
}
