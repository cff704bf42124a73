//! Making and unmaking moves.

use std::mem::take;

use fearless_simd::dispatch;

use super::patterns::{Lines, Neighbour};
use super::{Board, POINTS, Point, Threat};
use crate::rules::gomoku::Colour;

/// The cells that count as near a stone, one mask a row: up to two cells away, or three along a line.
const NEAR: [u32; 7] = [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
pub(super) const NEAR_RADIUS: usize = NEAR.len() / 2;
/// Any odd number with well-mixed bits.
const PATH_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

/// What one move did to one empty cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    before: Lines,
    pub point: Point,
    /// The key of the line that changed, before and after.
    pub keys: [u16; 2],
    pub direction: u8,
    /// Both colours' new shapes along that line.
    shapes: u8,
}

impl Change {
    /// The index of the cell's previous change.
    #[inline(always)]
    pub fn previous(&self) -> usize {
        self.before.last_change.into()
    }
}

/// A move, and what it takes to undo it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub point: Point,
    colour: Colour,
    passes_in_a_row: u8,
    first_change: usize,
    threat_kinds: [u8; 2],
    near: [u32; NEAR.len()],
    hash: u64,
    pub path: u64,
}

/// What one stone did to the cells.
pub(crate) struct Effect<'a> {
    pub point: Point,
    /// The index in the log of the first of `changes`.
    pub first: usize,
    pub changes: &'a [Change],
}

#[inline(always)]
fn set_threats([black, white]: &mut [[u8; POINTS]; 2], point: Point, threats: [Threat; 2]) {
    black[point.index()] = threats[0] as u8;
    white[point.index()] = threats[1] as u8;
}

impl Board {
    #[inline(always)]
    pub fn effect(&self, stone: usize) -> Effect<'_> {
        let end = self.frames.get(stone + 1).map_or(self.changed, |next| next.first_change);
        let frame = &self.frames[stone];
        let first = frame.first_change;
        Effect { point: frame.point, first, changes: &self.changes[first..end] }
    }

    /// The stones played since the starting position, the last first.
    pub fn latest_stones(&self) -> impl Iterator<Item = (Colour, Point)> {
        self.frames[self.set_up..].iter().rev().map(|frame| (frame.colour, frame.point))
    }

    /// Plays the empty `point`, or [`Point::PASS`], for the side to move.
    pub fn make(&mut self, point: Point) {
        if point == Point::PASS {
            self.hash ^= self.pass_key();
            self.passes_in_a_row += 1;
            self.passes_made += 1;
        } else {
            self.place(point, self.mover);
        }
        self.hand_over();
    }

    /// A bit for each empty [`Neighbour`] of `point` that is not hidden behind stones of both colours.
    #[inline(always)]
    pub(super) fn neighbours(&self, point: Point) -> u64 {
        self.patterns.neighbours(&self.lines[point.index()])
    }

    pub(super) fn place(&mut self, point: Point, colour: Colour) {
        let near = self.near_rows(point);
        let near_before = *near;
        for (row, cells) in near.iter_mut().zip(NEAR) {
            *row |= cells << point.col() >> NEAR_RADIUS;
        }
        self.frames.push(Frame {
            point,
            colour,
            passes_in_a_row: take(&mut self.passes_in_a_row),
            first_change: self.changed,
            threat_kinds: self.threat_kinds,
            near: near_before,
            hash: self.hash,
            path: self.path,
        });
        let key = self.zobrist[colour.index()][point.index()];
        self.hash ^= key;
        self.path = (self.path.rotate_left(32) ^ key).wrapping_mul(PATH_FACTOR);
        self.black[point.row()] ^= u32::from(colour == Colour::Black) << point.col();
        self.empty[point.row()] ^= 1 << point.col();
        set_threats(&mut self.threats, point, [Threat::None; 2]);
        dispatch!(self.simd, simd => {
            self.update_neighbours(point, colour);
            self.threat_kinds = [self.threats_of(simd, Colour::Black), self.threats_of(simd, Colour::White)];
        });
    }

    /// The rows of `near` that a stone on `point` adds to.
    #[inline(always)]
    fn near_rows(&mut self, point: Point) -> &mut [u32; NEAR.len()] {
        self.near[point.row()..].first_chunk_mut().expect("there are rows to spare below any point")
    }

    #[inline(always)]
    fn update_neighbours(&mut self, stone: Point, colour: Colour) {
        // The four lines are handled together, because the end of each loop costs a mispredicted branch.
        let mut around = self.neighbours(stone);
        let patterns = self.patterns;
        let all_lines = &mut *self.lines;
        let changes = &mut self.changes[self.changed..][..around.count_ones() as usize];
        let first = self.changed as u16;
        self.changed += changes.len();
        // Two short loops let the processor overlap more table look-ups than one long loop does.
        for change in &mut *changes {
            let neighbour = Neighbour(around.trailing_zeros() as usize);
            around &= around - 1;
            change.point = neighbour.of(stone);
            let lines = &mut all_lines[change.point.index()];
            change.before = *lines;
            change.direction = neighbour.direction() as u8;
            change.keys = patterns.add_stone(lines, colour, neighbour);
            change.shapes = patterns.shapes(change.keys[1]);
        }
        for (number, change) in (first..).zip(changes) {
            let lines = &mut all_lines[change.point.index()];
            lines.last_change = number;
            patterns.set_shapes(lines, change.direction, change.shapes);
            set_threats(&mut self.threats, change.point, lines.threats);
        }
    }

    /// Takes back the last move.
    pub fn unmake(&mut self) {
        self.hand_over();
        if self.follows_pass() {
            self.passes_made -= 1;
            self.passes_in_a_row -= 1;
            self.hash ^= self.pass_key();
        } else {
            self.lift();
        }
    }

    /// Takes the last stone off, and restores the hash from before it.
    pub(super) fn lift(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let (lines, threats) = (&mut *self.lines, &mut self.threats);
        for change in &self.changes[frame.first_change..self.changed] {
            let point = change.point;
            lines[point.index()] = change.before;
            set_threats(threats, point, change.before.threats);
        }
        self.changed = frame.first_change;
        self.passes_in_a_row = frame.passes_in_a_row;
        let point = frame.point;
        set_threats(&mut self.threats, point, self.lines[point.index()].threats);
        *self.near_rows(point) = frame.near;
        self.black[point.row()] ^= u32::from(frame.colour == Colour::Black) << point.col();
        self.empty[point.row()] ^= 1 << point.col();
        self.threat_kinds = frame.threat_kinds;
        self.hash = frame.hash;
        self.path = frame.path;
    }
}
