use std::time::Duration;

use crate::server::store::{self, Store};

const EVERY: Duration = Duration::from_secs(60);

/// Frees unused space, and applies the retention period if there is one.
pub(super) async fn run(store: Store, retention: Option<Duration>) {
    loop {
        if let Err(error) = round(&store, retention).await {
            tracing::warn!(%error, "upkeep failed, and will be tried again");
        }
        tokio::time::sleep(retention.map_or(EVERY, |period| period.min(EVERY))).await;
    }
}

async fn round(store: &Store, retention: Option<Duration>) -> store::Result<()> {
    if let Some(period) = retention {
        let (games, models) = store.expire(store::now_ms() - period.as_millis() as i64).await?;
        if games + models > 0 {
            tracing::info!(games, models, "deleted what was past the retention period");
        }
    }
    store.sweep().await
}
