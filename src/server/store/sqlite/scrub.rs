//! Removes the last traces of erased players from the file.
//!
//! `secure_delete` overwrites a row that is changed, but SQLite leaves stray copies of rows in the pages that it has
//! rebalanced. Only writing the whole file anew removes those, and that holds up every move, so it waits for a stop or a start.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::connect;
use crate::server::store::Result;

/// If it is cut short, nothing changes and the next call tries again.
pub(super) fn run(path: &Path, patience: Duration) -> Result<()> {
    let connection = connect::durable(path)?;
    connection.busy_timeout(patience)?;
    if !connection.query_row("SELECT has_erased FROM instance", [], |row| row.get::<_, bool>(0))? {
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
    Ok(connection.execute_batch("VACUUM; UPDATE instance SET has_erased = 0; PRAGMA wal_checkpoint(TRUNCATE)")?)
}
