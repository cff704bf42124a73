//! What stands between the network and the routes: connections, limits, logs, metrics, upkeep and shutdown.

mod accept;
mod body;
mod client;
mod connections;
mod cors;
mod front;
mod link;
mod listen;
mod logs;
mod metrics;
mod options;
mod prefix;
mod signals;
mod socket;
mod upkeep;

use std::io;
use std::time::Duration;

use futures_util::future::join_all;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep_until, timeout_at};

use self::accept::Acceptor;
use self::front::Front;
pub(super) use self::link::Link;
pub(crate) use self::listen::Address;
pub(crate) use self::logs::LogOptions;
use self::metrics::Metrics;
pub(crate) use self::options::NetOptions;
use self::signals::Signals;
use super::api::{App, ServiceSettings};
use crate::server::store::Store;

/// What trainings and then storage get beyond `--shutdown-timeout`. With its default, all ends within the 10 seconds
/// after which Docker kills.
const TIME_TO_END_TRAININGS: Duration = Duration::from_millis(500);
const TIME_TO_CLOSE_STORAGE: Duration = Duration::from_millis(750);

/// How long a start may wait for a file of an earlier release to be rewritten.
const TIME_TO_SCRUB: Duration = Duration::from_secs(10);

/// Serves until SIGTERM or Ctrl-C, then finishes the requests in flight.
pub(crate) async fn serve(
    listeners: Vec<TcpListener>,
    store: Store,
    mut options: NetOptions,
    settings: ServiceSettings,
) -> io::Result<()> {
    let mut signals = Signals::listen()?;
    if let Err(error) = store.scrub(TIME_TO_SCRUB).await {
        tracing::warn!(%error, "the file may still hold erased players; restore a fresh backup to be rid of them");
    }
    options.max_connections = accept::fit_to_open_files(options.max_connections);
    let mut registry = Registry::with_prefix("counterplay");
    let metrics = Metrics::register(&mut registry);
    store.register_metrics(&mut registry);
    let app = App::start(store.clone(), settings, registry, options.limits())?;

    let (routes, parameters) = app.router();
    let mut router = Front::new(&options, app.keys(), app.people(), parameters, metrics.clone()).wrap(routes);
    if let Some(cors) = cors::layer(&options.cors_origin) {
        router = router.layer(cors);
    }
    // `with_state` builds each route once; without it axum would on every request.
    let acceptor =
        Acceptor::new(options.path_prefix.clone().wrap(router.with_state(())), &options, metrics.connections);
    let upkeep = tokio::spawn(upkeep::run(store.clone(), options.retention));
    tracing::info!("listening on http://{}", listeners[0].local_addr()?);
    tokio::select! {
        _ = join_all(listeners.into_iter().map(|listener| acceptor.accept(listener))) => {}
        () = signals.next() => {}
    }

    tracing::info!("stopping; finishing the requests in flight");
    upkeep.abort();
    app.close_streams();
    let mut deadline = Instant::now() + Duration::from_secs(options.shutdown_timeout);
    tokio::select! {
        () = acceptor.drain() => {}
        () = sleep_until(deadline) => tracing::warn!("dropping the requests that outlasted --shutdown-timeout"),
        () = signals.next() => {
            tracing::warn!("dropping the requests in flight at a second signal");
            deadline = Instant::now();
        }
    }
    if timeout_at(deadline + TIME_TO_END_TRAININGS, app.stop()).await.is_err() {
        tracing::warn!("the database did not record the end of a training in time, so its model will read as failed");
    }
    let end = deadline + TIME_TO_END_TRAININGS + TIME_TO_CLOSE_STORAGE;
    if timeout_at(end, store.close()).await.is_err() {
        tracing::warn!("the database did not close in time; every answered write is stored");
    }
    tracing::info!("stopped");
    Ok(())
}
