//! A model's lease. Only a living trainer renews it, so a training that dies is never left `running`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::io::AsyncRead;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::sql::sql;
use super::{Id, Result, Store};

const LEASE_MS: i64 = 10_000;
const RENEW_EVERY: Duration = Duration::from_secs(2);
const REPORT_EVERY: Duration = Duration::from_millis(100);
pub(super) const INTERRUPTED: &str =
    "training was interrupted, as its server stopped or lost the database; train the model again";

/// The right to train one model. If this is dropped before the training ends, the model is marked as failed.
pub(crate) struct Training {
    lease: Arc<Lease>,
    _held: DropGuard,
}

struct Lease {
    store: Store,
    id: Id,
    unwritten_report: Mutex<Option<Bytes>>,
    /// Set once the model is finished, failed or deleted, or the lease is lost. Nothing more is written then.
    ended: AtomicBool,
}

impl Store {
    /// Stores a queued model. `kind` labels it in listings.
    pub(crate) async fn begin_model(&self, id: Id, kind: &'static str, spec: Bytes, report: Bytes) -> Result<Training> {
        const INSERT: &str = "INSERT INTO models (id, kind, status, created_at, updated_at, lease_until, spec, report) \
                              VALUES ($1, $2, 'queued', {now}, {now}, {now} + $3, $4, $5)";
        self.backend().execute(sql!(INSERT, id, kind, LEASE_MS, spec, report)).await?;
        let lease =
            Arc::new(Lease { store: self.clone(), id, unwritten_report: Mutex::default(), ended: false.into() });
        let dropped = CancellationToken::new();
        tokio::spawn(Arc::clone(&lease).keep(dropped.clone()));
        Ok(Training { lease, _held: dropped.drop_guard() })
    }

    /// Fails every model whose lease has run out.
    pub(super) async fn fail_unleased(&self) -> Result<()> {
        const FAIL: &str = "UPDATE models SET status = 'failed', error = $1, lease_until = NULL, updated_at = {now} \
                            WHERE lease_until < {now}";
        self.backend().execute(sql!(FAIL, INTERRUPTED)).await.map(drop)
    }

    /// Ends every lease. A SQLite file has only one server, so at its start every lease belongs to a dead process.
    pub(super) async fn end_leases(&self) -> Result<()> {
        self.backend().execute(sql!("UPDATE models SET lease_until = 0 WHERE lease_until IS NOT NULL")).await.map(drop)
    }
}

impl Training {
    /// Keeps the games that the model learns from.
    pub(crate) async fn save_log(&self, log: impl AsyncRead + Unpin + Send) -> Result<()> {
        self.lease.store.save_log(self.lease.id, log).await
    }

    /// Marks the model as running. This never blocks: the latest report is written a moment later.
    pub(crate) fn report(&self, report: Bytes) {
        *self.lease.unwritten_report.lock() = Some(report);
    }

    /// Whether the model was deleted or its lease was lost, so that the training should stop.
    pub(crate) fn abandoned(&self) -> bool {
        self.lease.ended.load(Ordering::Relaxed)
    }

    pub(crate) async fn finish(self, report: Bytes, artefact: Bytes) -> Result<()> {
        const FINISH: &str = "UPDATE models SET status = 'ready', report = $2, artefact = $3, lease_until = NULL, \
                              updated_at = {now} WHERE id = $1 AND lease_until IS NOT NULL";
        self.lease.store.backend().execute(sql!(FINISH, self.lease.id, report, artefact)).await?;
        self.lease.ended.store(true, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) async fn fail(self, reason: &str) -> Result<()> {
        self.lease.fail(reason).await
    }
}

impl Lease {
    async fn keep(self: Arc<Self>, dropped: CancellationToken) {
        let mut renewed = Instant::now();
        let mut report = None;
        while tokio::time::timeout(REPORT_EVERY, dropped.cancelled()).await.is_err() {
            report = self.unwritten_report.lock().take().or(report);
            if report.is_none() && renewed.elapsed() < RENEW_EVERY {
                continue;
            }
            match self.renew(report.clone()).await {
                Ok(true) => {
                    renewed = Instant::now();
                    report = None;
                }
                Ok(false) => return self.ended.store(true, Ordering::Relaxed),
                Err(error) => tracing::debug!(%error, "a training's lease was not renewed"),
            }
        }
        if !self.ended.load(Ordering::Relaxed) {
            // If this fails too, the lease runs out, which has the same effect.
            let _ = self.fail(INTERRUPTED).await;
        }
    }

    async fn renew(&self, report: Option<Bytes>) -> Result<bool> {
        const RENEW: &str = "UPDATE models SET lease_until = {now} + $2, updated_at = {now}, \
                             report = COALESCE($3, report), status = COALESCE($4, status) \
                             WHERE id = $1 AND lease_until IS NOT NULL AND deleted_at IS NULL";
        let status = report.is_some().then_some("running");
        Ok(self.store.backend().execute(sql!(RENEW, self.id, LEASE_MS, report, status)).await? > 0)
    }

    async fn fail(&self, reason: &str) -> Result<()> {
        const FAIL: &str = "UPDATE models SET status = 'failed', error = $2, lease_until = NULL, updated_at = {now} \
                            WHERE id = $1 AND lease_until IS NOT NULL";
        self.store.backend().execute(sql!(FAIL, self.id, reason)).await?;
        self.ended.store(true, Ordering::Relaxed);
        Ok(())
    }
}
