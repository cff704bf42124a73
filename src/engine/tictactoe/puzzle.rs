//! Tic-tac-toe puzzles. The game is small enough to pick them from a list of all positions.

use std::sync::LazyLock;

use super::explain::explain;
use super::solved::{self, ExactScore, open_positions};
use super::threats::Viewpoint;
use super::{cell, indices};
use crate::engine::puzzle::{Difficulty, MOST_SOLUTIONS, Puzzle};
use crate::engine::{Outcome, Reason};
use crate::rng::Rng;
use crate::rules::TicTacToe;

/// Each difficulty's positions, shuffled.
static DECKS: LazyLock<[Vec<TicTacToe>; Difficulty::HARDEST as usize]> = LazyLock::new(|| {
    let mut decks: [Vec<TicTacToe>; _] = Default::default();
    for game in open_positions() {
        if let Some(difficulty) = difficulty_of(&game) {
            decks[difficulty - 1].push(game);
        }
    }
    decks.iter_mut().for_each(|deck| Rng::new(0).shuffle(deck));
    decks
});

/// Consecutive seeds give different puzzles until every position has been used.
pub(crate) fn puzzle(difficulty: Difficulty, seed: u64) -> Puzzle<TicTacToe> {
    let deck = &DECKS[usize::from(difficulty.get()) - 1];
    let position = deck[(seed % deck.len() as u64) as usize];
    let (first, score) = solved::best(&position);
    Puzzle {
        position,
        plies: score.plies().unwrap_or(0),
        solutions: quickest_wins(&position).map(cell).collect(),
        line: solved::line(&position, first).map(cell).collect(),
        explanation: explain(&position, first, Reason::Positional),
    }
}

fn quickest_wins(game: &TicTacToe) -> impl Iterator<Item = usize> {
    let (_, best) = solved::best(game);
    indices(game.empty()).filter(move |&index| best.outcome() == Outcome::Win && ExactScore::of(game, index) == best)
}

fn difficulty_of(game: &TicTacToe) -> Option<usize> {
    let solutions = quickest_wins(game).count();
    let has_wrong_moves = solutions < game.empty().count_ones() as usize;
    let must_block = Viewpoint::mover(game).opponent().wins() != 0;
    let (_, best) = solved::best(game);
    match best.plies()? {
        _ if !(1..=MOST_SOLUTIONS).contains(&solutions) || !has_wrong_moves => None,
        1 => Some(1),
        3 if must_block || solutions > 1 => Some(2),
        3 => Some(3),
        _ if must_block || solutions > 1 => Some(4),
        _ => Some(5),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::puzzle::oracle::{assert_exact, assert_line_wins};
    use crate::rules::Game;

    #[test]
    fn every_puzzle_matches_exhaustive_search() {
        let mut sizes = Vec::new();
        for (difficulty, plies) in Difficulty::all().zip([1, 3, 3, 5, 5]) {
            let size = DECKS[usize::from(difficulty.get()) - 1].len();
            for puzzle in (0..size as u64).map(|seed| puzzle(difficulty, seed)) {
                assert_eq!(puzzle.plies, plies);
                assert_line_wins(&puzzle);
                assert_exact(&puzzle, &Game::legal_moves);
            }
            sizes.push(size);
        }
        assert_eq!(sizes, [2112, 232, 124, 76, 16]);
    }
}
