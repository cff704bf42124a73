//! Iterative deepening at the root, and the proof of what it decides.

use std::time::Instant;

use super::node::Node;
use super::ordering::shortlist;
use super::pace::{Iteration, Pace};
use super::tuning::{ASPIRATION_WINDOW, PLIES_PER_ITERATION, PLY, pruning};
use super::{Rated, Searcher, Weapons};
use crate::engine::Pacing;
use crate::engine::gomoku::board::{Point, PointSet, Situation, Threat};
use crate::engine::gomoku::score::{self, DECIDED, INFINITE, MAX_ESTIMATE, PROVEN, Score, win_at};
use crate::rules::Gomoku;

/// Nodes spent on a quicker win, or a longer defence, on top of as many as the proof took.
const POLISH_NODES: u64 = 40_000;

#[derive(Clone, Copy)]
pub(crate) struct RootMove {
    pub point: Point,
    rating: i16,
    /// Added to the move's estimates, to vary play.
    pub bias: Score,
    /// The score from the move's last search, without the bias. For all but the best move it is an upper bound.
    pub score: Option<Score>,
    /// The nodes that its searches have taken so far.
    nodes: u64,
}

/// The moves of the starting position, the best so far first.
#[derive(Clone)]
pub(crate) struct Root {
    pub moves: Vec<RootMove>,
    /// What the first move is worth.
    pub score: Score,
    /// The deepest finished iteration, in plies.
    pub depth: u32,
    threatened: bool,
    /// How many better moves were set aside, in a search for several lines.
    rank: usize,
    /// Set if the search may stop early.
    pace: Option<Pace>,
}

/// A move, what it is worth, and the depth that showed it.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub point: Point,
    pub score: Score,
    pub depth: u32,
}

impl Root {
    pub fn best(&self) -> Point {
        self.moves[0].point
    }

    pub fn finding(&self) -> Finding {
        Finding { point: self.best(), score: self.score, depth: self.depth }
    }

    /// Lets the search stop before `deadline` when its move is clear.
    pub fn stop_when_clear(&mut self, pacing: Pacing, deadline: Instant, game: &Gomoku) {
        self.pace = Pace::new(pacing, deadline.saturating_duration_since(Instant::now()), game);
    }

    /// Whether the search goes on, given the budget.
    pub(super) fn is_open(&self) -> bool {
        self.score.abs() < PROVEN && !self.pace.is_some_and(|pace| pace.is_done)
    }

    /// Tells the pace of an iteration that has finished after `nodes` in all.
    fn note_iteration(&mut self, nodes: u64) {
        let Some(pace) = &mut self.pace else { return };
        let of_moves: u64 = self.moves.iter().map(|mv| mv.nodes).sum();
        let iteration = Iteration {
            depth: self.depth,
            nodes,
            score: self.score,
            is_forced: self.moves.len() == 1,
            is_threatened: self.threatened,
            best: self.moves[0].point,
            rivals_share: 1.0 - self.moves[0].nodes as f64 / of_moves.max(1) as f64,
        };
        pace.note(iteration);
    }

    /// Whether `score` comes from a search, and not just from the static evaluation.
    pub(super) fn is_searched(&self) -> bool {
        self.depth > 0 || self.score.abs() >= PROVEN
    }

    /// Goes on from what an earlier search found, if that is one of its moves.
    pub(super) fn resume(&mut self, finding: Finding) {
        if self.moves.iter().any(|mv| mv.point == finding.point) {
            self.promote(finding.point, finding.score);
            self.depth = finding.depth;
        }
    }

    pub(super) fn promote(&mut self, point: Point, score: Score) {
        if let Some(index) = self.moves.iter().position(|mv| mv.point == point) {
            self.moves[..=index].rotate_right(1);
            // A move that has once been best is reduced and pruned less from now on.
            self.moves[0].rating /= 2;
            self.moves[0].score = Some(score);
            self.score = score;
        }
    }

    /// If the first move was found to lose, replaces it with one that is not known to, or else with the one that holds
    /// out longest.
    fn abandon_lost_move(&mut self) {
        let hope = |mv: &&RootMove| mv.score.map_or(-MAX_ESTIMATE, |score| if score > -DECIDED { 0 } else { score });
        if let Some(&mv) = self
            .moves
            .iter()
            .rev()
            .max_by_key(hope)
            .filter(|_| self.moves[0].score.is_some_and(|score| score <= -DECIDED))
        {
            self.promote(mv.point, score::unverified(mv.score.unwrap_or(-MAX_ESTIMATE)));
        }
    }
}

impl Searcher<'_> {
    /// The legal moves worth searching; any other loses at least as fast. The game must not be over.
    pub fn root(&mut self) -> Root {
        let situation = self.board.situation();
        let mut root = self.root_without(&[]).expect("a game that is not over has a move");
        match situation {
            Situation::Wins(plies, threat) => {
                self.board.winning_move(threat).into_iter().for_each(|point| root.promote(point, win_at(plies.into())))
            }
            Situation::Loses => root.score = -win_at(2),
            _ => {}
        }
        root
    }

    /// A root of the moves worth searching once those of `taken` are set aside, if any move is left.
    pub(super) fn root_without(&mut self, taken: &[Finding]) -> Option<Root> {
        let situation = self.board.situation();
        let is_left = |mv: &Rated| taken.iter().all(|finding| finding.point != mv.point);
        let mut moves = self.urgent_moves(situation);
        moves.retain(is_left);
        let threatened = situation == Situation::Threatened;
        if moves.is_empty() {
            moves = self.all_moves();
            moves.retain(is_left);
        }
        (!moves.is_empty()).then(|| Root { threatened, rank: taken.len(), ..self.root_of(&moves) })
    }

    fn urgent_moves(&mut self, situation: Situation) -> Vec<Rated> {
        let opponent = self.board.mover().other();
        let urgent = match situation {
            Situation::Wins(..=3, threat) => self.board.at_least(self.board.mover(), threat),
            Situation::Loses => self.board.at_least(opponent, Threat::Five),
            Situation::Threatened => {
                self.board.defences().chain(self.board.at_least(opponent, Threat::OpenFour)).collect()
            }
            _ => situation.blocks().iter().copied().filter(|&block| block != Point::PASS).collect(),
        };
        self.rated(urgent)
    }

    fn all_moves(&mut self) -> Vec<Rated> {
        let natural = self.board.opening_or_near();
        let mut moves = self.rated(natural);
        let far = self.board.all_empty().filter(|&point| !natural.contains(point) && self.board.allows(point));
        moves.extend(far.map(|point| Rated { point, rating: Self::FAR_RATING }));
        if self.board.may_pass() {
            // The pass that draws is always worth a look, and any other only when every stone loses.
            let rating = if self.board.follows_pass() { 0 } else { Self::FAR_RATING };
            moves.push(Rated { point: Point::PASS, rating });
        }
        moves
    }

    /// A root of only these moves. There must be at least one.
    pub fn root_of(&mut self, moves: &[Rated]) -> Root {
        let moves: Vec<RootMove> = moves
            .iter()
            .map(|&Rated { point, rating }| RootMove { point, rating, bias: 0, score: None, nodes: 0 })
            .collect();
        let score = self.five_score(moves[0].point).unwrap_or_else(|| self.eval.value(&self.board));
        Root { moves, score, depth: 0, threatened: false, rank: 0, pace: None }
    }

    /// The score of `point`, if it makes five.
    pub(super) fn five_score(&self, point: Point) -> Option<Score> {
        (self.board.threat(point, self.board.mover()) == Threat::Five).then_some(win_at(1))
    }

    /// The legal moves among `points`, likeliest first.
    pub fn rated(&mut self, points: PointSet) -> Vec<Rated> {
        self.push_rated(points);
        shortlist(&mut self.moves, i32::MIN);
        self.moves.drain(..).filter(|mv| self.board.allows(mv.point)).collect()
    }

    /// Searches ever deeper, up to `max_depth` plies, until the budget is spent or the result is proven.
    pub fn deepen(&mut self, root: &mut Root, max_depth: u32) {
        let max_depth = max_depth.min(self.budget.depth_limit()).min(2 * self.board.empties() as u32 + 8);
        while root.depth < max_depth && root.is_open() && !self.budget.is_spent() {
            let plies = (root.depth + PLIES_PER_ITERATION).min(max_depth);
            let depth = plies as i32 * PLY;
            let score = self.aspiration_search(root, depth);
            if !self.budget.is_spent() {
                root.depth = plies;
                self.verify(root, score, depth + PLY);
                root.note_iteration(self.budget.nodes());
                self.announce(root.rank, root.finding());
            }
        }
        if root.score.abs() < PROVEN {
            root.abandon_lost_move();
        }
    }

    /// Looks for a win by continuous threats, within `percent` of the budget.
    pub fn seek_proof(&mut self, root: &mut Root, weapons: Weapons, percent: u32) {
        if root.is_open()
            && !self.budget.is_spent()
            && self.budget.allows_any_depth()
            && let Some((point, score)) = self.within(self.budget.share(percent), |searcher| searcher.prove(weapons))
        {
            root.promote(point, score);
        }
    }

    /// Once the result is proven, looks for the quickest win or the longest defence.
    pub fn polish(&mut self, root: &mut Root) {
        if root.pace.is_some() && root.moves.len() == 1 {
            return;
        }
        self.within(self.budget.at_most(self.budget.nodes() + POLISH_NODES), |searcher| {
            let mut depth = 0;
            // No line here outlasts the proof, so depth beyond its length only brings pruned moves back.
            while score::plies(root.score)
                .is_some_and(|plies| depth < (4 * plies).min(searcher.budget.depth_limit()) && plies > 3)
                && !searcher.budget.is_spent()
            {
                depth += 1;
                let mut attempt = root.clone();
                let (alpha, beta) = if root.score > 0 { (root.score, INFINITE) } else { (-INFINITE, 1 - PROVEN) };
                let score = searcher.search_root(&mut attempt, alpha, beta, depth as i32 * PLY);
                if alpha < score && score < beta && (score > 0 || !searcher.budget.is_spent()) {
                    *root = attempt;
                }
            }
        });
    }

    /// Runs one iteration in an aspiration window round the last score. The window widens until the score falls inside.
    fn aspiration_search(&mut self, root: &mut Root, depth: i32) -> Score {
        let mut width =
            if depth > 3 * PLY && root.score.abs() < MAX_ESTIMATE { ASPIRATION_WINDOW } else { 2 * DECIDED };
        let widened = |bound: Score| if bound.abs() > MAX_ESTIMATE { DECIDED * bound.signum() } else { bound };
        let mut alpha = widened(root.score - width);
        let mut beta = widened(root.score + width);
        loop {
            let score = self.search_root(root, alpha, beta, depth);
            width *= 2;
            match score {
                _ if self.budget.is_spent() || score.abs() >= DECIDED => return score,
                _ if score <= alpha => alpha = widened(score - width),
                _ if score >= beta => beta = widened(score + width),
                _ => return score,
            }
        }
    }

    /// Searches a result that rests on pruned moves again, in a window in which the loser's moves are never pruned.
    fn verify(&mut self, root: &mut Root, score: Score, depth: i32) {
        if (DECIDED..PROVEN).contains(&score) {
            self.search_root(root, PROVEN - 1, PROVEN, depth);
        } else if score <= -DECIDED {
            root.abandon_lost_move();
            let verified = self.search_root(root, -PROVEN, 1 - PROVEN, depth);
            if verified <= -PROVEN && !self.budget.is_spent() {
                root.abandon_lost_move();
                root.score = verified;
            }
        }
    }

    /// Searches the root's moves in a window, and promotes each that raises it.
    fn search_root(&mut self, root: &mut Root, alpha: Score, beta: Score, depth: i32) -> Score {
        let mut node = Node::new(alpha, beta, depth, root.threatened);
        let floor = node.floor::<true>() - pruning::ON_PV;
        for index in 0..root.moves.len() {
            let RootMove { point, rating, bias, .. } = root.moves[index];
            if i32::from(rating) < floor && !node.is_lost() {
                continue;
            }
            let biased =
                |score: Score, sign: Score| if score.abs() < DECIDED - 1 { score + sign * bias } else { score };
            let alpha = biased(node.alpha, -1);
            let beta = biased(node.beta, -1);
            let nodes_before = self.budget.nodes();
            let score = self.score_move::<true>(&mut node, Rated { point, rating }, alpha, beta);
            root.moves[index].nodes += self.budget.nodes() - nodes_before;
            if self.budget.is_spent() {
                break;
            }
            if score > alpha {
                root.promote(point, score);
            } else if score < PROVEN {
                root.moves[index].score = Some(score);
            }
            node.record(point, biased(score, 1));
            if node.alpha >= node.beta {
                break;
            }
        }
        node.best
    }
}
