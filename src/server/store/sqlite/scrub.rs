//! Clears a file that an earlier release wrote of its stale rows, which may name players who are erased.
//!
//! This release overwrites what it changes or deletes, with `secure_delete`. Earlier ones left the old bytes in free
//! space. Only writing the whole file anew removes those, and that would hold up every move, so it is done at a start.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::connect;
use crate::server::store::Result;

const REWRITE: &str = "VACUUM; UPDATE instance SET has_stale_rows = 0; PRAGMA wal_checkpoint(TRUNCATE)";

/// If it is cut short, nothing changes and the next call tries again.
pub(super) fn run(path: &Path, patience: Duration) -> Result<()> {
    let connection = connect::durable(path)?;
    connection.busy_timeout(patience)?;
    if !connection.query_row("SELECT has_stale_rows FROM instance", [], |row| row.get::<_, bool>(0))? {
        return Ok(());
    }
    let interrupter = connection.get_interrupt_handle();
    let (_done, wait) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        let mut left = patience;
        // SQLite forgets an interrupt that comes between two statements.
        while wait.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
            interrupter.interrupt();
            left = Duration::from_millis(10);
        }
    });
    Ok(connection.execute_batch(REWRITE)?)
}
