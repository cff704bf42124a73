//! `counterplay play`.

mod conversation;
mod opening;
mod puzzle;
mod sitting;

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};

use self::conversation::Conversation;
use self::puzzle::SetPuzzle;
use self::sitting::{Rules, Sitting};
use super::Finish;
use super::choice::Choice;
use super::setup::{ClockFlags, level, milliseconds, seed_or_random, weights};
use crate::engine::Level;
use crate::engine::puzzle::Difficulty;
use crate::games::Variant;
use crate::games::agents::AgentSettings;
use crate::language::Languages;
use crate::rules::clock::Clock;
use crate::rules::history::History;
use crate::rules::with_history;

#[derive(clap::Args)]
#[command(after_help = conversation::HELP)]
pub(super) struct Args {
    /// The AI's strength, 1 to 10 in tenths
    #[arg(long, visible_alias = "strength", default_value = "10", value_parser = level)]
    level: Level,
    /// Let the AI move first
    #[arg(long)]
    second: bool,
    /// Play against a second person at this keyboard
    #[arg(long, conflicts_with_all = ["level", "second", "agent", "model", "no_assist", "no_explain", "own", "opponent"])]
    two_players: bool,
    /// Solve a puzzle, of difficulty 1 to 5; --seed repeats it [default: 2]
    #[arg(
        long, value_name = "DIFFICULTY", value_parser = puzzle::difficulty, num_args = 0..=1, default_missing_value = "2",
        conflicts_with_all = ["second", "two_players", "board", "turn", "from", "size", "heaps", "min_take", "max_take", "misere", "opening", "passes", "balanced"],
    )]
    puzzle: Option<Difficulty>,
    /// Which agent plays [default: neural, search or learned]
    #[arg(long)]
    agent: Option<String>,
    /// Milliseconds that gomoku's search takes for a move or a hint
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    time_ms: u32,
    /// A file written by `counterplay train --model`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Let tic-tac-toe's network play with no help from the fork analysis
    #[arg(long)]
    no_assist: bool,
    /// For gomoku's `weights`: the value of a cell next to 0 to 4 of the agent's own stones [default: 1,3,5,7,9]
    #[arg(long, value_name = "WEIGHTS", value_parser = weights, allow_hyphen_values = true)]
    own: Option<[f64; 5]>,
    /// For gomoku's `weights`: the value of a cell next to 0 to 4 of the opponent's stones [default: 0,2,4,6,8]
    #[arg(long, value_name = "WEIGHTS", value_parser = weights, allow_hyphen_values = true)]
    opponent: Option<[f64; 5]>,
    /// Do not show the AI's reasons
    #[arg(long)]
    no_explain: bool,
    /// Refuse hints
    #[arg(long)]
    no_hints: bool,
    /// Refuse to take moves back
    #[arg(long)]
    no_undo: bool,
    /// The language of the AI's reasons: en, zh or ru
    #[arg(long, default_value = "en")]
    lang: String,
    /// A folder of message files for more languages
    #[arg(long, value_name = "DIR")]
    locales: Option<PathBuf>,
    /// Seed for the AI's choices [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    opening: opening::Flags,
    #[command(flatten)]
    clock: ClockFlags,
}

pub(super) fn run(args: Args) -> Finish {
    let seed = seed_or_random(args.seed);
    with_history!(args.opening.read(seed)?, opening => args.play(opening, seed))
}

impl Args {
    fn play<G: Variant>(&self, opening: History<G>, seed: u64) -> Finish {
        let languages = self.locales.as_deref().map_or_else(|| Ok(Languages::default()), Languages::with_folder)?;
        let puzzle = self.puzzle.map(|difficulty| opening.start().puzzle(difficulty, seed)).transpose()?;
        let puzzle = puzzle.map(|puzzle| SetPuzzle { puzzle, seed });
        let opening = puzzle.as_ref().map_or(opening, |set| History::from_setup(set.puzzle.position.clone()));
        let conversation = Conversation {
            language: languages.find(&self.lang)?,
            sitting: self.sit_down(opening, seed)?,
            puzzle,
            explains: !self.no_explain,
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            echoes: io::stdin().is_terminal() && io::stdout().is_terminal(),
        };
        match conversation.run(&mut io::stdin().lock(), &mut anstream::stdout().lock()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn sit_down<G: Variant>(&self, opening: History<G>, seed: u64) -> Result<Sitting<G>, Box<dyn std::error::Error>> {
        let mut settings = AgentSettings { level: self.level, assist: self.no_assist.then_some(false), weights: None };
        if let Some(own) = self.own {
            settings.weights.get_or_insert_default().own = own;
        }
        if let Some(opponent) = self.opponent {
            settings.weights.get_or_insert_default().opponent = opponent;
        }
        let choice = Choice { name: self.agent.clone(), settings, model: self.model.clone() };
        let mover = opening.position().turn();
        let seat = if self.second { mover } else { mover.other() };
        let opponent = if self.two_players { None } else { Some((seat, choice.bot(opening.start())?)) };
        let rules = Rules {
            time: milliseconds(self.time_ms),
            clock: self.clock.control().map(Clock::new),
            allows_hints: !self.no_hints,
            allows_undo: !self.no_undo,
        };
        Ok(Sitting::new(opening, opponent, rules, seed))
    }
}
