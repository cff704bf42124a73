//! The network in floating point, with its gradient. The weights lie in the layout of the stored format.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::fit::Losses;
use super::regions::{Regions, Uses};
use super::samples::Sample;
use super::vectors::{Channels, VECTORS, add, add_scaled, before_clipping, dot, load, store};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::eval::shape::{BLOCK, HALF, Layout, MOST_HIDDEN, MOST_INPUTS, NetworkShape};
use crate::engine::gomoku::eval::tiling::Tiling;
use crate::engine::gomoku::eval::weights::{CELL_MAX, CELL_ONE, HEAD_ONE, HIDDEN_MAX, POOLING};

/// How much the choice of move counts in the loss, beside the value.
pub(super) const POLICY_SHARE: f32 = 0.25;
const HIDDEN_CEILING: f32 = HIDDEN_MAX as f32 / HEAD_ONE as f32;
const CELL_CEILING: f32 = CELL_MAX as f32 / CELL_ONE as f32;

pub(super) struct FloatNetwork {
    shape: NetworkShape,
    layout: Layout,
    simd: Level,
    /// Each cell's channels, by block and then by the cell's index.
    cells: Vec<Vec<Channels>>,
    /// The regions of each block.
    regions: Vec<Regions>,
    /// The head's layers.
    pooled: Vec<f32>,
    hidden: Vec<f32>,
    logit: f32,
    worth: Vec<f32>,
    /// Each move's probability.
    chances: Vec<f32>,
    /// For each cell, the derivative of the loss with respect to the logit of the move there.
    move_slopes: Vec<f32>,
}

/// The vector that holds the same channels in the other half.
const fn swapped(vector: usize) -> usize {
    (vector + VECTORS / 2) % VECTORS
}

/// A cell's number, row by row.
#[inline(always)]
fn place(sample: &Sample, point: Point) -> usize {
    point.row() * sample.size + point.col()
}

/// One block's part of a section that is empty without regions.
fn of_block(section: &Range<usize>, block: usize) -> Range<usize> {
    let length = section.len().min(BLOCK);
    section.start + block * length..section.start + (block + 1) * length
}

impl FloatNetwork {
    pub fn new(shape: NetworkShape) -> Self {
        Self {
            shape,
            layout: shape.layout(),
            simd: Level::new(),
            cells: vec![Vec::new(); shape.blocks()],
            regions: vec![Regions::default(); shape.blocks()],
            pooled: vec![0.0; shape.inputs()],
            hidden: vec![0.0; shape.hidden],
            logit: 0.0,
            worth: vec![0.0; shape.inputs()],
            chances: Vec::new(),
            move_slopes: Vec::new(),
        }
    }

    pub fn loss(&mut self, weights: &[f32], sample: &Sample) -> Losses {
        dispatch!(self.simd, simd => self.forward(simd, weights, sample));
        let value = self.logit.max(0.0) + (-self.logit.abs()).exp().ln_1p() - sample.value * self.logit;
        let choice = self.chances.get(sample.best).map_or(0.0, |chance| -chance.ln());
        Losses { positions: 1, value: value.into(), choice: choice.into() }
    }

    /// After `loss`, adds the gradient of the value's cross-entropy and of `POLICY_SHARE` times the moves'.
    pub fn add_gradient(&mut self, weights: &[f32], sample: &Sample, gradient: &mut [f32]) {
        dispatch!(self.simd, simd => self.backward(simd, weights, sample, gradient));
    }

    /// The value's logit and each move's chance, in the last sample.
    #[cfg(test)]
    pub fn outputs(&self) -> (f32, &[f32]) {
        (self.logit, &self.chances)
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, weights: &[f32], sample: &Sample) {
        for block in 0..self.shape.blocks() {
            self.pool(simd, weights, sample, block);
        }
        let layout = &self.layout;
        let units = self.shape.hidden;
        self.hidden.copy_from_slice(&weights[layout.hidden_bias.start + sample.role * units..][..units]);
        for (input, row) in self.pooled.iter().zip(weights[layout.hidden_weights.clone()].chunks_exact(units)) {
            add_scaled(simd, &mut self.hidden, row, *input);
        }
        for unit in &mut self.hidden {
            *unit = unit.clamp(0.0, HIDDEN_CEILING);
        }
        self.logit = weights[layout.value_bias] + dot(simd, &self.hidden, &weights[layout.value_weights.clone()]);
        self.worth.copy_from_slice(&weights[layout.policy_bias.clone()]);
        for (unit, row) in
            self.hidden.iter().zip(weights[layout.policy_weights.clone()].chunks_exact(self.shape.inputs()))
        {
            add_scaled(simd, &mut self.worth, row, *unit);
        }
        self.choose(simd, weights, sample);
    }

    /// Works out one block of each cell's channels, and pools them.
    #[inline(always)]
    fn pool<S: Simd>(&mut self, simd: S, weights: &[f32], sample: &Sample, block: usize) {
        let lines = &weights.as_chunks::<BLOCK>().0[self.shape.first_row(block, 0, 0)..];
        let bias = &weights[self.layout.cell_bias.start + block * HALF..][..HALF];
        let bias = [load(simd, bias, 0), load(simd, bias, 1), load(simd, bias, 0), load(simd, bias, 1)];
        let stored = &mut self.cells[block];
        stored.clear();
        stored.resize(sample.size * sample.size, [0.0; BLOCK]);
        let tiling = Tiling::of(self.shape, sample.size);
        let regions = &mut self.regions[block];
        regions.clear(tiling);
        let mut sums = [f32x16::splat(simd, 0.0); VECTORS];
        for (count, cells) in (1..).zip(&sample.cells) {
            for cell in cells {
                let mut channels = bias;
                for &[own, other] in &cell.rows[..count] {
                    let own = &lines[usize::from(own)];
                    let other = &lines[usize::from(other)];
                    for (vector, channels) in channels.iter_mut().enumerate() {
                        *channels += load(simd, own, vector) + load(simd, other, swapped(vector));
                    }
                }
                let stored = &mut stored[place(sample, cell.point)];
                for vector in 0..VECTORS {
                    let active = channels[vector].max(0.0).min(CELL_CEILING);
                    store(stored, vector, active);
                    sums[vector] += active;
                }
                if let Some(tile) = regions.tiles.get_mut(tiling.tile(cell.point)) {
                    add_scaled(simd, tile, stored, 1.0);
                }
            }
        }
        let pooled = &mut self.pooled.as_chunks_mut::<BLOCK>().0[block * self.shape.poolings()..];
        for (vector, sum) in sums.into_iter().enumerate() {
            store(&mut pooled[0], vector, sum / POOLING as f32);
        }
        if self.shape.has_regions {
            regions.pool(simd, tiling, &weights[of_block(&self.layout.region_bias, block)], &mut pooled[1]);
        }
    }

    /// Works out each move's chance to be best.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, weights: &[f32], sample: &Sample) {
        let recency_weights = &weights[self.layout.recency.clone()];
        let tiling = Tiling::of(self.shape, sample.size);
        for (block, worth) in self.worth.as_chunks().0.chunks(self.shape.poolings()).enumerate() {
            self.regions[block].set_worths(simd, worth, &weights[of_block(&self.layout.gates, block)]);
        }
        self.chances.clear();
        for mv in &sample.moves {
            let place = place(sample, mv.point);
            let mut logit = recency_weights[usize::from(mv.recency[0])] + recency_weights[usize::from(mv.recency[1])];
            for (cells, regions) in self.cells.iter().zip(&self.regions) {
                let region = &regions.regions[tiling.region(mv.point)];
                logit += dot(simd, &cells[place], &region.worth) + region.merit;
            }
            self.chances.push(logit);
        }
        let top = self.chances.iter().copied().fold(f32::MIN, f32::max);
        let mut total = 0.0;
        for chance in &mut self.chances {
            *chance = (*chance - top).max(-30.0).exp();
            total += *chance;
        }
        for chance in &mut self.chances {
            *chance /= total;
        }
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, weights: &[f32], sample: &Sample, gradient: &mut [f32]) {
        let mut worth_slope = [0.0; MOST_INPUTS];
        let worth_slope = &mut worth_slope[..self.shape.inputs()];
        self.back_through_moves(simd, sample, worth_slope, gradient);
        let mut pooled_slope = [0.0; MOST_INPUTS];
        self.back_through_head(simd, weights, sample, worth_slope, &mut pooled_slope, gradient);
        let pooled_slopes = pooled_slope.as_chunks().0;
        for block in 0..self.shape.blocks() {
            let first = block * self.shape.poolings();
            if self.shape.has_regions {
                let uses = Uses {
                    pooled_slope: &pooled_slopes[first + 1],
                    worth: &self.worth.as_chunks().0[first + 1],
                    gates: &weights[of_block(&self.layout.gates, block)],
                };
                let bias_slopes = &mut gradient[of_block(&self.layout.region_bias, block)];
                self.regions[block].back_to_tiles(simd, Tiling::of(self.shape, sample.size), uses, bias_slopes);
            }
            self.back_through_cells(simd, sample, block, &pooled_slopes[first], gradient);
        }
    }

    #[inline(always)]
    fn back_through_moves<S: Simd>(&mut self, simd: S, sample: &Sample, worth_slope: &mut [f32], gradient: &mut [f32]) {
        let tiling = Tiling::of(self.shape, sample.size);
        self.move_slopes.clear();
        self.move_slopes.resize(sample.size * sample.size, 0.0);
        for (index, (mv, chance)) in sample.moves.iter().zip(&self.chances).enumerate() {
            let place = place(sample, mv.point);
            let slope = POLICY_SHARE * (chance - f32::from(index == sample.best));
            self.move_slopes[place] = slope;
            for (cells, regions) in self.cells.iter().zip(&mut self.regions) {
                let region = &mut regions.regions[tiling.region(mv.point)];
                add_scaled(simd, &mut region.worth_slope, &cells[place], slope);
                region.merit_slope += slope;
            }
            for recency_weight in mv.recency {
                gradient[self.layout.recency.start + usize::from(recency_weight)] += slope;
            }
        }
        for (block, worth_slope) in worth_slope.as_chunks_mut().0.chunks_mut(self.shape.poolings()).enumerate() {
            self.regions[block].back_to_head(simd, worth_slope, &mut gradient[of_block(&self.layout.gates, block)]);
        }
    }

    #[inline(always)]
    fn back_through_head<S: Simd>(
        &self,
        simd: S,
        weights: &[f32],
        sample: &Sample,
        worth_slope: &[f32],
        pooled_slope: &mut [f32],
        gradient: &mut [f32],
    ) {
        let layout = &self.layout;
        let units = self.shape.hidden;
        let logit_slope = 1.0 / (1.0 + (-self.logit).exp()) - sample.value;
        gradient[layout.value_bias] += logit_slope;
        add_scaled(simd, &mut gradient[layout.value_weights.clone()], &self.hidden, logit_slope);
        add_scaled(simd, &mut gradient[layout.policy_bias.clone()], worth_slope, 1.0);
        let mut hidden_slope = [0.0; MOST_HIDDEN];
        let hidden_slope = &mut hidden_slope[..units];
        for (unit, &active) in self.hidden.iter().enumerate().filter(|&(_, &active)| active > 0.0) {
            let row = layout.policy_weights.start + unit * worth_slope.len();
            add_scaled(simd, &mut gradient[row..], worth_slope, active);
            if active < HIDDEN_CEILING {
                hidden_slope[unit] =
                    logit_slope * weights[layout.value_weights.start + unit] + dot(simd, &weights[row..], worth_slope);
            }
        }
        add_scaled(simd, &mut gradient[layout.hidden_bias.start + sample.role * units..], hidden_slope, 1.0);
        for (input, (&pooled, slope)) in self.pooled.iter().zip(pooled_slope).enumerate() {
            let row = layout.hidden_weights.start + input * units;
            add_scaled(simd, &mut gradient[row..], hidden_slope, pooled);
            *slope = dot(simd, &weights[row..], hidden_slope);
        }
    }

    /// Passes the slope in one block of each cell's channels back to its lines.
    #[inline(always)]
    fn back_through_cells<S: Simd>(
        &self,
        simd: S,
        sample: &Sample,
        block: usize,
        pooled_slope: &Channels,
        gradient: &mut [f32],
    ) {
        let lines = &mut gradient.as_chunks_mut::<BLOCK>().0[self.shape.first_row(block, 0, 0)..];
        let tiling = Tiling::of(self.shape, sample.size);
        let regions = &self.regions[block];
        let stored = &self.cells[block];
        let zero = f32x16::splat(simd, 0.0);
        let mut bias_slope = [zero; VECTORS];
        for (count, cells) in (1..).zip(&sample.cells) {
            for cell in cells {
                let place = place(sample, cell.point);
                let mut slope = [zero; VECTORS];
                let tile_slope = regions.tile_slopes.get(tiling.tile(cell.point)).unwrap_or(&[0.0; BLOCK]);
                let worth = &regions.regions[tiling.region(cell.point)].worth;
                for (vector, slope) in slope.iter_mut().enumerate() {
                    let after = load(simd, pooled_slope, vector) * (1.0 / POOLING as f32)
                        + load(simd, tile_slope, vector)
                        + load(simd, worth, vector) * self.move_slopes[place];
                    *slope = before_clipping(load(simd, &stored[place], vector), CELL_CEILING, after);
                    bias_slope[vector] += *slope;
                }
                for &[own, other] in &cell.rows[..count] {
                    for (vector, &slope) in slope.iter().enumerate() {
                        add(&mut lines[usize::from(own)], vector, slope);
                    }
                    for vector in 0..VECTORS {
                        add(&mut lines[usize::from(other)], vector, slope[swapped(vector)]);
                    }
                }
            }
        }
        let bias = &mut gradient[self.layout.cell_bias.start + block * HALF..];
        for (vector, slope) in bias_slope.into_iter().enumerate() {
            add(bias, vector % (VECTORS / 2), slope);
        }
    }
}
