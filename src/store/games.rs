use bytes::Bytes;

use super::sql::{Row, sql};
use super::{Id, Result, Store, StoreError, Watch};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGame {
    pub(crate) version: u64,
    /// Unix milliseconds.
    pub(crate) created_at: i64,
    pub(crate) updated_at: i64,
    pub(crate) data: Bytes,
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
    pub(super) action: Action,
}

pub(super) enum Action {
    Insert { kind: &'static str, models: [Option<Id>; 2] },
    Swap { expected: u64 },
}

impl Store {
    /// Stores a new game. `kind` labels it in listings; its `models`, one a seat at most, are kept while it is.
    pub(crate) async fn insert_game(&self, id: Id, kind: &'static str, game: StoredGame, models: &[Id]) -> Result<()> {
        debug_assert!(models.len() <= 2);
        let action = Action::Insert { kind, models: [models.first().copied(), models.get(1).copied()] };
        let inserted = self.backend().write_game(GameWrite { id, game, action }).await?;
        inserted.then_some(()).ok_or_else(|| StoreError::unavailable("a game with that id is already stored"))
    }

    pub(crate) async fn game(&self, id: Id) -> Result<Option<StoredGame>> {
        let select = sql!("SELECT version, created_at, updated_at, data FROM games WHERE id = $1", id);
        let read = |row: Row| {
            let (version, created_at, updated_at) = (row.integer(0)? as u64, row.integer(1)?, row.integer(2)?);
            row.bytes(3).map(|data| StoredGame { version, created_at, updated_at, data })
        };
        let game = self.backend().query_one(select).await?.map(read).transpose()?;
        self.backend().saw_game(id, game.as_ref().map(|game| game.version));
        Ok(game)
    }

    /// Like [`Store::game`], but from memory where it can. It may miss another process's write for a
    /// moment, which [`Store::swap_game`] then catches.
    pub(crate) async fn game_for_write(&self, id: Id) -> Result<Option<StoredGame>> {
        match self.backend().recent_game(id) {
            Some(game) => Ok(Some(game)),
            None => self.game(id).await,
        }
    }

    /// Replaces the game if it is still at `expected_version`.
    pub(crate) async fn swap_game(&self, id: Id, expected_version: u64, game: StoredGame) -> Result<Swap> {
        let write = GameWrite { id, game, action: Action::Swap { expected: expected_version } };
        Ok(if self.backend().write_game(write).await? { Swap::Done } else { Swap::Stale })
    }

    /// Tells whether there was such a game.
    pub(crate) async fn delete_game(&self, id: Id) -> Result<bool> {
        Ok(self.backend().delete_games(sql!("DELETE FROM games WHERE id = $1 RETURNING id", id)).await? > 0)
    }

    /// Watch first and read afterwards, and no change is missed.
    pub(crate) fn watch(&self, id: Id) -> Watch {
        self.shared.changes.watch(id)
    }
}
