use std::error::Error;
use std::time::Duration;

use clap::value_parser;

use super::Finish;
use super::hosting::{Database, Listen, Platform};
use crate::server::api::ServiceSettings;
use crate::server::net::{self, LogOptions, NetOptions};
use crate::server::store::{Location, Opener, Store};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    platform: Platform,
    /// The most connections in the pool for PostgreSQL
    #[arg(long, env = "COUNTERPLAY_DATABASE_POOL", default_value_t = 8, value_name = "N",
          value_parser = value_parser!(u16).range(1..))]
    database_pool: u16,
    #[command(flatten)]
    settings: ServiceSettings,
    #[command(flatten)]
    options: NetOptions,
    #[command(flatten)]
    logs: LogOptions,
}

pub(super) fn run(args: Args) -> Finish {
    let address = args.listen.address(&args.platform)?;
    let location: Location = args.database.text(&args.platform)?.parse()?;
    args.settings.check_keys()?;
    args.logs.start();
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_name("request").enable_all().build()?;
    let finish = runtime.block_on(async {
        // The port comes first, so that a second server started by mistake leaves the database alone.
        let listeners = address.listen()?;
        let store = Store::open(&location, Opener::Server { pool_size: args.database_pool.into() }).await?;
        tracing::info!(version = env!("CARGO_PKG_VERSION"), database = %location, "starting");
        args.platform.warn_of_unused_port(address);
        Ok::<_, Box<dyn Error>>(net::serve(listeners, store, args.options, args.settings).await?)
    });
    runtime.shutdown_timeout(Duration::from_millis(100));
    finish
}
