//! Checkpoints the write-ahead log on a separate thread, so that the writer need not stop to do it.
//!
//! Only the writer can restart the log, so it still runs its own checkpoints. They find little left to copy.

use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use super::connect;
use crate::server::store::{Result, StoreError};

const WRITES_BETWEEN_COPIES: usize = 1024;

pub(super) struct Checkpointer {
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
    writes: usize,
}

impl Checkpointer {
    pub(super) fn spawn(path: &Path) -> Result<Self> {
        let connection = connect::durable(path)?;
        // Requests do not queue, because checkpoints with no pause between them would never let the writer restart the
        // log.
        let (ask, asked) = mpsc::sync_channel(0);
        let copy = move || {
            for () in asked {
                // A disk that fails is reported by the writer.
                let _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
            }
        };
        let thread = thread::Builder::new().name("sqlite-checkpoint".into()).spawn(copy);
        Ok(Self { thread: Some((ask, thread.map_err(StoreError::unavailable)?)), writes: 0 })
    }

    pub(super) fn note_writes(&mut self, writes: usize) {
        self.writes += writes;
        if let Some((ask, _)) = self.thread.as_ref().filter(|_| self.writes >= WRITES_BETWEEN_COPIES) {
            let _ = ask.try_send(());
            self.writes = 0;
        }
    }
}

impl Drop for Checkpointer {
    /// Waits for the checkpointer's connection to close, so that the writer's connection closes last.
    fn drop(&mut self) {
        if let Some((ask, thread)) = self.thread.take() {
            drop(ask);
            let _ = thread.join();
        }
    }
}
