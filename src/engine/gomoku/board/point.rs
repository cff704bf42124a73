//! Cells as the search indexes them, and sets of them.

use crate::rules::Cell;

/// Rows are 32 apart, so that a row is half a word of a [`PointSet`].
const STRIDE: usize = 32;
/// A power of two, so that masking an index replaces its bounds check.
pub(crate) const POINTS: usize = STRIDE * STRIDE;
/// The index step of each of [`Cell::DIRECTIONS`], reversed where needed so that the column never decreases.
const STEPS: &[i32; 4] = &[1, STRIDE as i32, STRIDE as i32 + 1, 1 - STRIDE as i32];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point(u16);

impl Point {
    /// Stands for "no move". The point is off every board.
    pub const NONE: Self = Self(POINTS as u16 - 1);

    /// Stands for a pass. The point is off every board.
    pub const PASS: Self = Self::new(Cell::PASS.row as usize, Cell::PASS.col as usize);

    pub const fn new(row: usize, col: usize) -> Self {
        Self::from_index(row * STRIDE + col)
    }

    pub const fn from_index(index: usize) -> Self {
        Self((index % POINTS) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % POINTS
    }

    pub const fn row(self) -> usize {
        self.index() / STRIDE
    }

    pub const fn col(self) -> usize {
        self.index() % STRIDE
    }

    pub const fn step(self, direction: usize, steps: i32) -> Self {
        self.shifted(Self::offset(direction, steps))
    }

    pub const fn offset(direction: usize, steps: i32) -> i16 {
        (STEPS[direction] * steps) as i16
    }

    pub const fn shifted(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }

    /// The direction and the steps that lead to `other`, if it is in line and no more than `reach` away.
    pub fn way_to(self, other: Self, reach: usize) -> Option<(usize, i32)> {
        let down = other.row() as i32 - self.row() as i32;
        let right = other.col() as i32 - self.col() as i32;
        match (down, right) {
            _ if down.abs().max(right.abs()) > reach as i32 => None,
            (0, _) => Some((0, right)),
            (_, 0) => Some((1, down)),
            _ if down == right => Some((2, right)),
            _ if down == -right => Some((3, right)),
            _ => None,
        }
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.row.into(), cell.col.into())
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new(point.row(), point.col())
    }
}

/// A set of points that iterates in reading order.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointSet {
    words: [u64; POINTS / 64],
    /// A bit for each word that is not zero.
    occupied: u32,
}

impl PointSet {
    /// Adds the points of rows `2 * word` and `2 * word + 1`.
    #[inline(always)]
    pub fn add_word(&mut self, word: usize, bits: u64) {
        self.words[word % (POINTS / 64)] |= bits;
        self.occupied |= u32::from(bits != 0) << word;
    }

    pub fn insert(&mut self, point: Point) {
        self.add_word(point.index() / 64, 1 << (point.index() % 64));
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Writes `item(point)` into `items` for each point. This is much faster than the iterator, whose state lives in
    /// memory.
    #[inline(always)]
    pub fn fill<T>(&self, items: &mut [T], item: impl Fn(Point) -> T) {
        let mut items = items.iter_mut();
        for (word, mut bits) in self.words.into_iter().enumerate() {
            while bits != 0
                && let Some(slot) = items.next()
            {
                *slot = item(Point::from_index(word * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.occupied == 0
    }

    pub fn contains(&self, point: Point) -> bool {
        self.words[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }
}

impl Iterator for PointSet {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.occupied == 0 {
            return None;
        }
        let word = self.occupied.trailing_zeros() as usize % (POINTS / 64);
        let bits = self.words[word];
        self.words[word] = bits & (bits - 1);
        self.occupied ^= u32::from(self.words[word] == 0) << word;
        Some(Point::from_index(word * 64 + bits.trailing_zeros() as usize))
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}
