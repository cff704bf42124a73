//! Making and unmaking moves.

use std::mem::{replace, take};

use fearless_simd::dispatch;

use super::{Board, Lines, POINTS, Point};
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
    threats_before: [u8; 2],
    pub feature_after: u16,
    pub direction: u16,
}

impl Change {
    /// The index of the cell's previous change.
    #[inline(always)]
    pub fn previous(&self) -> usize {
        self.before.last_change.into()
    }

    #[inline(always)]
    pub fn feature_before(&self) -> u16 {
        self.before.features[usize::from(self.direction) % 4]
    }
}

/// A move, and what it takes to undo it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub point: Point,
    colour: Colour,
    passes_in_a_row: u8,
    first_change: usize,
    threats: [u8; 2],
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
fn replace_threats([black, white]: &mut [[u8; POINTS]; 2], point: Point, threats: [u8; 2]) -> [u8; 2] {
    [replace(&mut black[point.index()], threats[0]), replace(&mut white[point.index()], threats[1])]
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

    #[inline(always)]
    pub(super) fn toggle_empty(&mut self, point: Point) {
        for direction in 0..4 {
            let (line, along) = point.line(direction);
            self.empty[direction][line % 64] ^= 1 << along;
        }
    }

    /// A bit for each empty cell within `reach` of `point` along `direction`, with `point` itself at bit `reach`.
    #[inline(always)]
    pub(super) fn empty_around(&self, point: Point, direction: usize, reach: usize) -> u32 {
        let (line, along) = point.line(direction);
        (self.empty[direction][line % 64] << reach >> along) & ((2 << (2 * reach)) - 1) & !(1 << reach)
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
            threats: replace_threats(&mut self.threats, point, [0; 2]),
            threat_kinds: self.threat_kinds,
            near: near_before,
            hash: self.hash,
            path: self.path,
        });
        let key = self.zobrist[colour.index()][point.index()];
        self.hash ^= key;
        self.path = (self.path.rotate_left(32) ^ key).wrapping_mul(PATH_FACTOR);
        self.black[point.row()] ^= u32::from(colour == Colour::Black) << point.col();
        self.toggle_empty(point);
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
        // One loop over all four lines ends with one mispredicted branch, where four loops would have four.
        let mut around = 0;
        for direction in 0..4 {
            around |= u64::from(self.empty_around(stone, direction, self.patterns.reach)) << (16 * direction);
        }
        let patterns = self.patterns;
        let all_lines = &mut *self.lines;
        let neighbours = &patterns.neighbours[colour.index()];
        let changes = &mut self.changes[self.changed..][..around.count_ones() as usize];
        let first = self.changed as u16;
        self.changed += changes.len();
        for (number, change) in (first..).zip(changes) {
            let neighbour = &neighbours[around.trailing_zeros() as usize % 64];
            around &= around - 1;
            let point = stone.shifted(neighbour.offset);
            let direction = usize::from(neighbour.direction) % 4;
            let lines = &mut all_lines[point.index()];
            let key = lines.keys[direction] + neighbour.addition;
            let entry = patterns.entry(key);
            let shapes = entry.replace(lines.shapes, neighbour);
            let threats = [patterns.threat(shapes, Colour::Black) as u8, patterns.threat(shapes, Colour::White) as u8];
            change.before = *lines;
            change.point = point;
            change.direction = direction as u16;
            change.feature_after = entry.feature();
            change.threats_before = replace_threats(&mut self.threats, point, threats);
            lines.keys[direction] = key;
            lines.features[direction] = entry.feature();
            lines.shapes = shapes;
            lines.last_change = number;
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
        for change in &self.changes[frame.first_change..self.changed] {
            self.lines[change.point.index()] = change.before;
            replace_threats(&mut self.threats, change.point, change.threats_before);
        }
        self.changed = frame.first_change;
        self.passes_in_a_row = frame.passes_in_a_row;
        let point = frame.point;
        replace_threats(&mut self.threats, point, frame.threats);
        *self.near_rows(point) = frame.near;
        self.black[point.row()] ^= u32::from(frame.colour == Colour::Black) << point.col();
        self.toggle_empty(point);
        self.threat_kinds = frame.threat_kinds;
        self.hash = frame.hash;
        self.path = frame.path;
    }
}
