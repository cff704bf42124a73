use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
#[command(next_help_heading = "Logs, on standard error")]
pub(crate) struct LogOptions {
    /// How each line is written
    #[arg(long, env = "COUNTERPLAY_LOG_FORMAT", value_enum, ignore_case = true, default_value_t = Format::Text)]
    #[arg(value_name = "FORMAT")]
    log_format: Format,

    /// error, warn, info, or debug, which adds a line for every request
    #[arg(long, env = "COUNTERPLAY_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: Level,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogOptions {
    pub(crate) fn start(&self) {
        // Libraries log only errors, whatever the level, because their detail can hold headers and query parameters.
        let filter = Targets::new().with_default(Level::ERROR).with_target(env!("CARGO_CRATE_NAME"), self.log_level);
        let lines = tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false).log_internal_errors(false);
        let colour = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(colour).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(filter).with(lines).init();
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string);
            tracing::error!(place, cause = panic.payload_as_str(), "panicked");
        }));
    }
}
