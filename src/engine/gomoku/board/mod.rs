//! The board that the search plays on. A move updates only the empty cells in line with it, and logs each change so
//! that it can be undone.

pub(crate) mod features;
mod halves;
mod moves;
mod patterns;
mod point;
mod sets;
mod shape;
#[cfg(test)]
mod tests;
mod threats;

use std::sync::LazyLock;

use fearless_simd::Level;

use self::halves::REACH;
pub(crate) use self::moves::Effect;
use self::moves::{Change, Frame, NEAR_RADIUS};
use self::patterns::{Lines, Patterns};
pub(crate) use self::point::{POINTS, Point, PointSet};
pub(crate) use self::shape::{Shape, Shapes, Threat};
pub(crate) use self::threats::Situation;
use crate::rng::Rng;
use crate::rules::gomoku::{Colour, STONES_BEFORE_A_PASS};
use crate::rules::{Gomoku, Rule};

static ZOBRIST: LazyLock<[[u64; POINTS]; 2]> = LazyLock::new(|| {
    let mut rng = Rng::new(0);
    [(); 2].map(|()| std::array::from_fn(|_| rng.bits()))
});

const WHITE_TO_MOVE: u64 = 0xC2B2_AE3D_27D4_EB4F;

pub(crate) struct Board {
    patterns: &'static Patterns,
    zobrist: &'static [[u64; POINTS]; 2],
    simd: Level,
    size: usize,
    rule: Rule,
    hash: u64,
    /// A hash of the stones that depends on their order, as the indices in `changes` do.
    path: u64,
    /// A cell's lines are not updated while it holds a stone, which is safe because moves are undone in reverse order.
    lines: Box<[Lines; POINTS]>,
    /// Each colour's [`Threat`] at each cell, as bytes to be scanned by SIMD.
    threats: [[u8; POINTS]; 2],
    /// For each colour, the set of [`Threat`] bits that it can make on some cell.
    threat_kinds: [u8; 2],
    /// A bit mask of the empty cells of each row.
    empty: [u32; 32],
    /// A bit mask of black's stones for each row.
    black: [u32; 32],
    /// A bit mask of the cells near a stone for each row. Row `r` is at index `r + NEAR_RADIUS`.
    near: [u32; 32 + 2 * NEAR_RADIUS],
    frames: Vec<Frame>,
    /// The log of every move's changes. The entries from 1 up to `changed` are in use.
    changes: Vec<Change>,
    changed: usize,
    /// The number of stones in the starting position. They fill the first frames, in no meaningful order.
    set_up: usize,
    mover: Colour,
    has_passes: bool,
    passes_in_a_row: u8,
    /// The number of passes since the starting position.
    passes_made: usize,
    /// With fewer empty cells than this, the mover may have no legal move.
    cramped_below: usize,
}

impl Board {
    pub fn new(game: &Gomoku) -> Self {
        let size = game.size();
        let rule = game.rule();
        let mut board = Self {
            patterns: Patterns::of(rule),
            zobrist: &ZOBRIST,
            simd: Level::new(),
            size,
            rule,
            hash: Rng::stream(size as u64, rule as u64 | u64::from(game.has_passes()) << 8).bits(),
            path: 0,
            lines: Box::new([Lines::default(); POINTS]),
            threats: [[0; POINTS]; 2],
            threat_kinds: [0; 2],
            empty: [0; 32],
            black: [0; 32],
            near: [0; _],
            frames: Vec::with_capacity(size * size),
            // Each pair of cells within reach of each other logs at most one change, when the first is filled. That is
            // at most 20 changes a cell, and fewer near the edges.
            changes: vec![Change::default(); size * size * 20],
            changed: 1,
            set_up: game.stone_count(),
            mover: Colour::Black,
            has_passes: game.has_passes(),
            passes_in_a_row: 0,
            passes_made: 0,
            cramped_below: threats::cramped_below(game),
        };
        board.empty[..size].fill((1 << size) - 1);
        for row in 0..size {
            for col in 0..size {
                // A half with no stone is numbered by its length. The directions are those of `Point::step`.
                let [up, left, down, right] =
                    [row, col, size - 1 - row, size - 1 - col].map(|cells| cells.min(REACH) as u8);
                let halves = [left, right, up, down, up.min(left), down.min(right), down.min(left), up.min(right)];
                board.lines[Point::new(row, col).index()].halves = halves;
            }
        }
        game.stones().for_each(|(cell, colour)| board.place(cell.into(), colour));
        if game.mover() != board.mover {
            board.hand_over();
        }
        if game.passes_in_a_row() > 0 {
            board.hash ^= board.pass_key();
            board.passes_in_a_row = game.passes_in_a_row();
        }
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

    /// The number of stones in the starting position, which are never taken back.
    pub fn set_up(&self) -> usize {
        self.set_up
    }

    /// Moves made since the starting position.
    pub fn ply(&self) -> usize {
        self.stones() - self.set_up + self.passes_made
    }

    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// Changes the side to move, as a null move does. Call it to see the opponent's threats, and again to go back.
    #[inline(always)]
    pub fn hand_over(&mut self) {
        self.mover = self.mover.other();
        self.hash ^= WHITE_TO_MOVE;
    }

    pub fn may_pass(&self) -> bool {
        self.has_passes && self.stones() >= STONES_BEFORE_A_PASS
    }

    /// Whether the last move was a pass, so that another pass would draw.
    pub fn follows_pass(&self) -> bool {
        self.passes_in_a_row > 0
    }

    /// The Zobrist key of the next pass. Keys stay in the hash after later moves, so each pass in a line of play needs
    /// its own.
    fn pass_key(&self) -> u64 {
        Rng::stream(!(self.stones() as u64), self.passes_in_a_row.into()).bits()
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The hash after a stone on `point`.
    pub fn hash_after(&self, point: Point) -> u64 {
        self.hash ^ self.zobrist[self.mover().index()][point.index()] ^ WHITE_TO_MOVE
    }

    /// A hash of the first `stones` stones in their order.
    pub fn path_at(&self, stones: usize) -> u64 {
        self.frames.get(stones).map_or(self.path, |frame| frame.path)
    }

    /// The stone played `ago` stones before the last, or `Point::NONE` before the starting position.
    pub fn recent(&self, ago: usize) -> Point {
        if ago < self.stones() - self.set_up { self.frames[self.stones() - 1 - ago].point } else { Point::NONE }
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.empty[point.row()] >> point.col() & 1 == 1
    }

    #[cfg(test)]
    pub fn stone(&self, point: Point) -> Option<Colour> {
        let is_black = self.black[point.row()] >> point.col() & 1 == 1;
        (!self.is_empty(point)).then_some(if is_black { Colour::Black } else { Colour::White })
    }

    /// The key of each of the four lines through a cell, which indexes the [`features::feature_table`].
    #[inline(always)]
    pub fn keys(&self, point: Point) -> [u16; 4] {
        [0, 1, 2, 3].map(|direction| self.lines[point.index()].key(direction))
    }

    #[inline(always)]
    pub fn last_change(&self, point: Point) -> usize {
        self.lines[point.index()].last_change.into()
    }

    /// An exclusive upper bound on the index of any change.
    pub fn most_changes(&self) -> usize {
        self.changes.len()
    }

    pub fn shapes(&self, point: Point, colour: Colour) -> Shapes {
        Shapes(self.lines[point.index()].shapes >> (16 * colour.index()))
    }

    /// What `colour` would make on the empty `point`.
    pub fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.lines[point.index()].threats[colour.index()]
    }

    /// Whether some cell gives `colour` exactly `threat`.
    pub fn has_exactly(&self, colour: Colour, threat: Threat) -> bool {
        self.threat_kinds[colour.index()] & threat as u8 != 0
    }

    /// Whether some cell gives `colour` `threat` or more.
    pub fn has(&self, colour: Colour, threat: Threat) -> bool {
        self.threat_kinds[colour.index()] >= threat as u8
    }
}
