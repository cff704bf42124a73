//! What the games' clocks need from the database: a heartbeat, and the games that are due.

use super::sql::{Statement, sql};
use super::{Id, Result, Store, StoreError, StoredGame};

/// The last moment at which some server showed that it could store a move.
///
/// Clocks run on *play time*, which is Unix time less every outage so far. Crediting an outage to all games is
/// therefore one small write, however many clocks are running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heartbeat {
    /// Unix milliseconds.
    pub(crate) at: i64,
    /// The total length of all outages before `at`.
    pub(crate) outage_ms: i64,
}

impl Heartbeat {
    pub(crate) fn play_time(self) -> i64 {
        self.at - self.outage_ms
    }
}

impl Store {
    pub(crate) async fn heartbeat(&self) -> Result<Heartbeat> {
        let row = self.backend().query_one(sql!("SELECT beat_at, outage_ms FROM heartbeat")).await?;
        let row = row.ok_or(StoreError::Damaged("no heartbeat"))?;
        Ok(Heartbeat { at: row.integer(0)?, outage_ms: row.integer(1)? })
    }

    /// Stores a heartbeat at `now`. With `was_away`, all the time since any server's last heartbeat counts as an
    /// outage.
    pub(crate) async fn beat(&self, now: i64, was_away: bool) -> Result<Heartbeat> {
        const BEAT: &str =
            "UPDATE heartbeat SET outage_ms = outage_ms + $2 * ($1 - beat_at), beat_at = $1 WHERE beat_at < $1";
        // On a full disk, this small write may succeed where a move fails.
        self.backend().probe_after_failure().await?;
        self.backend().execute(sql!(BEAT, now, i64::from(was_away))).await?;
        self.heartbeat().await
    }

    /// How many of this process's calls to the database have failed so far.
    pub(crate) fn failures(&self) -> u64 {
        self.backend().failures()
    }

    /// Whether any game has a deadline, or an AI's turn that waits.
    pub(crate) async fn has_running_clocks(&self) -> Result<bool> {
        const SELECT: &str = "SELECT COALESCE((SELECT min(deadline) FROM games WHERE deadline IS NOT NULL), \
                              (SELECT min(ai_due) FROM games WHERE ai_due IS NOT NULL))";
        Ok(self.backend().query_one(sql!(SELECT)).await?.is_some_and(|row| !row.is_null(0)))
    }

    /// Up to `limit` games whose deadline is `now` or earlier, the earliest first. The query reads no other game.
    pub(crate) async fn overdue_games(&self, now: i64, limit: u32) -> Result<Vec<Id>> {
        const SELECT: &str = "SELECT id FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
        self.ids(sql!(SELECT, now, i64::from(limit))).await
    }

    /// Up to `limit` games whose AI is due to move by `now`, the earliest first.
    pub(crate) async fn due_ai_turns(&self, now: i64, limit: u32) -> Result<Vec<Id>> {
        const SELECT: &str = "SELECT id FROM games WHERE ai_due <= $1 ORDER BY ai_due LIMIT $2";
        self.ids(sql!(SELECT, now, i64::from(limit))).await
    }

    /// Claims an AI's turn, if it is due by `due_by`, so that other replicas leave it alone before `until`. Returns
    /// whether the claim succeeded.
    pub(crate) async fn claim_ai_turn(&self, id: Id, due_by: i64, until: i64) -> Result<bool> {
        const CLAIM: &str = "UPDATE games SET ai_due = $3 WHERE id = $1 AND ai_due <= $2";
        Ok(self.backend().execute(sql!(CLAIM, id, due_by, until)).await? > 0)
    }

    /// A server of an older release, which stores no heartbeats, may have kept running after this release migrated its
    /// SQLite file. Until the first heartbeat, its last change to a timed game is the best guess at when it stopped.
    pub(super) async fn catch_up_with_old_server(&self) -> Result<()> {
        const LATEST: &str = "UPDATE heartbeat SET beat_at = COALESCE((SELECT max(updated_at) FROM games \
                              WHERE deadline IS NOT NULL AND updated_at > beat_at), beat_at) WHERE outage_ms = 0";
        self.backend().execute(sql!(LATEST)).await.map(drop)
    }

    /// The next page of active games after `after` that have no deadline. Once a scan has reached the end, this is
    /// always empty.
    pub(crate) async fn unwatched_games(&self, after: Option<Id>) -> Result<Vec<(Id, StoredGame)>> {
        const SELECT: &str = "SELECT version, created_at, updated_at, data, id FROM games \
                              WHERE id > $1 AND finished = 0 \
                              AND deadline IS NULL AND ai_due IS NULL ORDER BY id LIMIT 200";
        const IS_NEEDED: &str = "SELECT id FROM instance WHERE has_unwatched_clocks = 1";
        if self.backend().query_one(sql!(IS_NEEDED)).await?.is_none() {
            return Ok(Vec::new());
        }
        let rows = self.backend().query(sql!(SELECT, after.unwrap_or(Id::FIRST))).await?;
        if rows.is_empty() {
            self.backend().execute(sql!("UPDATE instance SET has_unwatched_clocks = 0")).await?;
        }
        rows.iter().map(|row| Ok((row.id(4)?, StoredGame::read(row)?))).collect()
    }

    async fn ids(&self, select: Statement) -> Result<Vec<Id>> {
        self.backend().query(select).await?.iter().map(|row| row.id(0)).collect()
    }
}
