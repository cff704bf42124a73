//! Group commit: one thread commits all that is queued as one transaction, and answers after the sync.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::checkpointer::Checkpointer;
use super::games::GameStatements;
use super::job::{Courier, Message, Output, Work, WriterJob};
use super::recent::Recent;
use super::{connect, rows};
use crate::server::store::backend::{Commit, Transaction};
use crate::server::store::watchers::Watchers;
use crate::server::store::{CommitMetrics, Result, StoreError};

const LARGEST_BATCH: usize = 512;
/// How often an idle writer looks for other processes' commits.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// After another process's commit, games are read from the file for this long, since more may follow.
const SHARED_FOR: Duration = Duration::from_secs(60);

pub(super) struct Writer {
    /// This field comes first, so that it is dropped before the connection.
    checkpointer: Option<Checkpointer>,
    connection: Connection,
    recent: Arc<Recent>,
    /// Whether the last write failed, so that a run of failures is logged once.
    failing: bool,
    watchers: Watchers,
    commits: CommitMetrics,
    courier: Courier,
    /// SQLite changes this number when another connection commits.
    data_version: i64,
    looked: Instant,
    shared_until: Instant,
}

impl Writer {
    pub(super) fn spawn(
        connection: Connection,
        checkpointer: Option<Checkpointer>,
        recent: Arc<Recent>,
        watchers: Watchers,
        commits: CommitMetrics,
    ) -> Result<Sender<Message>> {
        let data_version = connect::pragma(&connection, "data_version")?;
        let now = Instant::now();
        let writer = Self {
            checkpointer,
            connection,
            recent,
            failing: false,
            watchers,
            commits,
            courier: Courier::spawn(),
            data_version,
            looked: now,
            shared_until: now,
        };
        let (queue, messages) = mpsc::channel();
        let thread = std::thread::Builder::new().name("sqlite-writer".into());
        thread.spawn(move || writer.run(&messages)).map_err(StoreError::unavailable)?;
        Ok(queue)
    }

    fn run(mut self, messages: &Receiver<Message>) {
        let mut closed = None;
        while closed.is_none() {
            let first = match messages.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            if self.looked.elapsed() >= LOOK_EVERY {
                self.look_for_other_writers();
            }
            let mut batch = Vec::with_capacity(if first.is_some() { 64 } else { 0 });
            for message in first.into_iter().chain(messages.try_iter()).take(LARGEST_BATCH) {
                match message {
                    Message::Job(job) => batch.push(job),
                    Message::Close(done) => closed = Some(done),
                }
            }
            if !batch.is_empty() {
                self.serve(batch);
            }
        }
        drop(self);
        drop(closed);
    }

    fn look_for_other_writers(&mut self) {
        self.looked = Instant::now();
        let Ok(data_version) = connect::pragma(&self.connection, "data_version") else { return };
        if std::mem::replace(&mut self.data_version, data_version) != data_version {
            self.shared_until = self.looked + SHARED_FOR;
            self.recent.lock().clear();
            self.watchers.announce_all();
        }
    }

    fn serve(&mut self, batch: Vec<WriterJob>) {
        let began = Instant::now();
        let changes_before = self.connection.total_changes();
        let outcome = self.commit(&batch);
        match &outcome {
            Ok(outputs) => {
                // A transaction that wrote nothing does not show that the disk works.
                if self.connection.total_changes() != changes_before {
                    self.commits.observe(began, batch.len());
                    if let Some(checkpointer) = &mut self.checkpointer {
                        checkpointer.note_writes(batch.len());
                    }
                    if std::mem::take(&mut self.failing) {
                        tracing::info!("the database takes writes again");
                    }
                }
                self.publish(&batch, outputs);
            }
            Err(error) => {
                // SQLite has rolled back by itself after some errors, and then this fails harmlessly.
                let _ = self.connection.execute_batch("ROLLBACK");
                self.recent.lock().clear();
                if !std::mem::replace(&mut self.failing, true) {
                    tracing::error!(%error, "the database refuses writes");
                }
            }
        }
        self.courier.deliver(batch, outcome);
    }

    fn commit(&self, batch: &[WriterJob]) -> Result<Vec<Output>> {
        let connection = &self.connection;
        let mut games = GameStatements::prepare(connection)?;
        connection.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
        let mut outputs = Vec::with_capacity(batch.len());
        for job in batch {
            let mut output = Output::default();
            match &job.work {
                Work::Write(transaction) => output.verdict = Some(transact(connection, &mut games, transaction)?),
                Work::DeleteGames(statement) | Work::Query(statement) => {
                    output.rows = rows::query(connection, statement)?
                }
            }
            outputs.push(output);
        }
        connection.prepare_cached("COMMIT")?.execute([])?;
        Ok(outputs)
    }

    /// Updates the cache of recent games after a commit, and notifies the watchers.
    fn publish(&self, batch: &[WriterJob], outputs: &[Output]) {
        let alone = Instant::now() >= self.shared_until;
        let mut recent = self.recent.lock();
        for (job, output) in batch.iter().zip(outputs) {
            match &job.work {
                Work::Write(transaction) => {
                    let is_applied = matches!(output.verdict, Some(Commit::Applied { .. }));
                    for write in &transaction.games {
                        // A finished game is seldom written again, and would push active games out of the cache.
                        if is_applied && alone && !write.is_finished {
                            recent.put(write.id, write.game.clone());
                        } else {
                            recent.pop(&write.id);
                        }
                        if is_applied {
                            self.watchers.announce_write(write.id, &write.game);
                        }
                    }
                }
                Work::DeleteGames(_) => {
                    for id in output.rows.iter().filter_map(|row| row.id(0).ok()) {
                        recent.pop(&id);
                        self.watchers.announce([id]);
                    }
                }
                Work::Query(_) => {}
            }
        }
    }
}

/// One job's transaction, inside the group's. A savepoint is made only if the job can fail after it has changed rows.
fn transact(connection: &Connection, games: &mut GameStatements<'_>, transaction: &Transaction) -> Result<Commit> {
    let mut apply = || {
        for write in &transaction.games {
            if !games.write(write)? {
                return Ok(Commit::StaleGame);
            }
        }
        let mut rows = 0;
        for statement in &transaction.statements {
            match rows::execute(connection, statement)? {
                0 if statement.is_condition => return Ok(Commit::GivenUp),
                changed => rows += changed,
            }
        }
        Ok(Commit::Applied { rows })
    };
    if transaction.games.len() < 2 && !transaction.statements.iter().any(|statement| statement.is_condition) {
        return apply();
    }
    connection.prepare_cached("SAVEPOINT job")?.execute([])?;
    let verdict = apply()?;
    if !matches!(verdict, Commit::Applied { .. }) {
        connection.prepare_cached("ROLLBACK TO job")?.execute([])?;
    }
    connection.prepare_cached("RELEASE job")?.execute([])?;
    Ok(verdict)
}
