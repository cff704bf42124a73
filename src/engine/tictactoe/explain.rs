//! Why a move was played, worked out from the position alone.

use super::facts::{CellKind, TicTacToeFact};
use super::solved::{self, ExactScore};
use super::threats::Viewpoint;
use super::{cell, holds, indices};
use crate::engine::{Explanation, Outcome, Reason};
use crate::language::Why;
use crate::rules::tictactoe::{LINES, SIZE, cells_of};
use crate::rules::{Cell, Game, TicTacToe};

pub(super) fn name(index: usize) -> String {
    cell(index).name(SIZE)
}

fn names(cells: u16) -> Vec<String> {
    indices(cells).map(name).collect()
}

/// The first line that `marks` would complete at `index`.
fn line_through(marks: u16, index: usize) -> u16 {
    LINES.into_iter().find(|line| line & !marks == 1 << index).unwrap_or(0)
}

/// The first reason that is true of the empty cell `index`, or else `fallback`.
pub(super) fn explain(game: &TicTacToe, index: usize, fallback: Reason) -> Explanation<Cell> {
    let because = |reason: Reason, cells: u16, fact: TicTacToeFact| {
        let sounds_hopeful = matches!(
            fact,
            TicTacToeFact::Block { .. } | TicTacToeFact::BlockFork { .. } | TicTacToeFact::Attack { .. }
        );
        let is_lost = sounds_hopeful && solved::best(game).1.outcome() == Outcome::Loss;
        let why = if is_lost { Why::from(fact).lost_anyway() } else { fact.into() };
        Explanation::of(reason, why, cells_of(cells).collect())
    };
    let played = 1 << index;
    let opponent = game.turn().other();
    let before = Viewpoint::mover(game);
    let after = before.with(index);
    let threats = after.wins();
    let their_wins = after.opponent().wins();

    if holds(before.wins(), index) {
        let line = line_through(game.marks(game.turn()), index);
        return because(Reason::Win, line, TicTacToeFact::Win { line: names(line) });
    }
    if holds(before.opponent().wins(), index) {
        let pair = line_through(game.marks(opponent), index) & !played;
        let fact = match their_wins {
            0 => TicTacToeFact::Block { opponent, theirs: names(pair) },
            _ => TicTacToeFact::BlockInVain { opponent, theirs: names(pair), wins: names(their_wins) },
        };
        return because(Reason::Block, pair, fact);
    }
    if threats.count_ones() > 1 {
        let fact = match their_wins {
            0 => TicTacToeFact::Fork { threats: names(threats) },
            _ => TicTacToeFact::ForkTooLate { threats: names(threats), opponent, wins: names(their_wins) },
        };
        return because(Reason::Fork, threats, fact);
    }
    if their_wins != 0 {
        let fact =
            TicTacToeFact::Overlooks { place: place(index), cell: name(index), opponent, wins: names(their_wins) };
        return because(fallback, played, fact);
    }

    let score = ExactScore::of(game, index);
    let threat = indices(threats).next().map(name);
    if score.outcome() == Outcome::Win {
        let moves = score.plies().unwrap_or(0) / 2;
        return match threat {
            Some(threat) => because(Reason::ForcedWin, threats, TicTacToeFact::ForcedWin { opponent, threat, moves }),
            None => because(Reason::ForcedWin, played, TicTacToeFact::QuietWin { cell: name(index), opponent, moves }),
        };
    }
    let forks = before.opponent().forks();
    let leaves_fork = after.opponent().forks() != 0;
    if forks != 0 && !leaves_fork {
        return because(Reason::BlockFork, forks, TicTacToeFact::BlockFork { opponent, forks: names(forks) });
    }
    match threat {
        Some(threat) if leaves_fork && score.outcome() != Outcome::Loss => {
            because(Reason::Attack, threats, TicTacToeFact::AttackBeforeFork { threat, opponent })
        }
        Some(threat) => because(Reason::Attack, threats, TicTacToeFact::Attack { threat, opponent }),
        None => because(fallback, played, quiet_move(game, index, fallback)),
    }
}

fn quiet_move(game: &TicTacToe, index: usize, reason: Reason) -> TicTacToeFact {
    let cell = name(index);
    let place = place(index);
    let others = game.empty() & !(1 << index);
    let loses = |index| ExactScore::of(game, index).outcome() == Outcome::Loss;
    match reason {
        _ if others == 0 => TicTacToeFact::LastCell { cell },
        Reason::Random => TicTacToeFact::Chance { place, cell },
        _ if !loses(index) && indices(others).all(loses) => TicTacToeFact::OnlyMove { place, cell },
        Reason::Learned => TicTacToeFact::Learned { place, cell },
        _ if loses(index) => TicTacToeFact::Lost { place, cell },
        _ => TicTacToeFact::HoldsDraw { place, cell },
    }
}

fn place(index: usize) -> CellKind {
    match index {
        4 => CellKind::Centre,
        0 | 2 | 6 | 8 => CellKind::Corner,
        _ => CellKind::Edge,
    }
}
