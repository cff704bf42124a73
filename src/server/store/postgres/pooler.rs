//! Working behind a pooler in transaction mode, such as PgBouncer, which carries no notifications.

use std::collections::HashMap;
use std::future::poll_fn;
use std::time::{Duration, Instant};

use tokio_postgres::types::Type;
use tokio_postgres::{AsyncMessage, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::connections::{Connections, Route, within};
use super::rows;
use crate::server::store::changes::Changes;
use crate::server::store::{Id, Result, StoreError};

/// A slow server may be taken for a pooler, which costs speed and nothing else.
const NOTIFICATION_PATIENCE: Duration = Duration::from_secs(1);
const POLL_EVERY: Duration = Duration::from_millis(200);
/// However many games are watched, polling rests this many times as long as it works.
const REST_FACTOR: u32 = 4;

/// Tries whether an idle connection hears another's notification, as only a session of its own can.
pub(super) async fn detect(config: &Config, tls: &MakeRustlsConnect) -> Result<Route> {
    // No other notification is ever sent on it, so a shared session that goes on listening bothers nobody.
    let channel = format!("counterplay_{}", Id::generate());
    let connect = || within(async { Ok(config.connect(tls.clone()).await?) });
    let (listener, mut listening) = connect().await?;
    let (notifier, notifying) = connect().await?;
    tokio::spawn(notifying);
    let hear = async {
        while let Some(message) = poll_fn(|context| listening.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message?
                && notification.channel() == channel
            {
                return Ok(Route::Session);
            }
        }
        Err(StoreError::unavailable("the connection closed"))
    };
    let tell = async {
        within(async { Ok(listener.batch_execute(&format!("LISTEN {channel}")).await?) }).await?;
        within(async { Ok(notifier.batch_execute(&format!("NOTIFY {channel}")).await?) }).await?;
        tokio::time::sleep(NOTIFICATION_PATIENCE).await;
        Ok(Route::Pooler)
    };
    tokio::select! {
        route = hear => route,
        route = tell => route,
    }
}

/// Finds other replicas' changes by reading the versions of the games that are watched here.
pub(super) async fn poll(connections: Connections, changes: Changes) {
    let mut known = HashMap::new();
    loop {
        let began = Instant::now();
        let rest = match versions(&connections, changes.watched()).await {
            Ok(found) => {
                changes.announce(found.keys().copied().filter(|id| known.get(id) != found.get(id)));
                known = found;
                began.elapsed() * REST_FACTOR
            }
            Err(error) => {
                tracing::debug!(%error, "watched games could not be read");
                Duration::ZERO
            }
        };
        tokio::time::sleep(rest.max(POLL_EVERY)).await;
    }
}

/// A game that is gone has no version.
async fn versions(connections: &Connections, ids: Vec<Id>) -> Result<HashMap<Id, Option<i64>>> {
    let mut versions: HashMap<_, _> = ids.iter().map(|&id| (id, None)).collect();
    if !ids.is_empty() {
        const SELECT: &str = "SELECT id, version FROM games WHERE id = ANY ($1)";
        let keys: Vec<&[u8]> = ids.iter().map(|id| &id.0[..]).collect();
        for row in connections.query(SELECT, &[(&keys, Type::BYTEA_ARRAY)]).await? {
            let row = rows::read(&row)?;
            versions.insert(row.id(0)?, Some(row.integer(1)?));
        }
    }
    Ok(versions)
}
