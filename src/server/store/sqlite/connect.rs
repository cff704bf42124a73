//! Opening, checking and migrating a SQLite file.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, TransactionBehavior};

use super::rows::UNWRITABLE;
use crate::server::store::{Opener, Result, StoreError, schema};

/// "CPLY", in the file's header.
const APPLICATION_ID: i64 = 0x4350_4c59;
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
/// `fullfsync` matters on macOS, where a plain sync stops at the drive's cache.
const DURABLE: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

/// The connection that writes, on a database of the current schema.
pub(super) fn writer(path: Option<&Path>, opener: Opener) -> Result<Connection> {
    let mut connection = match path {
        // Asked before any read, which would leave files beside the database that its owner could not write.
        Some(path) if open(path, opener != Opener::Tool)?.is_readonly(MAIN_DB)? => {
            return Err(StoreError::unavailable(UNWRITABLE));
        }
        Some(path) => ours(path, opener != Opener::Tool)?,
        None => Connection::open_in_memory()?,
    };
    enter_wal_mode(&connection)?;
    connection.execute_batch(DURABLE)?;
    // The log starts afresh just short of the size that it is cut back to.
    connection.execute_batch(
        "PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 3500; \
         PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY",
    )?;
    if matches!(opener, Opener::Server { .. }) {
        // A server that was killed leaves earlier versions of its pages in the log, erased players included. From any
        // other connection, this would look like another process's write and turn the cache of recent games off.
        connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    }
    connection.set_prepared_statement_cache_capacity(128);

    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let pending = schema::pending(pragma(&transaction, "user_version")?)?;
    for migration in pending {
        transaction.execute_batch(migration.sqlite)?;
    }
    // A server always writes here, so that an unwritable file stops the start and not the first move.
    if !pending.is_empty() || opener != Opener::Tool {
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", schema::VERSION as i64)?;
    }
    transaction.commit()?;
    Ok(connection)
}

pub(super) fn reader(path: &Path) -> Result<Connection> {
    let connection = open(path, false)?;
    connection.pragma_update(None, "query_only", true)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// A second connection that may write, beside the writer or after it.
pub(super) fn durable(path: &Path) -> Result<Connection> {
    let connection = open(path, false)?;
    connection.execute_batch(DURABLE)?;
    Ok(connection)
}

/// Opens a file that is empty or Counterplay's at a known schema. Any other is refused, untouched.
pub(super) fn ours(path: &Path, create: bool) -> Result<Connection> {
    let has_log = beside(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
    let connection = open(path, create)?;
    // Closing would otherwise fold a refused database's log into it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    const IDENTIFY: &str = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema) \
                            FROM pragma_application_id, pragma_user_version";
    let (application, version, has_tables): (i64, i64, bool) =
        connection.query_row(IDENTIFY, [], |row| row.try_into())?;
    if application != APPLICATION_ID && (has_tables || application != 0 || version != 0) {
        return Err(StoreError::unavailable("it is another program's database; name another file"));
    }
    schema::pending(version)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(connection)
}

pub(super) fn pragma(connection: &Connection, name: &str) -> Result<i64> {
    Ok(connection.pragma_query_value(None, name, |row| row.get(0))?)
}

/// One of the files that SQLite keeps next to a database.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn open(path: &Path, create: bool) -> Result<Connection> {
    // An absolute path is never mistaken for a `file:` URI.
    let path = std::path::absolute(path).map_err(StoreError::unavailable)?;
    if path.is_dir() {
        return Err(StoreError::unavailable("it is a folder; name a file in it"));
    } else if !create && !path.exists() {
        return Err(StoreError::unavailable("there is no such file; name the one that the server uses"));
    } else if path.parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(StoreError::unavailable("its folder does not exist; create it, or name another file"));
    }
    if !path.exists() {
        create_private(&path).map_err(|_| StoreError::unavailable(UNWRITABLE))?;
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(LOCK_PATIENCE)?;
    // Otherwise writes, rewrites and backups would leave stray copies of rows, which no erasure could reach.
    connection.pragma_update(None, "secure_delete", true)?;
    Ok(connection)
}

/// SQLite would let every user read a new file. Its `-wal` and `-shm` files take the mode of this one.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

/// Changing the journal mode does not wait for a lock as other statements do.
fn enter_wal_mode(connection: &Connection) -> Result<()> {
    let began = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && began.elapsed() < LOCK_PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return Ok(result?),
        }
    }
}
