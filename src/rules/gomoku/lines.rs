//! The stones as one bit mask for each row, column and diagonal, read through windows of eleven cells.

use super::{Colour, GomokuOptions, Rule, SIZES};
use crate::rules::Cell;

const LONGEST: usize = *SIZES.end();

/// The bit of a window's centre cell. Five cells on each side decide every shape through the centre.
const CENTRE: i32 = 5;

type Masks = [[u32; 2 * LONGEST - 1]; 4];

/// The stones on a board. Unlike a game, it accepts a stone of either colour at any time, so that moves can be tried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineMasks {
    pub size: usize,
    pub rule: Rule,
    stones: [Masks; 2],
}

/// The line that holds `cell`, and its bit there, for an index into `Cell::DIRECTIONS`.
fn locate(cell: Cell, direction: usize) -> (usize, usize) {
    let row = usize::from(cell.row);
    let col = usize::from(cell.col);
    [(row, col), (col, row), (row + LONGEST - 1 - col, row), (row + col, row)][direction]
}

impl LineMasks {
    pub(super) fn new(GomokuOptions { size, rule }: GomokuOptions) -> Self {
        Self { size, rule, stones: [[[0; _]; _]; 2] }
    }

    /// `cell` must be on the board.
    pub(super) fn stone(&self, cell: Cell) -> Option<Colour> {
        Colour::BOTH
            .into_iter()
            .find(|colour| self.stones[colour.index()][0][usize::from(cell.row)] >> cell.col & 1 == 1)
    }

    pub(super) fn put(&mut self, cell: Cell, colour: Colour) {
        for (direction, lines) in self.stones[colour.index()].iter_mut().enumerate() {
            let (line, bit) = locate(cell, direction);
            lines[line] |= 1 << bit;
        }
    }

    /// These stones, and one of `colour` on `cell`, which may be there already.
    pub(crate) fn with(&self, cell: Cell, colour: Colour) -> Self {
        let mut next = self.clone();
        next.put(cell, colour);
        next
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        Cell::all(self.size).filter(|&cell| self.stone(cell).is_none())
    }

    pub(crate) fn stones(&self, colour: Colour) -> impl Iterator<Item = Cell> {
        Cell::all(self.size).filter(move |&cell| self.stone(cell) == Some(colour))
    }

    /// Whether a stone of `colour` on `cell` is, or would be, part of a winning line.
    pub(crate) fn makes_five(&self, cell: Cell, colour: Colour) -> bool {
        self.windows(cell, colour).into_iter().any(LineWindow::wins)
    }

    /// The four lines through `cell` as `colour` would see them with a stone there.
    pub(crate) fn windows(&self, cell: Cell, colour: Colour) -> [LineWindow; 4] {
        let to_edge = |cells: u8| i32::from(cells).min(CENTRE);
        let last = self.size as u8 - 1;
        let [up, down, left, right] = [cell.row, last - cell.row, cell.col, last - cell.col].map(to_edge);
        let room = [(left, right), (up, down), (up.min(left), down.min(right)), (up.min(right), down.min(left))];
        std::array::from_fn(|direction| {
            let (line, bit) = locate(cell, direction);
            let (behind, ahead) = room[direction];
            let on_board: u16 = (2 << (CENTRE + ahead)) - (1 << (CENTRE - behind));
            let around = |side: Colour| (self.stones[side.index()][direction][line] << CENTRE >> bit) as u16 & on_board;
            let [own, enemy] = [colour, colour.other()].map(around);
            let empty = on_board & !(own | enemy);
            LineWindow { own, enemy, empty, rule: self.rule, colour, centre: cell, direction: direction as u8 }.with(0)
        })
    }
}

/// One colour's view along a line. A place is a signed number of steps from the centre, which holds an own stone.
#[derive(Clone, Copy)]
pub(crate) struct LineWindow {
    own: u16,
    enemy: u16,
    empty: u16,
    rule: Rule,
    pub(super) colour: Colour,
    centre: Cell,
    /// An index into `Cell::DIRECTIONS`.
    direction: u8,
}

impl LineWindow {
    /// The cell at a place that is on the board.
    pub(crate) fn cell(self, steps: i32) -> Cell {
        let (down, right) = Cell::DIRECTIONS[usize::from(self.direction)];
        let moved = |coordinate: u8, step: i32| coordinate.wrapping_add_signed((step * steps) as i8);
        Cell { row: moved(self.centre.row, down), col: moved(self.centre.col, right) }
    }

    pub(crate) fn with(self, steps: i32) -> Self {
        let bit = 1 << (CENTRE + steps);
        Self { own: self.own | bit, empty: self.empty & !bit, ..self }
    }

    /// The window after the other colour takes the empty place `steps`.
    fn blocked_at(self, steps: i32) -> Self {
        let bit = 1 << (CENTRE + steps);
        Self { enemy: self.enemy | bit, empty: self.empty & !bit, ..self }
    }

    /// Whether the unbroken stones through the centre win.
    pub(crate) fn wins(self) -> bool {
        let is_enemy = |steps: i32| steps.abs() <= CENTRE && self.enemy >> (CENTRE + steps) & 1 == 1;
        self.rule.line_wins(self.colour, self.run(), self.ends().into_iter().all(is_enemy))
    }

    pub(crate) fn is_own(self, steps: i32) -> bool {
        self.own >> (CENTRE + steps) & 1 == 1
    }

    pub(crate) fn is_empty(self, steps: i32) -> bool {
        steps.abs() <= CENTRE && self.empty >> (CENTRE + steps) & 1 == 1
    }

    pub(crate) fn stone_count(self) -> u32 {
        self.own.count_ones()
    }

    /// The first place past each end of the unbroken stones through the centre.
    pub(crate) fn ends(self) -> [i32; 2] {
        [-((self.own << (15 - CENTRE)).leading_ones() as i32), (self.own >> CENTRE).trailing_ones() as i32]
    }

    pub(crate) fn open_ends(self) -> impl Iterator<Item = i32> {
        self.ends().into_iter().filter(move |&end| self.is_empty(end))
    }

    /// How many unbroken stones pass through the centre.
    pub(crate) fn run(self) -> usize {
        let [before, after] = self.ends();
        (after - before - 1) as usize
    }

    /// The places where one more stone wins.
    pub(crate) fn five_points(self) -> impl Iterator<Item = i32> {
        self.open_ends().filter(move |&end| self.with(end).wins())
    }

    /// The places where one stone of the other colour leaves no way to five.
    pub(crate) fn blocks(self) -> impl Iterator<Item = i32> {
        (-CENTRE..=CENTRE)
            .filter(move |&place| self.is_empty(place) && self.blocked_at(place).five_points().count() == 0)
    }

    /// Whether four unbroken stones win at either end, and no one stone stops both.
    pub(crate) fn is_straight_four(self) -> bool {
        self.run() == 4 && self.five_points().count() == 2 && self.blocks().next().is_none()
    }

    /// The places where one more stone makes a straight four.
    pub(super) fn straight_four_points(self) -> impl Iterator<Item = i32> {
        self.open_ends().filter(move |&end| self.with(end).is_straight_four())
    }
}
