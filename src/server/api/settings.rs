use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread::available_parallelism;

use clap::builder::RangedU64ValueParser;

use super::keys::{Keys, Public};
use crate::games::agents::SearchMemory;
use crate::language::{LanguageError, Languages};
use crate::server::session::Capacity;
use crate::server::wire::{DEFAULT_REVIEW_MS, MAX_TIME_MS};

/// The default limit on a server with no keys, where anyone may train a model.
const OPEN_MODEL_STORAGE_MB: usize = 1024;
const THINK_QUEUE: usize = 256;

fn within(range: std::ops::RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

#[derive(clap::Args)]
pub(crate) struct ServiceSettings {
    /// Require this key, as X-Api-Key, to create games and models, to analyse and to read /metrics
    #[arg(long, env = "COUNTERPLAY_API_KEY", hide_env_values = true, value_name = "KEY")]
    api_key: Option<String>,

    /// A key like --api-key, whose app owns what it creates; repeat it for more apps, or to rotate a secret
    // Kept as text, since clap would print a value that it refuses.
    #[arg(
        long,
        env = "COUNTERPLAY_APP_KEY",
        hide_env_values = true,
        value_delimiter = ',',
        value_name = "NAME=SECRET"
    )]
    app_key: Vec<String>,

    /// What visitors with no key may do on a server that has keys
    #[arg(long, env = "COUNTERPLAY_PUBLIC", value_enum, default_value_t, ignore_case = true, value_name = "WHAT")]
    public: Public,

    /// Searches that run at once [default: the number of cores]
    #[arg(long, env = "COUNTERPLAY_THINK_THREADS", value_name = "N", value_parser = within(1..=1024))]
    think_threads: Option<usize>,

    /// Searches that may wait for a thread before more are answered 503
    #[arg(long, env = "COUNTERPLAY_THINK_QUEUE", value_name = "N", default_value_t = THINK_QUEUE, value_parser = within(0..=100_000))]
    think_queue: usize,

    /// Threads that one analysis may ask for; it gets only idle ones
    #[arg(long, env = "COUNTERPLAY_MAX_SEARCH_THREADS", value_name = "N", default_value_t = 2, value_parser = within(1..=1024))]
    max_search_threads: usize,

    /// The most time that a request may ask a search or a review to take
    #[arg(long, env = "COUNTERPLAY_MAX_TIME_MS", value_name = "MS", default_value_t = 10_000,
          value_parser = clap::value_parser!(u64).range(DEFAULT_REVIEW_MS..=MAX_TIME_MS))]
    max_time_ms: u64,

    /// Trainings that may be queued or running before a client that has one is answered 503
    #[arg(long, env = "COUNTERPLAY_TRAINING_QUEUE", value_name = "N", default_value_t = 64, value_parser = within(1..=10_000))]
    training_queue: usize,

    /// The room for all stored models and their logs [default: 1024 on a server with no keys, or else no limit]
    #[arg(long, env = "COUNTERPLAY_MODEL_STORAGE_MB", value_name = "MB", value_parser = within(0..=1 << 30))]
    model_storage_mb: Option<usize>,

    /// Open event streams; when all are taken, the client with the most loses its oldest
    #[arg(long, env = "COUNTERPLAY_MAX_STREAMS", value_name = "N", default_value_t = 15_000, value_parser = within(0..=100_000_000))]
    max_streams: usize,

    #[command(flatten)]
    pub(super) engine: EngineSettings,
}

/// The settings that a command with no server has too.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct EngineSettings {
    /// Memory for each thinking thread's search tables, taken as its searches need it
    #[arg(long, env = "COUNTERPLAY_SEARCH_MEMORY_MB", value_name = "MB", default_value_t = 32, value_parser = within(1..=4095))]
    search_memory_mb: usize,

    /// A folder of message files, to add languages or change the wording
    #[arg(long, env = "COUNTERPLAY_LOCALES", value_name = "DIR")]
    locales: Option<PathBuf>,

    /// A gomoku network from `improve` or `fit`, for level 10, hints, reviews and analysis in place of the embedded one
    #[arg(long, env = "COUNTERPLAY_NETWORK", value_name = "FILE")]
    network: Option<PathBuf>,
}

impl EngineSettings {
    /// The languages are leaked, so that any job or stream may borrow one for the life of the process.
    pub(crate) fn languages(&self) -> Result<&'static Languages, LanguageError> {
        let languages = self.locales.as_deref().map_or_else(|| Ok(Languages::default()), Languages::with_folder)?;
        Ok(Box::leak(Box::new(languages)))
    }

    pub(crate) fn search_memory(&self) -> Result<SearchMemory, String> {
        SearchMemory::with_network_file(self.search_memory_mb << 20, self.network.as_deref())
    }

    /// The capacity of a service that has one client, who may use all of `threads` for anything.
    pub(crate) fn capacity_for_one(&self, threads: usize) -> Capacity {
        Capacity {
            think_threads: threads,
            long_threads: threads,
            think_queue: THINK_QUEUE,
            search_bytes: self.search_memory_mb << 20,
            search_threads: threads,
            max_time_ms: MAX_TIME_MS,
            trainings: 1,
            model_storage_mb: None,
            streams: 0,
        }
    }
}

impl ServiceSettings {
    pub(super) fn keys(&self) -> Result<Keys, String> {
        Keys::new(self.api_key.as_deref(), &self.app_key, self.public)
    }

    /// Checks the keys, so that bad ones are refused before a database is created or migrated.
    pub(crate) fn check_keys(&self) -> Result<(), String> {
        self.keys().map(drop)
    }

    pub(super) fn capacity(&self) -> Capacity {
        let think_threads = self.think_threads.unwrap_or_else(|| available_parallelism().map_or(1, NonZeroUsize::get));
        let is_open = self.api_key.is_none() && self.app_key.is_empty();
        Capacity {
            think_threads,
            long_threads: think_threads.div_ceil(2),
            think_queue: self.think_queue,
            search_bytes: self.engine.search_memory_mb << 20,
            search_threads: self.max_search_threads.min(think_threads),
            max_time_ms: self.max_time_ms,
            trainings: self.training_queue,
            model_storage_mb: self.model_storage_mb.or(is_open.then_some(OPEN_MODEL_STORAGE_MB)).map(|mb| mb as u64),
            streams: self.max_streams,
        }
    }
}
