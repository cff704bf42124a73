//! Short searches that tell what a quiet move is for.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::engine::gomoku::board::{Board, Point, Situation, Threat};
use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::score::PROVEN;
use crate::engine::gomoku::search::{Budget, Searcher, Weapons};
use crate::engine::gomoku::table::TranspositionTable;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, Status};

const MOST_NODES: u64 = 2000;
/// Deep enough to refute the moves that ignore a threat.
const REFUTATION_DEPTH: u32 = 8;

pub(crate) struct Foresight<'a> {
    pub network: &'a Network,
    pub table: &'a TranspositionTable,
    /// The budget of each short search. Explaining a move takes at most three.
    pub budget: Budget<'a>,
}

impl<'a> Foresight<'a> {
    /// The time that a search with a deadline reserves for these short searches.
    pub(crate) const TIME: Duration = Duration::from_millis(3);

    /// Sets up the searches that explain the result of a search of `nodes`, at a small part of its cost.
    pub(crate) fn after(
        nodes: u64,
        network: &'a Network,
        table: &'a TranspositionTable,
        deadline: Option<Instant>,
        stop: &'a AtomicBool,
    ) -> Self {
        Self { network, table, budget: Budget::new(deadline, Some((nodes / 8).min(MOST_NODES)), stop) }
    }

    /// The first move of a win by threats that `attacker` would have if it were to move.
    pub(super) fn win_by_threats(&self, game: &Gomoku, attacker: Colour) -> Option<Cell> {
        let game = Gomoku::from_stones(*game.options(), game.stones(), attacker).ok()?;
        if game.status() != Status::Active {
            return None;
        }
        let mut searcher = Searcher::new(&game, self.network, self.table, self.budget);
        let mut root = searcher.root();
        searcher.seek_proof(&mut root, Weapons::Threes, 100);
        (root.score >= PROVEN).then(|| root.best().into())
    }

    /// Whether every move but `mv` is proven to lose.
    pub(super) fn all_others_lose(&self, game: &Gomoku, mv: Cell) -> bool {
        let mut searcher = Searcher::new(game, self.network, self.table, self.budget);
        let mut root = searcher.root();
        if root.score.abs() >= PROVEN {
            return false;
        }
        root.moves.retain(|other| other.point != Point::from(mv));
        if root.moves.is_empty() {
            return true;
        }
        searcher.deepen(&mut root, REFUTATION_DEPTH);
        root.score <= -PROVEN
    }
}

/// The search for fours needs a limit, because many unrelated fours can be played in very many orders.
const MOST_VCF_NODES: u32 = 5000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fours {
    /// The attacker's moves in the shortest win, up to the four that cannot be blocked.
    Win(Vec<Cell>),
    NoWin,
    TooManyToTell,
}

/// Looks for a victory by continuous fours (VCF), as if `attacker` were to move. This search is exhaustive. The main
/// search has a faster one, which may miss a win.
pub(super) fn fours(game: &Gomoku, attacker: Colour) -> Fours {
    let mut board = Board::new(game);
    if board.mover() != attacker {
        board.hand_over();
    }
    let mut search = VcfSearch { board, failed: HashSet::new(), nodes: 0 };
    let Some(any) = search.within(usize::MAX) else {
        return if search.nodes < MOST_VCF_NODES { Fours::NoWin } else { Fours::TooManyToTell };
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
        if most == 0 || self.nodes >= MOST_VCF_NODES || self.failed.contains(&self.board.hash()) {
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
