//! What an operator sees of games and models.

use super::sql::{Row, sql};
use super::{Id, Result, Store, StoredGame};

pub(crate) struct ListedGame {
    pub(crate) id: Id,
    pub(crate) kind: String,
    pub(crate) stored: StoredGame,
}

pub(crate) struct ListedModel {
    pub(crate) id: Id,
    pub(crate) kind: String,
    pub(crate) status: String,
    pub(crate) created_at: i64,
    pub(crate) updated_at: i64,
}

impl Store {
    /// Up to `limit` games older than `before`, the newest first.
    pub(crate) async fn list_games(&self, before: Option<Id>, limit: u32) -> Result<Vec<ListedGame>> {
        const SELECT: &str =
            "SELECT version, created_at, updated_at, data, id, kind FROM games WHERE id < $1 ORDER BY id DESC LIMIT $2";
        let rows = self.backend().query(sql!(SELECT, before.unwrap_or(Id::LAST), i64::from(limit))).await?;
        let read =
            |row: &Row| Ok(ListedGame { id: row.id(4)?, kind: row.text(5)?.into(), stored: StoredGame::read(row)? });
        rows.iter().map(read).collect()
    }

    /// Up to `limit` models older than `before`, the newest first.
    pub(crate) async fn list_models(&self, before: Option<Id>, limit: u32) -> Result<Vec<ListedModel>> {
        const SELECT: &str = "SELECT id, kind, CASE WHEN lease_until < {now} THEN 'failed' ELSE status END, \
                              created_at, updated_at FROM models \
                              WHERE id < $1 AND deleted_at IS NULL ORDER BY id DESC LIMIT $2";
        let rows = self.backend().query(sql!(SELECT, before.unwrap_or(Id::LAST), i64::from(limit))).await?;
        let read = |row: &Row| {
            Ok(ListedModel {
                id: row.id(0)?,
                kind: row.text(1)?.into(),
                status: row.text(2)?.into(),
                created_at: row.integer(3)?,
                updated_at: row.integer(4)?,
            })
        };
        rows.iter().map(read).collect()
    }
}
