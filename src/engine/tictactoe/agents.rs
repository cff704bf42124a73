//! The four agents. Each only scores the empty cells; the rest of a decision is shared.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::holds;
use super::levels::glance;
use super::network::Network;
use super::ranking::Ranking;
use super::solved::Score;
use super::threats::{Lists, Side};
use crate::engine::{Agent, Decision, Limits, Reason};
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
        let side = Side::mover(game);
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
    network: Arc<Network>,
    assist: bool,
}

impl Neural {
    /// Values this close count as equal. For scale, a win and a draw are 0.1 apart.
    const NEAR: f64 = 0.003;

    /// Without `assist`, the network chooses among all moves.
    pub(crate) fn new(network: Arc<Network>, assist: bool) -> Self {
        Self { network, assist }
    }
}

impl Default for Neural {
    fn default() -> Self {
        Self::new(Network::embedded(), true)
    }
}

impl Agent<TicTacToe> for Neural {
    fn decide(&mut self, game: &TicTacToe, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        decide(game, limits, |lists| {
            glance(game, limits.level, rng).unwrap_or_else(|| {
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
            let score = |index| Score::of(game, index).points() + f64::from(holds(lists.blocks, index)) / 2.0;
            glance(game, limits.level, rng)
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
