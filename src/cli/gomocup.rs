//! `counterplay gomocup`, which is also `pbrain-counterplay`.

use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Duration;

use super::setup::{level, seed_or_random};
use super::{Finish, networks};
use crate::arena::brain::{self, BrainSettings};
use crate::engine::Level;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Playing strength, 1 to 10
    #[arg(long, default_value = "10", value_parser = level)]
    level: Level,
    /// Milliseconds a move, when the manager sets no limit
    #[arg(long, default_value_t = 1000)]
    time_ms: u64,
    /// Threads to search with, and the most that `INFO thread_num` can ask for [default: 1, and at most every core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    /// Seed for the choice among equal moves [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// A network from `improve` or `fit`, to play level 10 in place of the embedded one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Finish {
    let threads = args.threads.map(|threads| usize::from(threads.get()));
    let settings = BrainSettings {
        level: args.level,
        time: Duration::from_millis(args.time_ms),
        threads: threads.unwrap_or(1),
        most_threads: threads.unwrap_or_else(|| available_parallelism().map_or(1, NonZero::get)),
        seed: seed_or_random(args.seed),
        network: args.network.as_deref().map(networks::ready).transpose()?,
    };
    match brain::serve(settings, io::stdin(), io::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
