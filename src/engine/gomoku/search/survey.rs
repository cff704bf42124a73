//! Exact scores for many moves at once, for choices that want something other than the best move.

use std::cmp::Reverse;

use super::tuning::{PLIES_PER_ITERATION, PLY};
use super::{MAX_DEPTH, Root, Searcher};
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

    fn estimate_after(&mut self, point: Point) -> Score {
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

/// A move is searched further for as long as its score stays this close to zero.
const EVEN: Score = 30;
/// This percentage of a move's lean still counts one iteration later, since a score that swings is not to be trusted.
const LEAN_KEPT_PERCENT: Score = 70;
/// A score from a search of `depth` plies is taken to be off by this divided by `depth + 2`.
const UNCERTAINTY: Score = 1200;

struct EvenMove {
    point: Point,
    /// For the side that plays `point`.
    score: Score,
    /// How far from zero the score is, or recently was.
    lean: Score,
    /// The search of the position after `point`, once it has begun.
    replies: Option<Root>,
}

impl EvenMove {
    fn depth(&self) -> u32 {
        self.replies.as_ref().map_or(0, |root| root.depth)
    }
}

impl Searcher<'_> {
    /// Orders `points` by how surely they leave an even position. Of moves that look equally even, the earlier is
    /// searched first. There must be a point, and none may end the game.
    ///
    /// Among many moves, the one that looks most even is often one whose refutation has not been seen yet. So the budget
    /// goes to one move for as long as that move stays even, and the result has been searched nearly as deeply as the
    /// budget allows.
    pub fn balance(&mut self, points: &[Point]) -> Survey {
        let unsearched = |&point: &Point| {
            let score = self.estimate_after(point);
            EvenMove { point, score, lean: score.abs(), replies: None }
        };
        let mut candidates: Vec<EvenMove> = points.iter().map(unsearched).collect();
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
