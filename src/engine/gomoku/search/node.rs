//! Principal-variation search below the root.

use super::Searcher;
use super::ordering::shortlist;
use super::tuning::PLY;
use crate::engine::gomoku::board::{Point, Situation, Threat};
use crate::engine::gomoku::eval::Rated;
use crate::engine::gomoku::score::{self, DECIDED, INFINITE, PROVEN, Score, win_at};
use crate::engine::gomoku::table::{Bound, Entry};

/// The state of one position's search.
pub(super) struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub threatened: bool,
    pub best: Score,
    pub best_move: Point,
    pub tried: u32,
}

impl Node {
    pub fn new(alpha: Score, beta: Score, depth: i32, threatened: bool) -> Self {
        Self { alpha, beta, depth, threatened, best: -INFINITE, best_move: Point::NONE, tried: 0 }
    }

    pub fn record(&mut self, point: Point, score: Score) {
        self.best = self.best.max(score);
        if score > self.alpha {
            (self.alpha, self.best_move) = (score, point);
        }
    }

    /// Whether every move so far loses.
    pub fn is_lost(&self) -> bool {
        self.best <= -DECIDED
    }

    /// Whether the window asks for the proof of a loss, which has to try every move.
    pub fn needs_proof(&self) -> bool {
        self.alpha < -DECIDED
    }
}

impl Searcher<'_> {
    /// The position's score: exact within the window, and a bound outside it.
    pub(super) fn search<const PV: bool>(&mut self, alpha: Score, beta: Score, depth: i32) -> Score {
        let ply = self.board.ply();
        let threatened = match self.board.situation() {
            Situation::Wins(plies, _) => return win_at(ply + usize::from(plies)),
            Situation::Loses => return -win_at(ply + 2),
            Situation::Drawn => return 0,
            Situation::MustBlock(block) => {
                self.make(block);
                let score = -self.search::<PV>(-beta, -alpha, depth);
                self.board.unmake();
                return score;
            }
            situation => situation == Situation::Threatened,
        };
        // With no five on offer, nothing can end sooner than these.
        if alpha >= win_at(ply + 3) {
            return win_at(ply + 3);
        }
        if beta <= -win_at(ply + 4) {
            return -win_at(ply + 4);
        }

        let known = self.recall();
        if let Some(entry) = known {
            let deep_enough = !PV && entry.depth >= depth;
            if entry.is_lower() && entry.score >= beta && (deep_enough || entry.score >= PROVEN)
                || entry.is_upper() && entry.score <= alpha && (deep_enough || entry.score <= -PROVEN)
            {
                return entry.score;
            }
        }
        let estimate = known.map_or_else(|| self.eval.value(&self.board), |entry| entry.estimate);
        let mut node = Node::new(alpha, beta, depth, threatened);
        // A proof stands, however little a shallower search finds. It can only be shortened.
        if let Some(win) = known.filter(|entry| entry.is_lower() && entry.score >= PROVEN) {
            node.record(win.best, win.score);
        }
        let ceiling =
            known.filter(|entry| entry.is_upper() && entry.score <= -PROVEN).map_or(INFINITE, |loss| loss.score);
        let hint = known.map_or(Point::NONE, |entry| entry.best);

        if !PV && depth > 0 && ceiling == INFINITE {
            let outlook = match known {
                Some(entry) if entry.score.abs() >= DECIDED => estimate,
                Some(entry) if entry.is_lower() && entry.score > estimate => entry.score,
                Some(entry) if entry.is_upper() && entry.score < estimate => entry.score,
                _ => estimate,
            };
            let t = &self.t;
            if outlook - t.futility_base - t.futility_slope * depth / PLY - i32::from(threatened) * t.futility_threat
                >= beta.max(-t.saturation)
            {
                if known.is_none() {
                    self.remember(Entry { best: hint, score: 0, estimate, depth: 0, bound: Bound::None });
                }
                return outlook;
            }
            if outlook + t.razor_base + t.razor_slope * depth / PLY < alpha.min(t.saturation) {
                node.depth = 0;
            }
        }
        if node.depth <= 0 {
            self.settle(&mut node, estimate);
        } else {
            if hint == Point::NONE && depth >= 4 * PLY {
                node.depth -= self.t.no_hint;
            }
            self.expand::<PV>(&mut node, hint);
        }
        if self.budget.is_spent() {
            return 0;
        }

        let score = node.best.min(ceiling);
        let bound = match score {
            _ if score == ceiling => Bound::Upper,
            _ if score >= beta => Bound::Lower,
            _ if score > alpha || node.depth <= 0 && score < DECIDED => Bound::Exact,
            _ => Bound::Upper,
        };
        let keeps_deeper = known.is_some_and(|entry| {
            entry.score >= PROVEN && entry.is_lower() && score <= entry.score
                || node.depth <= 0 && entry.depth > 0 && score < DECIDED
        });
        if !keeps_deeper {
            let best = if node.best_move == Point::NONE { hint } else { node.best_move };
            let depth = node.depth.max(0) + if score.abs() >= DECIDED { 3 * PLY } else { 0 };
            self.remember(Entry { best, score, estimate, depth, bound });
        }
        score
    }

    /// A leaf is worth its estimate, unless the mover wins by fours.
    fn settle(&mut self, node: &mut Node, estimate: Score) {
        node.record(Point::NONE, estimate);
        if estimate < node.beta
            && let Some((first, score)) = self.win_by_fours(self.t.fours_depth)
        {
            node.record(first, score);
        }
    }

    /// Tries moves, likeliest first, until one refutes the line or the rest are too unlikely to matter.
    fn expand<const PV: bool>(&mut self, node: &mut Node, hint: Point) {
        if self.board.is_empty(hint) && self.try_move::<PV>(node, Rated { point: hint, rating: 0 }) {
            return self.history.reward(&self.board, hint, &[], node.depth);
        }
        let start = self.moves.len();
        self.push_rated(if node.threatened { self.board.defences() } else { self.board.near() });
        let mut next = start;
        let mut ended = self.try_rated::<PV>(node, hint, &mut next, self.floor::<PV>(node));
        if !ended && node.is_lost() {
            let everything = node.threatened || node.needs_proof() || node.tried == 0;
            let floor = if everything { i32::MIN } else { self.floor::<PV>(node) - self.t.prune_lost };
            ended = self.try_rescues::<PV>(node, hint, &mut next, floor);
            if !ended && everything && !node.threatened && node.is_lost() {
                self.moves.extend(self.board.far().map(|point| Rated { point, rating: Self::FAR_RATING }));
                ended = self.try_rescues::<PV>(node, hint, &mut next, floor);
            }
            if !everything {
                node.best = score::unverified(node.best);
            }
        }
        if node.threatened {
            // What a move outside the defences scores.
            node.best = node.best.max(-win_at(self.board.ply() + 4));
        }
        if ended {
            self.history.reward(&self.board, node.best_move, &self.moves[start..next], node.depth);
        }
        self.moves.truncate(start);
    }

    /// The lowest rating worth a look at this depth.
    pub(super) fn floor<const PV: bool>(&self, node: &Node) -> i32 {
        let t = &self.t;
        -(t.prune_base
            + t.prune_slope * node.depth / PLY
            + i32::from(PV) * t.prune_pv
            + i32::from(node.threatened) * t.prune_defence)
    }

    /// Tries the stacked moves from `next` on that are rated `floor` or more. True if the node is finished.
    fn try_rated<const PV: bool>(&mut self, node: &mut Node, hint: Point, next: &mut usize, floor: i32) -> bool {
        self.try_while::<PV>(node, hint, next, floor, |_| true)
    }

    /// The same, but only until a move that does not lose turns up.
    fn try_rescues<const PV: bool>(&mut self, node: &mut Node, hint: Point, next: &mut usize, floor: i32) -> bool {
        self.try_while::<PV>(node, hint, next, floor, Node::is_lost)
    }

    #[inline(always)]
    fn try_while<const PV: bool>(
        &mut self,
        node: &mut Node,
        hint: Point,
        next: &mut usize,
        floor: i32,
        wanted: impl Fn(&Node) -> bool,
    ) -> bool {
        let end = *next + shortlist(&mut self.moves[*next..], floor);
        while *next < end && wanted(node) {
            let mv = self.moves[*next];
            *next += 1;
            if mv.point != hint && self.try_move::<PV>(node, mv) {
                return true;
            }
        }
        false
    }

    /// True if the move refutes the line, or the budget ran out.
    fn try_move<const PV: bool>(&mut self, node: &mut Node, mv: Rated) -> bool {
        if self.board.allows(mv.point) {
            let score = self.score_move::<PV>(node, mv, node.alpha, node.beta);
            node.record(mv.point, score);
        }
        node.alpha >= node.beta || self.budget.is_spent()
    }

    /// Searches a move: first less deeply the less likely it is, then in full if it holds up.
    #[inline(always)]
    pub(super) fn score_move<const PV: bool>(
        &mut self,
        node: &mut Node,
        mv: Rated,
        alpha: Score,
        beta: Score,
    ) -> Score {
        let t = &self.t;
        let threat = self.board.threat(mv.point, self.board.turn());
        let cost = match (node.threatened, threat >= Threat::Four) {
            (true, true) => t.counter_four_cost,
            (true, false) => t.defence_cost,
            (false, true) => t.four_cost,
            (false, false) if threat >= Threat::Three => t.three_cost,
            (false, false) => PLY,
        };
        let depth = node.depth - cost;
        let steepness = t.reduce_base + t.reduce_slope * (node.depth / PLY + 1).ilog2() as i32;
        let reduction = (-i32::from(mv.rating) - t.reduce_free) * steepness / 256 - i32::from(PV) * t.reduce_pv;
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
