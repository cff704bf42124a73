//! Black's forbidden points, from bit masks of the four lines through a cell.

use super::Gomoku;
use crate::rules::Cell;
use crate::rules::gomoku::Colour;

/// Why black may not play a cell in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Foul {
    /// Six or more in a line.
    #[strum(to_string = "an overline")]
    Overline,
    /// Two fours at once.
    #[strum(to_string = "two fours")]
    DoubleFour,
    /// Two open threes at once.
    #[strum(to_string = "two threes")]
    DoubleThree,
}

/// The foul that black would commit on the empty `cell`, whoever is to move and whatever the rule.
pub(crate) fn foul(game: &Gomoku, cell: Cell) -> Option<Foul> {
    foul_after(game, &Placed { cell, earlier: None })
}

/// Black stones tried on top of the position, newest first.
struct Placed<'a> {
    cell: Cell,
    earlier: Option<&'a Placed<'a>>,
}

impl Placed<'_> {
    fn holds(&self, cell: Cell) -> bool {
        self.cell == cell || self.earlier.is_some_and(|earlier| earlier.holds(cell))
    }
}

/// The bit of the cell under test. Five cells on each side decide every shape through it.
const CENTRE: u32 = 5;

#[derive(Clone, Copy)]
struct Line {
    black: u16,
    empty: u16,
}

impl Line {
    fn through(game: &Gomoku, placed: &Placed<'_>, direction: (i32, i32)) -> Self {
        let mut line = Self { black: 0, empty: 0 };
        for bit in 0..=2 * CENTRE as i32 {
            let Some(cell) = placed.cell.step(direction, bit - CENTRE as i32, game.size()) else { continue };
            match game.stone(cell) {
                Some(Colour::White) => {}
                None if !placed.holds(cell) => line.empty |= 1 << bit,
                _ => line.black |= 1 << bit,
            }
        }
        line
    }

    fn with(self, bit: u32) -> Self {
        Self { black: self.black | 1 << bit, empty: self.empty & !(1 << bit) }
    }

    fn run(self) -> u32 {
        (self.black >> CENTRE).trailing_ones() + (self.black << (16 - CENTRE)).leading_ones()
    }

    fn empty_bits(self) -> impl Iterator<Item = u32> {
        (1..2 * CENTRE).filter(move |bit| self.empty >> bit & 1 == 1)
    }

    /// The cells that make exactly five through the centre.
    fn fives(self) -> u16 {
        self.empty_bits().filter(|&bit| self.with(bit).run() == 5).fold(0, |cells, bit| cells | 1 << bit)
    }

    fn is_straight_four(self) -> bool {
        self.run() == 4 && self.fives().count_ones() == 2
    }

    fn fours(self) -> u32 {
        if self.is_straight_four() { 1 } else { self.fives().count_ones() }
    }
}

fn foul_after(game: &Gomoku, placed: &Placed<'_>) -> Option<Foul> {
    foul_on(game, placed, Cell::DIRECTIONS.map(|direction| Line::through(game, placed, direction)))
}

fn foul_on(game: &Gomoku, placed: &Placed<'_>, lines: [Line; 4]) -> Option<Foul> {
    let neighbours: u32 = lines.iter().map(|line| line.black.count_ones() - 1).sum();
    if neighbours < 4 || lines.iter().any(|line| line.run() == 5) {
        return None;
    }
    if lines.iter().any(|line| line.run() > 5) {
        return Some(Foul::Overline);
    }
    if lines.iter().map(|line| line.fours()).sum::<u32>() >= 2 {
        return Some(Foul::DoubleFour);
    }
    let extensions =
        |line: Line| line.empty_bits().filter(move |&bit| line.fives() == 0 && line.with(bit).is_straight_four());
    if lines.iter().filter(|&&line| extensions(line).next().is_some()).count() < 2 {
        return None;
    }
    let is_three = |&(line, direction): &(Line, (i32, i32))| {
        extensions(line)
            .filter_map(|bit| placed.cell.step(direction, bit as i32 - CENTRE as i32, game.size()))
            .any(|cell| is_legal_and_no_five(game, &Placed { cell, earlier: Some(placed) }))
    };
    lines.into_iter().zip(Cell::DIRECTIONS).filter(is_three).nth(1).map(|_| Foul::DoubleThree)
}

fn is_legal_and_no_five(game: &Gomoku, placed: &Placed<'_>) -> bool {
    let lines = Cell::DIRECTIONS.map(|direction| Line::through(game, placed, direction));
    lines.iter().all(|line| line.run() != 5) && foul_on(game, placed, lines).is_none()
}
