use std::sync::LazyLock;

use bytes::Bytes;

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

pub(super) struct GameWrite {
    pub(super) id: Id,
    pub(super) game: StoredGame,
    /// One value for each of [`columns::ALL`].
    pub(super) values: Vec<Value>,
    /// The version to replace; `None` for a new game.
    pub(super) expected: Option<i64>,
    pub(super) is_finished: bool,
    /// Statements that run in the same transaction, and only if the write applies.
    pub(super) also: Vec<Statement>,
}

impl GameWrite {
    fn new(id: Id, game: StoredGame, summary: GameSummary, expected: Option<u64>) -> Self {
        let is_finished = summary.outcome != Outcome::Active;
        let values = columns::values(id, &game, summary).into();
        Self { id, game, values, expected: expected.map(|version| version as i64), is_finished, also: Vec::new() }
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
    pub(crate) async fn insert_game(&self, id: Id, game: StoredGame, summary: GameSummary) -> Result<()> {
        self.note_named_models(&summary);
        let inserted = self.backend().write_game(GameWrite::new(id, game, summary, None)).await?;
        if inserted { Ok(()) } else { Err(StoreError::IdTaken) }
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
        let write = GameWrite::new(id, game, summary, Some(expected));
        Ok(if self.backend().write_game(write).await? { Swap::Done } else { Swap::Stale })
    }

    /// As [`Store::swap_game`], and if that applies, stores a new game in the same transaction.
    pub(crate) async fn swap_and_insert_game(
        &self,
        expected: u64,
        (id, game, summary): (Id, StoredGame, GameSummary),
        (new_id, new_game, new_summary): (Id, StoredGame, GameSummary),
    ) -> Result<Swap> {
        static INSERT: LazyLock<String> = LazyLock::new(|| columns::insert() + " ON CONFLICT DO NOTHING");
        self.note_named_models(&new_summary);
        let insert = Statement { text: &INSERT, values: columns::values(new_id, &new_game, new_summary).into() };
        let write = GameWrite { also: vec![insert], ..GameWrite::new(id, game, summary, Some(expected)) };
        Ok(if self.backend().write_game(write).await? { Swap::Done } else { Swap::Stale })
    }

    /// Deletes the game, if it is at `version` or none is given. Returns whether it was deleted.
    pub(crate) async fn delete_game(&self, id: Id, version: Option<u64>) -> Result<bool> {
        const DELETE: &str = "DELETE FROM games WHERE id = $1 AND version = COALESCE($2, version) RETURNING id";
        Ok(self.backend().delete_games(sql!(DELETE, id, version.map(|version| version as i64))).await? > 0)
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
