//! `counterplay fit-levels`: tunes gomoku's levels 1 to 9 until each plays at its published rating.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use super::setup::threads_or_every_core;
use super::{Finish, files, progress};
use crate::arena::{Arena, Effort, Entrant, LONGEST_MOVE, Pairs, Played, Program, expected_score};
use crate::engine::Level;
use crate::engine::gomoku::Search;
use crate::engine::gomoku::levels::Ladder;
use crate::engine::gomoku::simple::Weights;
use crate::games::agents::AgentSettings;
use crate::games::{BASELINE_RATING, Variant};
use crate::rng::Rng;
use crate::rules::{GomokuOptions, Tournament};

/// A level's games are played in this many rounds, and the level is adjusted after each.
const ROUNDS: usize = 20;
/// One lopsided round must not throw a level far off.
const LARGEST_STEP_ELO: f64 = 200.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file of the levels' parameters, which is saved after each level. If it exists, the fit starts from it. A
    /// build reads src/engine/gomoku/levels/ladder.json
    file: PathBuf,
    /// The levels to fit, with commas. Name those that are left to resume a stopped run
    #[arg(long, default_value = "1,2,3,4,5,6,7,8,9", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=9))]
    levels: Vec<u8>,
    /// Games for each level, rounded up to a multiple of 40
    #[arg(long, default_value = "4000")]
    games: NonZero<u32>,
    /// A pbrain-counterplay whose levels have the published ratings. Each level then plays its namesake there, so that
    /// errors do not add up [default: level 1 plays `weights`, and each other level plays the level below]
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// Seed for the openings and the moves
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games to play at once [default: every core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
}

pub(super) fn run(mut args: Args) -> Finish {
    let mut ladder = files::read_json(&args.file, "the levels")?.unwrap_or_else(Ladder::embedded);
    if !ladder.is_playable() {
        let file = args.file.display();
        return Err(format!("{file} has a parameter out of range; name a new file to start afresh").into());
    }
    // Saving at once reports a path that cannot be written before any game is played.
    files::replace_json(&args.file, &ladder)?;
    args.levels.sort_unstable();
    for level in args.levels.iter().filter_map(|&level| Level::new(level)) {
        ladder = args.fit(ladder, level)?;
        files::replace_json(&args.file, &ladder)?;
    }
    Ok(())
}

impl Args {
    /// Robbins-Monro approximation: each round moves the level against its error, by steps that shrink.
    fn fit(&self, start: Ladder, level: Level) -> Result<Ladder, Box<dyn Error>> {
        // The board and the kind of openings are those that the published ratings were measured with.
        let balancing_nodes = if level.get() < 9 { 500 } else { 5000 };
        let seed = Rng::stream(self.seed, level.get().into()).bits();
        let arena = Arena::even(GomokuOptions::default(), balancing_nodes, seed, threads_or_every_core(self.threads))?;
        let pairs_a_round = (self.games.get() as usize).div_ceil(2 * ROUNDS);
        let (opponent, opponent_rating) = self.opponent(start, level);
        let aim = expected_score(f64::from(rating(level) - opponent_rating));
        // The slope of the Elo curve at the score that is aimed for.
        let elo_per_score = 400.0 / std::f64::consts::LN_10 / (aim * (1.0 - aim));
        let bar = progress::bar(ROUNDS as u64);
        let mut shift = 0.0;
        let mut second_half = Pairs::default();
        for round in 0..ROUNDS {
            let sides = [&entrant(start.strengthened(level, shift), level), &opponent];
            let numbers = round * pairs_a_round..(round + 1) * pairs_a_round;
            let pairs = arena.play(sides, numbers, |_, pair| refuse_forfeits(pair, level))?.pairs;
            let step = (aim - pairs.score()) * elo_per_score * 2.0 / (round + 2) as f64;
            shift += step.clamp(-LARGEST_STEP_ELO, LARGEST_STEP_ELO);
            if round >= ROUNDS / 2 {
                second_half = second_half.plus(pairs);
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        let [low, high] = second_half.interval().map(|score| 100.0 * score);
        writeln!(
            io::stdout(),
            "level {level}: moved by about {shift:+.0} Elo; the last {} games scored {:.1}% ({low:.1} to {high:.1}), \
             and the aim is {:.1}%",
            2 * second_half.count(),
            100.0 * second_half.score(),
            100.0 * aim,
        )?;
        Ok(start.strengthened(level, shift))
    }

    /// The side that `level` is measured against, and that side's rating.
    fn opponent(&self, ladder: Ladder, level: Level) -> (Entrant<Tournament>, i32) {
        if let Some(path) = self.reference.clone() {
            let arguments = vec!["--level".into(), level.to_string()];
            let program = Program { path, arguments, time: LONGEST_MOVE, ..Program::default() };
            (Entrant::gomoku_program("reference".into(), program), rating(level))
        } else if let Some(below) = Level::new(level.get() - 1) {
            (entrant(ladder, below), rating(below))
        } else {
            (Entrant::agent("weights".into(), Effort::default(), || Box::new(Weights)), BASELINE_RATING)
        }
    }
}

/// A forfeit says nothing of strength, so a fit to it would be wrong.
fn refuse_forfeits(pair: &[Played<Tournament>; 2], level: Level) -> io::Result<()> {
    match pair.iter().find_map(|game| game.forfeit.as_ref()) {
        Some(forfeit) => Err(io::Error::other(format!("level {level} was not fitted, because a side {forfeit}"))),
        None => Ok(()),
    }
}

fn rating(level: Level) -> i32 {
    Tournament::RATINGS[usize::from(level.get() - 1)]
}

fn entrant(ladder: Ladder, level: Level) -> Entrant<Tournament> {
    let effort = Effort { settings: AgentSettings { level, ..AgentSettings::FULL }, ..Effort::default() };
    Entrant::agent(format!("level {level}"), effort, move || Box::new(Search::new().with_ladder(ladder)))
}
