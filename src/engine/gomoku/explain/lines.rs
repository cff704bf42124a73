//! A position as one bit mask for each row, column and diagonal, read through windows of eleven cells.

use crate::rules::gomoku::{Colour, SIZES};
use crate::rules::{Cell, Gomoku, Rule};

const LONGEST: usize = *SIZES.end();

/// The bit of a window's centre cell. Five cells on each side decide every shape through the centre.
const CENTRE: i32 = 5;

type Masks = [[u32; 2 * LONGEST - 1]; 4];

/// Unlike a game, this position accepts a stone of either colour at any time, so that moves can be tried out.
#[derive(Clone)]
pub(crate) struct Lines {
    pub size: usize,
    pub rule: Rule,
    stones: [Masks; 2],
    empty: Masks,
}

/// The line that holds `cell`, and its bit there, for an index into `Cell::DIRECTIONS`.
fn locate(cell: Cell, direction: usize) -> (usize, usize) {
    let row = usize::from(cell.row);
    let col = usize::from(cell.col);
    [(row, col), (col, row), (row + LONGEST - 1 - col, row), (row + col, row)][direction]
}

impl Lines {
    pub(crate) fn new(game: &Gomoku) -> Self {
        let none: Masks = [[0; _]; _];
        let mut lines = Self { size: game.size(), rule: game.rule(), stones: [none; 2], empty: none };
        for cell in Cell::all(game.size()) {
            match game.stone(cell) {
                Some(colour) => flip(&mut lines.stones[colour.index()], cell),
                None => flip(&mut lines.empty, cell),
            }
        }
        lines
    }

    /// The position with a stone of `colour` on `cell`, which may be there already.
    pub(super) fn with(&self, cell: Cell, colour: Colour) -> Self {
        let mut next = self.clone();
        if holds(&self.empty, cell) {
            flip(&mut next.stones[colour.index()], cell);
            flip(&mut next.empty, cell);
        }
        next
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        cells(&self.empty, self.size)
    }

    pub(super) fn stones(&self, colour: Colour) -> impl Iterator<Item = Cell> {
        cells(&self.stones[colour.index()], self.size)
    }

    /// The four lines through `cell` as `colour` would see them with a stone there.
    pub(crate) fn windows(&self, cell: Cell, colour: Colour) -> [Window; 4] {
        std::array::from_fn(|direction| {
            let (line, bit) = locate(cell, direction);
            let around = |masks: &Masks| (masks[direction][line] << CENTRE >> bit) as u16 & 0x7ff;
            let [own, enemy] = [colour, colour.other()].map(|side| around(&self.stones[side.index()]));
            Window { own, enemy, empty: around(&self.empty) }.with(0)
        })
    }

    /// The cell `steps` from `cell`, which a window has shown to be on the board.
    pub(super) fn along(&self, cell: Cell, direction: usize, steps: i32) -> Cell {
        cell.step(Cell::DIRECTIONS[direction], steps, self.size).unwrap_or(cell)
    }
}

fn flip(masks: &mut Masks, cell: Cell) {
    for (direction, lines) in masks.iter_mut().enumerate() {
        let (line, bit) = locate(cell, direction);
        lines[line] ^= 1 << bit;
    }
}

fn cells(masks: &Masks, size: usize) -> impl Iterator<Item = Cell> {
    Cell::all(size).filter(|&cell| holds(masks, cell))
}

fn holds(masks: &Masks, cell: Cell) -> bool {
    masks[0][usize::from(cell.row)] >> cell.col & 1 == 1
}

/// One colour's view along a line. A place is a signed number of steps from the centre, which holds an own stone.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    own: u16,
    enemy: u16,
    empty: u16,
}

impl Window {
    pub(super) fn with(self, steps: i32) -> Self {
        let bit = 1 << (CENTRE + steps);
        Self { own: self.own | bit, empty: self.empty & !bit, ..self }
    }

    /// The window after the other colour takes the empty place `steps`.
    pub(super) fn blocked_at(self, steps: i32) -> Self {
        let bit = 1 << (CENTRE + steps);
        Self { enemy: self.enemy | bit, empty: self.empty & !bit, ..self }
    }

    pub(super) fn empty_places(self) -> impl Iterator<Item = i32> {
        (-CENTRE..=CENTRE).filter(move |&steps| self.is_empty(steps))
    }

    /// Whether the unbroken stones through the centre win.
    pub(crate) fn wins(self, rule: Rule, colour: Colour) -> bool {
        let is_enemy = |steps: i32| steps.abs() <= CENTRE && self.enemy >> (CENTRE + steps) & 1 == 1;
        rule.line_wins(colour, self.run(), self.ends().into_iter().all(is_enemy))
    }

    pub(super) fn is_own(self, steps: i32) -> bool {
        self.own >> (CENTRE + steps) & 1 == 1
    }

    pub(super) fn is_empty(self, steps: i32) -> bool {
        steps.abs() <= CENTRE && self.empty >> (CENTRE + steps) & 1 == 1
    }

    pub(super) fn stone_count(self) -> u32 {
        self.own.count_ones()
    }

    /// The first place past each end of the unbroken stones through the centre.
    pub(super) fn ends(self) -> [i32; 2] {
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
}
