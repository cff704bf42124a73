//! `counterplay fit`

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::files::replace;
use super::setup::threads_or_every_core;
use super::{Finish, choice, progress};
use crate::engine::gomoku::eval::shape::NetworkShape;
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::learn::gomoku::fit::{Fit, Losses, RuleLosses, Schedule};
use crate::learn::gomoku::games::{self, PlayedGame};
use crate::learn::gomoku::packed::Packed;
use crate::learn::gomoku::{growth, primer};
use crate::rules::Rule;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files from `selfplay`, the strongest engine's last. A game that is met twice counts once
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the network. A stopped fit resumes from FILE.checkpoint when it is run again
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The network to start from: a file, or `embedded` [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Such as channels=128. What it leaves out is as in channels=64,hidden=32,regions=1,sight=5 [default: that of
    /// --from, or else the smallest]
    #[arg(long)]
    shape: Option<NetworkShape>,
    #[command(flatten)]
    learning: LearningFlags,
    /// Seed for the fit. With equal threads and games in the same order, a seed repeats the network
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads to train on [default: every core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct LearningFlags {
    /// Passes over the games
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The learning rate at the start, which falls evenly to zero
    #[arg(long, default_value_t = 0.004, value_parser = rate)]
    rate: f32,
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 0.1).ok_or("give a number above 0 and up to 0.1")
}

pub(super) fn run(args: Args) -> Finish {
    // `fit -o games/*` would take the first file of games for the output.
    if args.output.is_file() && read(&args.output).next().is_some_and(|game| game.is_ok()) {
        return Err(format!("{} holds games; name another --output", args.output.display()).into());
    }
    let trained = args.from.as_deref().map(choice::network_weights).transpose()?;
    let start = start(trained, args.shape, args.seed)?;
    let fit_run = FitRun {
        games: &args.games,
        output: &args.output,
        start: &start,
        learning: args.learning,
        seed: args.seed,
        threads: threads_or_every_core(args.threads),
        may_restart: false,
    };
    fit_run.run().map(drop)
}

/// The weights that a fit starts from.
pub(super) fn start(
    trained: Option<NetworkWeights>,
    shape: Option<NetworkShape>,
    seed: u64,
) -> Result<NetworkWeights, String> {
    // Most of the primer's weights are zero, and would stay so.
    match trained.filter(|trained| *trained != primer::weights()) {
        Some(trained) => growth::grown(&trained, shape.unwrap_or(trained.shape), seed),
        None => Ok(growth::random(shape.unwrap_or(NetworkShape::SMALLEST), seed)),
    }
}

pub(super) struct FitRun<'a> {
    pub games: &'a [PathBuf],
    pub output: &'a Path,
    pub start: &'a NetworkWeights,
    pub learning: LearningFlags,
    pub seed: u64,
    pub threads: usize,
    /// Whether to start afresh, and not to refuse, when the checkpoint is from other games or settings.
    pub may_restart: bool,
}

impl FitRun<'_> {
    /// Fits the network and writes it. Returns its losses in words.
    pub fn run(&self) -> Result<String, Box<dyn Error>> {
        let scratch = self.output.with_added_extension("samples");
        let packed = Packed::new(&scratch, &mut self.games.iter().flat_map(|path| read(path)))?;
        if packed.positions == 0 {
            return Err("the files hold no searched positions; make some with `counterplay selfplay`".into());
        }
        let LearningFlags { epochs, rate } = self.learning;
        let mut fit = Fit::new(&packed, self.start, Schedule { epochs, rate, seed: self.seed }, self.threads)?;
        let saved = self.output.with_added_extension("checkpoint");
        self.resume(&mut fit, &saved)?;

        let mut out = io::stdout();
        writeln!(out, "{} games, {} positions to learn from", packed.games(), packed.positions)?;
        if packed.repeats > 0 {
            writeln!(out, "repeated games left out: {}", packed.repeats)?;
        }
        let mut report = fit.report()?;
        writeln!(out, "at the start: {}", summary(&report))?;
        let bar = progress::bar(packed.positions * u64::from(epochs));
        bar.set_position(packed.positions * u64::from(fit.epochs_done));
        while fit.epochs_done < epochs {
            fit.epoch(&|positions| bar.inc(positions))?;
            replace(&saved, &fit.checkpoint())?;
            report = fit.report()?;
            bar.suspend(|| writeln!(out, "epoch {}: {}", fit.epochs_done, summary(&report)))?;
        }
        bar.finish_and_clear();
        replace(self.output, &fit.weights().to_bytes())?;
        fs::remove_file(saved)?;
        for (rule, losses) in Rule::ALL.into_iter().zip(report).filter(|(_, losses)| losses.positions > 0) {
            writeln!(out, "  {rule:<9} {}", described(losses))?;
        }
        Ok(summary(&report))
    }

    fn resume(&self, fit: &mut Fit<'_>, saved: &Path) -> Result<(), String> {
        let name = saved.display();
        match fs::read(saved) {
            Ok(checkpoint) if fit.resume(&checkpoint).is_some() || self.may_restart => Ok(()),
            Ok(_) => Err(format!("{name} is from a fit of other games or settings; delete it to start afresh")),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(cause) => Err(format!("cannot read {name}: {cause}")),
        }
    }
}

/// A file's games. An error names the file.
pub(super) fn read(path: &Path) -> Box<dyn Iterator<Item = io::Result<PlayedGame>> + '_> {
    let named = |cause: io::Error| io::Error::other(format!("{}: {cause}", path.display()));
    match File::open(path) {
        Ok(file) => Box::new(games::read(file).map(move |game| game.map_err(named))),
        Err(cause) => Box::new(std::iter::once(Err(named(cause)))),
    }
}

fn summary(report: &RuleLosses) -> String {
    let mut total = Losses::default();
    report.iter().for_each(|&losses| total.add(losses));
    if total.positions == 0 { "too few games to hold any out".to_owned() } else { described(total) }
}

fn described(losses: Losses) -> String {
    format!("held-out value loss {:.4}, move loss {:.4}", losses.value(), losses.choice())
}
