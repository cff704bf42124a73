//! Working behind a pooler in transaction mode, such as PgBouncer, which carries no notifications.

use std::collections::HashMap;
use std::future::poll_fn;
use std::time::{Duration, Instant};

use tokio_postgres::types::Type;
use tokio_postgres::{AsyncMessage, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::connections::{Connections, Route, within};
use super::rows;
use crate::server::store::watchers::Watchers;
use crate::server::store::{Id, Result, StoreError};

/// How long to wait for the test notification. Mistaking a slow server for a pooler costs only speed.
const NOTIFICATION_PATIENCE: Duration = Duration::from_secs(1);
const POLL_EVERY: Duration = Duration::from_millis(200);
/// Polling sleeps this many times as long as its query took, however many games are watched.
const REST_FACTOR: u32 = 4;

/// Tests whether an idle connection receives another's notification, which only a dedicated session can.
pub(super) async fn detect(config: &Config, tls: &MakeRustlsConnect) -> Result<Route> {
    // The channel is used only once, so it does no harm if a shared session keeps listening on it.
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
pub(super) async fn poll(connections: Connections, watchers: Watchers) {
    let mut known = HashMap::new();
    loop {
        let began = Instant::now();
        let rest = match versions(&connections, watchers.watched()).await {
            Ok(found) => {
                watchers.announce(found.keys().copied().filter(|id| known.get(id) != found.get(id)));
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

/// The version of each game, or `None` for one that was deleted.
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
