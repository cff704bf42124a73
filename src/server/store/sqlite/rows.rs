//! Runs the shared SQL on SQLite.

use bytes::Bytes;
use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, ErrorCode, params_from_iter};

use crate::server::store::sql::{Row, Statement, Value};
use crate::server::store::{Result, StoreError};

pub(super) const UNWRITABLE: &str =
    "the file cannot be written; let this user write to it and its folder, or name another";

pub(super) fn query(connection: &Connection, statement: &Statement) -> Result<Vec<Row>> {
    let mut prepared = prepare(connection, statement)?;
    let columns = prepared.column_count();
    let rows = prepared.query_map(params_from_iter(statement.values.iter().map(to_sqlite)), |row| {
        (0..columns).map(|column| row.get_ref(column).map(from_sqlite)).collect::<rusqlite::Result<_>>().map(Row)
    })?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

pub(super) fn execute(connection: &Connection, statement: &Statement) -> Result<u64> {
    Ok(prepare(connection, statement)?.execute(params_from_iter(statement.values.iter().map(to_sqlite)))? as u64)
}

fn prepare<'c>(connection: &'c Connection, statement: &Statement) -> rusqlite::Result<CachedStatement<'c>> {
    let text = statement.text.replace('$', "?").replace("{now}", "CAST(unixepoch('subsec') * 1000 AS INTEGER)");
    connection.prepare_cached(&text)
}

pub(super) fn to_sqlite(value: &Value) -> ValueRef<'_> {
    match value {
        Value::Null => ValueRef::Null,
        Value::Integer(integer) => ValueRef::Integer(*integer),
        Value::Text(text) => ValueRef::Text(text.as_bytes()),
        Value::Bytes(bytes) => ValueRef::Blob(bytes),
    }
}

fn from_sqlite(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null | ValueRef::Real(_) => Value::Null,
        ValueRef::Integer(integer) => Value::Integer(integer),
        ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => Value::Bytes(Bytes::copy_from_slice(bytes)),
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::unavailable(match error.sqlite_error_code() {
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => UNWRITABLE,
            Some(ErrorCode::NotADatabase) => "the file is not a SQLite database; name another",
            Some(ErrorCode::DatabaseCorrupt) => "the file is damaged; restore a backup",
            Some(ErrorCode::DiskFull) => "the disk is full; free some space",
            Some(ErrorCode::SystemIoFailure) => "the disk refused a read or write; check its free space and health",
            Some(ErrorCode::DatabaseBusy) => "another program has locked the file; let it finish, or stop it",
            _ => return Self::unavailable(error),
        })
    }
}
