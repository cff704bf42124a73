//! Correction history: the search learns, as it goes, where the network's estimates are off.
//!
//! The error is modelled as a sum of weights for the line's latest stones, fitted by least mean squares.

use super::Searcher;
use super::tuning::{PLY, correction};
use crate::engine::gomoku::board::{Board, POINTS};
use crate::engine::gomoku::score::{MAX_ESTIMATE, Score};
use crate::rules::gomoku::Colour;

/// The weights are fixed-point numbers, with this many units to a point of score.
const FINENESS: i32 = 256;
/// An error past this is a tactic that the search found, and says little of other positions.
const LARGEST_ERROR: Score = 100;
/// A larger change of the estimate over one move is a tactic too, and is cut to this.
const LARGEST_SWING: Score = 300;
/// An error counts once for each ply of its search, up to this.
const LARGEST_STEP: i32 = 12;
const STONES: usize = 8;
/// The last two stones also have a weight that depends on how recently they were played.
const LATEST: usize = 2;
/// The percentage of each weight that the next move's search starts from.
const KEPT: i32 = 60;

/// The weights, from black's view, indexed by a stone's colour and point.
pub(super) struct Corrections {
    stones: [[i32; POINTS]; 2],
    latest: [[[i32; POINTS]; 2]; LATEST],
}

/// The colour and the point of each of the line's latest stones, as indices, the last first.
fn latest_stones(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    board.latest_stones().take(STONES).map(|(colour, point)| (colour.index(), point.index()))
}

fn for_black(board: &Board, score: Score) -> Score {
    if board.mover() == Colour::Black { score } else { -score }
}

impl Corrections {
    pub fn new() -> Self {
        Self { stones: [[0; POINTS]; 2], latest: [[[0; POINTS]; 2]; LATEST] }
    }

    pub fn fade(&mut self) {
        for weight in self.latest.iter_mut().flatten().chain(&mut self.stones).flatten() {
            *weight = *weight / 100 * KEPT;
        }
    }

    /// How far above its estimate a search is expected to score the position.
    pub fn expected(&self, board: &Board) -> Score {
        let mut sum = 0;
        for (ago, (colour, point)) in latest_stones(board).enumerate() {
            sum += self.stones[colour][point] + self.latest.get(ago).map_or(0, |latest| latest[colour][point]);
        }
        for_black(board, sum / FINENESS)
    }

    /// Notes that a search of `depth` scored the position `error` above its estimate. A deeper one counts for more.
    pub fn note(&mut self, board: &Board, error: Score, depth: i32) {
        let surprise = (error - self.expected(board)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let step = for_black(board, surprise) * (depth / PLY + 1).min(LARGEST_STEP);
        for (ago, (colour, point)) in latest_stones(board).enumerate() {
            self.stones[colour][point] += step;
            if let Some(latest) = self.latest.get_mut(ago) {
                latest[colour][point] += 2 * step;
            }
        }
    }
}

impl Searcher<'_> {
    /// The network's `estimate` of the position, with its expected error, and drawn towards that of the position before.
    pub(super) fn correct(&mut self, estimate: Score) -> Score {
        let expected = self.experience.corrections.expected(&self.board);
        let corrected = (estimate + expected * correction::HISTORY_PERCENT / 100).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        let ply = self.board.ply();
        self.estimates[ply] = Some(corrected);
        let before = ply.checked_sub(1).and_then(|before| self.estimates[before]);
        // The previous estimate is from the opponent's view, so the two sum to zero when they agree.
        let swing = before.map_or(0, |before| (corrected + before).clamp(-LARGEST_SWING, LARGEST_SWING));
        corrected - swing * correction::PREVIOUS_ESTIMATE_PERCENT / 100
    }
}
