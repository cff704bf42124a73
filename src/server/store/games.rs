//! Writing and reading one game.

use bytes::Bytes;

use super::backend::{Commit, Transaction};
use super::people::token_is_valid;
use super::sql::{Row, Statement, Value, sql};
use super::{Id, Result, Store, StoreError, Watch, columns};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGame {
    pub(crate) version: u64,
    /// Unix milliseconds.
    pub(crate) created_at: i64,
    pub(crate) updated_at: i64,
    pub(crate) data: Bytes,
}

/// The facts about a game that queries need without decoding it. They are stored in the same write as the game.
#[derive(Clone, Default)]
pub(crate) struct GameSummary {
    pub(crate) kind: &'static str,
    /// The model of each seat. A model is kept for as long as a game uses it.
    pub(crate) models: [Option<Id>; 2],
    /// When the person to move runs out of time, in [play time](super::Heartbeat).
    pub(crate) deadline: Option<i64>,
    /// When the server is to play the AI's turn if nobody has asked for it, in play time.
    pub(crate) ai_due: Option<i64>,
    pub(crate) outcome: Outcome,
    /// The strength of an AI that plays a person, in tenths.
    pub(crate) strength: Option<u8>,
    pub(crate) is_rated: bool,
    /// The seat that aborted or resigned the game before it started, or did not turn up.
    pub(crate) abandoned_by: Option<usize>,
    pub(crate) app: Option<String>,
    /// The app's own ids for the players, by seat.
    pub(crate) refs: [Option<String>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Outcome {
    #[default]
    Active,
    Drawn,
    /// Holds the winner's seat.
    Won(usize),
    /// The game is over, but counts in no total.
    Uncounted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) enum Swap {
    Done,
    /// The game is at another version, or gone.
    Stale,
}

impl From<Commit> for Swap {
    fn from(verdict: Commit) -> Self {
        if matches!(verdict, Commit::Applied { .. }) { Self::Done } else { Self::Stale }
    }
}

pub(super) struct GameWrite {
    pub(super) id: Id,
    pub(super) game: StoredGame,
    /// One value for each of [`columns::ALL`].
    pub(super) values: Vec<Value>,
    /// The version to replace; `None` for a new game.
    pub(super) expected: Option<i64>,
    pub(super) is_finished: bool,
}

impl GameWrite {
    pub(super) fn new(id: Id, game: StoredGame, summary: GameSummary, expected: Option<u64>) -> Self {
        let is_finished = summary.outcome != Outcome::Active;
        let values = columns::values(id, &game, summary).into();
        Self { id, game, values, expected: expected.map(|version| version as i64), is_finished }
    }

    pub(super) fn has_app(&self) -> bool {
        self.values[columns::APP] != Value::Null
    }
}

impl StoredGame {
    /// Reads a row that starts with `version, created_at, updated_at, data`.
    pub(super) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            version: row.integer(0)? as u64,
            created_at: row.integer(1)?,
            updated_at: row.integer(2)?,
            data: row.bytes(3)?,
        })
    }
}

impl Store {
    #[cfg(test)]
    pub(crate) async fn insert_game(&self, id: Id, game: StoredGame, summary: GameSummary) -> Result<()> {
        self.insert_game_for((id, game, summary), None).await.map(drop)
    }

    /// Stores a new game. Returns false, having stored nothing, if it is for a person's `token` that is revoked.
    pub(crate) async fn insert_game_for(
        &self,
        (id, game, summary): (Id, StoredGame, GameSummary),
        token: Option<&[u8]>,
    ) -> Result<bool> {
        self.note_named_models(&summary);
        let conditions = token.map(token_is_valid).into_iter().collect();
        match self.write_games(vec![GameWrite::new(id, game, summary, None)], conditions).await? {
            Commit::StaleGame => Err(StoreError::IdTaken),
            verdict => Ok(verdict != Commit::GivenUp),
        }
    }

    pub(crate) async fn game(&self, id: Id) -> Result<Option<StoredGame>> {
        let select = sql!("SELECT version, created_at, updated_at, data FROM games WHERE id = $1", id);
        let row = self.backend().query_one(select).await?;
        let game = row.as_ref().map(StoredGame::read).transpose()?;
        self.backend().saw_game(id, game.as_ref().map(|game| game.version));
        Ok(game)
    }

    /// Like [`Store::game`], but from memory if possible. The result may briefly miss another process's write, which
    /// [`Store::swap_game`] then catches.
    pub(crate) async fn game_for_write(&self, id: Id) -> Result<Option<StoredGame>> {
        match self.backend().recent_game(id) {
            Some(game) => Ok(Some(game)),
            None => self.game(id).await,
        }
    }

    /// Replaces the game if it is still at the version `expected`.
    pub(crate) async fn swap_game(
        &self,
        id: Id,
        expected: u64,
        game: StoredGame,
        summary: GameSummary,
    ) -> Result<Swap> {
        Ok(self.write_games(vec![GameWrite::new(id, game, summary, Some(expected))], Vec::new()).await?.into())
    }

    /// As [`Store::swap_game`], and if that applies, stores a new game in the same transaction.
    pub(crate) async fn swap_and_insert_game(
        &self,
        expected: u64,
        (id, game, summary): (Id, StoredGame, GameSummary),
        (new_id, new_game, new_summary): (Id, StoredGame, GameSummary),
    ) -> Result<Swap> {
        self.note_named_models(&new_summary);
        let old = GameWrite::new(id, game, summary, Some(expected));
        Ok(self.write_games(vec![old, GameWrite::new(new_id, new_game, new_summary, None)], Vec::new()).await?.into())
    }

    /// Writes the games and runs the statements in one transaction.
    pub(super) async fn write_games(&self, games: Vec<GameWrite>, statements: Vec<Statement>) -> Result<Commit> {
        let has_app = games.iter().any(GameWrite::has_app);
        let verdict = self.backend().transact(Transaction { games, statements }).await?;
        if has_app {
            self.shared.feed_grew.notify_one();
        }
        Ok(verdict)
    }

    /// Deletes the game, if it is at `version` or none is given. Returns whether it was deleted.
    pub(crate) async fn delete_game(&self, id: Id, version: Option<u64>) -> Result<bool> {
        const DELETE: &str = "DELETE FROM games WHERE id = $1 AND version = COALESCE($2, version) RETURNING id";
        let deleted = self.backend().delete_games(sql!(DELETE, id, version.map(|version| version as i64))).await?;
        self.shared.feed_grew.notify_one();
        Ok(deleted > 0)
    }

    /// A deletion is remembered for 30 days.
    pub(crate) async fn was_deleted(&self, id: Id) -> Result<bool> {
        Ok(self.backend().query_one(sql!("SELECT id FROM deletions WHERE id = $1", id)).await?.is_some())
    }

    /// To miss no change, call this before reading the game.
    pub(crate) fn watch(&self, id: Id) -> Watch {
        self.shared.watchers.watch(id)
    }
}
