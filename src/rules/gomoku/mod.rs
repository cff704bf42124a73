//! Gomoku positions, under every rule.

mod colour;
pub(crate) mod lines;
#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod renju;
mod rule;
pub(crate) mod tournament;

use std::ops::RangeInclusive;

pub use self::colour::Colour;
use self::lines::LineMasks;
pub use self::rule::Rule;
use super::cell::{read_marks, read_rows, write_rows};
use super::{Cell, Game, MoveError, Seat, SetupError, Status, Symmetry};

pub(crate) const SIZES: RangeInclusive<usize> = 5..=22;
pub(crate) const STONES_BEFORE_A_PASS: usize = 3;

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

/// A gomoku position: the stones, and the colour to move. Seat 0 holds black.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gomoku {
    options: GomokuOptions,
    lines: Box<LineMasks>,
    count: usize,
    mover: Colour,
    /// Whether [`Cell::PASS`] is a legal move. Only a tournament game turns this on.
    has_passes: bool,
    passes_in_a_row: u8,
    status: Status,
}

impl Gomoku {
    /// Reads rows of `x` (black), `o` and `.`, top first. The numbers of stones tell who is to move, and the
    /// position may be a finished one.
    pub fn from_rows(options: GomokuOptions, rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        let mut game = Self::new(options)?;
        game.fill(read_rows(rows, options.size)?);
        game.mover = Colour::BOTH[game.count % 2];
        let winner = game.stones_in_fives().next();
        game.settle(winner.map(|(_, colour)| colour));
        Ok(game)
    }

    /// Reads a composed position, such as a puzzle or a handicap: any numbers of stones, and `turn` to move.
    ///
    /// ```
    /// use counterplay::{Game, Gomoku, GomokuOptions, Rule, Seat};
    ///
    /// let rows = [".....", ".xxx.", ".....", ".....", "....."];
    /// let game = Gomoku::composed(GomokuOptions::new(5, Rule::Freestyle), &rows, Seat::Second)?;
    /// assert_eq!(game.turn(), Seat::Second);
    /// # Ok::<(), counterplay::SetupError>(())
    /// ```
    pub fn composed(options: GomokuOptions, rows: &[impl AsRef<str>], turn: Seat) -> Result<Self, SetupError> {
        let mut game = Self::new(options)?;
        game.fill(read_marks(rows, options.size)?);
        game.with_mover(turn.into())
    }

    /// As [`Gomoku::composed`], from a list of stones.
    pub(crate) fn from_stones(
        options: GomokuOptions,
        stones: impl IntoIterator<Item = (Cell, Colour)>,
        mover: Colour,
    ) -> Result<Self, SetupError> {
        let mut game = Self::new(options)?;
        for (cell, colour) in stones {
            game.check_empty(cell).map_err(|refusal| SetupError(refusal.to_string()))?;
            game.put(cell, colour);
        }
        game.with_mover(mover)
    }

    fn fill(&mut self, marks: Vec<Option<Seat>>) {
        for (cell, mark) in Cell::all(self.size()).zip(marks) {
            if let Some(seat) = mark {
                self.put(cell, seat.into());
            }
        }
    }

    /// Sets the side to move and the status of a composed position. Refuses a position in which both colours have five.
    fn with_mover(mut self, mover: Colour) -> Result<Self, SetupError> {
        let five_of = |wanted| self.stones_in_fives().find(|&(_, colour)| colour == wanted);
        let [black, white] = Colour::BOTH.map(five_of);
        if let (Some((black, _)), Some((white, _))) = (black, white) {
            return Err(SetupError(format!(
                "both colours have five in a row, black through {} and white through {}; a game ends at the first",
                self.move_name(black),
                self.move_name(white)
            )));
        }
        self.mover = mover;
        self.settle(black.or(white).map(|(_, colour)| colour));
        Ok(self)
    }

    /// The colour that moves next, or would if the game were not over.
    pub const fn mover(&self) -> Colour {
        self.mover
    }

    /// Rows of `x` (black), `o` and `.`, top first.
    pub fn rows(&self) -> Vec<String> {
        write_rows(self.size(), |cell| self.stone(cell).map(Colour::seat))
    }

    /// Black's forbidden points in reading order: empty unless black is to move in renju.
    pub fn forbidden(&self) -> Vec<Cell> {
        if self.status != Status::Active || !self.rule().restricts(self.mover) {
            return Vec::new();
        }
        self.empty_cells().filter(|&cell| !self.allows(cell)).collect()
    }

    pub(crate) fn size(&self) -> usize {
        self.options.size
    }

    pub(crate) fn rule(&self) -> Rule {
        self.options.rule
    }

    pub(crate) fn lines(&self) -> &LineMasks {
        &self.lines
    }

    /// `cell` must be on the board.
    pub(crate) fn stone(&self, cell: Cell) -> Option<Colour> {
        self.lines.stone(cell)
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.count
    }

    /// Whether this position has the options and all the stones of `earlier`.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        self.options() == earlier.options() && earlier.stones().all(|(cell, colour)| self.stone(cell) == Some(colour))
    }

    pub(crate) fn stones(&self) -> impl Iterator<Item = (Cell, Colour)> {
        Cell::all(self.size()).filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    /// The stones with black and white alternating, until one colour runs out. This is one order in which they could
    /// have been played.
    pub(crate) fn stones_in_turn(&self) -> Vec<Cell> {
        let of = |wanted| self.stones().filter(move |&(_, colour)| colour == wanted).map(|(cell, _)| cell);
        let mut sides = Colour::BOTH.map(of);
        (0..).map_while(|ply| sides[ply % 2].next()).collect()
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.lines.empty_cells()
    }

    /// The symmetries that leave the stones as they are. The identity is always among them.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let stones: Vec<_> = self.stones().collect();
        let keeps = |symmetry: &Symmetry| {
            stones.iter().all(|&(cell, colour)| self.stone(symmetry.image(cell, self.size())) == Some(colour))
        };
        Symmetry::all().into_iter().filter(keeps).collect()
    }

    /// Whether the mover may play the empty `cell`.
    pub(crate) fn allows(&self, cell: Cell) -> bool {
        self.lines.allows(cell, self.mover)
    }

    pub(crate) fn has_passes(&self) -> bool {
        self.has_passes
    }

    /// Whether the mover may pass, if the game goes on.
    pub(crate) fn may_pass(&self) -> bool {
        self.has_passes && self.count >= STONES_BEFORE_A_PASS
    }

    /// Whether the game goes on, though every empty cell is forbidden to the mover.
    pub(crate) fn must_pass(&self) -> bool {
        self.status == Status::Active && !self.empty_cells().any(|cell| self.allows(cell))
    }

    pub(crate) fn passes_in_a_row(&self) -> u8 {
        self.passes_in_a_row
    }

    pub(crate) fn allow_passes(&mut self) {
        self.has_passes = true;
        if self.status == Status::Drawn {
            self.settle(None);
        }
    }

    /// The numbers of unbroken stones of `colour` behind `cell` and ahead of it along `direction`.
    pub(crate) fn run(&self, cell: Cell, colour: Colour, direction: (i32, i32)) -> (i32, i32) {
        let own = |steps| cell.step(direction, steps, self.size()).is_some_and(|next| self.stone(next) == Some(colour));
        let count = |sign: i32| (1..).take_while(|steps| own(steps * sign)).count() as i32;
        (count(-1), count(1))
    }

    /// Whether a stone of `colour` on `cell` is, or would be, part of a winning line.
    pub(crate) fn makes_five(&self, cell: Cell, colour: impl Into<Colour>) -> bool {
        self.lines.makes_five(cell, colour.into())
    }

    fn stones_in_fives(&self) -> impl Iterator<Item = (Cell, Colour)> {
        self.stones().filter(|&(cell, colour)| self.makes_five(cell, colour))
    }

    fn check_empty(&self, cell: Cell) -> Result<(), MoveError> {
        cell.check_empty(self.size(), |cell| self.stone(cell).map(Colour::seat))
    }

    /// Plays a stone in a game that goes on.
    fn place(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check_empty(cell)?;
        if let Some(foul) = self.lines.foul(cell, self.mover) {
            return Err(MoveError::Forbidden { cell: self.move_name(cell), foul });
        }
        let mover = self.mover;
        self.put(cell, mover);
        self.mover = mover.other();
        self.passes_in_a_row = 0;
        self.settle(self.makes_five(cell, mover).then_some(mover));
        Ok(())
    }

    fn pass(&mut self) {
        self.mover = self.mover.other();
        self.passes_in_a_row += 1;
        self.settle(None);
    }

    fn put(&mut self, cell: Cell, colour: Colour) {
        self.lines.put(cell, colour);
        self.count += 1;
    }

    /// The first winning line through the stone of `colour` on `cell`. It may be longer than a window.
    fn five_through(&self, cell: Cell, colour: Colour) -> Option<impl Iterator<Item = Cell>> {
        let mut lines = Cell::DIRECTIONS.into_iter().zip(self.lines.windows(cell, colour));
        let (direction, window) = lines.find(|(_, window)| window.wins())?;
        let (behind, ahead) = self.run(cell, colour, direction);
        Some((-behind..=ahead).map(move |steps| window.cell(steps)))
    }

    fn settle(&mut self, winner: Option<Colour>) {
        self.status = match winner {
            Some(colour) => Status::Won(colour.seat()),
            None if self.passes_in_a_row == 2 => Status::Drawn,
            None if self.empty_cells().any(|cell| self.may_pass() || self.allows(cell)) => Status::Active,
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
        Ok(Self {
            options,
            lines: Box::new(LineMasks::new(options)),
            count: 0,
            mover: Colour::Black,
            has_passes: false,
            passes_in_a_row: 0,
            status: Status::Active,
        })
    }

    fn options(&self) -> &GomokuOptions {
        &self.options
    }

    fn turn(&self) -> Seat {
        self.mover.seat()
    }

    fn status(&self) -> Status {
        self.status
    }

    fn legal_moves(&self) -> Vec<Cell> {
        if self.status != Status::Active {
            return Vec::new();
        }
        let cells = self.empty_cells().filter(|&cell| self.allows(cell));
        cells.chain(self.may_pass().then_some(Cell::PASS)).collect()
    }

    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.status != Status::Active {
            return Err(MoveError::GameOver);
        }
        if cell == Cell::PASS && self.may_pass() {
            self.pass();
            return Ok(());
        }
        self.place(cell)
    }

    fn parse_move(&self, text: &str) -> Result<Cell, MoveError> {
        Cell::parse(text, self.size())
    }

    fn move_name(&self, cell: Cell) -> String {
        cell.name(self.size())
    }

    fn winning_line(&self) -> Vec<Cell> {
        let Status::Won(winner) = self.status else { return Vec::new() };
        let winner = Colour::from(winner);
        let own = self.stones().filter(|&(_, colour)| colour == winner);
        let mut line: Vec<Cell> =
            own.filter_map(|(cell, _)| self.five_through(cell, winner)).take(1).flatten().collect();
        line.sort_by_key(|cell| (cell.col, std::cmp::Reverse(cell.row)));
        line
    }
}
