//! One rule's look-up tables, which map the stones around a cell to its shapes and its threats.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::Point;
use super::halves::{HALVES, HalfTables, Seen};
use super::shape::{Shapes, Threat, Window};
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

/// The bits of a cell's shapes that belong to the first direction. Black's are in the low half, and white's in the high.
const SHAPE_BITS: u32 = 0x0007_0007;

/// The state of the four lines through a cell.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Lines {
    /// A byte for each of the eight halves: for each direction the one behind the cell, and then the one ahead.
    pub halves: [u8; 8],
    pub shapes: u32,
    /// The index of the cell's latest change in the board's log, or 0 if it has had none.
    pub last_change: u16,
    /// What each colour would make on the cell.
    pub threats: [Threat; 2],
}

impl Lines {
    #[inline(always)]
    pub fn key(&self, direction: usize) -> u16 {
        u16::from_le_bytes([self.halves[2 * direction], self.halves[2 * direction + 1]])
    }
}

/// A cell in line with another. Its number is eight times the half that it lies in, plus its place in that half.
#[derive(Clone, Copy)]
pub(super) struct Neighbour(pub usize);

impl Neighbour {
    pub fn new(direction: usize, steps: i32) -> Self {
        Self(16 * direction + 8 * usize::from(steps > 0) + steps.unsigned_abs() as usize - 1)
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        self.0 / 16 % 4
    }

    #[inline(always)]
    pub fn of(self, point: Point) -> Point {
        static OFFSETS: [i16; 64] = {
            let mut offsets = [0; 64];
            let mut number = 0;
            while number < 64 {
                let steps = number as i32 % 8 + 1;
                offsets[number] = Point::offset(number / 16, if number & 8 == 0 { -steps } else { steps });
                number += 1;
            }
            offsets
        };
        point.shifted(OFFSETS[self.0 % 64])
    }
}

pub(super) struct Patterns {
    halves: &'static HalfTables,
    /// By a line's key: black's shape in bits 0 to 2, and white's in bits 3 to 5.
    shapes: Box<[u8; 1 << 16]>,
    threats: [[Threat; Shapes::COMBINATIONS]; 2],
}

impl Patterns {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Patterns>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Self {
        let mut shapes = vec![0; 1 << 16];
        for colour in Colour::BOTH {
            // Many lines look alike to a colour, so each shape is worked out once.
            let mut known = HashMap::new();
            for (key, behind, ahead) in HALVES.lines() {
                let seen = [behind[colour.index()], ahead[colour.index()]];
                let shape = *known.entry(seen).or_insert_with(|| window(seen).shape(rule, colour));
                shapes[key] |= (shape as u8) << (3 * colour.index());
            }
        }
        Self {
            halves: &HALVES,
            shapes: shapes.try_into().expect("the table was made with this length"),
            threats: Colour::BOTH
                .map(|colour| std::array::from_fn(|shapes| Shapes(shapes as u32).threat(rule.restricts(colour)))),
        }
    }

    /// A bit for each empty [`Neighbour`] that a cell with these lines sees. A stone on the cell changes only those.
    #[inline(always)]
    pub fn neighbours(&self, lines: &Lines) -> u64 {
        u64::from_le_bytes(lines.halves.map(|half| self.halves.empty[usize::from(half)]))
    }

    /// Adds a stone of `colour` to the `lines` of its `neighbour`. Returns that line's key before and after.
    ///
    /// The keys may have their two bytes swapped. No table depends on which way a line is read.
    #[inline(always)]
    pub fn add_stone(&self, lines: &mut Lines, colour: Colour, neighbour: Neighbour) -> [u16; 2] {
        let away = neighbour.0 / 8 % 8;
        let towards_stone = away ^ 1;
        let before = lines.halves[towards_stone];
        let after = self.halves.after[colour.index()][neighbour.0 % 8][usize::from(before)];
        let far_half = u16::from(lines.halves[away]) << 8;
        lines.halves[towards_stone] = after;
        [far_half | u16::from(before), far_half | u16::from(after)]
    }

    /// Both colours' shapes along the line with this `key`.
    #[inline(always)]
    pub fn shapes(&self, key: u16) -> u8 {
        self.shapes[usize::from(key)]
    }

    /// Gives a cell both colours' `shapes` along one direction, and the threats that follow.
    #[inline(always)]
    pub fn set_shapes(&self, lines: &mut Lines, direction: u8, shapes: u8) {
        let shift = 3 * u32::from(direction);
        // White's shape moves from bit 3 to bit 16.
        let spread = (u32::from(shapes) | u32::from(shapes) << 13) & SHAPE_BITS;
        lines.shapes = lines.shapes & !SHAPE_BITS.wrapping_shl(shift) | spread.wrapping_shl(shift);
        let threat = |side: usize| self.threats[side][(lines.shapes >> (16 * side)) as usize % Shapes::COMBINATIONS];
        lines.threats = [threat(0), threat(1)];
    }
}

fn window([behind, ahead]: [Seen; 2]) -> Window {
    let shut = |window: Window, half: Seen, side| if half.ends_at_enemy { window.shut_on(side) } else { window };
    shut(shut(Window::new(behind.ray, ahead.ray), behind, -1), ahead, 1)
}
