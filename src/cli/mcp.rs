use std::error::Error;
use std::fs;

use super::Finish;
use super::local::{self, Local};
use crate::server::api::mcp;
use crate::server::net::LogOptions;
use crate::server::store::Location;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A SQLite file, `memory`, or a postgres:// URL [default: .counterplay/mcp.db in your home folder]
    // Kept as text, since clap would print a value that it refuses, password and all.
    #[arg(long, env = "COUNTERPLAY_MCP_DATABASE", hide_env_values = true)]
    database: Option<String>,
    #[command(flatten)]
    local: local::Flags,
    #[command(flatten)]
    logs: LogOptions,
}

pub(super) fn run(args: Args) -> Finish {
    let database = match args.database {
        Some(text) => text.parse()?,
        None => default_database()?,
    };
    args.logs.start();
    let local = Local::start(&args.local, &database)?;
    tracing::info!(%database, "serving MCP on standard input and output");
    let finish = local.runtime.block_on(mcp::serve_stdio(local.service.clone(), local.caller.clone()));
    local.stop();
    finish
}

/// The file is not in the working folder, because a client starts this command in any folder, even a read-only one.
fn default_database() -> Result<Location, Box<dyn Error>> {
    const FIX: &str = "name a file for the games with --database";
    let folder = std::env::home_dir().ok_or(format!("there is no home folder; {FIX}"))?.join(".counterplay");
    fs::create_dir_all(&folder).map_err(|cause| format!("cannot create {}: {cause}; {FIX}", folder.display()))?;
    Ok(Location::File(folder.join("mcp.db")))
}
