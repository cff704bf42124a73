//! SQLite: one thread writes, and a few connections read beside it.

mod backup;
mod checkpointer;
mod connect;
mod games;
mod job;
mod recent;
mod rows;
mod scrub;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::{Semaphore, oneshot};

pub(crate) use self::backup::backup;
use self::checkpointer::Checkpointer;
use self::job::{Message, Output, Work, WriterJob};
use self::recent::Recent;
use self::writer::Writer;
use super::backend::{Commit, Transaction};
use super::sql::{Row, Statement};
use super::watchers::Watchers;
use super::{CommitMetrics, Id, Opener, Result, StoreError, StoredGame};

const READERS: usize = 3;
/// Writers beyond this many wait their turn, where hanging up withdraws them.
const QUEUED_WRITES: usize = 4096;

pub(super) struct Sqlite {
    queue: mpsc::Sender<Message>,
    places: Arc<Semaphore>,
    /// A database in memory has one connection, so its reads go through the writer.
    readers: Option<Arc<Readers>>,
    recent: Arc<Recent>,
    path: Option<PathBuf>,
}

struct Readers {
    idle: Mutex<Vec<Connection>>,
    turns: Arc<Semaphore>,
}

impl Sqlite {
    pub(super) fn open(
        path: Option<&Path>,
        opener: Opener,
        watchers: Watchers,
        commits: CommitMetrics,
    ) -> Result<Self> {
        let connection = connect::writer(path, opener)?;
        let readers = path.map(Readers::open).transpose()?.map(Arc::new);
        let checkpointer = path.map(Checkpointer::spawn).transpose()?;
        let recent = Arc::<Recent>::default();
        let queue = Writer::spawn(connection, checkpointer, Arc::clone(&recent), watchers, commits)?;
        Ok(Self {
            queue,
            places: Arc::new(Semaphore::new(QUEUED_WRITES)),
            readers,
            recent,
            path: path.map(Path::to_owned),
        })
    }

    pub(super) async fn query(&self, statement: Statement) -> Result<Vec<Row>> {
        match &self.readers {
            Some(readers) => Arc::clone(readers).query(statement).await,
            None => Ok(self.submit(Work::Query(statement)).await?.rows),
        }
    }

    pub(super) async fn transact(&self, transaction: Transaction) -> Result<Commit> {
        Ok(self.submit(Work::Write(transaction)).await?.verdict.expect("a write has a verdict"))
    }

    pub(super) async fn delete_games(&self, statement: Statement) -> Result<u64> {
        Ok(self.submit(Work::DeleteGames(statement)).await?.rows.len() as u64)
    }

    pub(super) fn recent_game(&self, id: Id) -> Option<StoredGame> {
        self.recent.get(id)
    }

    pub(super) fn saw_game(&self, id: Id, version: Option<u64>) {
        self.recent.keep_only(id, version);
    }

    pub(super) async fn close(&self) {
        // The last connection to close folds the write-ahead log into the file, and that must be the writer.
        if let Some(readers) = &self.readers {
            let _all = readers.turns.acquire_many(READERS as u32).await;
            readers.turns.close();
            readers.idle.lock().clear();
        }
        let (closed, done) = oneshot::channel();
        if self.queue.send(Message::Close(closed)).is_ok() {
            let _ = done.await;
        }
    }

    pub(super) async fn scrub(&self, patience: Duration) -> Result<()> {
        let Some(path) = self.path.clone() else { return Ok(()) };
        tokio::task::spawn_blocking(move || scrub::run(&path, patience)).await.map_err(|_| StoreError::Closed)?
    }

    async fn submit(&self, work: Work) -> Result<Output> {
        let place = Arc::clone(&self.places).acquire_owned().await.map_err(|_| StoreError::Closed)?;
        let (reply, answer) = oneshot::channel();
        self.queue.send(Message::Job(WriterJob { work, reply, _place: place })).map_err(|_| StoreError::Closed)?;
        answer.await.map_err(|_| StoreError::Closed)?
    }
}

impl Readers {
    fn open(path: &Path) -> Result<Self> {
        let idle = (0..READERS).map(|_| connect::reader(path)).collect::<Result<_>>()?;
        Ok(Self { idle: Mutex::new(idle), turns: Arc::new(Semaphore::new(READERS)) })
    }

    async fn query(self: Arc<Self>, statement: Statement) -> Result<Vec<Row>> {
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(|_| StoreError::Closed)?;
        let read = tokio::task::spawn_blocking(move || {
            let idle = || self.idle.lock();
            let connection = idle().pop().ok_or(StoreError::Closed)?;
            let rows = rows::query(&connection, &statement);
            idle().push(connection);
            drop(turn);
            rows
        });
        read.await.map_err(|_| StoreError::Closed)?
    }
}
