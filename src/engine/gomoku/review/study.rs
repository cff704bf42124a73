//! The searches of a review, which score each move and its best alternative.
//!
//! The searches run from the last move to the first, so that each proof helps with the position before it. If the nodes
//! run out or the review is stopped, the remaining moves keep their earlier results.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::glance::MOST_REFUTED;
use super::line::{MISTAKE, ScoredLine, Study, loss};
use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::score::{MAX_ESTIMATE, PROVEN};
use crate::engine::gomoku::search::{Budget, Searcher, Weapons};
use crate::engine::gomoku::table::TranspositionTable;
use crate::rules::{Cell, Game, Gomoku, Status};

/// A move that seems to lose this much is searched again.
const SUSPECT: f64 = MISTAKE * 0.7;
/// The smallest budget, over the whole review, for extending proven lines to the end of the game.
const NODES_TO_PLAY_OUT: u64 = 30_000;
/// The smallest budget for finding one proof again.
const NODES_TO_RECALL: u64 = 3000;

/// Setting up a search of `game` takes about as long as this many nodes. No search gets fewer.
pub(super) fn set_up_nodes(game: &Gomoku) -> u64 {
    100 + 2 * game.stone_count() as u64
}

pub(super) struct Analyser<'a> {
    /// The position before each move, and the final position.
    pub positions: &'a [Gomoku],
    pub network: &'a Network,
    pub table: &'a TranspositionTable,
    pub stop: &'a AtomicBool,
}

/// One pass over the game, and the nodes that it has left.
struct Sweep<'a> {
    analyser: &'a Analyser<'a>,
    left: u64,
    /// The part of `left` that is reserved for the moves not yet searched.
    promised: u64,
}

impl Analyser<'_> {
    /// Improves `studies`, one for each move, by searching about `nodes` in all.
    pub(super) fn study(&self, studies: &mut [Study], nodes: u64) {
        let sweep = |left| Sweep { analyser: self, left, promised: 0 };
        // The quick sweep gives every move a search, in case the thorough one is stopped.
        sweep(nodes / 25).run(studies);
        sweep(nodes - nodes / 25).run(studies);

        let mut ends = sweep(NODES_TO_PLAY_OUT.max(nodes / 10));
        for (study, game) in studies.iter_mut().zip(self.positions) {
            // Lines are extended to the end only for a move that missed a proven win or allowed one.
            let Study { played, other: Some(other) } = study else { continue };
            if other.wins() && !played.wins() || played.loses() && !other.loses() {
                ends.play_out(game, played);
                ends.play_out(game, other);
            }
        }
    }
}

impl Sweep<'_> {
    /// Studies the moves from the last to the first.
    fn run(&mut self, studies: &mut [Study]) {
        let positions = self.analyser.positions;
        let Some(last) = studies.last() else { return };
        let even_share = self.left / 5 * 2 / studies.len() as u64;
        let end = &positions[studies.len()];
        let searched = self.affords(end, self.left / 8).then(|| self.solve(end, self.left / 8));
        let mut next = searched.filter(|_| !self.is_stopped()).unwrap_or_else(|| last.played.rest());
        for ply in (0..studies.len()).rev() {
            let (earlier, later) = studies.split_at_mut(ply + 1);
            let study = &mut earlier[ply];
            let game = &positions[ply];
            let played = next.after(study.played.first());
            self.promised = even_share * ply as u64;
            let to_come = ply as u64 + 1;
            let routine = even_share.max(self.left / 2 / (to_come + 2)).min(self.left / to_come);
            let nodes = if played.loses() { routine.max(self.reserve() / 6) } else { routine };
            let deeper = self.affords(game, nodes).then(|| self.study_move(game, played.clone(), routine));
            match deeper.filter(|_| !self.is_stopped()) {
                Some(deeper) => *study = deeper,
                None if played.is_proven() => *study = Study::new(played, study.other.take()),
                None => {}
            }
            self.carry_forward(&study.played, later, &positions[ply + 1..]);
            next = study.best().clone();
        }
    }

    fn is_stopped(&self) -> bool {
        self.analyser.stop.load(Relaxed)
    }

    /// Whether a search of `nodes` is worth setting up, and may start.
    fn affords(&self, game: &Gomoku, nodes: u64) -> bool {
        nodes.min(self.left) >= set_up_nodes(game) && !self.is_stopped()
    }

    /// The spare nodes, which go to the few moves that decide the game.
    fn reserve(&self) -> u64 {
        self.left.saturating_sub(self.promised)
    }

    /// Updates the `later` studies if the new search of `played` found more than their own searches did. `positions`
    /// are the positions of those later moves.
    fn carry_forward(&mut self, played: &ScoredLine, later: &mut [Study], positions: &[Gomoku]) {
        let mut known = played.rest();
        for (study, game) in later.iter_mut().zip(positions) {
            let mv = study.played.first();
            let is_expected = known.moves.first() == Some(&mv);
            let is_stronger = known.score > study.best().score && !study.best().is_proven();
            if known.loses() && !study.best().loses() {
                if is_expected {
                    study.played = known;
                } else if !study.played.loses() {
                    study.played = self.refutation(game, mv, &known);
                }
                study.other = None;
            } else if is_stronger && !known.moves.is_empty() && (known.wins() || !is_expected) {
                *study = Study::new(study.played.clone(), Some(known));
            } else {
                return;
            }
            known = study.played.rest();
        }
    }

    /// The losing line after `mv`, in a position that `defence` proves lost. Most of that proof is still in the table.
    /// If the search does not find it again, the line is `mv` alone with the score of `defence`, since no move holds
    /// out longer.
    fn refutation(&mut self, game: &Gomoku, mv: Cell, defence: &ScoredLine) -> ScoredLine {
        let nodes = NODES_TO_RECALL.max(self.reserve() / 4);
        let found = self.affords(game, nodes).then(|| self.reply_to(game, mv, nodes));
        found.filter(ScoredLine::loses).unwrap_or(ScoredLine { score: defence.score, moves: vec![mv] })
    }

    fn study_move(&mut self, game: &Gomoku, mut played: ScoredLine, routine: u64) -> Study {
        let mv = played.first();
        if played.loses() {
            return Study::new(played, self.escape(game, mv, routine));
        }
        // After a move that wins, only a quicker win matters.
        let nodes = if played.wins() { routine / 4 } else { routine };
        let Some(mut other) = self.best_except(game, &[mv], nodes) else { return Study::new(played, None) };
        let is_suspect = other.wins() || loss(other.chance(), played.chance()) >= SUSPECT;
        if is_suspect && other.first() != mv && !played.wins() {
            // Before a move is called a fault, both it and the better one get a longer search.
            let nodes = (self.reserve() / 8).min(4 * routine);
            let again = self.reply_to(game, mv, nodes);
            if again.loses() {
                return self.study_move(game, again, routine);
            }
            // Keep the score that the rest of the game gave the expected reply, unless this search found a win for the
            // mover or a stronger reply.
            if again.wins()
                || nodes > routine && again.score < played.score && again.moves.get(1) != played.moves.get(1)
            {
                played = again;
            }
            if !other.wins() && nodes > routine {
                // Clamp the score: a proven loss for this alternative does not prove that all the others lose.
                let checked = self.reply_to(game, other.first(), nodes);
                other = ScoredLine { score: checked.score.max(-MAX_ESTIMATE), ..checked };
            }
        }
        Study::new(played, Some(other))
    }

    /// The best alternative to a move that loses. It has to survive the kind of search that refuted that move.
    fn escape(&mut self, game: &Gomoku, mv: Cell, routine: u64) -> Option<ScoredLine> {
        let mut refuted = vec![mv];
        let mut longest: Option<ScoredLine> = None;
        loop {
            let Some(other) = self.best_except(game, &refuted, routine.max(self.reserve() / 6)) else { return longest };
            if other.wins() {
                return Some(other);
            }
            if other.loses() {
                return longest.into_iter().chain([other]).max_by_key(|line| line.score);
            }
            if refuted.len() > MOST_REFUTED || self.is_stopped() {
                return Some(ScoredLine { score: -MAX_ESTIMATE, ..other });
            }
            let checked = self.reply_to(game, other.first(), routine.max(self.reserve() / 2));
            if !checked.loses() {
                return Some(checked);
            }
            refuted.push(other.first());
            longest = longest.into_iter().chain([checked]).max_by_key(|line| line.score);
        }
    }

    /// `mv`, and the best play after it.
    fn reply_to(&mut self, game: &Gomoku, mv: Cell, nodes: u64) -> ScoredLine {
        self.solve(&super::after(game, mv), nodes).after(mv)
    }

    /// The best play in a position, which may be finished.
    fn solve(&mut self, game: &Gomoku, nodes: u64) -> ScoredLine {
        let line = ScoredLine::at_the_end(game).or_else(|| self.best_except(game, &[], nodes));
        line.expect("a game that is not over has a move")
    }

    /// The best line that does not start with an `excluded` move, or `None` if every other move loses at once. If the
    /// threats on the board already decide the game, `excluded` is ignored.
    fn best_except(&mut self, game: &Gomoku, excluded: &[Cell], nodes: u64) -> Option<ScoredLine> {
        let &Analyser { network, table, stop, .. } = self.analyser;
        let set_up = set_up_nodes(game);
        self.left = self.left.saturating_sub(set_up);
        let budget = Budget::new(None, Some(nodes.min(self.left).max(set_up)), stop);
        let mut searcher = Searcher::new(game, network, table, budget);
        let mut root = searcher.root();
        if root.score.abs() < PROVEN {
            root.moves.retain(|mv| !excluded.contains(&mv.point.into()));
            root.moves.first()?;
            // On a small budget, `solve` alone gives a win by fours too few nodes.
            searcher.seek_proof(&mut root, Weapons::Fours, 50);
            searcher.solve(&mut root);
        }
        let line = ScoredLine::found(&mut searcher, root.best(), root.score);
        self.left = self.left.saturating_sub(searcher.budget.nodes());
        Some(line)
    }

    /// Extends a proven line to the end of the game. The table may have lost the end of the proof, and a learner wants
    /// to see the five.
    fn play_out(&mut self, game: &Gomoku, line: &mut ScoredLine) {
        let mut end = game.clone();
        let is_proof = line.is_proven() && line.moves.iter().all(|&mv| end.play(mv).is_ok());
        while is_proof && end.status() == Status::Active && self.affords(&end, self.left) {
            let rest = self.solve(&end, self.left);
            if !rest.is_proven() || rest.moves.iter().any(|&mv| end.play(mv).is_err()) {
                return;
            }
            line.moves.extend(rest.moves);
        }
    }
}
