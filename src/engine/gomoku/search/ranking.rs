//! Scores for the runners-up. The search itself only shows that they are no better than its choice.

use std::cmp::Reverse;

use super::tuning::PLY;
use super::{Root, Searcher};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::{DECIDED, MAX_ESTIMATE, Score};

/// Moves looked at beyond those wanted, in the first round and in later ones, as the order still changes.
const SPARE: [usize; 2] = [16, 2];

impl Searcher<'_> {
    /// Up to `wanted` moves, best first: the root's choice, then others by shallower searches, as far as the budget goes.
    pub fn rank(&mut self, root: &Root, wanted: usize) -> Vec<(Point, Score)> {
        let lost = |score: &Score| *score <= -DECIDED;
        let mut others: Vec<(Point, Option<Score>)> =
            root.moves[1..].iter().map(|mv| (mv.point, mv.score.filter(lost))).collect();
        for depth in (0..root.depth.max(1) as i32).filter(|_| wanted > 1) {
            let open = others.iter_mut().filter(|(_, score)| !score.as_ref().is_some_and(lost));
            for (point, score) in open.take(wanted.saturating_add(SPARE[usize::from(depth > 0)])) {
                // The first round is cheap, and every move listed needs a score.
                if depth > 0 && self.budget.is_spent() {
                    break;
                }
                let five = self.five_score(*point);
                self.make(*point);
                let found = five.unwrap_or_else(|| -self.search::<true>(-DECIDED, DECIDED, depth * PLY));
                if !self.budget.is_spent() {
                    *score = Some(found);
                } else if score.is_none() {
                    *score = Some(five.unwrap_or_else(|| -self.eval.value(&self.board)));
                }
                self.board.unmake();
            }
            others.sort_by_key(|&(_, score)| Reverse(score));
        }
        // A shallow search is often rosier than the deep one. Lowering all its estimates alike keeps their differences.
        let estimates = others.iter().filter_map(|&(_, score)| score).filter(|score| score.abs() < DECIDED);
        let excess = estimates.max().map_or(0, |top| (top + 1 - root.score).clamp(0, MAX_ESTIMATE));
        let lowered = |score: Score| if score.abs() < DECIDED { score - excess } else { score }.min(root.score);
        let others = others.into_iter().filter_map(|(point, score)| Some((point, lowered(score?))));
        [(root.best(), root.score)].into_iter().chain(others).take(wanted).collect()
    }
}
