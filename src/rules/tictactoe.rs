//! Tic-tac-toe, as one nine-bit mask a side. Bit 0 is the top left and bit 8 the bottom right.

use super::cell::{read_rows, whole_number, write_rows};
use super::{Cell, Game, MoveError, Seat, SetupError, Status};

pub(crate) const SIZE: usize = 3;
pub(crate) const FULL: u16 = 0o777;
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

pub(crate) fn has_line(marks: u16) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

/// The cells of a mask, in reading order.
pub(crate) fn cells_of(mask: u16) -> impl Iterator<Item = Cell> {
    indices(mask).map(|index| Cell::from_index(index, SIZE))
}

/// The indices of the cells in `mask`, lowest first.
pub(crate) fn indices(mut mask: u16) -> impl Iterator<Item = usize> {
    (0..mask.count_ones()).map(move |_| {
        let index = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        index
    })
}

/// A tic-tac-toe position.
///
/// ```
/// use counterplay::{Game, Seat, Status, TicTacToe};
///
/// let mut game = TicTacToe::from_rows(&["xx.", "oo.", "..."])?;
/// game.play(game.parse_move("c3")?)?;
/// assert_eq!(game.status(), Status::Won(Seat::First));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    marks: [u16; 2],
}

impl TicTacToe {
    /// Reads three rows of `x`, `o` and `.`, top first. The position may be a finished one.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        let mut game = Self::default();
        for (index, stone) in read_rows(rows, SIZE)?.into_iter().enumerate() {
            if let Some(seat) = stone {
                game.marks[seat.index()] |= 1 << index;
            }
        }
        Ok(game)
    }

    /// Three rows of `x`, `o` and `.`, top first.
    pub fn rows(&self) -> Vec<String> {
        write_rows(SIZE, |cell| self.stone(cell))
    }

    pub(crate) fn stone(&self, cell: Cell) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.marks(seat) >> cell.index(SIZE) & 1 == 1)
    }

    pub(crate) fn marks(&self, seat: Seat) -> u16 {
        self.marks[seat.index()]
    }

    pub(crate) fn empty(&self) -> u16 {
        FULL & !(self.marks[0] | self.marks[1])
    }

    /// The position after the mover takes the empty cell `index`, unchecked.
    pub(crate) fn after(mut self, index: usize) -> Self {
        self.marks[self.turn().index()] |= 1 << index;
        self
    }
}

impl Game for TicTacToe {
    type Options = ();
    type Move = Cell;

    const NAME: &'static str = "tictactoe";

    fn new((): ()) -> Result<Self, SetupError> {
        Ok(Self::default())
    }

    fn options(&self) -> &() {
        &()
    }

    fn turn(&self) -> Seat {
        Seat::after((self.marks[0] | self.marks[1]).count_ones() as usize)
    }

    fn status(&self) -> Status {
        match Seat::BOTH.into_iter().find(|&seat| has_line(self.marks(seat))) {
            Some(winner) => Status::Won(winner),
            None if self.empty() == 0 => Status::Drawn,
            None => Status::Active,
        }
    }

    fn legal_moves(&self) -> Vec<Cell> {
        cells_of(if self.status() == Status::Active { self.empty() } else { 0 }).collect()
    }

    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.status() != Status::Active {
            return Err(MoveError::GameOver);
        }
        cell.check_empty(SIZE, |cell| self.stone(cell))?;
        *self = self.after(cell.index(SIZE));
        Ok(())
    }

    fn parse_move(&self, text: &str) -> Result<Cell, MoveError> {
        match whole_number(text.trim()) {
            Some(number @ 1..=9) => Ok(Cell::from_index(number as usize - 1, SIZE)),
            Some(_) => Err(MoveError::NoSuchNumber { text: text.trim().into() }),
            None => Cell::parse(text, SIZE),
        }
    }

    fn move_name(&self, cell: Cell) -> String {
        cell.name(SIZE)
    }

    fn winning_line(&self) -> Vec<Cell> {
        let line = LINES.iter().find(|&line| self.marks.iter().any(|marks| line & !marks == 0));
        let mut cells: Vec<Cell> = cells_of(line.copied().unwrap_or(0)).collect();
        cells.sort_by_key(|cell| (cell.col, std::cmp::Reverse(cell.row)));
        cells
    }
}
