//! PostgreSQL: a pool for reads, grouped commits for games, and notifications between replicas.

mod listener;
mod migrate;
mod rows;
mod target;
mod tls;
mod writer;

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool};
use futures_util::future::try_join_all;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::{CancellationToken, DropGuard};

pub(crate) use self::target::Target;
use super::changes::Changes;
use super::games::GameWrite;
use super::sql::{Row, Statement, sql};
use super::{CommitMetrics, Result, Role, StoreError};

/// The longest that a request waits for a database that neither answers nor refuses.
const PATIENCE: Duration = Duration::from_secs(5);
/// Notifications on it list the ids of changed games, with spaces between.
const CHANNEL: &str = "counterplay_games";

pub(super) struct Postgres {
    connections: Connections,
    writes: mpsc::Sender<writer::Job>,
    _listening: DropGuard,
}

impl Postgres {
    pub(super) async fn open(target: &Target, role: Role, changes: Changes, commits: CommitMetrics) -> Result<Self> {
        let tls = tls::connector(target)?;
        let size = if let Role::Server { pool_size } = role { pool_size } else { 2 };
        let manager = Manager::new(target.config.clone(), tls.clone());
        let pool = Pool::builder(manager).max_size(size).post_create(prefer_indexes()).build();
        let connections = Connections(pool.map_err(StoreError::unavailable)?);
        let first = within(connections.get()).await.map_err(|error| {
            StoreError::unavailable(format_args!("{error}; check the URL, and that PostgreSQL is running"))
        });
        migrate::run(&mut first?, role).await?;

        let closed = CancellationToken::new();
        if matches!(role, Role::Server { .. }) {
            let listen = listener::run(target.config.clone(), tls, changes);
            tokio::spawn(closed.clone().run_until_cancelled_owned(listen));
        }
        let writes = writer::spawn(connections.clone(), commits);
        Ok(Self { connections, writes, _listening: closed.drop_guard() })
    }

    pub(super) async fn query(&self, statement: Statement) -> Result<Vec<Row>> {
        self.query_text(&rows::dialect(statement.text), &statement).await
    }

    pub(super) async fn execute(&self, statements: Vec<Statement>) -> Result<u64> {
        self.connections
            .with(async move |client| {
                let transaction = client.transaction().await?;
                let mut prepared = Vec::with_capacity(statements.len());
                for statement in &statements {
                    prepared.push(transaction.prepare_cached(&rows::dialect(statement.text)).await?);
                }
                // Sent without waiting for each answer; they still run in order.
                let mut sent = Vec::with_capacity(statements.len());
                for (prepared, statement) in prepared.iter().zip(&statements) {
                    sent.push(transaction.execute_raw(prepared, &statement.values));
                }
                let changed = try_join_all(sent).await?.into_iter().sum();
                transaction.commit().await?;
                Ok(changed)
            })
            .await
    }

    pub(super) async fn write_game(&self, write: GameWrite) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        within(async {
            self.writes.send(writer::Job { write, reply }).await.map_err(|_| StoreError::Closed)?;
            answer.await.map_err(|_| StoreError::Closed)?
        })
        .await
    }

    pub(super) async fn delete_games(&self, statement: Statement) -> Result<u64> {
        let text = format!(
            "WITH gone AS ({}) SELECT CAST(pg_notify('{CHANNEL}', encode(id, 'base64')) AS text) FROM gone",
            rows::dialect(statement.text)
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
        self.connections.0.close();
    }

    async fn query_text(&self, text: &str, statement: &Statement) -> Result<Vec<Row>> {
        self.connections.with(async move |client| rows::query(client, text, &statement.values).await).await
    }
}

/// A plan made while `games` was small would go on scanning it whole for each move as it grows.
/// The few statements that must scan then look dear, which is no reason to compile them.
fn prefer_indexes() -> Hook {
    const SETTINGS: &str = "SET enable_seqscan = off; SET jit = off";
    Hook::async_fn(|client, _| Box::pin(async { client.batch_execute(SETTINGS).await.map_err(HookError::Backend) }))
}

#[derive(Clone)]
struct Connections(Pool);

impl Connections {
    async fn get(&self) -> Result<Object> {
        Ok(self.0.get().await?)
    }

    /// Lends a connection for a limited time. One that fails is not used again: it may be half dead,
    /// or lead to a server that is no longer the primary.
    async fn with<T>(&self, work: impl AsyncFnOnce(&mut Object) -> Result<T>) -> Result<T> {
        let mut client = within(self.get()).await?;
        let result = within(work(&mut client)).await;
        if result.is_err() {
            drop(Object::take(client));
        }
        result
    }
}

async fn within<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let late = |_| StoreError::unavailable(format_args!("PostgreSQL did not answer within {} s", PATIENCE.as_secs()));
    tokio::time::timeout(PATIENCE, work).await.map_err(late)?
}
