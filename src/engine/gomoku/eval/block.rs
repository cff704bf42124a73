//! The accumulators of one block of the cells' channels. They are updated along a line of play, and summed over the
//! board and over each region.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x4, i32x16};

use super::kernels::{Halves, Lanes, Sums, activate, four_sums};
use super::tiling::Tiling;
use super::weights::{CELL_ONE, GATE_ONE, HEAD_ONE, REGION_MAX, REGION_SCALE};
use crate::engine::gomoku::board::features::{FEATURE_LIMIT, FeatureTable, feature_table};
use crate::engine::gomoku::board::{Board, Effect};

/// The bits that a region's channel gives up before it is multiplied by a gate, so that the product fits 16 bits.
pub(super) const COARSENING: u32 = 4;
/// The shift that brings the product of a channel and a gate to the scale of the policy weights.
pub(super) const GATED_SHIFT: u32 = (CELL_ONE * GATE_ONE / HEAD_ONE).ilog2() - COARSENING;

/// What a line adds to a cell, by `slant * FEATURE_LIMIT + feature`.
pub(super) type Embeddings = [Halves; 2 * FEATURE_LIMIT];

/// A block's weights that are the same in every rule. Those for regions have the mover's half first.
#[derive(Default)]
pub(super) struct BlockWeights {
    pub cell_bias: Lanes,
    pub region_bias: Halves,
    pub gates: Halves,
}

/// The accumulators of one block. In each pair of halves, black's comes first.
pub(super) struct Block<'a> {
    embeddings: &'a Embeddings,
    features: &'static FeatureTable,
    weights: &'a BlockWeights,
    tiling: &'static Tiling,
    /// For each change to a cell, the cell's channels after that change, not yet clipped. Older values stay, so taking
    /// a move back costs nothing.
    cells: Vec<Halves>,
    /// The sum over all cells at each level. A level is the number of stones played since the starting position.
    sums: Vec<Sums>,
    /// By level, then by tile: the sum of its cells' channels.
    tiles: Vec<Halves>,
    /// By region, its channels in the position that was last pooled.
    regions: Vec<Halves>,
    /// By region, what each channel of a cell is worth as a move there.
    worths: Vec<Halves>,
}

/// Grows `items` to `length`. Capacity is reserved up front but filled only as far as a search goes, so the rest takes
/// no memory.
#[inline(always)]
fn fill_to<T: Clone + Default>(items: &mut Vec<T>, length: usize) {
    if items.len() < length {
        items.resize(length, T::default());
    }
}

/// The stones of the starting position all share level 0.
#[inline(always)]
fn level(board: &Board, stones: usize) -> usize {
    stones.saturating_sub(board.set_up())
}

impl<'a> Block<'a> {
    pub fn new(embeddings: &'a Embeddings, weights: &'a BlockWeights, tiling: &'static Tiling, board: &Board) -> Self {
        let levels = level(board, board.size() * board.size()) + 1;
        let mut cells = Vec::with_capacity(board.most_changes());
        cells.push([weights.cell_bias; 2]);
        let mut sums = Vec::with_capacity(levels);
        sums.push(Sums::default());
        let mut tiles = Vec::with_capacity(levels * tiling.tiles);
        tiles.resize(tiling.tiles, Halves::default());
        let regions = vec![Halves::default(); tiling.regions.len()];
        let worths = vec![Halves::default(); regions.len().max(1)];
        Self { embeddings, features: feature_table(), weights, tiling, cells, sums, tiles, regions, worths }
    }

    /// Updates the accumulators for the board's stone numbered `stone`. They must be up to date with the stones before it.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, board: &Board, stone: usize) {
        let Effect { point, first, changes } = board.effect(stone);
        let Self { embeddings, features, tiling, .. } = *self;
        let from = level(board, stone);
        let to = level(board, stone + 1);
        fill_to(&mut self.cells, first + changes.len());
        fill_to(&mut self.sums, to + 1);
        fill_to(&mut self.tiles, (to + 1) * tiling.tiles);
        self.tiles.copy_within(from * tiling.tiles..(from + 1) * tiling.tiles, to * tiling.tiles);
        let tiles = &mut self.tiles[to * tiling.tiles..][..tiling.tiles];
        let (earlier_cells, cells) = self.cells.split_at_mut(first);

        let [black, white] = &earlier_cells[board.last_change(point)];
        let mut gains = [-activate(black.load(simd)), -activate(white.load(simd))];
        add_to_tile(tiles, tiling.tile(point), gains);
        for (change, cell) in changes.iter().zip(cells) {
            let slant = usize::from(change.direction) / 2 % 2;
            let row = |key: u16| slant * FEATURE_LIMIT + usize::from(features[usize::from(key)]) % FEATURE_LIMIT;
            let old = &embeddings[row(change.keys[0])];
            let new = &embeddings[row(change.keys[1])];
            let previous = &earlier_cells[change.previous()];
            let mut gain = [i16x32::splat(simd, 0); 2];
            for half in 0..2 {
                let before = previous[half].load(simd);
                let after = before - old[half].load(simd) + new[half].load(simd);
                cell[half].store(after);
                gain[half] = activate(after) - activate(before);
                gains[half] += gain[half];
            }
            add_to_tile(tiles, tiling.tile(change.point), gain);
        }
        self.sums[to] = self.sums[from].plus(gains);
    }

    /// Works out this block's part of the head's input. The accumulators must be up to date with all the board's stones.
    #[inline(always)]
    pub fn pool<S: Simd>(&mut self, simd: S, board: &Board, input: &mut [Halves]) {
        let mover = board.mover().index();
        let level = level(board, board.stones());
        let sums = &self.sums[level];
        input[0][0].store(sums.pooled(simd, mover));
        input[0][1].store(sums.pooled(simd, 1 - mover));
        let Some(input) = input.get_mut(1) else { return };
        let tiles = &self.tiles[level * self.tiling.tiles..];
        let bias = [self.weights.region_bias[mover].load(simd), self.weights.region_bias[1 - mover].load(simd)];
        let mut of_regions = [i16x32::splat(simd, 0); 2];
        for (region, &[a, b, c, d]) in self.regions.iter_mut().zip(&self.tiling.regions) {
            for half in 0..2 {
                let upper = tiles[a][half].load(simd) + tiles[b][half].load(simd);
                let lower = tiles[c][half].load(simd) + tiles[d][half].load(simd);
                let channels = (((upper + lower) >> REGION_SCALE.ilog2()) + bias[half]).max(0).min(REGION_MAX);
                region[half].store(channels);
                of_regions[half] = of_regions[half].saturating_add(channels);
            }
        }
        input[mover].store(of_regions[0]);
        input[1 - mover].store(of_regions[1]);
    }

    /// Prepares the policy weights of each region from the head's output `worth`. Also adds to `merits` what every move
    /// in a region gains.
    #[inline(always)]
    pub fn prepare_to_weigh<S: Simd>(&mut self, simd: S, mover: usize, worth: &[Halves], merits: &mut [i32]) {
        let of_cells = [worth[0][mover], worth[0][1 - mover]];
        let Some(of_regions) = worth.get(1) else {
            self.worths[0] = of_cells;
            return;
        };
        for ((region, worths), merit) in self.regions.iter().zip(&mut self.worths).zip(merits) {
            let mut products = i32x16::splat(simd, 0);
            for half in 0..2 {
                let channels = region[half].load(simd);
                let coarse = (channels + (1 << COARSENING >> 1)) >> COARSENING;
                let gated = (coarse * self.weights.gates[half ^ mover].load(simd)) >> GATED_SHIFT;
                worths[half].store(of_cells[half].load(simd) + gated);
                products += channels.pairwise_dot_product(of_regions[half ^ mover].load(simd));
            }
            *merit = merit.wrapping_add(products.reduce_sum());
        }
    }

    /// The channels of four cells, each given by its last change and its region, weighed by their worth and summed.
    #[inline(always)]
    pub fn weigh<S: Simd>(&self, simd: S, cells: [(usize, usize); 4]) -> i32x4<S> {
        let mut products = [i32x16::splat(simd, 0); 4];
        for ((change, region), products) in cells.into_iter().zip(&mut products) {
            let [black, white] = &self.cells[change];
            let worth = &self.worths[region];
            *products = activate(black.load(simd)).pairwise_dot_product(worth[0].load(simd))
                + activate(white.load(simd)).pairwise_dot_product(worth[1].load(simd));
        }
        four_sums(products)
    }
}

/// A network without regions has no tile to add to.
#[inline(always)]
fn add_to_tile<S: Simd>(tiles: &mut [Halves], tile: usize, gain: [i16x32<S>; 2]) {
    if let Some([black, white]) = tiles.get_mut(tile) {
        black.add(gain[0]);
        white.add(gain[1]);
    }
}
