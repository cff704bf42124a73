//! Short searches that tell what a quiet move is for.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::engine::gomoku::board::Point;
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
