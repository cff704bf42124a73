//! Tells this process's event streams of each change to a game.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast;

use super::{Id, StoredGame};

/// How many changes a watcher may fall behind. Past that, it is told to read the game again.
const BACKLOG: usize = 8;

/// The game as this process wrote it, or `None` if watchers must read it again.
type LatestGame = Option<Arc<StoredGame>>;

#[derive(Clone, Default)]
pub(super) struct Watchers(Arc<Mutex<HashMap<Id, Watched>>>);

struct Watched {
    sender: broadcast::Sender<LatestGame>,
    watchers: usize,
}

impl Watchers {
    pub(super) fn watch(&self, id: Id) -> Watch {
        let mut games = self.0.lock();
        let watched =
            games.entry(id).or_insert_with(|| Watched { sender: broadcast::Sender::new(BACKLOG), watchers: 0 });
        watched.watchers += 1;
        Watch { id, receiver: watched.sender.subscribe(), watchers: self.clone() }
    }

    /// Passes a committed write of this process to the game's watchers.
    pub(super) fn announce_write(&self, id: Id, game: &StoredGame) {
        if let Some(watched) = self.0.lock().get(&id) {
            let _ = watched.sender.send(Some(Arc::new(game.clone())));
        }
    }

    /// Tells the watchers to read these games again, because they may have changed or been deleted.
    pub(super) fn announce(&self, ids: impl IntoIterator<Item = Id>) {
        let games = self.0.lock();
        for watched in ids.into_iter().filter_map(|id| games.get(&id)) {
            let _ = watched.sender.send(None);
        }
    }

    pub(super) fn watched(&self) -> Vec<Id> {
        self.0.lock().keys().copied().collect()
    }

    /// Tells every watcher to read its game again, because changes may have been missed.
    pub(super) fn announce_all(&self) {
        for watched in self.0.lock().values() {
            let _ = watched.sender.send(None);
        }
    }
}

/// The changes to one game.
pub(crate) struct Watch {
    id: Id,
    receiver: broadcast::Receiver<LatestGame>,
    watchers: Watchers,
}

impl Watch {
    /// Waits for the next change. Returns the game as it was written, or `None` if it must be read again. Cancel-safe.
    pub(crate) async fn changed(&mut self) -> Option<StoredGame> {
        self.receiver.recv().await.ok().flatten().map(Arc::unwrap_or_clone)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut games = self.watchers.0.lock();
        if let Some(watched) = games.get_mut(&self.id) {
            watched.watchers -= 1;
            if watched.watchers == 0 {
                games.remove(&self.id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn changes_come_in_order_reach_only_their_game_and_leave_nothing_behind() {
        let watchers = Watchers::default();
        let id = Id::generate();
        let mut watch = watchers.watch(id);
        let mut other = watchers.watch(Id::generate());
        drop(watchers.watch(id));
        let written = StoredGame { version: 2, created_at: 0, updated_at: 0, data: "game".into() };
        watchers.announce_write(id, &written);
        watchers.announce([id]);
        assert_eq!(watch.changed().now_or_never(), Some(Some(written)));
        assert_eq!(watch.changed().now_or_never(), Some(None));
        assert!(watch.changed().now_or_never().is_none());
        assert!(other.changed().now_or_never().is_none());
        drop((watch, other));
        assert!(watchers.0.lock().is_empty());
    }
}
