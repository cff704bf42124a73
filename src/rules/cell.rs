//! Cells of a square grid: their names, their symmetries, and boards written as rows of marks.

use super::{MoveError, Seat, SetupError};

/// A cell of a grid, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row, counted from the top.
    pub row: u8,
    /// The column, counted from the left.
    pub col: u8,
}

impl Cell {
    /// The four lines through a cell, as (row, column) steps.
    pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

    /// The pass move, in a gomoku position that allows passes. This cell is off every board.
    pub(crate) const PASS: Self = Self::new(31, 30);

    pub(crate) const fn new(row: usize, col: usize) -> Self {
        Self { row: row as u8, col: col as u8 }
    }

    /// The cell at a row and column, or `None` if that is off the board.
    pub(crate) fn checked(row: i64, col: i64, size: usize) -> Option<Self> {
        let board = 0..size as i64;
        (board.contains(&row) && board.contains(&col)).then(|| Self::new(row as usize, col as usize))
    }

    pub(crate) const fn from_index(index: usize, size: usize) -> Self {
        Self::new(index / size, index % size)
    }

    pub(crate) const fn index(self, size: usize) -> usize {
        self.row as usize * size + self.col as usize
    }

    /// Every cell, in reading order.
    pub(crate) fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |row| (0..size).map(move |col| Self::new(row, col)))
    }

    /// The cell `steps` along `direction`, if that is on the board.
    pub(crate) fn step(self, (down, right): (i32, i32), steps: i32, size: usize) -> Option<Self> {
        let row = i32::from(self.row) + down * steps;
        let col = i32::from(self.col) + right * steps;
        Self::checked(row.into(), col.into(), size)
    }

    /// A column letter and a row number, with `a1` at the bottom left.
    pub(crate) fn name(self, size: usize) -> String {
        if self == Self::PASS {
            return "pass".into();
        }
        let number = size.saturating_sub(self.row.into()) as u8;
        let mut name = String::with_capacity(3);
        name.push(char::from(self.col.saturating_add(b'a')));
        if number >= 10 {
            name.push(char::from(b'0' + number / 10));
        }
        name.push(char::from(b'0' + number % 10));
        name
    }

    /// Like [`Cell::name`], but from a cache, because one response may name hundreds of cells. The cell must be on the
    /// board.
    #[cfg(feature = "server")]
    pub(crate) fn shared_name(self, size: usize) -> &'static str {
        const LARGEST: usize = *super::gomoku::SIZES.end();
        static NAMES: std::sync::LazyLock<Vec<String>> =
            std::sync::LazyLock::new(|| Cell::all(LARGEST).map(|cell| cell.name(LARGEST)).collect());
        &NAMES[self.index(LARGEST) + (LARGEST - size) * LARGEST]
    }

    pub(crate) fn parse(text: &str, size: usize) -> Result<Self, MoveError> {
        let last = || Self::new(0, size - 1).name(size);
        let Some((col, number)) = letter_and_number(text) else {
            return Err(MoveError::NotACell { text: text.into(), last: last() });
        };
        Self::checked(size as i64 - i64::from(number), col as i64, size)
            .ok_or_else(|| MoveError::OffTheBoard { text: text.trim().into(), last: last() })
    }

    /// Refuses a cell that is off the board, or on which `stone` reports a stone.
    pub(super) fn check_empty(self, size: usize, stone: impl Fn(Self) -> Option<Seat>) -> Result<(), MoveError> {
        if usize::from(self.row.max(self.col)) >= size {
            return Err(MoveError::OutsideTheGrid { row: self.row.into(), col: self.col.into(), size });
        }
        match stone(self) {
            Some(_) => Err(MoveError::Taken { cell: self.name(size) }),
            None => Ok(()),
        }
    }
}

/// One of the eight symmetries of a square board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    pub(crate) fn all() -> [Self; 8] {
        std::array::from_fn(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    pub(crate) fn image(self, cell: Cell, size: usize) -> Cell {
        let last = size as u8 - 1;
        let row = if self.flips_rows { last - cell.row } else { cell.row };
        let col = if self.flips_columns { last - cell.col } else { cell.col };
        if self.transposes { Cell { row: col, col: row } } else { Cell { row, col } }
    }
}

/// Parses a letter and a number, as in a cell's name or a Nim move: `h8` gives `(7, 8)`.
pub(super) fn letter_and_number(text: &str) -> Option<(usize, u32)> {
    let (letter, digits) = text.trim().split_at_checked(1)?;
    let letter = letter.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some(((letter.to_ascii_lowercase() - b'a').into(), whole_number(digits)?))
}

/// Parses a string of digits only. A number that is too large becomes `u32::MAX`.
pub(super) fn whole_number(digits: &str) -> Option<u32> {
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().unwrap_or(u32::MAX))
}

pub(super) fn write_rows(size: usize, stone: impl Fn(Cell) -> Option<Seat>) -> Vec<String> {
    let mark = |row, col| stone(Cell::new(row, col)).map_or('.', Seat::mark);
    (0..size).map(|row| (0..size).map(|col| mark(row, col)).collect()).collect()
}

/// The stones of a board in reading order, however many each side has.
pub(super) fn read_marks(rows: &[impl AsRef<str>], size: usize) -> Result<Vec<Option<Seat>>, SetupError> {
    if rows.len() != size {
        return Err(SetupError(format!("board.rows has {} rows; a board of size {size} needs {size}", rows.len())));
    }
    let mut stones = Vec::with_capacity(size * size);
    for (index, row) in rows.iter().enumerate() {
        let row = row.as_ref().trim();
        let length = row.chars().count();
        if length != size {
            return Err(SetupError(format!("board.rows[{index}] has {length} cells; each row needs {size}")));
        }
        for mark in row.chars() {
            stones.push(match mark.to_ascii_lowercase() {
                '.' => None,
                'x' => Some(Seat::First),
                'o' => Some(Seat::Second),
                _ => return Err(SetupError(format!("board.rows[{index}] holds {mark:?}; use x, o and . only"))),
            });
        }
    }
    Ok(stones)
}

/// The stones of a board in reading order, if its shape and its counts are those of a game.
pub(super) fn read_rows(rows: &[impl AsRef<str>], size: usize) -> Result<Vec<Option<Seat>>, SetupError> {
    let stones = read_marks(rows, size)?;
    let [first, second] = Seat::BOTH.map(|seat| stones.iter().filter(|&&stone| stone == Some(seat)).count());
    if first != second && first != second + 1 {
        return Err(SetupError(format!(
            "no game reaches a board with {first} x and {second} o; x moves first, so it has as many as o or one more"
        )));
    }
    Ok(stones)
}
