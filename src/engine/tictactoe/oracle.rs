//! A slow, simple reference on a board of nine characters, which tests check the fast code against.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::rules::TicTacToe;

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board(pub [char; 9]);

impl Board {
    pub(crate) fn of(game: &TicTacToe) -> Self {
        Self(game.rows().concat().chars().collect::<Vec<_>>().try_into().unwrap())
    }

    pub(crate) fn empty(self) -> Vec<usize> {
        (0..9).filter(|&cell| self.0[cell] == '.').collect()
    }

    /// The side to move, then its opponent.
    pub(crate) fn sides(self) -> (char, char) {
        if self.empty().len() % 2 == 1 { ('x', 'o') } else { ('o', 'x') }
    }

    pub(crate) fn put(mut self, cell: usize, mark: char) -> Self {
        self.0[cell] = mark;
        self
    }

    pub(crate) fn play(self, cell: usize) -> Self {
        self.put(cell, self.sides().0)
    }

    pub(crate) fn is_line(self, cells: &[usize], mark: char) -> bool {
        LINES.iter().any(|line| line.iter().all(|cell| cells.contains(cell) && self.0[*cell] == mark))
    }

    pub(crate) fn won(self) -> bool {
        LINES.iter().any(|&[a, b, c]| self.0[a] != '.' && self.0[a] == self.0[b] && self.0[b] == self.0[c])
    }

    pub(crate) fn wins(self, mark: char) -> Vec<usize> {
        self.empty().into_iter().filter(|&cell| self.put(cell, mark).won()).collect()
    }

    pub(crate) fn forks(self, mark: char) -> Vec<usize> {
        let forks = |after: Self| !after.won() && after.wins(mark).len() > 1;
        self.empty().into_iter().filter(|&cell| forks(self.put(cell, mark))).collect()
    }

    /// The minimax value for the side to move: 1, 0 or -1.
    pub(crate) fn value(self) -> i32 {
        thread_local!(static KNOWN: RefCell<HashMap<Board, i32>> = RefCell::default());
        KNOWN.with_borrow(|known| known.get(&self).copied()).unwrap_or_else(|| {
            let best = || self.empty().into_iter().map(|cell| -self.play(cell).value()).max().unwrap_or(0);
            let value = if self.won() { -1 } else { best() };
            KNOWN.with_borrow_mut(|known| known.insert(self, value));
            value
        })
    }
}
