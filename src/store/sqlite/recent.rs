//! The games that this process committed last, so that a move reads nothing from SQLite.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lru::LruCache;

use crate::store::{Id, StoredGame};

const GAMES: NonZeroUsize = NonZeroUsize::new(8192).unwrap();

/// Only the writer thread changes it, after each commit and before any answer.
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

    pub(super) fn lock(&self) -> MutexGuard<'_, LruCache<Id, StoredGame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
