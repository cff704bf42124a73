//! PostgreSQL: a pool for reads, grouped commits for games, and notifications between replicas.

mod connections;
mod errors;
mod listener;
mod migrate;
mod pooler;
mod rows;
mod settings;
mod target;
mod tls;
mod trust;
mod writer;

use futures_util::future::try_join_all;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::{CancellationToken, DropGuard};

use self::connections::{Connections, Route, within};
pub(crate) use self::target::Target;
use super::backend::{Commit, Transaction};
use super::games::GameWrite;
use super::sql::{Row, Statement, sql};
use super::watchers::Watchers;
use super::{CommitMetrics, Opener, Result, StoreError};

/// Notifications on this channel list the ids of changed games, separated by spaces.
const CHANNEL: &str = "counterplay_games";

pub(super) struct Postgres {
    connections: Connections,
    writes: mpsc::Sender<writer::QueuedWrite>,
    watchers: Watchers,
    _listening: DropGuard,
}

impl Postgres {
    pub(super) async fn open(
        target: &Target,
        opener: Opener,
        watchers: Watchers,
        commits: CommitMetrics,
    ) -> Result<Self> {
        let config = target.config.clone();
        let tls = tls::connector(&target.tls)?;
        let route = if target.names_pooler { Route::Pooler } else { pooler::detect(&config, &tls).await? };
        let size = if let Opener::Server { pool_size } = opener { pool_size } else { 2 };
        let connections = Connections::new(config.clone(), tls.clone(), size, route)?;
        migrate::run(&mut connections.get().await?, opener).await?;

        let closed = CancellationToken::new();
        match (opener, route) {
            (Opener::Server { .. }, Route::Session) => {
                tokio::spawn(closed.clone().run_until_cancelled_owned(listener::run(config, tls, watchers.clone())));
            }
            (Opener::Server { .. }, Route::Pooler) => {
                tracing::info!("PostgreSQL is behind a pooler in transaction mode, so event streams poll it");
                tokio::spawn(
                    closed.clone().run_until_cancelled_owned(pooler::poll(connections.clone(), watchers.clone())),
                );
            }
            (Opener::Destination | Opener::Tool, _) => {}
        }
        let writes = writer::spawn(connections.clone(), watchers.clone(), commits);
        Ok(Self { connections, writes, watchers, _listening: closed.drop_guard() })
    }

    pub(super) async fn query(&self, statement: Statement) -> Result<Vec<Row>> {
        self.query_text(&rows::dialect(&statement.text), &statement).await
    }

    /// A game by itself joins the next group commit.
    pub(super) async fn transact(&self, Transaction { mut games, statements }: Transaction) -> Result<Commit> {
        if games.len() == 1 && statements.is_empty() {
            let is_applied = self.write_game(games.remove(0)).await?;
            return Ok(if is_applied { Commit::Applied { rows: 0 } } else { Commit::StaleGame });
        }
        let route = self.connections.route;
        let writes: Vec<Statement> = games.iter().map(writer::statement).collect();
        // Returning early drops the transaction, which rolls it back.
        let work = async move |client: &mut deadpool_postgres::Object| {
            let transaction = client.transaction().await?;
            for write in &writes {
                if route.execute(&transaction, &write.text, &rows::parameters(&write.values)).await? == 0 {
                    return Ok(Commit::StaleGame);
                }
            }
            let mut rows = 0;
            // Consecutive statements with the same text are pipelined, once the first has been prepared.
            for run in statements.chunk_by(|a, b| a.text == b.text) {
                let text = rows::dialect(&run[0].text);
                let parameters: Vec<_> = run.iter().map(|statement| rows::parameters(&statement.values)).collect();
                let mut changed = vec![route.execute(&transaction, &text, &parameters[0]).await?];
                let mut sent = Vec::with_capacity(run.len());
                for parameters in &parameters[1..] {
                    sent.push(route.execute(&transaction, &text, parameters));
                }
                changed.extend(try_join_all(sent).await?);
                if run.iter().zip(&changed).any(|(statement, &changed)| statement.is_condition && changed == 0) {
                    return Ok(Commit::GivenUp);
                }
                rows += changed.iter().sum::<u64>();
            }
            transaction.commit().await?;
            Ok(Commit::Applied { rows })
        };
        let verdict = self.connections.with(work).await?;
        if matches!(verdict, Commit::Applied { .. }) {
            games.iter().for_each(|write| self.watchers.announce_write(write.id, &write.game));
        }
        Ok(verdict)
    }

    async fn write_game(&self, write: GameWrite) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        within(async {
            self.writes.send(writer::QueuedWrite { write, reply }).await.map_err(|_| StoreError::Closed)?;
            answer.await.map_err(|_| StoreError::Closed)?
        })
        .await
    }

    pub(super) async fn delete_games(&self, statement: Statement) -> Result<u64> {
        let text = format!(
            "WITH gone AS ({}) SELECT CAST(pg_notify('{CHANNEL}', encode(id, 'base64')) AS text) FROM gone",
            rows::dialect(&statement.text)
        );
        Ok(self.query_text(&text, &statement).await?.len() as u64)
    }

    pub(super) async fn ping(&self) -> Result<()> {
        match self.query(sql!("SELECT current_setting('transaction_read_only')")).await?.first() {
            Some(row) if row.text(0)? == "off" => Ok(()),
            _ => Err(StoreError::unavailable("PostgreSQL is read-only; connect to the primary")),
        }
    }

    pub(super) fn close(&self) {
        self.connections.close();
    }

    async fn query_text(&self, text: &str, statement: &Statement) -> Result<Vec<Row>> {
        let found = self.connections.query(text, &rows::parameters(&statement.values)).await?;
        found.iter().map(rows::read).collect()
    }
}
