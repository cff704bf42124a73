//! A gomoku game as read from a file, before its moves are checked.

use std::collections::BTreeMap;

use crate::rules::gomoku::{Colour, SIZES};
use crate::rules::history::Ending;
use crate::rules::{Cell, Rule, Seat};

/// More than any game has, even with a pass or a set-up after every stone.
const MAX_STEPS: usize = 8 * *SIZES.end() * *SIZES.end();

/// An unchecked game. In a draft, seat 0 is always black.
#[derive(Default)]
pub(super) struct Draft {
    pub size: usize,
    pub rule: Option<Rule>,
    /// The rule of the program that wrote the file, for when the file names none.
    pub usual_rule: Rule,
    /// Whether the file says that a player may pass.
    pub has_passes: bool,
    pub ending: Option<Ending>,
    /// Set if the file says only that a player forfeited. The function maps the side to move to the ending.
    pub forfeit: Option<fn(Seat) -> Ending>,
    /// Whether the file names a winner without giving the winner's colour.
    pub has_colourless_winner: bool,
    /// Whether the format keeps the illegal move that forfeited a game.
    pub keeps_fouls: bool,
    /// Why the file seems to be cut short. This is reported only if the game is unfinished.
    pub cut: Option<&'static str>,
    /// Each action with its position in the file. Actions beyond `MAX_STEPS` are only counted, in `count`.
    pub steps: Vec<(usize, Action)>,
    pub count: usize,
}

pub(super) enum Action {
    /// A stone: its cell or the reason that the cell is invalid, and its colour if the file names it.
    Stone(Result<Cell, String>, Option<Colour>),
    Pass,
    SetUp(SetUp),
}

#[derive(Default)]
pub(super) struct SetUp {
    /// `None` clears a cell.
    pub cells: BTreeMap<Cell, Option<Colour>>,
    pub mover: Option<Colour>,
}

impl Draft {
    pub(super) fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn push(&mut self, at: usize, action: Action) {
        self.count += 1;
        if self.count <= MAX_STEPS {
            self.steps.push((at, action));
        }
    }

    /// Adds a stone by its column and row, counted from `first` at the top left.
    pub(super) fn push_point(&mut self, at: usize, x: i64, y: i64, first: i64) {
        let last = first + self.size as i64 - 1;
        let cell = Cell::checked(y.saturating_sub(first), x.saturating_sub(first), self.size);
        let cell = cell.ok_or_else(|| format!("{x},{y} is off the board; both run from {first} to {last}"));
        self.push(at, Action::Stone(cell, None));
    }
}
