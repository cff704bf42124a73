//! `counterplay selfplay`

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use super::{Finish, progress};
use crate::engine::gomoku::eval::weights::Weights;
use crate::engine::gomoku::eval::{EMBEDDED, Network};
use crate::game::{Game, Gomoku, GomokuOptions, Rule};
use crate::learn::gomoku::selfplay::SelfPlay;
use crate::learn::gomoku::{games, primer};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file of games, one a line. If it exists, the games that it lacks are added, so a stopped run resumes
    output: PathBuf,
    /// How many games the file is to hold
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// Nodes to search for each move
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// The network that plays: a file from `fit`, or `primer` for the untrained one [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Cells along a side
    #[arg(long, default_value_t = 15)]
    size: usize,
    /// freestyle, standard or renju
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The same seed and settings give the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
}

pub(super) fn run(args: Args) -> Finish {
    let options = *Gomoku::new(GomokuOptions::new(args.size, args.rule))?.options();
    let chosen = args.network.as_deref().map(load).transpose()?;
    let network = chosen.as_ref().unwrap_or(&EMBEDDED);
    let (file, played) = resume(&args.output).map_err(|cause| format!("{}: {cause}", args.output.display()))?;
    let bar = progress::bar(args.games).with_position(played.len() as u64);
    let missing = Mutex::new((0..args.games).filter(|number| !played.contains(number)));
    let play = || -> io::Result<()> {
        let mut self_play = SelfPlay::new(network, options, args.nodes);
        while let Some(number) = missing.lock().ok().and_then(|mut numbers| numbers.next()) {
            // One appending write a game keeps the threads' lines apart.
            (&file).write_all(format!("{}\n", self_play.game(args.seed, number)).as_bytes())?;
            bar.inc(1);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let players: Vec<_> = (0..args.threads).map(|_| scope.spawn(play)).collect();
        players
            .into_iter()
            .try_for_each(|player| player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
    .map_err(|cause| format!("cannot write {}: {cause}", args.output.display()))?;
    bar.finish_and_clear();
    println!("{} holds {} games", args.output.display(), bar.position());
    Ok(())
}

fn load(path: &Path) -> Result<Network, String> {
    if path == Path::new("primer") {
        return Ok(Network::new(primer::weights()));
    }
    let bytes = fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    Weights::from_bytes(&bytes)
        .map(Network::new)
        .ok_or_else(|| format!("{} is not a network written by `counterplay fit`", path.display()))
}

/// Opens the file to append to, and lists the games in it. A last line that a kill cut short is dropped.
fn resume(path: &Path) -> io::Result<(File, HashSet<u64>)> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let played = games::read(&bytes[..whole])?;
    if played.is_empty() && !bytes.is_empty() {
        return Err(io::Error::other("it holds no whole self-play game; delete it or name another file"));
    }
    file.set_len(whole as u64)?;
    Ok((file, played.iter().map(|game| game.number).collect()))
}
