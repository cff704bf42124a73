//! Taking turns within this replica. The database keeps writes correct by itself, but many that race for one row would
//! each have to be tried many times.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash, RandomState};

use tokio::sync::{Mutex, MutexGuard};

/// Names share a fixed set of locks, so that none is ever made or freed.
pub(crate) struct Locks {
    locks: Vec<Mutex<()>>,
    hasher: RandomState,
}

impl Default for Locks {
    fn default() -> Self {
        Self { locks: (0..1024).map(|_| Mutex::default()).collect(), hasher: RandomState::new() }
    }
}

impl Locks {
    /// Takes the locks in a fixed order, which avoids deadlocks.
    pub(super) async fn lock(&self, names: &[impl Hash + Sync]) -> Vec<MutexGuard<'_, ()>> {
        let places: BTreeSet<usize> =
            names.iter().map(|name| self.hasher.hash_one(name) as usize % self.locks.len()).collect();
        let mut held = Vec::new();
        for place in places {
            held.push(self.locks[place].lock().await);
        }
        held
    }
}
