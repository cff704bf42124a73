//! How far off the network's estimates have been in this search, after a move on each point.

use super::tuning::PLY;
use crate::engine::gomoku::board::{Board, POINTS};
use crate::engine::gomoku::score::Score;

/// The means are kept in sixteenths of a score's unit.
const FINENESS: i32 = 16;
/// An error past this is a tactic that the search found, and says little of other positions.
const LARGEST_ERROR: Score = 200;

/// Running means, by the mover and the last move.
pub(super) struct Corrections([[i16; POINTS]; 2]);

impl Corrections {
    pub fn new() -> Self {
        Self([[0; POINTS]; 2])
    }

    /// `percent` of the mean error in positions like this one.
    pub fn share(&self, board: &Board, percent: i32) -> Score {
        i32::from(self.0[board.mover().index()][board.recent(0).index()]) * percent / (100 * FINENESS)
    }

    /// Notes that a search of `depth` scored the position `error` above its estimate. A deeper one counts for more.
    pub fn note(&mut self, board: &Board, error: Score, depth: i32) {
        let mean = &mut self.0[board.mover().index()][board.recent(0).index()];
        let sample = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * FINENESS;
        let sixty_fourths = (depth / PLY + 1).min(12);
        *mean += ((sample - i32::from(*mean)) * sixty_fourths / 64) as i16;
    }
}
