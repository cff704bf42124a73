//! Writes one game, inside the writer's transaction.

use std::sync::LazyLock;

use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, params_from_iter};

use super::rows::to_sqlite;
use crate::server::store::Result;
use crate::server::store::columns::{self, END_OF_MOVE, END_OF_RESULT};
use crate::server::store::games::GameWrite;

static INSERT: LazyLock<String> = LazyLock::new(|| columns::insert().replace('$', "?") + " ON CONFLICT DO NOTHING");
static SWAP_ALL: LazyLock<String> = LazyLock::new(|| swap(columns::ALL.len()));
static SWAP_MOVE: LazyLock<String> = LazyLock::new(|| swap(END_OF_MOVE));
static SWAP_RESULT: LazyLock<String> = LazyLock::new(|| swap(END_OF_RESULT));

/// An `UPDATE` that sets the columns before `end`, provided that the rest are unchanged. Setting fewer columns is
/// faster: SQLite rewrites every index on a column that is set, even to the same value. The expected version is the
/// last parameter.
fn swap(end: usize) -> String {
    let assignments = columns::each(1..end, "{name} = ?{number}", ", ");
    let unchanged = columns::each(end.., " AND {name} IS ?{number}", "");
    format!("UPDATE games SET {assignments} WHERE id = ?1 AND version = ?{}{unchanged}", columns::ALL.len() + 1)
}

pub(super) struct GameStatements<'c> {
    insert: CachedStatement<'c>,
    swap_all: CachedStatement<'c>,
    swap_move: CachedStatement<'c>,
    swap_result: CachedStatement<'c>,
}

impl<'c> GameStatements<'c> {
    pub(super) fn prepare(connection: &'c Connection) -> Result<Self> {
        Ok(Self {
            insert: connection.prepare_cached(&INSERT)?,
            swap_all: connection.prepare_cached(&SWAP_ALL)?,
            swap_move: connection.prepare_cached(&SWAP_MOVE)?,
            swap_result: connection.prepare_cached(&SWAP_RESULT)?,
        })
    }

    /// Returns whether the write applied.
    pub(super) fn write(&mut self, write: &GameWrite) -> Result<bool> {
        let expected = write.expected.map(ValueRef::Integer);
        let parameters = || params_from_iter(write.values.iter().map(to_sqlite).chain(expected));
        if expected.is_none() {
            return Ok(self.insert.execute(parameters())? > 0);
        }
        let usual = if write.is_finished { &mut self.swap_result } else { &mut self.swap_move };
        Ok(usual.execute(parameters())? > 0 || self.swap_all.execute(parameters())? > 0)
    }
}
