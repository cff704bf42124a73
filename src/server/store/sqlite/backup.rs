//! A consistent copy of a database that may be in use.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use rusqlite::Connection;

use super::connect;
use crate::server::store::{OpenError, Result, StoreError};

/// Copies `source` as of one moment into the single file `destination`, which appears whole or not at all.
/// Returns the copy's size in bytes.
pub(crate) fn backup(source: &Path, destination: &Path, replace: bool) -> std::result::Result<u64, Box<dyn Error>> {
    let from =
        connect::ours(source, false).map_err(|cause| OpenError { location: source.display().to_string(), cause })?;
    let refuse = |cause: &dyn std::fmt::Display| format!("cannot write the backup {}: {cause}", destination.display());
    let live = source.canonicalize()?;
    let is_live = |path: &Path| ["", "-wal", "-shm"].iter().any(|suffix| connect::beside(&live, suffix) == path);
    if destination.canonicalize().is_ok_and(|path| is_live(&path)) {
        return Err(refuse(&"it is the database itself; name another file").into());
    } else if destination.is_dir() {
        return Err(refuse(&"it is a folder; name a file in it").into());
    } else if connect::beside(destination, "-wal").exists() {
        return Err(refuse(&"a server uses that file, or left its -wal file there; name another").into());
    } else if destination.exists() && !replace {
        return Err(refuse(&"it exists; name another file, or add --force to replace it").into());
    }

    let folder = destination.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".counterplay-backup-").tempfile_in(folder);
    let draft =
        draft.map_err(|error| refuse(&format_args!("{}; name a folder that you can write to", error.kind())))?;
    copy(&from, draft.path()).map_err(|error| refuse(&error))?;
    draft.as_file().sync_all().map_err(|error| refuse(&error))?;
    let file = draft.persist(destination).map_err(|error| refuse(&error.error))?;
    // Makes the new name durable too, where folders can be synced.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(file.metadata()?.len())
}

/// Reads one snapshot and blocks no writer. `VACUUM INTO` copies rows and not pages, so erased data is left behind.
fn copy(from: &Connection, path: &Path) -> Result<()> {
    // An absolute path is never mistaken for a `file:` URI.
    let path = std::path::absolute(path).map_err(StoreError::unavailable)?;
    from.execute("VACUUM INTO CAST(?1 AS TEXT)", [path.as_os_str().as_encoded_bytes()])?;
    let copy = Connection::open(&path)?;
    if copy.table_exists(None, "instance")? {
        copy.execute("UPDATE instance SET has_stale_rows = 0", [])?;
    }
    Ok(())
}
