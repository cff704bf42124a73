//! One block's sums by region in floating point, with their gradient.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::vectors::{Channels, VECTORS, add, add_scaled, before_clipping, dot, load, store};
use crate::engine::gomoku::eval::shape::BLOCK;
use crate::engine::gomoku::eval::tiling::Tiling;
use crate::engine::gomoku::eval::weights::{CELL_ONE, REGION_MAX, REGION_POOLING, REGION_SCALE};

const CEILING: f32 = REGION_MAX as f32 / CELL_ONE as f32;

#[derive(Clone, Copy)]
pub(super) struct Region {
    channels: Channels,
    /// What each channel of a cell is worth as a move here, and what any move here gains.
    pub worth: Channels,
    pub merit: f32,
    /// The derivatives of the loss with respect to `worth` and `merit`.
    pub worth_slope: Channels,
    pub merit_slope: f32,
}

impl Region {
    const BLANK: Self =
        Self { channels: [0.0; BLOCK], worth: [0.0; BLOCK], merit: 0.0, worth_slope: [0.0; BLOCK], merit_slope: 0.0 };
}

/// Without regions there are no tiles, and one region whose channels stay at zero.
#[derive(Clone, Default)]
pub(super) struct Regions {
    /// The sum of each tile's cells. `tile_slopes` holds the derivatives of the loss with respect to these sums.
    pub tiles: Vec<Channels>,
    pub tile_slopes: Vec<Channels>,
    pub regions: Vec<Region>,
}

impl Regions {
    pub fn clear(&mut self, tiling: &Tiling) {
        for tiles in [&mut self.tiles, &mut self.tile_slopes] {
            tiles.clear();
            tiles.resize(tiling.tiles, [0.0; BLOCK]);
        }
        self.regions.clear();
        self.regions.resize(tiling.regions.len().max(1), Region::BLANK);
    }

    /// Works out each region's channels from `tiles`, and pools them. The engine's sum can saturate, but only past 15×15.
    #[inline(always)]
    pub fn pool<S: Simd>(&mut self, simd: S, tiling: &Tiling, bias: &[f32], pooled: &mut Channels) {
        *pooled = [0.0; BLOCK];
        for (region, tiles) in self.regions.iter_mut().zip(&tiling.regions) {
            for vector in 0..VECTORS {
                let mut sum = f32x16::splat(simd, 0.0);
                for &tile in tiles {
                    sum += load(simd, &self.tiles[tile], vector);
                }
                let channels = (sum * (1.0 / REGION_SCALE as f32) + load(simd, bias, vector)).max(0.0).min(CEILING);
                store(&mut region.channels, vector, channels);
                add(pooled, vector, channels * (1.0 / REGION_POOLING as f32));
            }
        }
    }

    /// Takes from the head the `worth` of cells' channels, and then of regions' if there are any.
    #[inline(always)]
    pub fn set_worths<S: Simd>(&mut self, simd: S, worth: &[Channels], gates: &[f32]) {
        for region in &mut self.regions {
            region.worth = worth[0];
            if let Some(of_regions) = worth.get(1) {
                for vector in 0..VECTORS {
                    add(&mut region.worth, vector, load(simd, &region.channels, vector) * load(simd, gates, vector));
                }
                region.merit = dot(simd, &region.channels, of_regions);
            }
        }
    }

    /// The backward pass of `set_worths`, as far as the head and the gates.
    #[inline(always)]
    pub fn back_to_head<S: Simd>(&self, simd: S, worth_slope: &mut [Channels], gate_slopes: &mut [f32]) {
        for region in &self.regions {
            add_scaled(simd, &mut worth_slope[0], &region.worth_slope, 1.0);
            if let Some(of_regions) = worth_slope.get_mut(1) {
                add_scaled(simd, of_regions, &region.channels, region.merit_slope);
                for vector in 0..VECTORS {
                    let slope = load(simd, &region.worth_slope, vector) * load(simd, &region.channels, vector);
                    add(gate_slopes, vector, slope);
                }
            }
        }
    }

    /// Passes the slope in the regions' channels, from the pooled input and from the moves, to the bias and the tiles.
    #[inline(always)]
    pub fn back_to_tiles<S: Simd>(&mut self, simd: S, tiling: &Tiling, uses: Uses<'_>, bias_slopes: &mut [f32]) {
        for (region, tiles) in self.regions.iter().zip(&tiling.regions) {
            for vector in 0..VECTORS {
                let slope = load(simd, uses.pooled_slope, vector) * (1.0 / REGION_POOLING as f32)
                    + load(simd, uses.worth, vector) * region.merit_slope
                    + load(simd, uses.gates, vector) * load(simd, &region.worth_slope, vector);
                let slope = before_clipping(load(simd, &region.channels, vector), CEILING, slope);
                add(bias_slopes, vector, slope);
                for &tile in tiles {
                    add(&mut self.tile_slopes[tile], vector, slope * (1.0 / REGION_SCALE as f32));
                }
            }
        }
    }
}

/// The three ways in which a region's channels reach the loss.
#[derive(Clone, Copy)]
pub(super) struct Uses<'a> {
    pub pooled_slope: &'a Channels,
    pub worth: &'a Channels,
    pub gates: &'a [f32],
}
