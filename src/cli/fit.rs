//! `counterplay fit`

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::{Finish, progress};
use crate::learn::gomoku::fit::{Checkpoint, Fit};
use crate::learn::gomoku::games;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files from `selfplay`, the strongest engine's last
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the network. A stopped fit resumes from FILE.checkpoint when it is run again
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Passes over the games
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The same seed and games give the same network
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(args: Args) -> Finish {
    let mut played = Vec::new();
    for path in &args.games {
        let read = File::open(path).and_then(|file| games::read(BufReader::new(file)));
        played.extend(read.map_err(|cause| format!("{}: {cause}", path.display()))?);
    }
    let mut fit = Fit::new(&played, args.epochs, args.seed);
    if fit.positions() == 0 {
        return Err("the files hold no searched positions; make some with `counterplay selfplay`".into());
    }
    let saved = args.output.with_added_extension("checkpoint");
    let mut checkpoint = match fs::read(&saved) {
        Ok(bytes) => {
            Checkpoint::from_bytes(&bytes).filter(|checkpoint| fit.continues(checkpoint)).ok_or_else(|| {
                format!("{} is from a fit of other games or settings; delete it to start afresh", saved.display())
            })?
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => fit.start(),
        Err(cause) => return Err(format!("cannot read {}: {cause}", saved.display()).into()),
    };
    println!("{} games, {} positions to learn from", played.len(), fit.positions());
    let positions = fit.positions() as u64;
    let bar =
        progress::bar(positions * u64::from(args.epochs)).with_position(positions * u64::from(checkpoint.epochs_done));
    while checkpoint.epochs_done < args.epochs {
        let report = fit.epoch(&mut checkpoint, |batch| bar.inc(batch as u64));
        replace(&saved, &checkpoint.to_bytes())?;
        let losses = report.map_or_else(
            || "too few games to hold any out".to_owned(),
            |held_out| format!("held-out value loss {:.4}, move loss {:.4}", held_out.value_loss, held_out.policy_loss),
        );
        bar.suspend(|| println!("epoch {}: {losses}", checkpoint.epochs_done));
    }
    bar.finish_and_clear();
    replace(&args.output, &fit.weights(&checkpoint).to_bytes())?;
    Ok(fs::remove_file(saved)?)
}

/// Writes beside the file and renames, so that a stop never leaves half of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let partial = path.with_added_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
