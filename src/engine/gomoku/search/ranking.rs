//! Scores for the runners-up. The search itself only shows that they are no better than its choice.

use std::cmp::Reverse;

use super::tuning::PLY;
use super::{Root, Searcher};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::{DECIDED, Score};

/// How many extra moves the first round searches, and how many each later round does. A deeper search may promote them.
const SPARE: [usize; 2] = [17, 3];
/// The runners-up are searched this deep even if the main search ended sooner. Three plies show that a double three
/// wins.
const LEAST_DEPTH: u32 = 3;

impl Searcher<'_> {
    /// Up to `wanted` of the moves that the root did not choose, best first, by shallower searches.
    pub fn runners_up(&mut self, root: &Root, wanted: usize) -> Vec<(Point, Score)> {
        let lost = |score: &Score| *score <= -DECIDED;
        let mut others: Vec<(Point, Option<Score>)> =
            root.moves[1..].iter().map(|mv| (mv.point, mv.score.filter(lost))).collect();
        for depth in (0..root.depth.max(LEAST_DEPTH) as i32).filter(|_| wanted > 0) {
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
        // The search itself went deeper, and where it weighed a move it left a bound on that move's estimate.
        let bound = |point: Point| root.moves.iter().find(|mv| mv.point == point)?.score;
        let bounded = |point: Point, score: Score| match bound(point) {
            Some(bound) if score.abs() < DECIDED => score.min(bound),
            _ => score,
        };
        let mut others: Vec<(Point, Score)> =
            others.into_iter().filter_map(|(point, score)| Some((point, bounded(point, score?)))).collect();
        others.sort_by_key(|&(_, score)| Reverse(score));
        others.truncate(wanted);
        others
    }
}
