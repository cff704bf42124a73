use std::collections::HashSet;

use std::sync::atomic::AtomicBool;

use super::*;
use crate::engine::gomoku::Search;
use crate::engine::puzzle::oracle::{assert_exact, assert_line_wins};
use crate::engine::{Agent, Limits, Outcome};
use crate::rules::gomoku::Colour;

static NEVER: AtomicBool = AtomicBool::new(false);

fn make(rule: Rule, difficulty: u8, seed: u64) -> Puzzle<Gomoku> {
    puzzle(rule, Difficulty::new(difficulty).unwrap(), seed)
}

/// Every legal move, by the rules alone. A five that can be made makes the rest needless, and so that a failure shows
/// soon, cells that make or stop long lines come first.
fn every_move(game: &Gomoku) -> Vec<Cell> {
    let mut moves = game.legal_moves();
    if let Some(&five) = moves.iter().find(|&&cell| game.makes_five(cell, game.mover())) {
        return vec![five];
    }
    let longest = |cell: Cell, colour: Colour| {
        let runs = Cell::DIRECTIONS.map(|direction| game.run(cell, colour, direction));
        runs.map(|(behind, ahead)| behind + ahead).into_iter().max()
    };
    moves.sort_by_cached_key(|&cell| {
        std::cmp::Reverse(Colour::BOTH.map(|colour| longest(cell, colour)).into_iter().max())
    });
    moves
}

#[test]
fn short_puzzles_match_exhaustive_search_under_every_rule() {
    let three_plies = (0..10).zip(Rule::ALL.into_iter().cycle()).map(|(seed, rule)| make(rule, 1, seed));
    // Each of these takes seconds.
    let five_plies = [make(Rule::Freestyle, 2, 0), make(Rule::Renju, 2, 2)];
    for puzzle in three_plies.chain(five_plies) {
        assert_line_wins(&puzzle);
        assert_exact(&puzzle, &every_move);
    }
}

#[test]
fn long_puzzles_repeat_differ_and_are_confirmed_by_the_search() {
    let mut boards = HashSet::new();
    for difficulty in 3..=5 {
        for (seed, rule) in (0..).zip(Rule::ALL) {
            let puzzle = make(rule, difficulty, seed);
            assert_line_wins(&puzzle);
            assert!(puzzle.plies == 2 * u32::from(difficulty) + 1 && boards.insert(puzzle.position.rows()));
            for &solution in &puzzle.solutions {
                let mut after = puzzle.position.clone();
                after.play(solution).unwrap();
                let answer = Search::new().decide(&after, &Limits::nodes(200_000), &NEVER, &mut Rng::new(0)).unwrap();
                assert_eq!(answer.evaluation.outcome, Some(Outcome::Loss), "{:#?}", after.rows());
            }
        }
    }
    assert_eq!(make(Rule::Renju, 3, 7), make(Rule::Renju, 3, 7));
}
