//! The context for explaining a move: the positions before and after it, and what a search found.

use std::cmp::Reverse;

use super::Foresight;
use super::facts::Fact;
use super::shapes::Threats;
use crate::engine::{Explanation, Outcome, Reason};
use crate::rules::gomoku::Colour;
use crate::rules::gomoku::lines::LineMasks;
use crate::rules::{Cell, Game, Gomoku};

#[derive(Clone, Copy)]
pub(super) struct SearchResult<'a> {
    /// The play that is expected, starting with the move. It may be empty.
    pub line: &'a [Cell],
    pub outcome: Option<Outcome>,
    pub foresight: Option<&'a Foresight<'a>>,
}

pub(super) struct Scene<'a> {
    pub game: &'a Gomoku,
    pub next: Gomoku,
    pub before: &'a LineMasks,
    pub mv: Cell,
    pub mover: Colour,
    pub opponent: Colour,
    pub made: Threats,
    pub known: SearchResult<'a>,
    /// The reason to give when no tactical one applies.
    pub fallback: Reason,
}

impl<'a> Scene<'a> {
    pub(super) fn new(game: &'a Gomoku, mv: Cell, known: SearchResult<'a>, fallback: Reason) -> Self {
        let mover = game.mover();
        let mut next = game.clone();
        let played = next.play(mv);
        debug_assert_eq!(played, Ok(()));
        let before = game.lines();
        let made = before.threats(mv, mover);
        Self { game, next, before, mv, mover, opponent: mover.other(), made, known, fallback }
    }

    pub(super) fn is_proven_win(&self) -> bool {
        self.known.outcome == Some(Outcome::Win)
    }

    /// Whether every other move is proven to lose, and this one is not.
    pub(super) fn is_only_move(&self) -> bool {
        let foresight = self.known.foresight.filter(|_| self.known.outcome.is_none());
        foresight.is_some_and(|foresight| foresight.all_others_lose(self.game, self.mv))
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        self.game.move_name(cell)
    }

    /// The names of a group of stones.
    pub(super) fn stones(&self, cells: &[Cell]) -> Vec<String> {
        names(self.game, &in_order(cells))
    }
}

/// `groups` are the cells that the fact is about.
pub(super) fn because(reason: Reason, fact: Fact, groups: &[&[Cell]]) -> Explanation<Cell> {
    Explanation::of(reason, fact, in_order(&groups.concat()))
}

pub(crate) fn names(game: &Gomoku, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| game.move_name(cell)).collect()
}

/// Sorts cells by column letter and then by row number, and drops passes and duplicates.
pub(crate) fn in_order(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.retain(|&cell| cell != Cell::PASS);
    cells.sort_by_key(|cell| (cell.col, Reverse(cell.row)));
    cells.dedup();
    cells
}
