//! Threats and forks on the eight lines, and the lists of moves that follow from them.

use std::ops::BitOr;
use std::sync::{LazyLock, OnceLock};

use super::solved::{BOARDS, key};
use super::{filter, holds, indices};
use crate::rules::tictactoe::{FULL, LINES, cells_of};
use crate::rules::{Cell, Game, Seat, TicTacToe};

/// For each set of marks, the cells that would complete one of its lines.
static COMPLETING: LazyLock<Vec<u16>> = LazyLock::new(|| {
    (0..=FULL)
        .map(|marks| {
            LINES.iter().map(|line| line & !marks).filter(|missing| missing.count_ones() == 1).fold(0, BitOr::bitor)
        })
        .collect()
});

/// An unfinished position, as one side sees it.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint {
    own: u16,
    other: u16,
    empty: u16,
}

impl Viewpoint {
    pub(crate) fn of(game: &TicTacToe, seat: Seat) -> Self {
        Self { own: game.marks(seat), other: game.marks(seat.other()), empty: game.empty() }
    }

    pub(crate) fn mover(game: &TicTacToe) -> Self {
        Self::of(game, game.turn())
    }

    pub(super) fn opponent(self) -> Self {
        Self { own: self.other, other: self.own, ..self }
    }

    /// Returns this side with one more mark, at `index`.
    pub(crate) fn with(self, index: usize) -> Self {
        Self { own: self.own | 1 << index, empty: self.empty & !(1 << index), ..self }
    }

    /// The cells where this side wins at once.
    pub(crate) fn wins(self) -> u16 {
        COMPLETING[usize::from(self.own)] & self.empty
    }

    /// The cells that do not win at once, but give this side two different winning cells.
    pub(crate) fn forks(self) -> u16 {
        filter(self.empty & !self.wins(), |index| self.with(index).wins().count_ones() > 1)
    }

    /// Whether this side, to move, wins by a run of threats that ends in a line or a fork.
    fn forces_win(self) -> bool {
        if self.wins() != 0 {
            return true;
        }
        // If the opponent threatens to win, a block is the only move worth trying.
        let blocks = self.opponent().wins();
        let tries = if blocks != 0 { blocks } else { filter(self.empty, |index| self.with(index).wins() != 0) };
        indices(tries).any(|index| self.with(index).opponent().is_lost())
    }

    /// Whether this side, to move, has no defence.
    fn is_lost(self) -> bool {
        // If the opponent's last move was a block that threatens nothing, every cell has to be tried.
        let blocks = self.opponent().wins();
        let tries = if blocks != 0 { blocks } else { self.empty };
        self.wins() == 0 && tries != 0 && indices(tries).all(|index| self.with(index).opponent().forces_win())
    }

    /// Whether the empty cell `index`, which does not win at once, wins by force.
    pub(super) fn forces_win_at(self, index: usize) -> bool {
        self.with(index).opponent().is_lost()
    }
}

/// The mover's moves, sorted by what they threaten and what they allow.
#[derive(Clone, Copy)]
pub(super) struct Lists {
    empty: u16,
    pub wins: u16,
    /// The cells where the opponent would win at once.
    pub blocks: u16,
    pub attacking: u16,
    pub fork_risk: u16,
    pub unacceptable: u16,
    pub forks: u16,
}

impl Lists {
    pub(super) fn of(game: &TicTacToe) -> Self {
        static KNOWN: LazyLock<Vec<OnceLock<Lists>>> = LazyLock::new(|| vec![OnceLock::new(); BOARDS]);
        *KNOWN[key(game)].get_or_init(|| Self::work_out(game))
    }

    fn work_out(game: &TicTacToe) -> Self {
        let side = Viewpoint::mover(game);
        let going_on = side.empty & !side.wins();
        Self {
            empty: side.empty,
            wins: side.wins(),
            blocks: side.opponent().wins(),
            attacking: filter(going_on, |index| side.with(index).wins() != 0),
            fork_risk: filter(going_on, |index| side.with(index).opponent().forks() != 0),
            unacceptable: filter(going_on, |index| side.with(index).opponent().forces_win()),
            forks: side.forks(),
        }
    }

    /// The winning moves if there are any, or else the moves that do not lose. In a lost game it falls back on the
    /// blocks, and then on every empty cell.
    pub(super) fn shortlist(&self) -> u16 {
        let choices = [self.wins, self.empty & !self.unacceptable, self.blocks];
        choices.into_iter().find(|&cells| cells != 0).unwrap_or(self.empty)
    }

    /// Whether the move attacks and leaves the opponent no fork.
    pub(super) fn attacks_safely(&self, index: usize) -> bool {
        holds(self.attacking & !self.fork_risk, index)
    }

    pub(super) fn details(&self) -> Vec<(&'static str, Vec<Cell>)> {
        let lists = [
            ("attacking", self.attacking),
            ("fork_risk", self.fork_risk),
            ("unacceptable", self.unacceptable),
            ("forks", self.forks),
        ];
        lists.into_iter().map(|(name, cells)| (name, cells_of(cells).collect())).collect()
    }
}
