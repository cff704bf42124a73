//! The server's address and database, as flags that `serve` and the operator's commands share.

use std::error::Error;
use std::path::Path;

use clap::builder::BoolishValueParser;

use crate::server::net::Address;
use crate::server::store::Location;

/// Hosting platforms set these two.
const PORT: &str = "PORT";
const DATABASE_URL: &str = "DATABASE_URL";
const DATABASE: &str = "COUNTERPLAY_DATABASE";
/// The Docker image uses this default, with its volume as the working folder. If the image set the variable instead,
/// that would look like the operator's choice.
const DEFAULT_FILE: &str = "counterplay.db";

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Platform {
    /// Use a hosting platform's PORT and DATABASE_URL, where set, in place of --listen and --database
    #[arg(long, env = "COUNTERPLAY_FROM_PLATFORM", value_parser = BoolishValueParser::new())]
    from_platform: bool,
}

impl Platform {
    fn adopted(&self, name: &str) -> Option<String> {
        variable(name).filter(|_| self.from_platform)
    }

    pub(super) fn warn_of_unused_port(&self, address: Address) {
        if variable(PORT).is_some_and(|port| !port.is_empty() && port != address.socket.port().to_string()) {
            tracing::warn!("{PORT} is set but unused; set COUNTERPLAY_FROM_PLATFORM=true to use it");
        }
    }
}

fn variable(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().trim().to_owned())
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Listen {
    /// The server's address and port
    #[arg(long, env = "COUNTERPLAY_LISTEN", default_value = "localhost:8080", value_name = "ADDRESS")]
    listen: Address,
}

impl Listen {
    pub(super) fn address(&self, platform: &Platform) -> Result<Address, String> {
        let Some(port) = platform.adopted(PORT).filter(|port| !port.is_empty()) else { return Ok(self.listen) };
        format!(":{port}").parse().map_err(|_| format!("{PORT} is {port:?}, which is not a port's number"))
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Database {
    /// A SQLite file, `memory`, or a postgres:// URL [default: counterplay.db]
    // Kept as text, since clap would print a value that it refuses, password and all.
    #[arg(long, env = DATABASE, hide_env_values = true)]
    database: Option<String>,
}

impl Database {
    /// The text that names the database, which may hold a password. The default file is refused if the environment
    /// suggests that another database was meant, because that file would vanish with its container.
    pub(super) fn text(&self, platform: &Platform) -> Result<String, String> {
        let chosen = self.database.as_deref().map(str::trim);
        match (chosen, variable(DATABASE_URL), platform.from_platform) {
            (Some(""), ..) => Err(format!("{DATABASE} (or --database) is empty; name a database, or unset it")),
            (_, Some(url), true) if url.is_empty() => {
                Err(format!("{DATABASE_URL} is empty; give it the database's URL, or unset it and set {DATABASE}"))
            }
            (_, Some(url), true) => Ok(url),
            (Some(chosen), ..) => Ok(chosen.into()),
            (None, Some(_), false) => Err(format!(
                "{DATABASE_URL} is set, but no database was chosen; set COUNTERPLAY_FROM_PLATFORM=true to use it, or \
                 name another with --database or {DATABASE}, such as the default file, {DEFAULT_FILE}"
            )),
            // A default file that already exists has survived a restart, so it is on a volume.
            (None, None, true) if !Path::new(DEFAULT_FILE).exists() => Err(format!(
                "COUNTERPLAY_FROM_PLATFORM is set, but {DATABASE_URL} is not; attach a PostgreSQL database, or mount a \
                 volume and name a file on it with {DATABASE}, such as /data/{DEFAULT_FILE}"
            )),
            (None, None, _) => Ok(DEFAULT_FILE.into()),
        }
    }
}

/// The database that one of the operator's commands works on.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Source {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    platform: Platform,
}

impl Source {
    pub(super) fn location(&self) -> Result<Location, String> {
        let text = self.database.text(&self.platform)?;
        // In a platform's shell, DATABASE_URL overrides --database. Refusing keeps a command that is typed there from
        // deleting in the wrong database.
        let typed = self.database.database.as_deref().map(str::trim);
        if typed.is_some_and(|typed| typed != text && Some(typed) != variable(DATABASE).as_deref()) {
            return Err(format!(
                "--database and {DATABASE_URL} name different databases; leave --database out, or run this with \
                 COUNTERPLAY_FROM_PLATFORM=false"
            ));
        }
        lasting(&text)
    }
}

/// The location of a database that outlives the command.
pub(super) fn lasting(text: &str) -> Result<Location, String> {
    match text.parse()? {
        Location::Memory => Err("`memory` exists only inside a server; name a SQLite file or a postgres:// URL".into()),
        location => Ok(location),
    }
}

/// Runs one of the operator's commands.
pub(super) fn block_on(command: impl Future<Output = Result<(), Box<dyn Error>>>) -> Result<(), Box<dyn Error>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(command)
}
