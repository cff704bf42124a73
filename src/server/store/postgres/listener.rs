//! Listens for every replica's changes. Notifications are lost while the listener reconnects, so it then tells all
//! watchers to read their games again.

use std::future::poll_fn;
use std::time::Duration;

use data_encoding::BASE64;
use tokio_postgres::{AsyncMessage, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::CHANNEL;
use super::connections::within;
use crate::server::store::watchers::Watchers;
use crate::server::store::{Id, Result, StoreError};

const RETRY_AFTER: Duration = Duration::from_millis(500);
/// A connection that only listens would never notice that its peer has vanished.
const CHECK_EVERY: Duration = Duration::from_secs(5);

pub(super) async fn run(config: Config, tls: MakeRustlsConnect, watchers: Watchers) {
    let mut lost = false;
    loop {
        if let Err(error) = listen(&config, tls.clone(), &watchers, &mut lost).await
            && !std::mem::replace(&mut lost, true)
        {
            tracing::error!(%error, "lost PostgreSQL; reconnecting");
        }
        tokio::time::sleep(RETRY_AFTER).await;
    }
}

async fn listen(config: &Config, tls: MakeRustlsConnect, watchers: &Watchers, lost: &mut bool) -> Result<()> {
    let (client, mut connection) = within(async { Ok(config.connect(tls).await?) }).await?;
    let receive = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message? {
                watchers.announce(notification.payload().split(' ').filter_map(decode));
            }
        }
        Err(StoreError::unavailable("the connection closed"))
    };
    let subscribe = async {
        within(async { Ok(client.batch_execute(&format!("LISTEN {CHANNEL}")).await?) }).await?;
        if std::mem::take(lost) {
            tracing::info!("PostgreSQL is back");
        }
        watchers.announce_all();
        loop {
            tokio::time::sleep(CHECK_EVERY).await;
            within(async { Ok(client.check_connection().await?) }).await?;
        }
    };
    tokio::select! {
        ended = receive => ended,
        ended = subscribe => ended,
    }
}

fn decode(word: &str) -> Option<Id> {
    BASE64.decode(word.as_bytes()).ok()?.try_into().ok().map(Id)
}
