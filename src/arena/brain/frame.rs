//! How a manager's two numbers lie on our board.
//!
//! The brain turns the board so that a cell's name in a `MESSAGE` is the name that the manager gives it. Yixin-Board
//! sends the row and then the column, and numbers its rows from the bottom. Other managers send `x,y`, and name that
//! cell by the letter of `x` and the number `y + 1`.

use crate::arena::protocol::{cell_at, read_cell, write_cell};
use crate::rules::Cell;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub size: usize,
    /// Whether the manager is Yixin-Board.
    pub is_row_first: bool,
}

impl Frame {
    /// Turns the protocol's cell into ours, or ours into the protocol's.
    pub(super) fn turn(self, Cell { row, col }: Cell) -> Cell {
        if self.is_row_first { Cell { row: col, col: row } } else { Cell { row: self.size as u8 - 1 - row, col } }
    }

    pub(super) fn cell_at(self, place: [i64; 2]) -> Result<Cell, String> {
        cell_at(place, self.size).map(|cell| self.turn(cell))
    }

    pub(super) fn read(self, text: &str) -> Result<Cell, String> {
        read_cell(text, self.size).map(|cell| self.turn(cell))
    }

    pub(super) fn write(self, cell: Cell) -> String {
        write_cell(self.turn(cell))
    }
}
