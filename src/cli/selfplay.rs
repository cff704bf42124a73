//! `counterplay selfplay`

use std::path::{Path, PathBuf};

use super::{Finish, choice, progress};
use crate::engine::gomoku::eval::Network;
use crate::learn::gomoku::selfplay::SelfPlay;
use crate::learn::gomoku::starts::Start;
use crate::rules::{Game, Gomoku, GomokuOptions, Rule, SetupError};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file of games, one a line. If it exists, the games that it lacks are added, so a stopped run resumes
    output: PathBuf,
    /// How many games the file is to hold
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// The network that plays: a file from `fit`, `embedded` (built in) or `primer` (untrained)
    #[arg(long, value_name = "FILE", default_value = "embedded")]
    network: PathBuf,
    #[command(flatten)]
    self_play: SelfPlayFlags,
    /// Seed for the games. Equal seeds and settings give equal games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

/// What kind of games are played. A list is taken in turn, so an item that is named twice gets twice the games.
#[derive(clap::Args)]
pub(super) struct SelfPlayFlags {
    /// Nodes to search for each move
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Cells along a side; one size, or several with commas
    #[arg(long, default_value = "15", value_delimiter = ',')]
    size: Vec<usize>,
    /// freestyle, standard, renju, caro or caro6; one rule, or several with commas
    #[arg(long, default_value = "freestyle", value_delimiter = ',')]
    rule: Vec<Rule>,
    /// How games begin; one way, or several with commas
    #[arg(long, default_value = "scattered", value_delimiter = ',')]
    start: Vec<Start>,
}

impl SelfPlayFlags {
    /// Every rule on every size.
    pub fn boards(&self) -> Result<Vec<GomokuOptions>, SetupError> {
        let mut boards = Vec::new();
        for &size in &self.size {
            for &rule in &self.rule {
                boards.push(*Gomoku::new(GomokuOptions::new(size, rule))?.options());
            }
        }
        Ok(boards)
    }

    /// Fills the file up to `games`, and tells how many it holds.
    pub fn play(&self, network: &Network, path: &Path, games: u64, seed: u64, threads: usize) -> Result<u64, String> {
        let self_play = SelfPlay {
            network,
            boards: self.boards().map_err(|cause| cause.to_string())?,
            starts: self.start.clone(),
            nodes: self.nodes,
            seed,
        };
        let bar = progress::bar(games);
        let filled = self_play.fill(path, games, threads, &|games| bar.inc(games));
        filled.map(|()| bar.position()).map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

pub(super) fn run(args: Args) -> Finish {
    let network = choice::network(&args.network)?;
    let held = args.self_play.play(&network, &args.output, args.games, args.seed, args.threads.into())?;
    println!("{} holds {held} games", args.output.display());
    Ok(())
}
