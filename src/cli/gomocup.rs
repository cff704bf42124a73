//! `counterplay gomocup`, which is also `pbrain-counterplay`.

use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use super::setup::{level, seed_or_random, threads_or_every_core};
use super::{Finish, choice, unless_reader_left};
use crate::arena::brain::{self, BrainSettings};
use crate::engine::Level;

/// Be a gomoku brain that speaks the Gomocup protocol on standard input and output
#[derive(clap::Parser)]
#[command(name = "pbrain-counterplay", version)]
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
    let settings = BrainSettings {
        level: args.level,
        time: Duration::from_millis(args.time_ms),
        threads: args.threads.map_or(1, |threads| threads.get().into()),
        most_threads: threads_or_every_core(args.threads),
        seed: seed_or_random(args.seed),
        network: args.network.as_deref().map(choice::network).transpose()?,
    };
    unless_reader_left(brain::serve(settings, io::stdin(), io::stdout().lock()))
}
