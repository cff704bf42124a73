//! What the terminal says of a puzzle.

use crate::engine::puzzle::{Difficulty, Puzzle};
use crate::language::Language;
use crate::picture::Pictured;
use crate::rules::Game;

pub(super) fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    text.parse().ok().and_then(Difficulty::new).ok_or("difficulties run from 1 to 5")
}

pub(super) struct SetPuzzle<G: Game> {
    pub puzzle: Puzzle<G>,
    pub seed: u64,
}

impl<G: Pictured> SetPuzzle<G> {
    /// The puzzle's length in the winner's own moves, as people count it.
    fn length(&self) -> String {
        match self.puzzle.plies.div_ceil(2) {
            1 => "1 move".into(),
            moves => format!("{moves} moves"),
        }
    }

    pub(super) fn task(&self) -> String {
        format!("Puzzle {}: you move, and win in {}. Type solution to see how.", self.seed, self.length())
    }

    /// Says whether the first move solves the puzzle. Returns `None` once the solver has moved again.
    pub(super) fn verdict(&self, moves: &[G::Move]) -> Option<String> {
        let first = moves.first().filter(|_| moves.len() <= 2)?;
        Some(match self.puzzle.solutions.contains(first) {
            true if self.puzzle.plies == 1 => "Correct.".into(),
            true => "Correct. Now play the win out.".into(),
            false => format!("That is not the win in {}. Type undo to try again.", self.length()),
        })
    }

    pub(super) fn solution(&self, language: &Language) -> String {
        let names = |moves: &[G::Move]| moves.iter().map(|&mv| self.puzzle.position.move_name(mv)).collect::<Vec<_>>();
        let why = language.render(&self.puzzle.explanation.why);
        format!(
            "Solution: {}. {why}\nThe line: {}",
            names(&self.puzzle.solutions).join(" or "),
            names(&self.puzzle.line).join(" ")
        )
    }
}
