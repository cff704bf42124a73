//! Principal-variation search below the root.

use super::Searcher;
use super::tuning::{FAIL_HIGH_DAMPING, LEAF_FOURS, PLY, TABLE_DEPTH_TOLERANCE, THREAT_EXTENSION, margin, reduction};
use crate::engine::gomoku::board::{Point, Situation};
use crate::engine::gomoku::score::{DECIDED, INFINITE, PROVEN, Score, win_at};
use crate::engine::gomoku::table::{Bound, Entry};

/// A decided score seldom changes with depth, so the table credits it with this much more.
const DECIDED_DEPTH: i32 = 3 * PLY;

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
            self.alpha = score;
            self.best_move = point;
        }
    }

    /// Reverse futility pruning: the score to return at once, if the estimate is so far above beta that a search would
    /// hardly bring it back.
    fn reverse_futility_score(&self, refined: Score) -> Option<Score> {
        let bar = self.beta.max(-margin::SATURATION);
        let threat = i32::from(self.threatened) * margin::REVERSE_FUTILITY_WHEN_THREATENED;
        // Such a high estimate is probably too high, so only half of its lead counts.
        (refined - bar >= margin::REVERSE_FUTILITY + margin::REVERSE_FUTILITY_PER_PLY * self.depth / PLY + threat)
            .then(|| refined + (bar - refined) / 2)
    }

    /// Razoring: whether the estimate is so far below alpha that only a win by fours could help.
    fn is_razored(&self, refined: Score) -> bool {
        refined + margin::RAZORING + margin::RAZORING_PER_PLY * self.depth / PLY < self.alpha.min(margin::SATURATION)
    }

    /// Pulls a score that failed high towards beta, and more so after a shallow search, whose lead is less reliable.
    fn damp_fail_high(&mut self) {
        if -DECIDED < self.beta && self.beta < self.best && self.best < DECIDED {
            self.best -= (self.best - self.beta) * FAIL_HIGH_DAMPING / (self.depth + PLY + FAIL_HIGH_DAMPING);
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
            Situation::MustBlock(block) => return self.search_after::<PV>(block, alpha, beta, depth),
            Situation::MustBlockEither([one, other]) => {
                let first = self.search_after::<PV>(one, alpha, beta, depth);
                if first >= beta {
                    return first;
                }
                return first.max(self.search_after::<PV>(other, alpha.max(first), beta, depth));
            }
            situation => situation == Situation::Threatened,
        };
        if self.budget.is_spent() {
            return 0;
        }
        // Mate distance pruning: neither side can make five at once, so the game cannot end sooner than this.
        if alpha >= win_at(ply + 3) {
            return win_at(ply + 3);
        }
        if beta <= -win_at(ply + 4) {
            return -win_at(ply + 4);
        }

        let known = self.recall();
        // The tolerance never lets a quiescence result replace a real search.
        let enough = if PV { i32::MAX } else { (depth - TABLE_DEPTH_TOLERANCE).max(depth.min(1)) };
        if let Some(entry) = known.filter(|entry| answers(entry, alpha, beta, enough)) {
            return entry.score;
        }
        let estimate = known.map_or_else(|| self.eval.value(&self.board), |entry| entry.estimate);
        let corrected = self.correct(estimate);
        let table_move = known.map_or(Point::NONE, |entry| entry.best);
        // Estimates are least reliable under a threat, so a threatened position is extended.
        let tries_defences = threatened && depth > -THREAT_EXTENSION;
        let depth = if tries_defences { depth.max(1) } else { depth };
        let mut node = Node::new(alpha, beta, depth, threatened);
        // A proof in the table stands even if this search misses it. The search can only find a shorter one.
        let proven_win = known.filter(|entry| entry.is_lower() && entry.score >= PROVEN);
        let proven_loss = known.filter(|entry| entry.is_upper() && entry.score <= -PROVEN);
        if let Some(win) = proven_win {
            node.record(win.best, win.score);
        }

        if !PV && depth > 0 && proven_loss.is_none() {
            let refined = known.map_or(corrected, |entry| refined_estimate(&entry, corrected));
            if let Some(score) = node.reverse_futility_score(refined) {
                if known.is_none() {
                    self.remember(Entry { best: table_move, score: 0, estimate, depth: 0, bound: Bound::None });
                }
                return score;
            }
            if node.is_razored(refined) {
                node.depth = 0;
            }
        }
        if node.depth <= 0 {
            self.quiesce(&mut node, corrected);
        } else {
            self.search_moves::<PV>(&mut node, table_move, proven_win.or(proven_loss).is_some());
            let bounds_estimate = if node.best > corrected { node.best > alpha } else { node.best < beta };
            if bounds_estimate && node.best.abs() < DECIDED && !self.budget.is_spent() {
                self.experience.corrections.note(&self.board, node.best - estimate, node.depth);
            }
            node.damp_fail_high();
        }
        if self.budget.is_spent() {
            return 0;
        }

        let (score, bound) = match (proven_loss, node.best) {
            (Some(loss), best) if best >= loss.score => (loss.score, Bound::Upper),
            (_, best) if best >= beta => (best, Bound::Lower),
            (_, best) if best > alpha || node.depth <= 0 && best < DECIDED => (best, Bound::Exact),
            (_, best) => (best, Bound::Upper),
        };
        let shallower = node.depth <= 0 && score < DECIDED && known.is_some_and(|entry| entry.depth > 0);
        if !shallower && proven_win.is_none_or(|win| score > win.score) {
            let best = if node.best_move == Point::NONE { table_move } else { node.best_move };
            let depth = node.depth.max(0) + if score.abs() >= DECIDED { DECIDED_DEPTH } else { 0 };
            self.remember(Entry { best, score, estimate, depth, bound });
        }
        score
    }

    /// The score of `point`, by a search of `depth` after it.
    #[inline(always)]
    pub(super) fn search_after<const PV: bool>(
        &mut self,
        point: Point,
        alpha: Score,
        beta: Score,
        depth: i32,
    ) -> Score {
        self.make(point);
        let score = -self.search::<PV>(-beta, -alpha, depth);
        self.board.unmake();
        score
    }

    fn search_moves<const PV: bool>(&mut self, node: &mut Node, table_move: Point, is_proven: bool) {
        let has_no_table_move = table_move == Point::NONE;
        if has_no_table_move
            && !is_proven
            && let Some((first, score)) = self.win_by_fours(LEAF_FOURS)
        {
            node.record(first, score);
            if score >= node.beta {
                return;
            }
        }
        if has_no_table_move && node.depth >= 4 * PLY {
            node.depth -= reduction::WITHOUT_TABLE_MOVE;
        }
        self.expand::<PV>(node, table_move);
    }

    /// The quiescence search: a leaf's score is its estimate, unless the mover wins by fours.
    fn quiesce(&mut self, node: &mut Node, estimate: Score) {
        node.record(Point::NONE, estimate);
        if estimate < node.beta
            && let Some((first, score)) = self.win_by_fours(LEAF_FOURS)
        {
            node.record(first, score);
        }
    }
}

/// Whether the table's entry puts the position outside the window, by a proof or by a search of `depth` or more.
fn answers(entry: &Entry, alpha: Score, beta: Score, depth: i32) -> bool {
    entry.is_lower() && entry.score >= beta && (entry.depth >= depth || entry.score >= PROVEN)
        || entry.is_upper() && entry.score <= alpha && (entry.depth >= depth || entry.score <= -PROVEN)
}

/// The estimate, or the entry's score where that bounds it.
fn refined_estimate(entry: &Entry, estimate: Score) -> Score {
    let bounds = if entry.score > estimate { entry.is_lower() } else { entry.is_upper() };
    if bounds && entry.score.abs() < DECIDED { entry.score } else { estimate }
}
