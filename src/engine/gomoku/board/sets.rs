//! The sets of cells that moves are drawn from.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u64x2};

use super::moves::NEAR_RADIUS;
use super::{Board, PointSet, Threat};
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

impl Board {
    /// The cells that give `colour` `threat` or more.
    pub fn at_least(&self, colour: Colour, threat: Threat) -> PointSet {
        #[inline(always)]
        fn scan<S: Simd>(simd: S, row_pairs: &[[u8; 64]], threat: u8) -> PointSet {
            let mut found = PointSet::default();
            for (word, rows) in row_pairs.iter().enumerate() {
                found
                    .add_word(word, u8x64::load_array_ref(simd, rows).simd_ge(u8x64::splat(simd, threat)).to_bitmask());
            }
            found
        }
        dispatch!(self.simd, simd => scan(simd, self.row_pairs(colour), threat as u8))
    }

    /// The set of the threats that `colour` has on any cell.
    #[inline(always)]
    pub(super) fn threats_of<S: Simd>(&self, simd: S, colour: Colour) -> u8 {
        let mut by_column = u8x64::splat(simd, 0);
        for rows in self.row_pairs(colour) {
            by_column |= u8x64::load_array_ref(simd, rows);
        }
        let (low, high) = by_column.split();
        let (low, high) = (low | high).split();
        let [low, high] = (low | high).bitcast::<u64x2<S>>().to_array();
        let mut set = low | high;
        for shift in [32, 16, 8] {
            set |= set >> shift;
        }
        set as u8
    }

    #[inline(always)]
    fn row_pairs(&self, colour: Colour) -> &[[u8; 64]] {
        &self.threats[colour.index()].as_chunks().0[..self.size.div_ceil(2)]
    }

    /// The empty cells near a stone. Every three, four and five is among them.
    pub fn near(&self) -> PointSet {
        self.empty_where(|row| self.near[row % 32 + NEAR_RADIUS])
    }

    /// The cells near a stone or, on an empty board, around the centre. Renju opens on the centre itself.
    pub fn opening_or_near(&self) -> PointSet {
        let radius = usize::from(self.rule != Rule::Renju);
        let central = |coordinate: usize| coordinate.abs_diff(self.size / 2) <= radius;
        if self.stones() > 0 {
            self.near()
        } else {
            self.all_empty().filter(|point| central(point.row()) && central(point.col())).collect()
        }
    }

    pub fn far(&self) -> PointSet {
        self.empty_where(|row| !self.near[row % 32 + NEAR_RADIUS])
    }

    pub fn all_empty(&self) -> PointSet {
        self.empty_where(|_| u32::MAX)
    }

    fn empty_where(&self, wanted: impl Fn(usize) -> u32) -> PointSet {
        let row = |row: usize| u64::from(self.empty[row % 32] & wanted(row));
        let mut found = PointSet::default();
        for word in 0..self.size.div_ceil(2) {
            found.add_word(word, row(2 * word) | row(2 * word + 1) << 32);
        }
        found
    }
}
