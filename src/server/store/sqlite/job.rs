//! What the writer thread is asked, and how its answers get back.

use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};

use crate::server::store::Result;
use crate::server::store::backend::{Commit, Transaction};
use crate::server::store::sql::{Row, Statement};

pub(super) enum Message {
    Job(WriterJob),
    Close(oneshot::Sender<()>),
}

pub(super) struct WriterJob {
    pub(super) work: Work,
    pub(super) reply: oneshot::Sender<Result<Output>>,
    pub(super) _place: OwnedSemaphorePermit,
}

pub(super) enum Work {
    Write(Transaction),
    DeleteGames(Statement),
    Query(Statement),
}

#[derive(Default)]
pub(super) struct Output {
    /// Set for a write.
    pub(super) verdict: Option<Commit>,
    pub(super) rows: Vec<Row>,
}

/// Delivers a commit's answers from inside the async runtime. The writer thus wakes one task instead of one for each
/// request, and starts its next commit sooner.
pub(super) struct Courier(mpsc::UnboundedSender<(Vec<WriterJob>, Result<Vec<Output>>)>);

impl Courier {
    pub(super) fn spawn() -> Self {
        let (sender, mut commits) = mpsc::unbounded_channel();
        let courier = Self(sender);
        tokio::spawn(async move {
            while let Some((batch, mut outcome)) = commits.recv().await {
                for (place, job) in batch.into_iter().enumerate() {
                    let output = outcome.as_mut().map(|outputs| std::mem::take(&mut outputs[place]));
                    let _ = job.reply.send(output.map_err(|error| error.clone()));
                }
            }
        });
        courier
    }

    pub(super) fn deliver(&self, batch: Vec<WriterJob>, outcome: Result<Vec<Output>>) {
        let _ = self.0.send((batch, outcome));
    }
}
