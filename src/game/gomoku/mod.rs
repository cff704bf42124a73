//! Gomoku under the freestyle, standard and renju rules.

#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod renju;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::cell::{read_rows, write_rows};
use super::{Cell, Game, MoveError, Seat, SetupError, Status, quoted};

pub(crate) const SIZES: RangeInclusive<usize> = 5..=22;

/// Which lines win, and whether black is restricted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a line win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and may not make an overline, two fours or two threes.
    Renju,
}

impl Rule {
    pub(crate) const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];

    pub(crate) const fn name(self) -> &'static str {
        ["freestyle", "standard", "renju"][self as usize]
    }

    /// Whether an unbroken line of `length` wins for `seat`.
    pub(crate) const fn wins(self, seat: Seat, length: usize) -> bool {
        length == 5 || length > 5 && matches!((self, seat), (Self::Freestyle, _) | (Self::Renju, Seat::Second))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| SetupError(format!("rule {} is unknown; use freestyle, standard or renju", quoted(text))))
    }
}

/// The board and rule of a game of gomoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GomokuOptions {
    /// Cells along a side, 5 to 22.
    pub size: usize,
    /// Which lines win.
    pub rule: Rule,
}

impl GomokuOptions {
    /// Options that [`Game::new`] will check.
    pub const fn new(size: usize, rule: Rule) -> Self {
        Self { size, rule }
    }
}

impl Default for GomokuOptions {
    fn default() -> Self {
        Self::new(15, Rule::Freestyle)
    }
}

/// A gomoku position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gomoku {
    options: GomokuOptions,
    stones: Vec<Option<Seat>>,
    count: usize,
    status: Status,
}

impl Gomoku {
    /// Reads rows of `x` (black), `o` and `.`, top first. The position may be a finished one.
    pub fn from_rows(options: GomokuOptions, rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        let mut game = Self::new(options)?;
        game.stones = read_rows(rows, options.size)?;
        game.count = game.stones.iter().flatten().count();
        let winner = game.stones().find(|&(cell, seat)| game.makes_five(cell, seat)).map(|(_, seat)| seat);
        game.settle(winner);
        Ok(game)
    }

    /// Rows of `x` (black), `o` and `.`, top first.
    pub fn rows(&self) -> Vec<String> {
        write_rows(self.size(), |cell| self.stone(cell))
    }

    /// Black's forbidden points in reading order: empty unless black is to move in renju.
    pub fn forbidden(&self) -> Vec<Cell> {
        if self.status != Status::Active || !self.mover_is_restricted() {
            return Vec::new();
        }
        self.empty_cells().filter(|&cell| renju::foul(self, cell).is_some()).collect()
    }

    pub(crate) fn size(&self) -> usize {
        self.options.size
    }

    pub(crate) fn rule(&self) -> Rule {
        self.options.rule
    }

    /// `cell` must be on the board.
    pub(crate) fn stone(&self, cell: Cell) -> Option<Seat> {
        self.stones[cell.index(self.size())]
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.count
    }

    pub(crate) fn stones(&self) -> impl Iterator<Item = (Cell, Seat)> {
        Cell::all(self.size()).filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        Cell::all(self.size()).filter(|&cell| self.stone(cell).is_none())
    }

    /// Whether the mover may play the empty `cell`.
    pub(crate) fn allows(&self, cell: Cell) -> bool {
        !self.mover_is_restricted() || renju::foul(self, cell).is_none()
    }

    /// The unbroken stones of `seat` behind `cell` and ahead of it along `direction`.
    pub(crate) fn run(&self, cell: Cell, seat: Seat, direction: (i32, i32)) -> (i32, i32) {
        let own = |steps| cell.step(direction, steps, self.size()).is_some_and(|next| self.stone(next) == Some(seat));
        let count = |sign: i32| (1..).take_while(|steps| own(steps * sign)).count() as i32;
        (count(-1), count(1))
    }

    /// Whether a stone of `seat` on `cell` is, or would be, part of a winning line.
    pub(crate) fn makes_five(&self, cell: Cell, seat: Seat) -> bool {
        self.five_through(cell, seat).is_some()
    }

    fn five_through(&self, cell: Cell, seat: Seat) -> Option<impl Iterator<Item = Cell>> {
        Cell::DIRECTIONS.into_iter().find_map(move |direction| {
            let (behind, ahead) = self.run(cell, seat, direction);
            let line = (-behind..=ahead).filter_map(move |steps| cell.step(direction, steps, self.size()));
            self.rule().wins(seat, (behind + 1 + ahead) as usize).then_some(line)
        })
    }

    fn mover_is_restricted(&self) -> bool {
        self.rule() == Rule::Renju && self.turn() == Seat::First
    }

    fn settle(&mut self, winner: Option<Seat>) {
        self.status = match winner {
            Some(seat) => Status::Won(seat),
            None if self.empty_cells().any(|cell| self.allows(cell)) => Status::Active,
            None => Status::Drawn,
        };
    }
}

impl Game for Gomoku {
    type Options = GomokuOptions;
    type Move = Cell;

    const NAME: &'static str = "gomoku";

    fn new(options: GomokuOptions) -> Result<Self, SetupError> {
        let size = options.size;
        if !SIZES.contains(&size) {
            return Err(SetupError(format!("size {size} is out of range; use {} to {}", SIZES.start(), SIZES.end())));
        }
        Ok(Self { options, stones: vec![None; size * size], count: 0, status: Status::Active })
    }

    fn options(&self) -> &GomokuOptions {
        &self.options
    }

    fn turn(&self) -> Seat {
        Seat::after(self.count)
    }

    fn status(&self) -> Status {
        self.status
    }

    fn legal_moves(&self) -> Vec<Cell> {
        self.empty_cells().filter(|&cell| self.status == Status::Active && self.allows(cell)).collect()
    }

    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.status != Status::Active {
            return Err(MoveError::GameOver);
        }
        let (size, mover) = (self.size(), self.turn());
        cell.check_empty(size, |cell| self.stone(cell))?;
        if let Some(foul) = self.mover_is_restricted().then(|| renju::foul(self, cell)).flatten() {
            return Err(MoveError::Forbidden(format!(
                "{} is forbidden to black in renju because it makes {foul}; choose another cell",
                cell.name(size)
            )));
        }
        self.stones[cell.index(size)] = Some(mover);
        self.count += 1;
        self.settle(self.makes_five(cell, mover).then_some(mover));
        Ok(())
    }

    fn parse_move(&self, text: &str) -> Result<Cell, MoveError> {
        Cell::parse(text, self.size())
    }

    fn move_name(&self, cell: Cell) -> String {
        cell.name(self.size())
    }

    fn winning_line(&self) -> Vec<Cell> {
        let Status::Won(winner) = self.status else { return Vec::new() };
        let own = self.stones().filter(|&(_, seat)| seat == winner);
        let mut line: Vec<Cell> =
            own.filter_map(|(cell, _)| self.five_through(cell, winner)).take(1).flatten().collect();
        line.sort_by_key(|cell| (cell.col, std::cmp::Reverse(cell.row)));
        line
    }
}
