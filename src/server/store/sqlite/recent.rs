//! The games that this process committed last, so that a move reads nothing from SQLite.

use std::num::NonZeroUsize;

use lru::LruCache;
use parking_lot::{Mutex, MutexGuard};

use crate::server::store::{Id, StoredGame};

const GAMES: NonZeroUsize = NonZeroUsize::new(8192).unwrap();

/// Only the writer thread adds to this cache, after each commit and before any answer.
pub(super) struct Recent(Mutex<LruCache<Id, StoredGame>>);

impl Default for Recent {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(GAMES)))
    }
}

impl Recent {
    pub(super) fn get(&self, id: Id) -> Option<StoredGame> {
        self.lock().peek(&id).cloned()
    }

    /// Forgets the game unless it is at `version`.
    pub(super) fn keep_only(&self, id: Id, version: Option<u64>) {
        let mut games = self.lock();
        if games.peek(&id).map(|game| game.version) != version {
            games.pop(&id);
        }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, LruCache<Id, StoredGame>> {
        self.0.lock()
    }
}
