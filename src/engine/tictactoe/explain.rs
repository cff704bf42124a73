//! Why a move was played, worked out from the position alone.

use super::facts::{Fact, Place};
use super::solved::{self, Score};
use super::threats::Side;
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
    let because = |reason: Reason, cells: u16, fact: Fact| {
        let sounds_hopeful = matches!(fact, Fact::Block { .. } | Fact::BlockFork { .. } | Fact::Attack { .. });
        let is_lost = sounds_hopeful && solved::best(game).1.outcome() == Outcome::Loss;
        let why = if is_lost { Why::from(fact).lost_anyway() } else { fact.into() };
        Explanation::of(reason, why, cells_of(cells).collect())
    };
    let played = 1 << index;
    let opponent = game.turn().other();
    let before = Side::mover(game);
    let after = before.with(index);
    let threats = after.wins();
    let their_wins = after.opponent().wins();

    if holds(before.wins(), index) {
        let line = line_through(game.marks(game.turn()), index);
        return because(Reason::Win, line, Fact::Win { line: names(line) });
    }
    if holds(before.opponent().wins(), index) {
        let pair = line_through(game.marks(opponent), index) & !played;
        let fact = match their_wins {
            0 => Fact::Block { opponent, theirs: names(pair) },
            _ => Fact::BlockInVain { opponent, theirs: names(pair), wins: names(their_wins) },
        };
        return because(Reason::Block, pair, fact);
    }
    if threats.count_ones() > 1 {
        let fact = match their_wins {
            0 => Fact::Fork { threats: names(threats) },
            _ => Fact::ForkTooLate { threats: names(threats), opponent, wins: names(their_wins) },
        };
        return because(Reason::Fork, threats, fact);
    }
    if their_wins != 0 {
        let fact = Fact::Overlooks { place: place(index), cell: name(index), opponent, wins: names(their_wins) };
        return because(fallback, played, fact);
    }

    let score = Score::of(game, index);
    let threat = indices(threats).next().map(name);
    if score.outcome() == Outcome::Win {
        let moves = score.plies().unwrap_or(0) / 2;
        return match threat {
            Some(threat) => because(Reason::ForcedWin, threats, Fact::ForcedWin { opponent, threat, moves }),
            None => because(Reason::ForcedWin, played, Fact::QuietWin { cell: name(index), opponent, moves }),
        };
    }
    let forks = before.opponent().forks();
    let leaves_fork = after.opponent().forks() != 0;
    if forks != 0 && !leaves_fork {
        return because(Reason::BlockFork, forks, Fact::BlockFork { opponent, forks: names(forks) });
    }
    match threat {
        Some(threat) if leaves_fork && score.outcome() != Outcome::Loss => {
            because(Reason::Attack, threats, Fact::AttackBeforeFork { threat, opponent })
        }
        Some(threat) => because(Reason::Attack, threats, Fact::Attack { threat, opponent }),
        None => because(fallback, played, quiet_move(game, index, fallback)),
    }
}

fn quiet_move(game: &TicTacToe, index: usize, reason: Reason) -> Fact {
    let cell = name(index);
    let place = place(index);
    let others = game.empty() & !(1 << index);
    let loses = |index| Score::of(game, index).outcome() == Outcome::Loss;
    match reason {
        _ if others == 0 => Fact::LastCell { cell },
        Reason::Random => Fact::Chance { place, cell },
        _ if !loses(index) && indices(others).all(loses) => Fact::OnlyMove { place, cell },
        Reason::Learned => Fact::Learned { place, cell },
        _ if loses(index) => Fact::Lost { place, cell },
        _ => Fact::HoldsDraw { place, cell },
    }
}

fn place(index: usize) -> Place {
    match index {
        4 => Place::Centre,
        0 | 2 | 6 | 8 => Place::Corner,
        _ => Place::Edge,
    }
}
