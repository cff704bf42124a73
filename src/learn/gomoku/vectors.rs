//! Slices of floats, sixteen at a time.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::engine::gomoku::eval::shape::BLOCK;

pub(super) const WIDTH: usize = 16;
pub(super) const VECTORS: usize = BLOCK / WIDTH;

/// One block of channels, the mover's half first.
pub(super) type Channels = [f32; BLOCK];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, numbers: &[f32], vector: usize) -> f32x16<S> {
    f32x16::load_array_ref(simd, &numbers.as_chunks().0[vector])
}

#[inline(always)]
pub(super) fn store<S: Simd>(numbers: &mut [f32], vector: usize, value: f32x16<S>) {
    value.store_array(&mut numbers.as_chunks_mut().0[vector]);
}

#[inline(always)]
pub(super) fn add<S: Simd>(numbers: &mut [f32], vector: usize, value: f32x16<S>) {
    store(numbers, vector, load(value.simd, numbers, vector) + value);
}

#[inline(always)]
pub(super) fn add_scaled<S: Simd>(simd: S, target: &mut [f32], source: &[f32], scale: f32) {
    for (target, source) in target.as_chunks_mut::<WIDTH>().0.iter_mut().zip(source.as_chunks::<WIDTH>().0) {
        add(target, 0, load(simd, source, 0) * scale);
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (left, right) in left.as_chunks::<WIDTH>().0.iter().zip(right.as_chunks::<WIDTH>().0) {
        sum += load(simd, left, 0) * load(simd, right, 0);
    }
    sum.reduce_sum()
}

/// The backward pass of clipping to between zero and `ceiling`: `slope` passes through only where the value was not
/// clipped.
#[inline(always)]
pub(super) fn before_clipping<S: Simd>(clipped: f32x16<S>, ceiling: f32, slope: f32x16<S>) -> f32x16<S> {
    (clipped.simd_gt(0.0) & clipped.simd_lt(ceiling)).select(slope, f32x16::splat(clipped.simd, 0.0))
}
