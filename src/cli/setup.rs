//! The flags that choose a game, shared by several commands.

use std::num::NonZero;
use std::time::Duration;

use clap::builder::PossibleValue;

use crate::engine::Level;
use crate::rules::clock::TimeControl;
use crate::rules::history::History;
use crate::rules::{
    AnyHistory, Game, GomokuOptions, Kind, Nim, NimOptions, Opening, Rule, SetupError, TicTacToe, Tournament,
    TournamentOptions,
};

impl clap::ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).aliases((*self == Self::TicTacToe).then_some("tic-tac-toe")))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    /// Cells along a side, 5 to 22 [default: 15]
    #[arg(long, help_heading = "Gomoku")]
    pub size: Option<usize>,
    /// freestyle, standard, renju, caro or caro6 [default: freestyle]
    #[arg(long, help_heading = "Gomoku")]
    pub rule: Option<Rule>,
    /// none, pro, long_pro, swap1, swap, swap2, taraguchi10 or soosyrv8 [default: none]
    #[arg(long, value_name = "PROTOCOL", help_heading = "Gomoku")]
    pub opening: Option<Opening>,
    /// Allow the move `pass` [default: only with taraguchi10 and soosyrv8]
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Gomoku")]
    passes: Option<bool>,
    /// Start from four stones, chosen by the seed, that favour neither side
    #[arg(long, conflicts_with = "opening", help_heading = "Gomoku")]
    pub balanced: bool,
    #[command(flatten)]
    nim: NimFlags,
}

#[derive(clap::Args)]
pub(super) struct NimFlags {
    /// Stones in each heap, such as 3,5,7 [default: 10]
    #[arg(long, value_delimiter = ',', help_heading = "Nim")]
    heaps: Option<Vec<u32>>,
    /// The fewest stones that a move takes [default: 1]
    #[arg(long, help_heading = "Nim")]
    min_take: Option<u32>,
    /// The most stones that a move takes, or `none` [default: 3]
    #[arg(long, value_parser = most_stones, help_heading = "Nim")]
    max_take: Option<MostStones>,
    /// Whether whoever moves last loses [default: true]
    #[arg(long, help_heading = "Nim")]
    misere: Option<bool>,
}

/// An alias, so that clap parses the `Option` as one value.
type MostStones = Option<u32>;

fn most_stones(text: &str) -> Result<MostStones, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "none" | "null" => Ok(None),
        number => number.parse().map(Some).map_err(|_| "give a whole number of stones, or none for no limit"),
    }
}

impl NimFlags {
    pub(super) fn options(&self) -> NimOptions {
        let usual = NimOptions::default();
        NimOptions {
            heaps: self.heaps.clone().unwrap_or(usual.heaps),
            min_take: self.min_take.unwrap_or(usual.min_take),
            max_take: self.max_take.unwrap_or(usual.max_take),
            misere: self.misere.unwrap_or(usual.misere),
        }
    }
}

impl Options {
    /// A game of this kind before its first move.
    pub(super) fn start(&self, kind: Kind) -> Result<AnyHistory, SetupError> {
        let given = [
            ("--size", self.size.is_some(), Kind::Gomoku),
            ("--rule", self.rule.is_some(), Kind::Gomoku),
            ("--opening", self.opening.is_some(), Kind::Gomoku),
            ("--passes", self.passes.is_some(), Kind::Gomoku),
            ("--balanced", self.balanced, Kind::Gomoku),
            ("--heaps", self.nim.heaps.is_some(), Kind::Nim),
            ("--min-take", self.nim.min_take.is_some(), Kind::Nim),
            ("--max-take", self.nim.max_take.is_some(), Kind::Nim),
            ("--misere", self.nim.misere.is_some(), Kind::Nim),
        ];
        if let Some((flag, _, owner)) = given.into_iter().find(|&(_, is_given, owner)| is_given && owner != kind) {
            let game = owner.name();
            return Err(SetupError(format!("{flag} is an option of {game}; choose that game, or leave it out")));
        }
        Ok(match kind {
            Kind::TicTacToe => History::new(TicTacToe::default()).into(),
            Kind::Gomoku => History::new(Tournament::new(self.gomoku())?).into(),
            Kind::Nim => History::new(Nim::new(self.nim.options())?).into(),
        })
    }

    fn gomoku(&self) -> TournamentOptions {
        let board =
            GomokuOptions::new(self.size.unwrap_or(GomokuOptions::default().size), self.rule.unwrap_or_default());
        let usual = TournamentOptions::new(board, self.opening.unwrap_or_default());
        TournamentOptions { passes: self.passes.unwrap_or(usual.passes), ..usual }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Clock")]
pub(super) struct ClockFlags {
    /// Milliseconds that each side has for the whole game
    #[arg(long)]
    initial_ms: Option<NonZero<u32>>,
    /// Milliseconds added to a side's time after each move [default: 0]
    #[arg(long, requires = "initial_ms")]
    increment_ms: Option<u32>,
    /// Milliseconds within which each move must be made
    #[arg(long, conflicts_with = "initial_ms")]
    move_ms: Option<NonZero<u32>>,
}

impl ClockFlags {
    pub(super) fn control(&self) -> Option<TimeControl> {
        let Some(initial) = self.initial_ms else {
            return self.move_ms.map(|limit| TimeControl::Move(milliseconds(limit.get())));
        };
        let increment = milliseconds(self.increment_ms.unwrap_or(0));
        Some(TimeControl::Game { initial: milliseconds(initial.get()), increment })
    }
}

pub(super) fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

pub(super) fn level(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().ok().and_then(Level::from_strength).ok_or("levels run from 1 to 10, in tenths")
}

pub(super) fn threads_or_every_core(threads: Option<NonZero<u8>>) -> usize {
    threads.map(NonZero::from).or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

pub(super) fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default().into())
}
