//! Removes the last traces of erased players from the file.
//!
//! `secure_delete` overwrites a row that is changed, but SQLite leaves stray copies of rows in the pages that it has
//! rebalanced. Only writing the whole file anew removes those, and that holds up every move, so it waits for the stop.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::connect;
use crate::store::Result;

/// If it is cut short, nothing changes and the next stop tries again.
pub(super) fn run(path: &Path, patience: Duration) -> Result<()> {
    let connection = connect::durable(path)?;
    connection.busy_timeout(patience)?;
    if !connection.query_row("SELECT has_erased FROM instance", [], |row| row.get::<_, bool>(0))? {
        return Ok(());
    }
    let interrupter = connection.get_interrupt_handle();
    let (_done, wait) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if wait.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            interrupter.interrupt();
        }
    });
    Ok(connection.execute_batch("VACUUM; UPDATE instance SET has_erased = 0")?)
}
