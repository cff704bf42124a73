//! An exhaustive search for a victory by continuous fours (VCF). The main search's own is faster, but may miss one.

use std::collections::HashSet;

use crate::engine::gomoku::board::{Board, Point, Situation, Threat};
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Gomoku};

/// The search needs a limit, because many unrelated fours can be played in very many orders.
const MOST_NODES: u32 = 5000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fours {
    /// The attacker's moves in the shortest win, up to the four that cannot be blocked.
    Win(Vec<Cell>),
    NoWin,
    TooManyToTell,
}

/// Looks for a win by continuous fours, as if `attacker` were to move.
pub(super) fn fours(game: &Gomoku, attacker: Colour) -> Fours {
    let mut board = Board::new(game);
    if board.mover() != attacker {
        board.hand_over();
    }
    let mut search = VcfSearch { board, failed: HashSet::new(), nodes: 0 };
    let Some(any) = search.within(usize::MAX) else {
        return if search.nodes < MOST_NODES { Fours::NoWin } else { Fours::TooManyToTell };
    };
    let shortest = (1..any.len()).find_map(|most| search.within(most)).unwrap_or(any);
    Fours::Win(shortest.into_iter().rev().map(Cell::from).collect())
}

struct VcfSearch {
    board: Board,
    failed: HashSet<u64>,
    nodes: u32,
}

impl VcfSearch {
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
                && let Some(mut win) = self.after(point, |search| search.defend(most - 1))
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
            win = Some(self.after(block, |search| search.attack(most))?);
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
