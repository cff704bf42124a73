//! The training queue. The queue has one thread of its own, so no move ever waits for a training.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::stored::TrainingReport;
use crate::error::{Code, Error};
use crate::games::training::{Learned, TrainingJob};
use crate::server::pool::{Client, Place, Places, Pool, Terms, Turn};
use crate::server::session::Result;
use crate::server::store::Training;

/// Each upload may hold a temporary file of the largest log's size.
pub(crate) const UPLOADS_AT_ONCE: usize = 4;
pub(crate) const DOWNLOADS_AT_ONCE: usize = 16;
/// An uploaded log waits in memory, at up to 25 bytes a game. A log with more games than this keeps its upload place
/// until its training ends. Otherwise a queue sized for a whole class could fill with large logs.
const GAMES_IN_A_SMALL_LOG: u64 = 100_000;
const UPLOAD_PATIENCE: Duration = Duration::from_secs(120);
const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(2);
const LOOK_FOR_A_PLACE_EVERY: Duration = Duration::from_millis(50);
const REPORT_EVERY: Duration = Duration::from_millis(50);
const CHECK_LEASE_EVERY: Duration = Duration::from_millis(250);

pub(crate) struct TrainingQueue {
    pool: Arc<Pool<()>>,
    room: Places,
    uploads: Places,
    downloads: Places,
    tasks: TaskTracker,
    closing: CancellationToken,
}

/// Room for one training.
pub(crate) struct TrainingPlace {
    client: Client,
    _queue: Place,
    upload: Option<Place>,
}

impl TrainingQueue {
    pub(crate) fn start(room: usize, depth: Gauge) -> io::Result<Self> {
        Ok(Self {
            pool: Arc::new(Pool::start("training", 1, 2 * room, depth, || ())?),
            room: Places::new(room),
            uploads: Places::new(UPLOADS_AT_ONCE),
            downloads: Places::new(DOWNLOADS_AT_ONCE),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
        })
    }

    pub(super) fn reserve(&self, client: Client) -> Result<TrainingPlace> {
        let full = Error::new(Code::Busy, "the training queue is full and nothing was stored; try again shortly");
        Ok(TrainingPlace { client, _queue: self.room.take(client).ok_or(full)?, upload: None })
    }

    /// An upload waits for its turn with its body unread, so the queue's room bounds how many wait.
    pub(super) async fn reserve_for_upload(&self, client: Client) -> Result<TrainingPlace> {
        let reservation = self.reserve(client)?;
        let full = Error::new(Code::Busy, "too many logs are being uploaded, or wait for training; try again shortly");
        let upload = self.wait_for(&self.uploads, client, UPLOAD_PATIENCE).await.ok_or(full)?;
        Ok(TrainingPlace { upload: Some(upload), ..reservation })
    }

    pub(super) async fn download(&self, client: Client) -> Result<Place> {
        let full = Error::new(Code::Busy, "too many files are being downloaded at once; try again shortly");
        self.wait_for(&self.downloads, client, DOWNLOAD_PATIENCE).await.ok_or(full)
    }

    /// Waits for a place instead of refusing at once. A school class behind one address counts as one client, which
    /// asks for many places together and needs each only briefly.
    async fn wait_for(&self, places: &Places, client: Client, patience: Duration) -> Option<Place> {
        let began = Instant::now();
        loop {
            let place = places.take(client);
            if place.is_some() || began.elapsed() >= patience {
                return place;
            }
            tokio::time::sleep(LOOK_FOR_A_PLACE_EVERY).await;
        }
    }

    pub(super) fn push(&self, job: Box<dyn TrainingJob>, lease: Training, mut reservation: TrainingPlace) {
        let pool = Arc::clone(&self.pool);
        let closing = self.closing.clone();
        let terms = Terms::unhurried(reservation.client);
        reservation.upload.take_if(|_| job.outline().episodes <= GAMES_IN_A_SMALL_LOG);
        self.tasks.spawn(async move {
            let (reports, latest) = watch::channel(bytes::Bytes::new());
            let ended = tokio::select! {
                learned = pool.run(terms, move |(), turn| run_reporting(&*job, turn, &reports)) => {
                    learned.ok().flatten().ok_or("Training failed through a fault in the server, which logged it.")
                }
                () = closing.cancelled() => Err("The server was stopped during training. Train the model again."),
                () = relay_until_abandoned(latest, &lease) => return,
            };
            drop(reservation);
            let written = match ended {
                Ok(Learned { model, curve, insight }) => {
                    lease.finish(TrainingReport { progress: 1.0, curve, insight }.to_bytes(), model.into()).await
                }
                Err(reason) => lease.fail(reason).await,
            };
            if let Err(error) = written {
                tracing::warn!(%error, "the end of a training was not stored, so its model will read as failed");
            }
        });
    }

    pub(crate) async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

fn run_reporting(job: &dyn TrainingJob, turn: &Turn<'_>, reports: &watch::Sender<bytes::Bytes>) -> Option<Learned> {
    let mut report = TrainingReport::default();
    let mut reported = Instant::now();
    reports.send_replace(report.to_bytes());
    job.run(&mut |progress| {
        report.progress = progress.done;
        report.curve.extend(progress.point);
        if reported.elapsed() >= REPORT_EVERY {
            reports.send_replace(report.to_bytes());
            reported = Instant::now();
        }
        if turn.stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Passes progress reports to the store. Returns when the model is deleted, even if it is still queued.
async fn relay_until_abandoned(mut reports: watch::Receiver<bytes::Bytes>, lease: &Training) {
    while !lease.abandoned() {
        tokio::select! {
            Ok(()) = reports.changed() => lease.report(reports.borrow_and_update().clone()),
            () = tokio::time::sleep(CHECK_LEASE_EVERY) => {}
        }
    }
}
