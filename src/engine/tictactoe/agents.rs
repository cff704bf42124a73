//! The four agents. Each only scores the empty cells; the rest of a decision is shared.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::explain::explain;
use super::levels::shallow_ranking;
use super::network::Perceptron;
use super::solved::{self, ExactScore};
use super::threats::{Lists, Viewpoint};
use super::{cell, holds, indices};
use crate::engine::{Agent, Candidate, Decision, Limits, Reason, Stats, Variation};
use crate::rng::Rng;
use crate::rules::tictactoe::LINES;
use crate::rules::{Cell, Game, Status, TicTacToe};

fn decide(game: &TicTacToe, limits: &Limits, rank: impl FnOnce(&Lists) -> Ranking) -> Option<Decision<Cell>> {
    (game.status() == Status::Active).then(|| {
        let lists = Lists::of(game);
        rank(&lists).decide(game, &lists, limits)
    })
}

/// Plays tic-tac-toe by finding threats and forks on the eight lines. It has no levels and never loses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forks;

impl Agent<TicTacToe> for Forks {
    fn decide(&mut self, game: &TicTacToe, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        let side = Viewpoint::mover(game);
        let theirs = game.marks(game.turn().other());
        decide(game, limits, |lists| {
            let shortlist = lists.shortlist();
            let score = |index: usize| {
                let merits = [
                    (400, holds(shortlist, index)),
                    (200, holds(lists.wins, index) || side.forces_win_at(index)),
                    (100, holds(lists.forks, index)),
                    (20, holds(lists.attacking, index)),
                    (10, lists.attacks_safely(index)),
                ];
                let open_lines = LINES.iter().filter(|&&line| holds(line, index) && line & theirs == 0).count();
                let points: usize = merits.iter().filter(|(_, earned)| *earned).map(|(points, _)| points).sum();
                // Any cell with three open lines will do, so that openings vary.
                (points + open_lines.min(3)) as f64
            };
            Ranking::new(game, Reason::Positional, score).choose(0.0, rng)
        })
    }
}

/// Plays tic-tac-toe with a small neural network, which chooses among the moves that do not lose.
#[derive(Clone, Debug)]
pub struct Neural {
    network: Arc<Perceptron>,
    assist: bool,
}

impl Neural {
    /// Values this close count as equal. For scale, a win and a draw are 0.1 apart.
    const NEAR: f64 = 0.003;

    /// Without `assist`, the network chooses among all moves.
    pub(crate) fn new(network: Arc<Perceptron>, assist: bool) -> Self {
        Self { network, assist }
    }
}

impl Default for Neural {
    fn default() -> Self {
        Self::new(Perceptron::embedded(), true)
    }
}

impl Agent<TicTacToe> for Neural {
    fn decide(&mut self, game: &TicTacToe, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        decide(game, limits, |lists| {
            shallow_ranking(game, limits.level, rng).unwrap_or_else(|| {
                let worth = |index| self.network.worth(game, index);
                if !self.assist {
                    return Ranking::new(game, Reason::Learned, worth).choose(0.0, rng);
                }
                // A move that is not on the shortlist scores below every move that is, whatever the network says.
                let shortlist = lists.shortlist();
                let score = |index| worth(index).clamp(-0.4, 0.5) - f64::from(!holds(shortlist, index));
                Ranking::new(game, Reason::Learned, score).choose(Self::NEAR, rng)
            })
        })
    }
}

/// Plays tic-tac-toe by minimax: the quickest win, else a draw, else the slowest loss.
#[derive(Clone, Copy, Debug, Default)]
pub struct Perfect;

impl Agent<TicTacToe> for Perfect {
    fn decide(&mut self, game: &TicTacToe, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        decide(game, limits, |lists| {
            // Against two threats every move loses equally fast, but only a block looks sensible.
            let score = |index| ExactScore::of(game, index).points() + f64::from(holds(lists.blocks, index)) / 2.0;
            shallow_ranking(game, limits.level, rng)
                .unwrap_or_else(|| Ranking::new(game, Reason::Positional, score).choose(0.0, rng))
        })
    }
}

/// Plays any empty tic-tac-toe cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Agent<TicTacToe> for Random {
    fn decide(&mut self, game: &TicTacToe, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        decide(game, limits, |_| Ranking::new(game, Reason::Random, |_| 0.0).choose(0.0, rng))
    }
}

/// What an agent thinks of each empty cell.
pub(super) struct Ranking {
    /// Best first, as (cell, score).
    moves: Vec<(usize, f64)>,
    /// The reason to give when the position offers no better one.
    fallback: Reason,
}

impl Ranking {
    pub(super) fn new(game: &TicTacToe, fallback: Reason, score: impl Fn(usize) -> f64) -> Self {
        let mut moves = Vec::with_capacity(9);
        moves.extend(indices(game.empty()).map(|index| (index, score(index))));
        moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        Self { moves, fallback }
    }

    /// Picks a random move within `margin` of the best, moves it to the front, and gives it the best score.
    pub(super) fn choose(mut self, margin: f64, rng: &mut Rng) -> Self {
        let best = self.moves[0].1;
        let equals = self.moves.iter().take_while(|(_, score)| best - score <= margin).count();
        let chosen = rng.below(equals);
        self.moves[..=chosen].rotate_right(1);
        self.moves[0].1 = best;
        self
    }

    /// Plays the move that is ranked first.
    pub(super) fn decide(self, game: &TicTacToe, lists: &Lists, limits: &Limits) -> Decision<Cell> {
        let index = self.moves[0].0;
        debug_assert!(holds(game.empty(), index));
        let candidates = self.moves.iter().take(limits.candidates.max(limits.lines));
        let variation = |&(index, _): &(usize, f64)| Variation {
            evaluation: solved::evaluation(game, index),
            line: solved::line(game, index).map(cell).collect(),
        };
        Decision {
            mv: cell(index),
            explanation: explain(game, index, self.fallback),
            evaluation: solved::evaluation(game, index),
            candidates: candidates.map(|&(index, score)| Candidate::new(cell(index), score)).collect(),
            variations: self.moves.iter().take(limits.lines).map(variation).collect(),
            line: solved::line(game, index).map(cell).collect(),
            details: lists.details(),
            stats: Stats { nodes: self.moves.len() as u64, depth: 1 },
        }
    }
}
