//! An app's feed: the latest change to each of its games, numbered in the order of their commits.
//!
//! Rows are added by triggers on PostgreSQL, and by the writer on SQLite.

use super::sql::sql;
use super::{Id, Result, Store, StoredGame};

/// A change's number is a time in microseconds, or just after the number before it.
pub(super) const NUMBERS_AN_HOUR: i64 = 3_600_000_000;
pub(crate) const CURSOR_LIFE_MS: i64 = 30 * 24 * 60 * 60 * 1000;
/// A day more than a cursor lasts, as the servers' clocks may differ.
pub(super) const CHANGES_KEPT_MS: i64 = CURSOR_LIFE_MS + 24 * 60 * 60 * 1000;

pub(crate) struct ChangedGame {
    pub(crate) number: i64,
    pub(crate) id: Id,
    pub(crate) kind: String,
    pub(crate) version: u64,
    pub(crate) refs: [Option<String>; 2],
    /// `None` if the game was deleted.
    pub(crate) stored: Option<StoredGame>,
}

impl Store {
    /// The number of the app's latest change, or 0. Every later commit gets a greater one.
    pub(crate) async fn latest_change(&self, app: &str) -> Result<i64> {
        let select = sql!("SELECT max(number) FROM changes WHERE app = $1", app);
        Ok(self.backend().query_one(select).await?.and_then(|row| row.integer(0).ok()).unwrap_or(0))
    }

    /// The first `limit` changes after the number `after`, to the app's games or to one player's.
    pub(crate) async fn changes(
        &self,
        app: &str,
        player: Option<&str>,
        after: i64,
        limit: u32,
    ) -> Result<Vec<ChangedGame>> {
        const OF_APP: &str = "SELECT * FROM changes WHERE app = $1 AND number > $2 ORDER BY number LIMIT $3";
        // Testing `number` through an expression keeps the planner from the app's index.
        const OF_PLAYER: &str = "\
            SELECT * FROM changes WHERE app = $1 AND first_ref = $4 AND hour >= $5 AND number + 0 > $2 \
            UNION SELECT * FROM changes WHERE app = $1 AND second_ref = $4 AND hour >= $5 AND number + 0 > $2 \
            ORDER BY number LIMIT $3";
        let with_games = |changes: &str| {
            format!(
                "SELECT games.version, created_at, updated_at, data, game, number, found.kind, found.version, \
                 found.first_ref, found.second_ref FROM ({changes}) AS found LEFT JOIN games ON id = game ORDER BY number"
            )
        };
        let limit = i64::from(limit);
        let select = match player {
            Some(player) => sql!(with_games(OF_PLAYER), app, after, limit, player, after / NUMBERS_AN_HOUR),
            None => sql!(with_games(OF_APP), app, after, limit),
        };
        let mut changes = Vec::new();
        for row in self.backend().query(select).await? {
            changes.push(ChangedGame {
                number: row.integer(5)?,
                id: row.id(4)?,
                kind: row.text(6)?.into(),
                version: row.integer(7)? as u64,
                refs: [row.string(8), row.string(9)],
                stored: (!row.is_null(0)).then(|| StoredGame::read(&row)).transpose()?,
            });
        }
        Ok(changes)
    }

    /// As [`Store::changes`] for the whole app, with only each change's number and refs.
    pub(crate) async fn changed_players(
        &self,
        app: &str,
        after: i64,
        limit: u32,
    ) -> Result<Vec<(i64, [Option<String>; 2])>> {
        const SELECT: &str =
            "SELECT number, first_ref, second_ref FROM changes WHERE app = $1 AND number > $2 ORDER BY number LIMIT $3";
        let rows = self.backend().query(sql!(SELECT, app, after, i64::from(limit))).await?;
        rows.iter().map(|row| Ok((row.integer(0)?, [row.string(1), row.string(2)]))).collect()
    }

    /// Waits until this process may have added to a feed since the last call. Only one task may wait.
    pub(crate) async fn feed_grew(&self) {
        self.shared.feed_grew.notified().await;
    }
}
