//! Which of a position's moves are searched, and how deeply.

use super::Searcher;
use super::node::Node;
use super::ordering::shortlist;
use super::tuning::{PLY, cost, pruning, reduction};
use crate::engine::gomoku::board::{Point, Threat};
use crate::engine::gomoku::eval::Rated;
use crate::engine::gomoku::score::{self, INFINITE, Score, win_at};

impl Node {
    /// The lowest rating worth a look at this depth.
    pub fn floor<const PV: bool>(&self) -> i32 {
        -(pruning::BASE + pruning::PER_PLY * self.depth / PLY + i32::from(PV) * pruning::ON_PV)
    }
}

impl Searcher<'_> {
    /// Tries moves, likeliest first, until one refutes the line or the rest are too unlikely to matter.
    pub(super) fn expand<const PV: bool>(&mut self, node: &mut Node, table_move: Point) {
        if self.board.is_empty(table_move) && self.try_move::<PV>(node, Rated { point: table_move, rating: 0 }) {
            return self.experience.history.reward(&self.board, table_move, &[], node.depth);
        }
        let start = self.moves.len();
        self.push_rated(if node.threatened { self.board.defences() } else { self.board.near() });
        let mut next = start;
        let mut ended = self.try_while::<PV>(node, table_move, &mut next, node.floor::<PV>(), |_| true);
        if !ended && node.is_lost() {
            let everything = node.threatened || node.needs_proof() || node.tried == 0;
            let floor = if everything { i32::MIN } else { node.floor::<PV>() - pruning::WHEN_LOST };
            ended = self.try_while::<PV>(node, table_move, &mut next, floor, Node::is_lost);
            if !ended && everything && !node.threatened && node.is_lost() {
                self.moves.extend(self.board.far().map(|point| Rated { point, rating: Self::FAR_RATING }));
                ended = self.try_while::<PV>(node, table_move, &mut next, floor, Node::is_lost);
            }
            // A stone can harm its own side, so a loss is proven only once the pass has lost too.
            if !ended && everything && !node.threatened && node.is_lost() && self.board.may_pass() {
                ended = self.try_move::<PV>(node, Rated { point: Point::PASS, rating: Self::FAR_RATING });
            }
            if !everything {
                node.best = score::unverified(node.best);
            }
        }
        if node.threatened {
            // Any move other than the defences loses to the open four, four plies from here.
            node.best = node.best.max(-win_at(self.board.ply() + 4));
        }
        if ended {
            self.experience.history.reward(&self.board, node.best_move, &self.moves[start..next], node.depth);
        }
        self.moves.truncate(start);
    }

    /// Tries the stacked moves from `next` on that are rated `floor` or more, while `wanted`. True if the node is finished.
    #[inline(always)]
    fn try_while<const PV: bool>(
        &mut self,
        node: &mut Node,
        table_move: Point,
        next: &mut usize,
        floor: i32,
        wanted: impl Fn(&Node) -> bool,
    ) -> bool {
        let end = *next + shortlist(&mut self.moves[*next..], floor);
        while *next < end && wanted(node) {
            let mv = self.moves[*next];
            *next += 1;
            if mv.point != table_move && self.try_move::<PV>(node, mv) {
                return true;
            }
        }
        false
    }

    /// Searches a move. Returns true if it causes a beta cutoff, or if the budget ran out.
    fn try_move<const PV: bool>(&mut self, node: &mut Node, mv: Rated) -> bool {
        if self.board.allows(mv.point) {
            let score = self.score_move::<PV>(node, mv, node.alpha, node.beta);
            node.record(mv.point, score);
        }
        node.alpha >= node.beta || self.budget.is_spent()
    }

    /// Searches a move with late move reduction: first less deeply the less likely it is, and then to full depth if it
    /// beats alpha.
    #[inline(always)]
    pub(super) fn score_move<const PV: bool>(
        &mut self,
        node: &mut Node,
        mv: Rated,
        alpha: Score,
        beta: Score,
    ) -> Score {
        let threat = self.board.threat(mv.point, self.board.mover());
        let cost = match (node.threatened, threat >= Threat::Four) {
            (true, true) => cost::COUNTER_FOUR,
            (true, false) => cost::DEFENCE,
            (false, true) => cost::FOUR,
            (false, false) if threat >= Threat::Three => cost::THREE,
            (false, false) => PLY,
        };
        let depth = node.depth - cost;
        let steepness = reduction::BASE + reduction::PER_DOUBLING_OF_DEPTH * (node.depth / PLY + 1).ilog2() as i32;
        let reduction =
            (-i32::from(mv.rating) - reduction::FREE) * steepness / 256 - i32::from(PV) * reduction::LESS_ON_PV;
        node.tried += 1;
        self.make(mv.point);
        let mut score = INFINITE;
        if node.tried > 1 && reduction > 0 && depth > 0 {
            score = -self.search::<false>(-alpha - 1, -alpha, depth - reduction);
        }
        if score > alpha && (!PV || node.tried > 1) {
            score = -self.search::<false>(-alpha - 1, -alpha, depth);
        }
        if PV && score > alpha && (node.tried == 1 || score < beta) {
            score = -self.search::<true>(-beta, -alpha, depth);
        }
        self.board.unmake();
        score
    }
}
