//! Gomoku puzzles, taken from the ends of the engine's games against itself.

mod solver;
#[cfg(test)]
mod tests;

use self::solver::Solver;
use super::eval::CHAMPION;
use super::explain::explain;
use super::score::Score;
use super::search::{Budget, Searcher};
use super::table::TranspositionTable;
use crate::engine::Reason;
use crate::engine::puzzle::{Difficulty, MOST_SOLUTIONS, Puzzle};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Rule, Status};

/// The players search this many nodes a move, and misjudge each move by up to `NOISE`, so that games differ.
const NODES: u64 = 300;
const NOISE: usize = 200;
const TABLE_BYTES: usize = 32 << 10;
/// Earlier positions recur from game to game, and later ones are too crowded to enjoy.
const FEWEST_STONES: usize = 14;
const MOST_STONES: usize = 70;
/// A position that takes more to prove is passed over.
const PROOF_NODES: u64 = 150_000;

/// Makes a puzzle on the default board, by playing games until one holds a win of the right length. A few games are
/// enough.
pub(crate) fn puzzle(rule: Rule, difficulty: Difficulty, seed: u64) -> Puzzle<Gomoku> {
    let start =
        Gomoku::new(GomokuOptions { rule, ..GomokuOptions::default() }).expect("every rule has the usual board");
    let mut rng = Rng::stream(seed, difficulty.get().into());
    let mut table = TranspositionTable::default();
    loop {
        let positions = winners_positions(start.clone(), &mut table, &mut rng);
        if let Some(puzzle) = find(&positions, difficulty.plies()) {
            return puzzle;
        }
    }
}

/// Plays a game, and gives the positions in which its winner was to move.
fn winners_positions(mut game: Gomoku, table: &mut TranspositionTable, rng: &mut Rng) -> Vec<Gomoku> {
    let mut positions = Vec::new();
    while game.status() == Status::Active && game.stone_count() < MOST_STONES {
        table.reset(TABLE_BYTES);
        let mut searcher = Searcher::new(&game, &CHAMPION, table, Budget::counted(NODES));
        let mut root = searcher.root();
        root.moves.iter_mut().for_each(|mv| mv.bias = -(rng.below(NOISE) as Score));
        searcher.run(&mut root);
        positions.push(game.clone());
        game.play(root.best().into()).expect("the root holds only legal moves");
    }
    positions
        .retain(|position| game.status() == Status::Won(position.turn()) && position.stone_count() >= FEWEST_STONES);
    positions
}

/// Goes back from the end of a game, where wins are short, to one of `plies`.
fn find(positions: &[Gomoku], plies: u32) -> Option<Puzzle<Gomoku>> {
    for position in positions.iter().rev() {
        let mut solver = Solver::new(position, PROOF_NODES);
        if solver.is_forced() || solver.quickest_win(plies)? < plies {
            continue;
        }
        let solutions = solver.winning_moves(plies);
        if solutions.len() > MOST_SOLUTIONS {
            continue;
        }
        let line: Vec<Cell> = solver.line(*solutions.first()?, plies)?.into_iter().map(Cell::from).collect();
        return Some(Puzzle {
            position: position.clone(),
            plies,
            solutions: solutions.into_iter().map(Cell::from).collect(),
            explanation: explain(position, line[0], Some(&line), Reason::Positional),
            line,
        });
    }
    None
}
