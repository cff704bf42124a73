//! The network's arithmetic, generic over the SIMD level. Only integers are used, so every level gives the same result.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x4, i32x16};

use super::shape::LANES;
use super::weights::CELL_MAX;

/// One 512-bit vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [i16; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: i16x32<S>) {
        vector.store_array(&mut self.0);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, vector: i16x32<S>) {
        self.store(self.load(vector.simd) + vector);
    }
}

/// A block of channels, half for each side.
pub(super) type Halves = [Lanes; 2];

/// The sum of every empty cell's channels in one block: black's half, then white's.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Sums([[[i32; 16]; 2]; 2]);

impl Sums {
    #[inline(always)]
    pub fn plus<S: Simd>(&self, gains: [i16x32<S>; 2]) -> Self {
        let mut next = Self::default();
        for (half, gain) in gains.into_iter().enumerate() {
            let (low, high) = gain.widen();
            (i32x16::load_array_ref(gain.simd, &self.0[half][0]) + low).store_array(&mut next.0[half][0]);
            (i32x16::load_array_ref(gain.simd, &self.0[half][1]) + high).store_array(&mut next.0[half][1]);
        }
        next
    }

    /// One colour's half as the head takes it: halved, to fit 16 bits.
    #[inline(always)]
    pub fn pooled<S: Simd>(&self, simd: S, colour: usize) -> i16x32<S> {
        let [low, high] = &self.0[colour % 2];
        (i32x16::load_array_ref(simd, low) >> 1).saturating_narrow(i32x16::load_array_ref(simd, high) >> 1)
    }
}

#[inline(always)]
pub(super) fn activate<S: Simd>(channels: i16x32<S>) -> i16x32<S> {
    channels.max(0).min(CELL_MAX)
}

/// The sum of each of four vectors, in a third of the shuffles that four separate sums would take.
#[inline(always)]
pub(super) fn four_sums<S: Simd>([a, b, c, d]: [i32x16<S>; 4]) -> i32x4<S> {
    let low = a.zip_low(c) + a.zip_high(c);
    let high = b.zip_low(d) + b.zip_high(d);
    let (low, high) = (low.zip_low(high) + low.zip_high(high)).split();
    let (low, high) = (low + high).split();
    low + high
}

/// The weights from one vector of inputs to one of outputs: by pair of inputs, each output's two weights side by side.
type Panel = [[Lanes; 2]; LANES / 2];

/// The weights of a dense layer, by vector of outputs and then by vector of inputs.
pub(super) struct Matrix(Vec<Panel>);

impl Matrix {
    /// From `[input][output]`.
    pub fn new(weights: &[i16], outputs: usize) -> Self {
        let mut panels = Vec::new();
        for first_output in (0..outputs).step_by(LANES) {
            for rows in weights.chunks(LANES * outputs) {
                let weight = |pair: usize, half: usize, lane: usize| {
                    rows[(2 * pair + lane % 2) * outputs + first_output + half * LANES / 2 + lane / 2]
                };
                let lanes = |pair: usize, half: usize| Lanes(array::from_fn(|lane| weight(pair, half, lane)));
                panels.push(array::from_fn(|pair| [lanes(pair, 0), lanes(pair, 1)]));
            }
        }
        Self(panels)
    }

    /// The vector numbered `output` of `(input × matrix >> shift) + bias`, saturated to 16 bits.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, input: &[Lanes], output: usize, shift: u32, bias: &Lanes) -> i16x32<S> {
        let mut sums = [i32x16::splat(simd, 0); 2];
        for (input, panel) in input.iter().zip(&self.0[output * input.len()..]) {
            for (&[first, second], rows) in input.0.as_chunks().0.iter().zip(panel) {
                let pair: i16x32<S> = i32x16::splat(simd, i32::from(first as u16) | i32::from(second) << 16).bitcast();
                for half in 0..2 {
                    sums[half] += pair.pairwise_dot_product(rows[half].load(simd));
                }
            }
        }
        (sums[0] >> shift).saturating_narrow(sums[1] >> shift).saturating_add(bias.load(simd))
    }
}
