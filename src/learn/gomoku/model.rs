//! The network in floating point, with its gradient. The weights lie in the sections of the stored format.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::samples::Sample;
use crate::engine::gomoku::board::patterns::feature_views;
use crate::engine::gomoku::eval::weights::{
    self, CELL_MAX, CELL_ONE, CHANNELS, HALF, HEAD_ONE, HIDDEN, HIDDEN_MAX, POOLING, line_row, role,
};

/// How much the choice of move counts in the loss, beside the value.
pub(super) const POLICY_SHARE: f32 = 0.25;
const CELL_CEILING: f32 = CELL_MAX as f32 / CELL_ONE as f32;
const HIDDEN_CEILING: f32 = HIDDEN_MAX as f32 / HEAD_ONE as f32;

type Channels = [f32; CHANNELS];

/// Cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub(super) struct Loss {
    pub value: f32,
    pub policy: f32,
}

#[derive(Default)]
pub(super) struct Model {
    /// Each cell's channels, the mover's half first.
    cells: Vec<Channels>,
    chances: Vec<f32>,
}

const VECTORS: usize = CHANNELS / 16;

#[inline(always)]
fn load<S: Simd>(simd: S, numbers: &[f32], vector: usize) -> f32x16<S> {
    f32x16::load_array_ref(simd, &numbers.as_chunks().0[vector])
}

#[inline(always)]
fn store<S: Simd>(numbers: &mut [f32], vector: usize, value: f32x16<S>) {
    value.store_array(&mut numbers.as_chunks_mut().0[vector]);
}

#[inline(always)]
fn add<S: Simd>(numbers: &mut [f32], vector: usize, value: f32x16<S>) {
    store(numbers, vector, load(value.simd, numbers, vector) + value);
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, target: &mut [f32], source: &[f32], scale: f32) {
    for vector in 0..source.len() / 16 {
        add(target, vector, load(simd, source, vector) * scale);
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for vector in 0..left.len() / 16 {
        sum += load(simd, left, vector) * load(simd, right, vector);
    }
    sum.reduce_sum()
}

/// The vector that holds the same channels in the other half.
const fn swapped(vector: usize) -> usize {
    (vector + VECTORS / 2) % VECTORS
}

/// The rows of the line weights that a cell adds up: the mover's, and the opponent's, whose halves are swapped.
#[inline(always)]
fn rows(sample: &Sample, views: &[[u16; 2]], direction: usize, feature: u16) -> [usize; 2] {
    let (own, other, views) = (sample.mover, sample.mover.other(), views[usize::from(feature)]);
    [
        line_row(role(sample.rule, own), direction, views[own.index()].into()),
        line_row(role(sample.rule, other), direction, views[other.index()].into()),
    ]
}

impl Model {
    /// The sample's loss. With a `gradient`, adds that of `value + POLICY_SHARE * policy` to it.
    pub fn study(&mut self, weights: &[f32], sample: &Sample, gradient: Option<&mut [f32]>) -> Loss {
        dispatch!(Level::new(), simd => self.study_inline(simd, weights, sample, gradient))
    }

    #[inline(always)]
    fn study_inline<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        sample: &Sample,
        gradient: Option<&mut [f32]>,
    ) -> Loss {
        let pooled = self.pool(simd, weights, sample);
        let bias_at = weights::HIDDEN_BIAS.start + role(sample.rule, sample.mover) * HIDDEN;
        let mut hidden: [f32; HIDDEN] = std::array::from_fn(|unit| weights[bias_at + unit]);
        for (input, row) in pooled.iter().zip(weights[weights::HIDDEN_WEIGHTS].as_chunks::<HIDDEN>().0) {
            add_scaled(simd, &mut hidden, row, *input);
        }
        hidden = hidden.map(|unit| unit.clamp(0.0, HIDDEN_CEILING));
        let logit = weights[weights::VALUE_BIAS][0] + dot(simd, &hidden, &weights[weights::VALUE_WEIGHTS]);
        let mut worth: Channels = std::array::from_fn(|channel| weights[weights::POLICY_BIAS][channel]);
        for (unit, row) in hidden.iter().zip(weights[weights::POLICY_WEIGHTS].as_chunks::<CHANNELS>().0) {
            add_scaled(simd, &mut worth, row, *unit);
        }
        let value = logit.max(0.0) + (-logit.abs()).exp().ln_1p() - sample.value * logit;
        let loss = Loss { value, policy: self.choose(simd, weights, sample, &worth) };
        let Some(gradient) = gradient else { return loss };

        // From here `chances` holds the slope of the loss in each move's logit.
        let mut worth_slope = [0.0; CHANNELS];
        for (index, chance) in self.chances.iter_mut().enumerate() {
            *chance = POLICY_SHARE * (*chance - f32::from(sample.best == Some(index)));
            add_scaled(simd, &mut worth_slope, &self.cells[index], *chance);
            for at in sample.cells[index].recency {
                gradient[weights::RECENCY][usize::from(at)] += *chance;
            }
        }
        let logit_slope = 1.0 / (1.0 + (-logit).exp()) - sample.value;
        gradient[weights::VALUE_BIAS][0] += logit_slope;
        add_scaled(simd, &mut gradient[weights::VALUE_WEIGHTS], &hidden, logit_slope);
        add_scaled(simd, &mut gradient[weights::POLICY_BIAS], &worth_slope, 1.0);
        let mut hidden_slope = [0.0; HIDDEN];
        for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
            let row = weights::POLICY_WEIGHTS.start + unit * CHANNELS;
            add_scaled(simd, &mut gradient[row..][..CHANNELS], &worth_slope, hidden[unit]);
            if hidden[unit] < HIDDEN_CEILING {
                hidden_slope[unit] = logit_slope * weights[weights::VALUE_WEIGHTS][unit]
                    + dot(simd, &weights[row..][..CHANNELS], &worth_slope);
            }
        }
        add_scaled(simd, &mut gradient[bias_at..][..HIDDEN], &hidden_slope, 1.0);
        let mut pooled_slope = [0.0; CHANNELS];
        for channel in 0..CHANNELS {
            let row = weights::HIDDEN_WEIGHTS.start + channel * HIDDEN;
            add_scaled(simd, &mut gradient[row..][..HIDDEN], &hidden_slope, pooled[channel]);
            pooled_slope[channel] = dot(simd, &weights[row..][..HIDDEN], &hidden_slope) / POOLING as f32;
        }
        self.spread(simd, sample, &pooled_slope, &worth, gradient);
        loss
    }

    /// Works out each cell's channels, and pools them.
    #[inline(always)]
    fn pool<S: Simd>(&mut self, simd: S, weights: &[f32], sample: &Sample) -> Channels {
        let (lines, views) = (weights[weights::LINES].as_chunks::<CHANNELS>().0, feature_views());
        let bias: Channels = std::array::from_fn(|channel| weights[weights::CELL_BIAS][channel % HALF]);
        let zero = f32x16::splat(simd, 0.0);
        let mut sums = [zero; VECTORS];
        if self.cells.len() < sample.cells.len() {
            self.cells.resize(sample.cells.len(), bias);
        }
        for (cell, stored) in sample.cells.iter().zip(&mut self.cells) {
            let mut channels = [zero; VECTORS];
            for (direction, &feature) in cell.features.iter().enumerate() {
                if feature != 0 {
                    let [own, other] = rows(sample, views, direction, feature);
                    for (vector, channels) in channels.iter_mut().enumerate() {
                        *channels += load(simd, &lines[own], vector) + load(simd, &lines[other], swapped(vector));
                    }
                }
            }
            for vector in 0..VECTORS {
                let active = (channels[vector] + load(simd, &bias, vector)).max(zero).min(CELL_CEILING);
                store(stored, vector, active);
                sums[vector] += active;
            }
        }
        let mut pooled = [0.0; CHANNELS];
        for (vector, sum) in sums.into_iter().enumerate() {
            store(&mut pooled, vector, sum / POOLING as f32);
        }
        pooled
    }

    /// Works out each move's chance to be best, and returns the surprise at the best one.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, weights: &[f32], sample: &Sample, worth: &Channels) -> f32 {
        self.chances.clear();
        let Some(best) = sample.best else { return 0.0 };
        for (cell, channels) in sample.cells[..sample.moves].iter().zip(&self.cells) {
            let pull: f32 = cell.recency.iter().map(|&at| weights[weights::RECENCY][usize::from(at)]).sum();
            self.chances.push(dot(simd, channels, worth) + pull);
        }
        let top = self.chances.iter().copied().fold(f32::MIN, f32::max);
        self.chances.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let total: f32 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= total);
        -self.chances[best].ln()
    }

    /// Passes the slope in each cell's channels back to its lines.
    #[inline(always)]
    fn spread<S: Simd>(
        &self,
        simd: S,
        sample: &Sample,
        pooled_slope: &Channels,
        worth: &Channels,
        gradient: &mut [f32],
    ) {
        let (lines, views) = (gradient[weights::LINES].as_chunks_mut::<CHANNELS>().0, feature_views());
        let zero = f32x16::splat(simd, 0.0);
        let mut bias_slope = [zero; VECTORS];
        for (index, (cell, channels)) in sample.cells.iter().zip(&self.cells).enumerate() {
            let move_slope = self.chances.get(index).copied().unwrap_or(0.0);
            let mut slope = [zero; VECTORS];
            for vector in 0..VECTORS {
                let active = load(simd, channels, vector);
                let open = active.simd_gt(zero) & active.simd_lt(CELL_CEILING);
                slope[vector] =
                    open.select(load(simd, pooled_slope, vector) + load(simd, worth, vector) * move_slope, zero);
                bias_slope[vector] += slope[vector];
            }
            for (direction, &feature) in cell.features.iter().enumerate() {
                if feature != 0 {
                    let [own, other] = rows(sample, views, direction, feature);
                    for vector in 0..VECTORS {
                        add(&mut lines[own], vector, slope[vector]);
                        add(&mut lines[other], vector, slope[swapped(vector)]);
                    }
                }
            }
        }
        for (vector, slope) in bias_slope.into_iter().enumerate() {
            add(&mut gradient[weights::CELL_BIAS], vector % (VECTORS / 2), slope);
        }
    }
}
