//! Every win by continuous fours. The search's own look for them is quicker, and may miss one.

use std::collections::HashSet;

use crate::engine::gomoku::board::{Board, Point, Situation, Threat};
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Gomoku};

/// Many loose fours can be played in very many orders.
const MOST_NODES: u32 = 5000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fours {
    /// The attacker's moves in the shortest win, up to the four that cannot be blocked.
    Win(Vec<Cell>),
    NoWin,
    TooManyToTell,
}

/// What `attacker` could do if it were to move.
pub(super) fn fours(game: &Gomoku, attacker: Colour) -> Fours {
    let mut board = Board::new(game);
    if board.mover() != attacker {
        board.hand_over();
    }
    let mut hunt = Hunt { board, failed: HashSet::new(), nodes: 0 };
    let Some(any) = hunt.within(usize::MAX) else {
        return if hunt.nodes < MOST_NODES { Fours::NoWin } else { Fours::TooManyToTell };
    };
    let shortest = (1..any.len()).find_map(|most| hunt.within(most)).unwrap_or(any);
    Fours::Win(shortest.into_iter().rev().map(Cell::from).collect())
}

struct Hunt {
    board: Board,
    failed: HashSet<u64>,
    nodes: u32,
}

impl Hunt {
    /// A win in at most `most` fours, last move first.
    fn within(&mut self, most: usize) -> Option<Vec<Point>> {
        self.failed.clear();
        self.attack(most)
    }

    fn attack(&mut self, most: usize) -> Option<Vec<Point>> {
        if most == 0 || self.nodes >= MOST_NODES || self.failed.contains(&self.board.hash()) {
            return None;
        }
        match self.board.situation() {
            Situation::Wins(..=3, threat) => return Some(vec![self.board.winning_move(threat)?]),
            Situation::Loses | Situation::Drawn => return None,
            _ => {}
        }
        for point in self.board.at_least(self.board.mover(), Threat::Four) {
            if self.board.allows(point)
                && let Some(mut win) = self.after(point, |hunt| hunt.defend(most - 1))
            {
                win.push(point);
                return Some(win);
            }
        }
        self.failed.insert(self.board.hash());
        None
    }

    /// The rest of the win, if there is one after every block.
    fn defend(&mut self, most: usize) -> Option<Vec<Point>> {
        let situation = self.board.situation();
        if situation == Situation::Loses {
            return Some(Vec::new());
        }
        let mut win = None;
        for &block in situation.blocks() {
            win = Some(self.after(block, |hunt| hunt.attack(most))?);
        }
        win
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        self.board.make(point);
        let seen = look(self);
        self.board.unmake();
        seen
    }
}
