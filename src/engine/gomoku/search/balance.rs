//! The search for the move that leaves the most even position, for openings from which either side must be playable.
//!
//! Among many moves, the one that looks most even is often one whose refutation has not been seen yet. So the budget
//! goes to one move for as long as that move stays even, and the result has been searched nearly as deeply as the
//! budget allows.

use std::cmp::Reverse;

use super::tuning::PLIES_PER_ITERATION;
use super::{Root, Searcher, Survey};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::{MAX_ESTIMATE, Score};

/// A move is searched further for as long as its score stays this close to zero.
const EVEN: Score = 40;
/// This percentage of a move's lean still counts one iteration later, since a score that swings is not to be trusted.
const LEAN_KEPT_PERCENT: Score = 70;
/// A score from a search of `depth` plies is taken to be off by this divided by `depth + 2`.
const UNCERTAINTY: Score = 1200;

struct Candidate {
    point: Point,
    /// For the side that plays `point`.
    score: Score,
    /// How far from zero the score is, or recently was.
    lean: Score,
    /// The search of the position after `point`, once it has begun.
    replies: Option<Root>,
}

impl Candidate {
    fn depth(&self) -> u32 {
        self.replies.as_ref().map_or(0, |root| root.depth)
    }
}

impl Searcher<'_> {
    /// Orders `points` by how surely they leave an even position. Of moves that look equally even, the earlier is
    /// searched first. There must be a point, and none may end the game.
    pub fn balance(&mut self, points: &[Point]) -> Survey {
        let unsearched = |&point: &Point| {
            let score = self.estimate_after(point);
            Candidate { point, score, lean: score.abs(), replies: None }
        };
        let mut candidates: Vec<Candidate> = points.iter().map(unsearched).collect();
        while !self.budget.is_spent()
            && let Some(next) = candidates.iter_mut().min_by_key(|mv| (mv.lean.max(EVEN), Reverse(mv.depth())))
        {
            let (depth, lean) = (next.depth(), next.lean);
            self.make(next.point);
            let replies = next.replies.get_or_insert_with(|| self.root());
            self.deepen(replies, depth + PLIES_PER_ITERATION);
            self.board.unmake();
            next.score = -replies.score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
            next.lean = next.score.abs().max(lean * LEAN_KEPT_PERCENT / 100);
            // The most even move has reached the depth limit, or every move has a proven result.
            if (next.depth(), next.lean) == (depth, lean) {
                break;
            }
        }
        candidates.sort_by_key(|mv| mv.lean + UNCERTAINTY / (mv.depth() as Score + 2));
        Survey { moves: candidates.iter().map(|mv| (mv.point, mv.score)).collect(), depth: candidates[0].depth() }
    }
}
