//! One thread's search of one position. Protocols, levels and explanations are handled elsewhere.

mod branch;
mod budget;
mod corrections;
mod experience;
mod fours;
mod line;
mod moves;
mod node;
mod ordering;
mod pace;
mod prover;
mod ranking;
mod root;
mod rounds;
mod survey;
mod tuning;

use self::branch::Branch;
pub(crate) use self::budget::Budget;
pub(crate) use self::experience::Experience;
pub(crate) use self::ordering::odds;
pub(crate) use self::prover::Weapons;
pub(crate) use self::root::{Finding, Root};
pub(crate) use self::survey::Survey;
use super::board::{Board, Point};
use super::eval::{BIT, Evaluator, Network, Rated};
use super::score::{Score, rebased};
use super::table::{Entry, TranspositionTable};
use crate::rules::Gomoku;

/// The deepest iteration, in plies.
pub(crate) const MAX_DEPTH: u32 = 100;

/// The slowest kind of proof is sought only if the budget lasts beyond this many nodes.
const LONG_SEARCH: u64 = 400_000;

/// The nodes that each method gets at first, when a known win is sought.
const FIRST_RECOVERY_NODES: u64 = 2000;

/// Is told of each finished iteration: the line's rank from 0, what was found, the expected play and the nodes so far.
pub(crate) type Watcher<'a> = &'a dyn Fn(usize, Finding, Vec<Point>, u64);

/// Everything is allocated here, once, so that the search itself allocates nothing.
pub(crate) struct Searcher<'a> {
    pub board: Board,
    pub eval: Evaluator<'a>,
    pub budget: Budget<'a>,
    pub experience: Experience,
    pub watcher: Option<Watcher<'a>>,
    table: &'a TranspositionTable,
    /// The corrected estimate of each position on the current line, by ply, if it was evaluated.
    estimates: Vec<Option<Score>>,
    /// The moves of every position on the current line, one list after another.
    moves: Vec<Rated>,
    branches: Vec<Branch>,
}

impl<'a> Searcher<'a> {
    /// The rating of a move far from every stone, which the network is not asked about.
    const FAR_RATING: i16 = -40 * BIT as i16;

    pub fn new(game: &Gomoku, network: &'a Network, table: &'a TranspositionTable, budget: Budget<'a>) -> Self {
        let board = Board::new(game);
        let most_moves = board.empties() * (board.empties() + 1) / 2;
        Self {
            eval: Evaluator::new(network, &board),
            // Every stone may follow a pass, and two more end the game.
            estimates: vec![None; 2 * board.empties() + 3],
            board,
            budget,
            table,
            experience: Experience::default(),
            watcher: None,
            moves: Vec::with_capacity(most_moves),
            branches: Vec::with_capacity(most_moves),
        }
    }

    /// Runs a whole search, and then looks for a quicker win or a longer defence.
    pub fn run(&mut self, root: &mut Root) {
        self.solve(root);
        self.polish(root);
    }

    /// Searches until the result is proven or the budget is spent.
    pub fn solve(&mut self, root: &mut Root) {
        self.seek_proof(root, Weapons::Fours, 3);
        self.seek_proof(root, Weapons::Threes, 10);
        self.within(self.budget.at_most(LONG_SEARCH), |searcher| searcher.deepen(root, MAX_DEPTH));
        self.seek_proof(root, Weapons::Preparations, 35);
        self.deepen(root, MAX_DEPTH);
    }

    /// Looks for a win that is known to be there, within `budget` and whatever has been spent so far.
    ///
    /// Any of the methods may have found the first proof, so each gets a turn, and the turns grow.
    pub fn recover_win(&mut self, root: &mut Root, budget: Budget<'a>) {
        self.within(budget.counting_on_from(&self.budget), |searcher| {
            let mut nodes = FIRST_RECOVERY_NODES;
            while root.is_open() && !searcher.budget.is_spent() {
                for weapons in [Weapons::Threes, Weapons::Preparations] {
                    searcher.within(searcher.budget.at_most(nodes), |searcher| searcher.seek_proof(root, weapons, 100));
                }
                let before = searcher.budget.nodes();
                searcher.within(searcher.budget.at_most(2 * nodes), |searcher| searcher.deepen(root, MAX_DEPTH));
                if searcher.budget.nodes() == before {
                    break;
                }
                nodes *= 2;
            }
        });
    }

    /// The work of the extra thread numbered `helper`, from 1. Odd threads search at other depths than the main thread,
    /// so that they do not repeat its work.
    pub fn assist(&mut self, root: &mut Root, helper: u32) {
        root.depth += helper % 2;
        self.deepen(root, MAX_DEPTH);
    }

    /// Runs `step` on a part of the budget.
    pub fn within<T>(&mut self, part: Budget<'a>, step: impl FnOnce(&mut Self) -> T) -> T {
        let whole = std::mem::replace(&mut self.budget, part);
        let result = step(self);
        let part = std::mem::replace(&mut self.budget, whole);
        self.budget.resume(part);
        result
    }

    #[inline]
    fn make(&mut self, point: Point) {
        self.table.prefetch(self.board.hash_after(point));
        self.make_forcing(point);
        self.estimates[self.board.ply()] = None;
    }

    /// Makes a move without prefetching, for positions that are not looked up in the table.
    #[inline]
    fn make_forcing(&mut self, point: Point) {
        self.budget.count_node();
        self.board.make(point);
    }

    /// Looks the position up in the table. The table counts a decided score's plies from the position itself, while the
    /// search counts them from the root.
    #[inline]
    fn recall(&self) -> Option<Entry> {
        let entry = self.table.probe(self.board.hash())?;
        Some(Entry { score: rebased(entry.score, -(self.board.ply() as i32)), ..entry })
    }

    #[inline]
    fn remember(&self, entry: Entry) {
        self.table.store(self.board.hash(), Entry { score: rebased(entry.score, self.board.ply() as i32), ..entry });
    }
}
