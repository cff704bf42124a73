//! `counterplay improve`: play, fit, test and promote, one generation after another.

mod folder;
mod trial;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use self::folder::Folder;
use self::trial::Trial;
use super::fit::{self, FitRun, LearningFlags};
use super::selfplay::SelfPlayFlags;
use super::setup::{seed_or_random, threads_or_every_core};
use super::{Finish, choice};
use crate::engine::gomoku::eval::shape::NetworkShape;
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::rng::Rng;

#[derive(clap::Args)]
#[command(
    mut_arg("rule", |rule| rule.default_value("freestyle,standard,renju,caro,caro6")),
    mut_arg("size", |size| size.default_value("15,15,15,20")),
    mut_arg("start", |start| start.default_value("scattered,swap,scattered,edge,scattered,swap,centre,corner")),
)]
pub(super) struct Args {
    /// Where the games, the networks and the progress are kept. The strongest network so far is FOLDER/champion.bin
    folder: PathBuf,
    /// The generation to stop after [default: go on until stopped]
    #[arg(long)]
    generations: Option<u32>,
    /// The first champion, and where each fit starts: a file, `embedded` or `primer` [default: embedded]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Threads to play, train and test on [default: every core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    /// Seed for a new folder [default: random]
    #[arg(long)]
    seed: Option<u64>,

    /// Games in each generation
    #[arg(long, default_value = "8000", help_heading = "Playing")]
    games: NonZero<u64>,
    #[command(flatten, next_help_heading = "Playing")]
    self_play: SelfPlayFlags,

    /// The candidates' shape, such as channels=128. What it leaves out is as in channels=64,hidden=32,regions=1,sight=5
    /// [default: that of the first champion]
    #[arg(long, help_heading = "Fitting")]
    shape: Option<NetworkShape>,
    /// How many of the latest generations' games to learn from, beside those in FOLDER/joined
    #[arg(long, default_value = "20", help_heading = "Fitting")]
    window: NonZero<u32>,
    #[command(flatten, next_help_heading = "Fitting")]
    learning: LearningFlags,

    #[command(flatten, next_help_heading = "Testing")]
    trial: Trial,
}

pub(super) fn run(args: Args) -> Finish {
    // What is wrong with the flags or the files is said before the first games, and not an hour later.
    args.self_play.boards()?;
    let asked = args.from.as_deref().map(choice::network_weights).transpose()?;
    let mut folder = Folder::open(&args.folder, seed_or_random(args.seed))?;
    let first = folder.first_champion(asked)?;
    let start = fit::start(Some(first.clone()), args.shape, folder.progress.seed)?;
    for path in folder.joined()? {
        fit::read(&path).try_for_each(|game| game.map(drop))?;
    }

    folder.begin(&first)?;
    while args.generations.is_none_or(|last| folder.progress.generation <= last) {
        args.generation(&mut folder, &start)?;
    }
    println!("the champion is network {}, in {}", folder.progress.champion, folder.champion().display());
    Ok(())
}

impl Args {
    /// Each stage leaves its work in the folder, and does only what is missing there.
    fn generation(&self, folder: &mut Folder, start: &NetworkWeights) -> Finish {
        let number = folder.progress.generation;
        let seed = Rng::stream(folder.progress.seed, number.into()).bits();
        let threads = threads_or_every_core(self.threads);
        let champion = choice::network(&folder.network(folder.progress.champion))?;
        let candidate = folder.network(number);
        if !candidate.exists() {
            // Any games of a test were those of a candidate that has been deleted.
            folder.progress.pairs.clear();
            folder.save()?;
            println!("generation {number}: network {} plays {} games", folder.progress.champion, self.games);
            let began = Instant::now();
            self.self_play.play(&champion, &folder.games(number), self.games.get(), seed, threads)?;
            folder.log(&format!("generation {number}: played for {} s", began.elapsed().as_secs()))?;

            let began = Instant::now();
            let games = &folder.latest_games(self.window.get())?;
            let learning = self.learning;
            let losses =
                FitRun { games, output: &candidate, start, learning, seed, threads, may_restart: true }.run()?;
            folder.log(&format!("generation {number}: fitted for {} s, {losses}", began.elapsed().as_secs()))?;
        }

        let networks = [choice::network(&candidate)?, champion];
        let (is_stronger, result) = self.trial.run(networks, &self.self_play.boards()?, seed, threads, folder)?;
        folder.log(&format!("generation {number}: against network {}, {result}", folder.progress.champion))?;
        Ok(folder.end_generation(is_stronger)?)
    }
}
