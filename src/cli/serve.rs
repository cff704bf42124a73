use std::error::Error;
use std::time::Duration;

use clap::value_parser;

use super::Finish;
use crate::http::Settings;
use crate::http::server::{self, Address, LogOptions, Options};
use crate::store::{Location, Role, Store};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    database: Database,
    /// The most connections in the pool for PostgreSQL
    #[arg(long, env = "COUNTERPLAY_DATABASE_POOL", default_value_t = 8, value_name = "N",
          value_parser = value_parser!(u16).range(1..))]
    database_pool: u16,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    logs: LogOptions,
}

/// The server's address, which `health` shares.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Listen {
    /// The server's address and port
    #[arg(long, env = "COUNTERPLAY_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub(super) listen: Address,
}

/// The server's database, which the operator's commands share.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Database {
    /// A SQLite file, `memory`, or a postgres:// URL
    // Kept as text, since clap would print a value that it refuses, password and all.
    #[arg(long, env = "COUNTERPLAY_DATABASE", hide_env_values = true, default_value = "counterplay.db")]
    pub(super) database: String,
}

impl Database {
    /// The location of a database that outlives the command.
    pub(super) fn lasting(text: &str) -> Result<Location, String> {
        match text.parse()? {
            Location::Memory => {
                Err("`memory` exists only inside a server; name a SQLite file or a postgres:// URL".into())
            }
            location => Ok(location),
        }
    }
}

pub(super) fn run(args: Args) -> Finish {
    let location: Location = args.database.database.parse()?;
    args.logs.start();
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_name("request").enable_all().build()?;
    let finish = runtime.block_on(async {
        // The port comes first, so that a second server started by mistake leaves the database alone.
        let listener = server::bind(args.listen.listen.0)?;
        let store = Store::open(&location, Role::Server { pool_size: args.database_pool.into() }).await?;
        tracing::info!(version = env!("CARGO_PKG_VERSION"), database = %location, "starting");
        Ok::<_, Box<dyn Error>>(server::serve(listener, store, args.options, args.settings).await?)
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    finish
}

/// Runs one of the operator's commands.
pub(super) fn block_on(command: impl Future<Output = Finish>) -> Finish {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(command)
}
