//! Writes one game, inside the writer's transaction.

use std::sync::LazyLock;

use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, params_from_iter};

use super::rows::to_sqlite;
use crate::server::store::columns::{self, APP, END_OF_MOVE, END_OF_RESULT, KIND};
use crate::server::store::feed::NUMBERS_AN_HOUR;
use crate::server::store::games::GameWrite;
use crate::server::store::{Result, now_ms};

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
    connection: &'c Connection,
}

impl<'c> GameStatements<'c> {
    pub(super) fn prepare(connection: &'c Connection) -> Result<Self> {
        Ok(Self {
            insert: connection.prepare_cached(&INSERT)?,
            swap_all: connection.prepare_cached(&SWAP_ALL)?,
            swap_move: connection.prepare_cached(&SWAP_MOVE)?,
            swap_result: connection.prepare_cached(&SWAP_RESULT)?,
            connection,
        })
    }

    /// Returns whether the write applied.
    pub(super) fn write(&mut self, write: &GameWrite) -> Result<bool> {
        let is_applied = self.write_row(write)?;
        if is_applied && write.has_app() {
            self.note_change(write)?;
        }
        Ok(is_applied)
    }

    /// Puts the game at the end of its app's feed. As with a swap, the usual case sets the fewest columns.
    fn note_change(&self, write: &GameWrite) -> Result<()> {
        const NEXT: &str = "SELECT max(?2, COALESCE((SELECT max(number) FROM changes WHERE app = ?1), 0) + 1)";
        const RENUMBER: &str = "UPDATE changes SET number = ?2, version = ?4 \
                                WHERE game = ?1 AND hour = ?3 AND first_ref IS ?5 AND second_ref IS ?6";
        const REPLACE: &str = "INSERT OR REPLACE INTO changes (game, number, hour, version, first_ref, second_ref, app, \
                               kind) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
        let [kind, app, first_ref, second_ref] =
            [KIND, APP, APP + 1, APP + 2].map(|column| to_sqlite(&write.values[column]));
        let number: i64 = self.connection.prepare_cached(NEXT)?.query_row((app, now_ms() * 1000), |row| row.get(0))?;
        let (id, hour, version) = (&write.id.0[..], number / NUMBERS_AN_HOUR, write.game.version as i64);
        let change = (id, number, hour, version, first_ref, second_ref);
        if write.expected.is_none() || self.connection.prepare_cached(RENUMBER)?.execute(change)? == 0 {
            let row = (id, number, hour, version, first_ref, second_ref, app, kind);
            self.connection.prepare_cached(REPLACE)?.execute(row)?;
        }
        Ok(())
    }

    fn write_row(&mut self, write: &GameWrite) -> Result<bool> {
        let expected = write.expected.map(ValueRef::Integer);
        let parameters = || params_from_iter(write.values.iter().map(to_sqlite).chain(expected));
        if expected.is_none() {
            return Ok(self.insert.execute(parameters())? > 0);
        }
        let usual = if write.is_finished { &mut self.swap_result } else { &mut self.swap_move };
        Ok(usual.execute(parameters())? > 0 || self.swap_all.execute(parameters())? > 0)
    }
}
