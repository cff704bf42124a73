//! Exact scores for many moves at once, for choices that want something other than the best move.

use super::tuning::PLY;
use super::{MAX_DEPTH, Searcher};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::{DECIDED, MAX_ESTIMATE, Score};

/// A round stops after this percentage of the remaining budget, once it has searched the moves that must be kept.
const ROUND_PERCENT: u32 = 30;

/// Moves and their estimates, the most wanted first.
pub(crate) struct Survey {
    pub moves: Vec<(Point, Score)>,
    /// The plies to which all of them were searched.
    pub depth: u32,
}

impl Searcher<'_> {
    /// Searches `points` a ply deeper in each round, and orders them by `cost`, lowest first. A round takes the moves
    /// in the last round's order until its share of the budget is used, and drops the rest. At least `keep` moves stay.
    pub fn survey(&mut self, points: &[Point], keep: usize, cost: impl Fn(Point, Score) -> Score) -> Survey {
        let mut moves: Vec<_> = points.iter().map(|&point| (point, self.estimate_after(point))).collect();
        moves.sort_by_key(|&(point, score)| cost(point, score));
        let mut survey = Survey { moves, depth: 0 };
        while survey.depth < self.budget.depth_limit() {
            let mut moves = self.survey_round(&survey, keep);
            if moves.len() < keep.min(points.len()) {
                break;
            }
            moves.sort_by_key(|&(point, score)| cost(point, score));
            survey = Survey { moves, depth: survey.depth + 1 };
        }
        survey
    }

    /// The mover's score by as deep a search as the budget allows, and that depth.
    pub fn estimate(&mut self) -> (Score, u32) {
        let mut root = self.root();
        self.deepen(&mut root, MAX_DEPTH);
        (root.score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), root.depth)
    }

    pub(super) fn estimate_after(&mut self, point: Point) -> Score {
        self.make_forcing(point);
        let estimate = -self.eval.value(&self.board);
        self.board.unmake();
        estimate
    }

    fn survey_round(&mut self, last: &Survey, keep: usize) -> Vec<(Point, Score)> {
        let share = self.budget.share(ROUND_PERCENT);
        let depth = (last.depth as i32 + 1) * PLY;
        let mut moves = Vec::new();
        for &(point, _) in &last.moves {
            if moves.len() >= keep && self.budget.has_used(&share) {
                break;
            }
            let score = self.search_after::<true>(point, -DECIDED, DECIDED, depth);
            if self.budget.is_spent() {
                break;
            }
            moves.push((point, score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)));
        }
        moves
    }
}
