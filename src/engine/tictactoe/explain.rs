//! Why a move was played, worked out from the position alone.

use super::solved::Score;
use super::threats::Side;
use super::{cell, holds, indices};
use crate::engine::{Explanation, Outcome, Reason};
use crate::game::tictactoe::{LINES, SIZE, cells_of};
use crate::game::{Cell, Game, TicTacToe};

/// `a1`, `a1 and b2`, or `a1, b2 and c3`.
pub(super) fn names(cells: u16) -> String {
    let mut text = String::new();
    for (position, index) in indices(cells).enumerate() {
        if position > 0 {
            text += if cells >> index == 1 { " and " } else { ", " };
        }
        text += &cell(index).name(SIZE);
    }
    text
}

/// The first line that `marks` would complete at `index`.
fn line_through(marks: u16, index: usize) -> u16 {
    LINES.into_iter().find(|line| line & !marks == 1 << index).unwrap_or(0)
}

/// The first reason that is true of the empty cell `index`, or else `fallback`.
pub(super) fn explain(game: &TicTacToe, index: usize, fallback: Reason) -> Explanation<Cell> {
    let (before, played) = (Side::mover(game), 1 << index);
    let (after, them) = (before.with(index), game.turn().other().mark());
    let (threats, their_wins) = (after.wins(), after.opponent().wins());
    let (their_forks, score) = (before.opponent().forks(), Score::of(game, index));

    let (reason, cells, mut text) = if holds(before.wins(), index) {
        let line = line_through(game.marks(game.turn()), index);
        (Reason::Win, line, format!("Wins with the line {}", names(line)))
    } else if holds(before.opponent().wins(), index) {
        let pair = line_through(game.marks(game.turn().other()), index) & !played;
        (Reason::Block, pair, format!("Blocks {them}'s two in a line, {}", names(pair)))
    } else if threats.count_ones() > 1 {
        (Reason::Fork, threats, format!("Makes a fork, threatening to win at {}", names(threats)))
    } else if score.outcome() == Outcome::Win {
        let (cells, how) = match threats {
            0 => (played, format!("Takes {}, after which {them} cannot stop a fork", names(played))),
            _ => (threats, format!("Makes {them} block at {}", names(threats))),
        };
        (Reason::ForcedWin, cells, format!("{how}, and wins by force in {} more moves", score.plies().unwrap_or(0) / 2))
    } else if their_forks != 0 && their_wins == 0 && after.opponent().forks() == 0 {
        (Reason::BlockFork, their_forks, format!("Stops {them} from making a fork at {}", names(their_forks)))
    } else if threats != 0 && their_wins == 0 {
        let no_time = after.opponent().forks() != 0 && score.outcome() != Outcome::Loss;
        let gain = if no_time { " and has no time for a fork" } else { "" };
        (Reason::Attack, threats, format!("Threatens to win at {}, so {them} must block{gain}", names(threats)))
    } else {
        (fallback, played, quiet_move(game, index, fallback))
    };
    if reason != Reason::Win && their_wins != 0 {
        text += &format!(", but {them} can still win at {}", names(their_wins));
    }
    text.push('.');
    Explanation { reason, text, cells: cells_of(cells).collect() }
}

fn quiet_move(game: &TicTacToe, index: usize, reason: Reason) -> String {
    let name = names(1 << index);
    let place = match index {
        4 => "centre",
        0 | 2 | 6 | 8 => "corner",
        _ => "edge",
    };
    match reason {
        _ if game.empty() == 1 << index => format!("Takes the last cell, {name}, for a draw"),
        Reason::Learned => format!("Takes the {place} {name}, which the network has learned to prefer here"),
        Reason::Random => format!("Picks the {place} {name} by chance"),
        _ if Score::of(game, index).outcome() == Outcome::Draw => {
            format!("Takes the {place} {name}, which holds the draw against any reply")
        }
        _ => format!("Takes the {place} {name}, as no move saves the game"),
    }
}
