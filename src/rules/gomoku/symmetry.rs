//! The rotations and reflections of a square board.

use super::Gomoku;
use crate::rules::Cell;

/// One of the eight symmetries of a square board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { flips_rows: bits & 1 != 0, flips_columns: bits & 2 != 0, transposes: bits & 4 != 0 })
    }

    pub(crate) fn image(self, cell: Cell, size: usize) -> Cell {
        let last = size as u8 - 1;
        let row = if self.flips_rows { last - cell.row } else { cell.row };
        let col = if self.flips_columns { last - cell.col } else { cell.col };
        if self.transposes { Cell { row: col, col: row } } else { Cell { row, col } }
    }
}

impl Gomoku {
    /// The symmetries that leave the stones as they are. The identity is always among them.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let stones: Vec<_> = self.stones().collect();
        let keeps = |symmetry: &Symmetry| {
            stones.iter().all(|&(cell, colour)| self.stone(symmetry.image(cell, self.size())) == Some(colour))
        };
        Symmetry::all().filter(keeps).collect()
    }
}
