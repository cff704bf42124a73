//! The board cut into square tiles. A region is two tiles by two, so neighbouring regions overlap.

use std::sync::OnceLock;

use super::shape::NetworkShape;
use crate::engine::gomoku::board::{POINTS, Point};
use crate::rules::Cell;
use crate::rules::gomoku::SIZES;

/// Cells along a tile's side. A region's 36 channels sum within 16 bits.
const TILE: usize = 3;

pub(crate) struct Tiling {
    pub tiles: usize,
    /// Each region's tiles.
    pub regions: Vec<[usize; 4]>,
    tile_of: [u8; POINTS],
    region_of: [u8; POINTS],
}

impl Tiling {
    /// A shape without regions has no tiles, and every cell is in region 0.
    pub fn of(shape: NetworkShape, size: usize) -> &'static Self {
        static NONE: Tiling = Tiling { tiles: 0, regions: Vec::new(), tile_of: [0; POINTS], region_of: [0; POINTS] };
        static BY_SIZE: [OnceLock<Tiling>; *SIZES.end() + 1] = [const { OnceLock::new() }; _];
        if shape.has_regions { BY_SIZE[size].get_or_init(|| Self::new(size)) } else { &NONE }
    }

    fn new(size: usize) -> Self {
        let tiles_a_side = size.div_ceil(TILE);
        let regions_a_side = tiles_a_side - 1;
        let nearest_region = |coordinate: usize| (coordinate.saturating_sub(1) / TILE).min(regions_a_side - 1);
        let mut tile_of = [0; POINTS];
        let mut region_of = [0; POINTS];
        for point in Cell::all(size).map(Point::from) {
            tile_of[point.index()] = (point.row() / TILE * tiles_a_side + point.col() / TILE) as u8;
            region_of[point.index()] =
                (nearest_region(point.row()) * regions_a_side + nearest_region(point.col())) as u8;
        }
        let tiles_of = |region: usize| {
            let first = region / regions_a_side * tiles_a_side + region % regions_a_side;
            [first, first + 1, first + tiles_a_side, first + tiles_a_side + 1]
        };
        let regions = (0..regions_a_side * regions_a_side).map(tiles_of).collect();
        Self { tiles: tiles_a_side * tiles_a_side, regions, tile_of, region_of }
    }

    #[inline(always)]
    pub fn tile(&self, point: Point) -> usize {
        self.tile_of[point.index()].into()
    }

    /// The region whose centre is nearest to `point`. A tie goes to the later region.
    #[inline(always)]
    pub fn region(&self, point: Point) -> usize {
        self.region_of[point.index()].into()
    }
}
