//! The pool of connections, and how statements are sent on them.

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool, Transaction};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::server::store::{Result, StoreError};

/// The longest that a request waits for a database that neither answers nor refuses.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) type Parameter<'a> = (&'a (dyn ToSql + Sync), Type);

type Sent<T> = std::result::Result<T, tokio_postgres::Error>;

/// What a connection leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// A dedicated session, which keeps settings and prepared statements, and can `LISTEN`.
    Session,
    /// A pooler, which may give each transaction another session, shared with other programs.
    Pooler,
}

impl Route {
    /// The query returns once the server is ready again, which is after the commit.
    pub(super) async fn query(self, client: &Object, text: &str, parameters: &[Parameter<'_>]) -> Sent<Vec<Row>> {
        match self {
            Self::Session => client.query(&client.prepare_cached(text).await?, &untyped(parameters)).await,
            Self::Pooler => client.query_typed(text, parameters).await,
        }
    }

    /// Counts the rows changed.
    pub(super) async fn execute(self, within: &Transaction<'_>, text: &str, parameters: &[Parameter<'_>]) -> Sent<u64> {
        match self {
            Self::Session => within.execute(&within.prepare_cached(text).await?, &untyped(parameters)).await,
            Self::Pooler => within.execute_typed(text, parameters).await,
        }
    }
}

fn untyped<'a>(parameters: &[Parameter<'a>]) -> Vec<&'a (dyn ToSql + Sync)> {
    parameters.iter().map(|(value, _)| *value).collect()
}

#[derive(Clone)]
pub(super) struct Connections {
    pool: Pool,
    pub(super) route: Route,
}

impl Connections {
    pub(super) fn new(config: Config, tls: MakeRustlsConnect, size: usize, route: Route) -> Result<Self> {
        let mut builder = Pool::builder(Manager::new(config, tls)).max_size(size);
        if route == Route::Session {
            builder = builder.post_create(prefer_indexes());
        }
        Ok(Self { pool: builder.build().map_err(StoreError::unavailable)?, route })
    }

    pub(super) async fn get(&self) -> Result<Object> {
        within(async { Ok(self.pool.get().await?) }).await
    }

    /// Lends a connection for a limited time. A connection that fails is discarded: it may be half dead, or lead to a
    /// server that is no longer the primary.
    pub(super) async fn with<T>(&self, work: impl AsyncFnOnce(&mut Object) -> Result<T>) -> Result<T> {
        let mut client = self.get().await?;
        let result = within(work(&mut client)).await;
        if result.is_err() {
            drop(Object::take(client));
        }
        result
    }

    pub(super) async fn query(&self, text: &str, parameters: &[Parameter<'_>]) -> Result<Vec<Row>> {
        let route = self.route;
        self.with(async move |client| Ok(route.query(client, text, parameters).await?)).await
    }

    pub(super) fn close(&self) {
        self.pool.close();
    }
}

/// Turns off sequential scans: a plan cached while `games` was small would keep scanning the table as it grows. The few
/// statements that must scan then look costly to the planner, so JIT compilation is turned off too.
fn prefer_indexes() -> Hook {
    const SETTINGS: &str = "SET enable_seqscan = off; SET jit = off";
    Hook::async_fn(|client, _| Box::pin(async { client.batch_execute(SETTINGS).await.map_err(HookError::Backend) }))
}

pub(super) async fn within<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let late = |_| {
        let seconds = PATIENCE.as_secs();
        StoreError::Unavailable(format!("no answer came in {seconds} s; check that PostgreSQL is running there"))
    };
    tokio::time::timeout(PATIENCE, work).await.map_err(late)?
}
