//! The flags that choose a game, shared by `arena` and `play`.

use std::num::NonZero;
use std::time::Duration;

use clap::ValueEnum;

use crate::engine::Level;
use crate::engine::gomoku::simple::CellWeights;
use crate::rules::clock::TimeControl;
use crate::rules::{
    Game, Gomoku, GomokuOptions, Nim, NimOptions, Opening, Rule, SetupError, TicTacToe, Tournament, TournamentOptions,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Name {
    #[value(alias = "tic-tac-toe")]
    Tictactoe,
    Gomoku,
    Nim,
}

/// A starting position.
pub(super) enum Start {
    TicTacToe(TicTacToe),
    Gomoku(Tournament),
    Nim(Nim),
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

#[derive(Clone, Copy)]
struct MostStones(Option<u32>);

fn most_stones(text: &str) -> Result<MostStones, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "none" | "null" => Ok(MostStones(None)),
        number => number.parse().map(Some).map(MostStones).map_err(|_| "give a number of stones, or none"),
    }
}

impl Options {
    pub(super) fn start(&self, name: Name) -> Result<Start, SetupError> {
        let given = [
            ("--size", self.size.is_some(), Name::Gomoku, Gomoku::NAME),
            ("--rule", self.rule.is_some(), Name::Gomoku, Gomoku::NAME),
            ("--opening", self.opening.is_some(), Name::Gomoku, Gomoku::NAME),
            ("--passes", self.passes.is_some(), Name::Gomoku, Gomoku::NAME),
            ("--balanced", self.balanced, Name::Gomoku, Gomoku::NAME),
            ("--heaps", self.heaps.is_some(), Name::Nim, Nim::NAME),
            ("--min-take", self.min_take.is_some(), Name::Nim, Nim::NAME),
            ("--max-take", self.max_take.is_some(), Name::Nim, Nim::NAME),
            ("--misere", self.misere.is_some(), Name::Nim, Nim::NAME),
        ];
        if let Some((flag, .., game)) = given.into_iter().find(|&(_, is_given, owner, _)| is_given && owner != name) {
            return Err(SetupError(format!("{flag} is an option of {game}; choose that game, or leave it out")));
        }
        let gomoku = GomokuOptions::default();
        let nim = NimOptions::default();
        match name {
            Name::Tictactoe => TicTacToe::new(()).map(Start::TicTacToe),
            Name::Gomoku => {
                let board = GomokuOptions::new(self.size.unwrap_or(gomoku.size), self.rule.unwrap_or(gomoku.rule));
                let usual = TournamentOptions::new(board, self.opening.unwrap_or_default());
                let options = TournamentOptions { passes: self.passes.unwrap_or(usual.passes), ..usual };
                Tournament::new(options).map(Start::Gomoku)
            }
            Name::Nim => Nim::new(NimOptions {
                heaps: self.heaps.clone().unwrap_or(nim.heaps),
                min_take: self.min_take.unwrap_or(nim.min_take),
                max_take: self.max_take.map_or(nim.max_take, |most| most.0),
                misere: self.misere.unwrap_or(nim.misere),
            })
            .map(Start::Nim),
        }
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

/// One colour's weights for the `weights` agent.
pub(super) fn weights(text: &str) -> Result<[f64; 5], String> {
    let words = text.split([':', ',', ' ', '/']).filter(|word| !word.is_empty());
    let numbers: Result<Vec<f64>, _> = words.map(str::parse).collect();
    let numbers = numbers.map_err(|_| "give five numbers, such as 1:3:5:7:9")?;
    CellWeights::check(&numbers).map_err(|cause| format!("the list of weights {cause}"))
}

pub(super) fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default().into())
}
