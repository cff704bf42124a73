//! Expiry, and freeing what nothing uses. Each step is a small write that any replica may repeat.

use super::feed::CHANGES_KEPT_MS;
use super::sql::sql;
use super::{GameSummary, Id, Result, Store, now_ms};

/// How long a deleted model is kept even if unused, because a game that names it may be about to be stored.
const DELETED_MODEL_GRACE_MS: i64 = 10 * 60 * 1000;
const DELETIONS_KEPT_MS: i64 = 30 * 24 * 60 * 60 * 1000;
/// Long enough for a client that was briefly away to learn what became of its seek.
const ENDED_SEEKS_KEPT_MS: i64 = 10 * 60 * 1000;

impl Store {
    /// Deletes the games and models last changed before `cutoff` (Unix milliseconds), and counts each.
    /// A model stays while a game uses it, or if a new game has named it since `cutoff`.
    pub(crate) async fn expire(&self, cutoff: i64) -> Result<(u64, u64)> {
        const FIND: &str = "SELECT id FROM games WHERE id > $1 AND id <= $2 AND updated_at < $3 ORDER BY id LIMIT 200";
        const DELETE: &str = "DELETE FROM games WHERE id >= $1 AND id <= $2 AND updated_at < $3 RETURNING id";
        const MARK: &str = "UPDATE models SET deleted_at = {now} \
                            WHERE id <= $1 AND updated_at < $2 AND deleted_at IS NULL AND lease_until IS NULL \
                            AND COALESCE(named_at, 0) < $2 \
                            AND NOT EXISTS (SELECT 1 FROM games WHERE first_model = models.id) \
                            AND NOT EXISTS (SELECT 1 FROM games WHERE second_model = models.id)";
        self.record_named_models().await?;
        // A game last changed before the cutoff was also created before it. Ids therefore bound the search, and
        // `updated_at` needs no index.
        let newest = Id::last_at(cutoff);
        let mut after = Id::FIRST;
        let mut games = 0;
        loop {
            let found = self.backend().query(sql!(FIND, after, newest, cutoff)).await?;
            let (Some(first), Some(last)) = (found.first(), found.last()) else { break };
            after = last.id(0)?;
            games += self.backend().delete_games(sql!(DELETE, first.id(0)?, after, cutoff)).await?;
        }
        Ok((games, self.backend().execute(sql!(MARK, newest, cutoff)).await?))
    }

    pub(super) fn note_named_models(&self, new_game: &GameSummary) {
        for &model in new_game.models.iter().flatten() {
            self.shared.named_models.lock().insert(model);
        }
    }

    /// Stores which models new games have named. Doing this in bulk keeps the start of a game to one write.
    async fn record_named_models(&self) -> Result<()> {
        let named: Vec<Id> = self.shared.named_models.lock().iter().copied().collect();
        for id in named {
            self.backend().execute(sql!("UPDATE models SET named_at = {now} WHERE id = $1", id)).await?;
            self.shared.named_models.lock().remove(&id);
        }
        Ok(())
    }

    /// Marks dead trainings as failed. Frees whatever has expired, the logs of failed and deleted
    /// models, and deleted models that no game uses.
    pub(crate) async fn sweep(&self) -> Result<()> {
        self.sweep_after(DELETED_MODEL_GRACE_MS).await
    }

    pub(super) async fn sweep_after(&self, grace_ms: i64) -> Result<()> {
        const FIND_CHUNKS: &str = "SELECT model, number FROM log_chunks JOIN models ON models.id = log_chunks.model \
                                   WHERE deleted_at IS NOT NULL OR status = 'failed' LIMIT 1000";
        const DELETE_CHUNK: &str = "DELETE FROM log_chunks WHERE model = $1 AND number = $2";
        const DELETE_MODELS: &str = "DELETE FROM models WHERE deleted_at <= {now} - $1 AND lease_until IS NULL \
                                     AND NOT EXISTS (SELECT 1 FROM games WHERE first_model = models.id) \
                                     AND NOT EXISTS (SELECT 1 FROM games WHERE second_model = models.id) \
                                     AND NOT EXISTS (SELECT 1 FROM log_chunks WHERE model = models.id)";
        self.fail_unleased().await?;
        self.delete_old("reservations", "request", "expires_at <= {now}").await?;
        self.delete_old("tokens", "hash", "expires_at <= {now}").await?;
        self.delete_old("deletions", "id", &format!("deleted_at <= {{now}} - {DELETIONS_KEPT_MS}")).await?;
        self.delete_old("seeks", "id", &format!("expires_at <= {{now}} - {ENDED_SEEKS_KEPT_MS}")).await?;
        self.forget_old_changes().await?;
        loop {
            let chunks = self.backend().query(sql!(FIND_CHUNKS)).await?;
            if chunks.is_empty() {
                return self.backend().execute(sql!(DELETE_MODELS, grace_ms)).await.map(drop);
            }
            for chunk in chunks {
                self.backend().execute(sql!(DELETE_CHUNK, chunk.id(0)?, chunk.integer(1)?)).await?;
            }
        }
    }

    /// Deletes the rows that meet `is_old`, a few at a time so that moves can commit in between.
    async fn delete_old(&self, table: &str, key: &str, is_old: &str) -> Result<()> {
        let delete = format!(
            "DELETE FROM {table} WHERE {is_old} AND {key} IN (SELECT {key} FROM {table} WHERE {is_old} LIMIT 200)"
        );
        while self.backend().execute(sql!(delete.clone())).await? > 0 {}
        Ok(())
    }

    /// Changes are indexed only within their app, so the apps are taken in turn.
    async fn forget_old_changes(&self) -> Result<()> {
        const NEXT_APP: &str = "SELECT min(app) FROM changes WHERE app > $1";
        const DELETE: &str = "DELETE FROM changes WHERE number + 0 < $2 \
                              AND game IN (SELECT game FROM changes WHERE app = $1 AND number < $2 LIMIT 200)";
        let oldest = (now_ms() - CHANGES_KEPT_MS) * 1000;
        let mut app = String::new();
        while let Some(next) = self.backend().query_one(sql!(NEXT_APP, &*app)).await?.and_then(|row| row.string(0)) {
            app = next;
            while self.backend().execute(sql!(DELETE, &*app, oldest)).await? > 0 {}
        }
        Ok(())
    }
}
