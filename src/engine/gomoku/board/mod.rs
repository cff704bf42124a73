//! The search's board. A move updates only the empty cells in line with it, and logs them to be undone.

pub(crate) mod patterns;
mod point;
mod shape;
#[cfg(test)]
mod tests;
mod threats;

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use self::patterns::Patterns;
pub(crate) use self::point::{POINTS, Point, PointSet};
pub(crate) use self::shape::{Shape, Shapes, Threat, Window};
pub(crate) use self::threats::Situation;
use crate::game::{Game, Gomoku, Rule, Seat};
use crate::rng::Rng;

static ZOBRIST: LazyLock<[[u64; POINTS]; 2]> = LazyLock::new(|| {
    let mut rng = Rng::new(0);
    [(); 2].map(|()| std::array::from_fn(|_| rng.bits()))
});

/// The cells that a stone brings into play, row by row: two away, or three in line.
const NEAR: [u32; 7] = [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
const NEAR_RADIUS: usize = NEAR.len() / 2;

/// A cell's four lines as the evaluation knows them.
pub(crate) type Features = [u16; 4];

/// The lines through a cell. They stand still while it holds a stone, which is safe as moves are undone in order.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Lines {
    keys: [u32; 4],
    features: Features,
    shapes: u32,
}

/// What one move did to one empty cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub features_before: Features,
    key_before: u32,
    shapes_before: u32,
    pub feature_after: u16,
    point: Point,
    threats_before: [u8; 2],
    pub direction: u8,
}

/// A move, and what it takes to undo it.
#[derive(Clone, Copy)]
struct Frame {
    point: Point,
    seat: Seat,
    first_change: usize,
    threats: [u8; 2],
    counts: [u64; 2],
    near: [u32; NEAR.len()],
    hash: u64,
}

pub(crate) struct Board {
    patterns: &'static Patterns,
    zobrist: &'static [[u64; POINTS]; 2],
    simd: Level,
    size: usize,
    rule: Rule,
    hash: u64,
    lines: Box<[Lines; POINTS]>,
    /// Each colour's [`Threat`] at each cell, as bytes to be scanned by SIMD.
    threats: [[u8; POINTS]; 2],
    /// Each colour's number of cells of each threat from `Three` up, ten bits each.
    counts: [u64; 2],
    /// The empty cells of each line, by direction.
    empty: [[u32; 64]; 4],
    /// The rows of black's stones.
    black: [u32; 32],
    /// The rows of cells near a stone, `NEAR_RADIUS` rows down.
    near: [u32; 32],
    frames: Vec<Frame>,
    /// The log of every move's changes; the first `changed` are in use.
    changes: Vec<Change>,
    changed: usize,
    /// How many frames hold the starting position, in no meaningful order.
    set_up: usize,
    passed: bool,
}

#[inline(always)]
fn count_unit(threat: u8) -> u64 {
    const UNITS: &[u64; 8] = &[0, 0, 1, 1 << 10, 1 << 20, 1 << 30, 1 << 40, 1 << 50];
    UNITS[threat as usize % 8]
}

impl Board {
    pub fn new(game: &Gomoku) -> Self {
        let (size, rule) = (game.size(), game.rule());
        let mut board = Self {
            patterns: Patterns::of(rule),
            zobrist: &ZOBRIST,
            simd: Level::new(),
            size,
            rule,
            hash: Rng::stream(size as u64, rule as u64).bits(),
            lines: Box::new([Lines::default(); POINTS]),
            threats: [[0; POINTS]; 2],
            counts: [0; 2],
            empty: [[0; 64]; 4],
            black: [0; 32],
            near: [0; 32],
            frames: Vec::with_capacity(size * size),
            // Two cells within reach log one change between them, when the first is filled.
            changes: vec![Change::default(); size * size * 20],
            changed: 0,
            set_up: game.stone_count(),
            passed: false,
        };
        let points = || (0..size).flat_map(|row| (0..size).map(move |col| Point::new(row, col)));
        points().for_each(|point| board.toggle_empty(point));
        for point in points() {
            board.lines[point.index()].keys = std::array::from_fn(|direction| {
                let (line, along) = point.line(direction);
                let cells = board.empty[direction][line];
                board.patterns.empty_key((cells & ((1 << along) - 1)).count_ones(), (cells >> along >> 1).count_ones())
            });
        }
        game.stones().for_each(|(cell, seat)| board.place(cell.into(), seat));
        debug_assert_eq!(board.turn(), game.turn());
        board
    }

    pub fn simd(&self) -> Level {
        self.simd
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn stones(&self) -> usize {
        self.frames.len()
    }

    pub fn empties(&self) -> usize {
        self.size * self.size - self.stones()
    }

    /// Moves made since the starting position.
    pub fn ply(&self) -> usize {
        self.stones() - self.set_up
    }

    pub fn turn(&self) -> Seat {
        Seat::after(self.stones() + usize::from(self.passed))
    }

    /// Hands the turn over, to see what the opponent threatens, until it is called again. The hash does not follow.
    pub fn pass(&mut self) {
        self.passed = !self.passed;
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn hash_after(&self, point: Point) -> u64 {
        self.hash ^ self.zobrist[self.turn().index()][point.index()]
    }

    /// The hash when only the first `stones` stones stood.
    pub fn hash_at(&self, stones: usize) -> u64 {
        self.frames.get(stones).map_or(self.hash, |frame| frame.hash)
    }

    /// The move made `ago` moves before the last, or `Point::NONE` before the starting position.
    pub fn recent(&self, ago: usize) -> Point {
        if ago < self.ply() { self.frames[self.stones() - 1 - ago].point } else { Point::NONE }
    }

    /// What the stone numbered `stone` did: the features that its own cell had, and the cells that it changed.
    pub fn effect(&self, stone: usize) -> (Features, &[Change]) {
        let end = self.frames.get(stone + 1).map_or(self.changed, |next| next.first_change);
        let frame = &self.frames[stone];
        (self.features(frame.point), &self.changes[frame.first_change..end])
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.empty[0][point.row()] >> point.col() & 1 == 1
    }

    #[inline(always)]
    pub fn features(&self, point: Point) -> Features {
        self.lines[point.index()].features
    }

    pub fn shapes(&self, point: Point, seat: Seat) -> Shapes {
        Shapes(self.lines[point.index()].shapes >> (16 * seat.index()))
    }

    /// What `seat` would make on the empty `point`.
    pub fn threat(&self, point: Point, seat: Seat) -> Threat {
        self.patterns.threat(self.lines[point.index()].shapes, seat)
    }

    /// How many cells give `seat` exactly `threat`, which is `Three` or more.
    pub fn count(&self, seat: Seat, threat: Threat) -> u32 {
        (self.counts[seat.index()] / count_unit(threat as u8) % (1 << 10)) as u32
    }

    /// Whether some cell gives `seat` `threat` or more.
    pub fn has(&self, seat: Seat, threat: Threat) -> bool {
        self.counts[seat.index()] >= count_unit(threat as u8)
    }

    /// The cells that give `seat` `threat` or more.
    pub fn at_least(&self, seat: Seat, threat: Threat) -> PointSet {
        #[inline(always)]
        fn scan<S: Simd>(simd: S, row_pairs: &[[u8; 64]], threat: u8) -> PointSet {
            let mut found = PointSet::default();
            for (word, rows) in row_pairs.iter().enumerate() {
                found
                    .add_word(word, u8x64::load_array_ref(simd, rows).simd_ge(u8x64::splat(simd, threat)).to_bitmask());
            }
            found
        }
        let row_pairs = &self.threats[seat.index()].as_chunks().0[..self.size.div_ceil(2)];
        dispatch!(self.simd, simd => scan(simd, row_pairs, threat as u8))
    }

    /// The empty cells near a stone. Every three, four and five, and every defence against one, is among them.
    pub fn near(&self) -> PointSet {
        self.empty_where(|row| self.near[(row + NEAR_RADIUS) % 32])
    }

    /// The cells near a stone or, on an empty board, round the centre.
    pub fn opening_or_near(&self) -> PointSet {
        let central = |coordinate: usize| coordinate.abs_diff(self.size / 2) <= 1;
        if self.stones() > 0 {
            self.near()
        } else {
            self.all_empty().filter(|point| central(point.row()) && central(point.col())).collect()
        }
    }

    pub fn far(&self) -> PointSet {
        self.empty_where(|row| !self.near[(row + NEAR_RADIUS) % 32])
    }

    pub fn all_empty(&self) -> PointSet {
        self.empty_where(|_| u32::MAX)
    }

    fn empty_where(&self, wanted: impl Fn(usize) -> u32) -> PointSet {
        let row = |row: usize| u64::from(self.empty[0][row % 64] & wanted(row));
        let mut found = PointSet::default();
        for word in 0..self.size.div_ceil(2) {
            found.add_word(word, row(2 * word) | row(2 * word + 1) << 32);
        }
        found
    }

    /// Plays on the empty `point` for the side to move.
    pub fn make(&mut self, point: Point) {
        self.place(point, self.turn());
    }

    #[inline(always)]
    fn toggle_empty(&mut self, point: Point) {
        for direction in 0..4 {
            let (line, along) = point.line(direction);
            self.empty[direction][line % 64] ^= 1 << along;
        }
    }

    /// A bit for each empty cell within `reach` of `point` along `direction`, with `point` itself at bit `reach`.
    #[inline(always)]
    fn empty_around(&self, point: Point, direction: usize, reach: usize) -> u32 {
        let (line, along) = point.line(direction);
        (self.empty[direction][line % 64] << reach >> along) & ((2 << (2 * reach)) - 1) & !(1 << reach)
    }

    fn place(&mut self, point: Point, seat: Seat) {
        let threats = [0, 1].map(|seat| std::mem::take(&mut self.threats[seat][point.index()]));
        let near = std::array::from_fn(|row| self.near[(point.row() + row) % 32]);
        let (first_change, hash) = (self.changed, self.hash);
        self.frames.push(Frame { point, seat, first_change, threats, counts: self.counts, near, hash });
        self.hash ^= self.zobrist[seat.index()][point.index()];
        self.black[point.row()] ^= u32::from(seat == Seat::First) << point.col();
        self.toggle_empty(point);
        for (row, cells) in NEAR.iter().enumerate() {
            self.near[(point.row() + row) % 32] |= cells << point.col() >> NEAR_RADIUS;
        }

        self.counts = [0, 1].map(|seat| self.counts[seat] - count_unit(threats[seat]));
        dispatch!(self.simd, _simd => self.update_neighbours(point, seat));
    }

    #[inline(always)]
    fn update_neighbours(&mut self, stone: Point, seat: Seat) {
        let around = [0, 1, 2, 3].map(|direction| self.empty_around(stone, direction, self.patterns.reach));
        // One loop over all four lines ends with one mispredicted branch, where four loops would have four.
        let mut around = around.into_iter().rev().fold(0, |all, line| all << 16 | u64::from(line));
        let (patterns, all_lines, mut counts) = (self.patterns, &mut *self.lines, self.counts);
        let neighbours = &patterns.neighbours[seat.index()];
        let changes = &mut self.changes[self.changed..][..around.count_ones() as usize];
        self.changed += changes.len();
        for change in changes {
            let neighbour = &neighbours[around.trailing_zeros() as usize % 64];
            around &= around - 1;
            let (point, direction) = (stone.shifted(neighbour.offset), usize::from(neighbour.direction) % 4);
            let lines = &mut all_lines[point.index()];
            (change.point, change.direction) = (point, neighbour.direction);
            (change.features_before, change.key_before) = (lines.features, lines.keys[direction]);
            change.shapes_before = lines.shapes;
            lines.keys[direction] += neighbour.addition;
            let entry = patterns.entry(lines.keys[direction]);
            (lines.features[direction], change.feature_after) = (entry.feature(), entry.feature());
            lines.shapes = entry.replace(lines.shapes, neighbour);
            let threats = Seat::BOTH.map(|seat| patterns.threat(lines.shapes, seat) as u8);
            for side in 0..2 {
                change.threats_before[side] = std::mem::replace(&mut self.threats[side][point.index()], threats[side]);
                counts[side] = counts[side] + count_unit(threats[side]) - count_unit(change.threats_before[side]);
            }
        }
        self.counts = counts;
    }

    /// Takes back the last move.
    pub fn unmake(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        for change in &self.changes[frame.first_change..self.changed] {
            let (cell, lines) = (change.point.index(), &mut self.lines[change.point.index()]);
            lines.keys[change.direction as usize % 4] = change.key_before;
            (lines.features, lines.shapes) = (change.features_before, change.shapes_before);
            [self.threats[0][cell], self.threats[1][cell]] = change.threats_before;
        }
        self.changed = frame.first_change;
        let point = frame.point;
        [self.threats[0][point.index()], self.threats[1][point.index()]] = frame.threats;
        for (row, cells) in frame.near.into_iter().enumerate() {
            self.near[(point.row() + row) % 32] = cells;
        }
        self.black[point.row()] ^= u32::from(frame.seat == Seat::First) << point.col();
        self.toggle_empty(point);
        (self.counts, self.hash) = (frame.counts, frame.hash);
    }
}
