//! The training queue. It has one thread of its own, so no move ever waits for a training.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::stored::Report;
use crate::catalog::training::{Course, Learned};
use crate::pool::{Pool, Terms, Turn};
use crate::session::{Error, Result};
use crate::store::Training;

/// Each may hold a temporary file of the largest log's size.
pub(crate) const UPLOADS_AT_ONCE: usize = 4;
pub(crate) const DOWNLOADS_AT_ONCE: usize = 16;
const REPORT_EVERY: Duration = Duration::from_millis(50);
const CHECK_LEASE_EVERY: Duration = Duration::from_millis(250);

pub(in crate::session) struct School {
    pool: Arc<Pool<()>>,
    places: Arc<Semaphore>,
    uploads: Arc<Semaphore>,
    downloads: Arc<Semaphore>,
    trainings: TaskTracker,
    closing: CancellationToken,
}

/// Room for one training.
pub(crate) struct Place {
    queue: OwnedSemaphorePermit,
    _upload: Option<OwnedSemaphorePermit>,
}

fn permit(from: &Arc<Semaphore>, refusal: &'static str) -> Result<OwnedSemaphorePermit> {
    Arc::clone(from).try_acquire_owned().map_err(|_| Error::Busy(refusal))
}

impl School {
    pub(in crate::session) fn start(places: usize, depth: Gauge) -> io::Result<Self> {
        Ok(Self {
            pool: Arc::new(Pool::start("training", 1, places, depth, || ())?),
            places: Arc::new(Semaphore::new(places)),
            uploads: Arc::new(Semaphore::new(UPLOADS_AT_ONCE)),
            downloads: Arc::new(Semaphore::new(DOWNLOADS_AT_ONCE)),
            trainings: TaskTracker::new(),
            closing: CancellationToken::new(),
        })
    }

    pub(super) fn place(&self) -> Result<Place> {
        let queue = permit(&self.places, "the training queue is full and nothing was stored; try again shortly")?;
        Ok(Place { queue, _upload: None })
    }

    pub(super) fn place_for_upload(&self) -> Result<Place> {
        let upload = permit(&self.uploads, "too many logs are being uploaded at once; try again shortly")?;
        Ok(Place { _upload: Some(upload), ..self.place()? })
    }

    pub(super) fn download(&self) -> Result<OwnedSemaphorePermit> {
        permit(&self.downloads, "too many files are being downloaded at once; try again shortly")
    }

    pub(super) fn teach(&self, course: Box<dyn Course>, lease: Training, place: Place) {
        let (pool, closing, place) = (Arc::clone(&self.pool), self.closing.clone(), place.queue);
        self.trainings.spawn(async move {
            let (reports, latest) = watch::channel(bytes::Bytes::new());
            let ended = tokio::select! {
                learned = pool.run(Terms::Whenever, move |(), turn| study(&*course, &turn, &reports)) => {
                    learned.ok().flatten().ok_or("Training failed through a fault in the server, which logged it.")
                }
                () = closing.cancelled() => Err("The server was stopped during training. Train the model again."),
                () = relay_until_abandoned(latest, &lease) => return,
            };
            drop(place);
            let written = match ended {
                Ok(Learned { model, curve, insight }) => {
                    lease.finish(Report { progress: 1.0, curve, insight }.to_bytes(), model.into()).await
                }
                Err(reason) => lease.fail(reason).await,
            };
            if let Err(error) = written {
                tracing::warn!(%error, "the end of a training was not stored, so its model will read as failed");
            }
        });
    }

    pub(in crate::session) async fn close(&self) {
        self.closing.cancel();
        self.trainings.close();
        self.trainings.wait().await;
    }
}

fn study(course: &dyn Course, turn: &Turn<'_>, reports: &watch::Sender<bytes::Bytes>) -> Option<Learned> {
    let (mut report, mut reported) = (Report::default(), Instant::now());
    reports.send_replace(report.to_bytes());
    course.run(&mut |progress| {
        report.progress = progress.done;
        report.curve.extend(progress.point);
        if reported.elapsed() >= REPORT_EVERY {
            reports.send_replace(report.to_bytes());
            reported = Instant::now();
        }
        if turn.stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Ends when the model is deleted, even while it is still queued.
async fn relay_until_abandoned(mut reports: watch::Receiver<bytes::Bytes>, lease: &Training) {
    while !lease.abandoned() {
        tokio::select! {
            Ok(()) = reports.changed() => lease.report(reports.borrow_and_update().clone()),
            () = tokio::time::sleep(CHECK_LEASE_EVERY) => {}
        }
    }
}
