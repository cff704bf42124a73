//! Nim puzzles, found by playing random games under random rules. They use normal play, so the winner makes the last
//! move.

use std::collections::HashMap;

use super::explain::explain;
use super::{Heaps, theory};
use crate::engine::Reason;
use crate::engine::puzzle::{Difficulty, MOST_SOLUTIONS, Puzzle};
use crate::rng::Rng;
use crate::rules::{Game, Nim, NimOptions, Take};

const HEAPS: [usize; 2] = [3, 4];
const LARGEST_HEAP: usize = 12;
const TAKE_LIMITS: [Option<u32>; 6] = [Some(3), Some(4), Some(5), Some(6), None, None];

pub(crate) fn puzzle(difficulty: Difficulty, seed: u64) -> Puzzle<Nim> {
    let mut rng = Rng::stream(seed, difficulty.get().into());
    loop {
        let count = HEAPS[rng.below(HEAPS.len())];
        let heaps = (0..count).map(|_| 1 + rng.below(LARGEST_HEAP) as u32).collect();
        let max_take = TAKE_LIMITS[rng.below(TAKE_LIMITS.len())];
        let start = Nim::new(NimOptions { heaps, min_take: 1, max_take, misere: false }).expect("the rules are valid");
        if let Some(puzzle) = met_in_a_game(start, difficulty.plies(), &mut rng) {
            return puzzle;
        }
    }
}

fn met_in_a_game(mut position: Nim, plies: u32, rng: &mut Rng) -> Option<Puzzle<Nim>> {
    let rules = position.options().clone();
    let mut lengths = Lengths { rules: &rules, known: HashMap::new() };
    loop {
        let heaps = Heaps::new(position.heaps());
        if heaps.live(&rules).count() > 1 && lengths.of(&heaps) == plies {
            let solutions = lengths.best_moves(&heaps);
            let explanation = explain(&rules, &heaps, *solutions.first()?, Reason::Positional);
            let line = lengths.line(heaps);
            return (solutions.len() <= MOST_SOLUTIONS).then_some(Puzzle {
                position,
                plies,
                solutions,
                line,
                explanation,
            });
        }
        position.play(heaps.random_move(&rules, rng)?).ok()?;
    }
}

/// How long games last when the winner hurries and the loser stalls. An odd length is a win for the side to move.
struct Lengths<'a> {
    rules: &'a NimOptions,
    known: HashMap<Vec<u32>, u32>,
}

impl Lengths<'_> {
    fn of(&mut self, heaps: &Heaps) -> u32 {
        let mut sorted = heaps.to_vec();
        sorted.sort_unstable();
        if let Some(&length) = self.known.get(&sorted) {
            return length;
        }
        let rules = self.rules;
        let after = |take| 1 + self.of(&heaps.after(take));
        let length = match theory::wins(rules, heaps) {
            true => theory::winning_moves(rules, heaps).map(after).min(),
            false => heaps.moves(rules).map(after).max(),
        };
        *self.known.entry(sorted).or_insert(length.unwrap_or(0))
    }

    fn best_moves(&mut self, heaps: &Heaps) -> Vec<Take> {
        let length = self.of(heaps);
        heaps.moves(self.rules).filter(|&take| 1 + self.of(&heaps.after(take)) == length).collect()
    }

    fn line(&mut self, mut heaps: Heaps) -> Vec<Take> {
        let mut line = Vec::new();
        while let Some(&take) = self.best_moves(&heaps).first() {
            line.push(take);
            heaps = heaps.after(take);
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::nim::oracle::{Solver, after};
    use crate::engine::puzzle::oracle::assert_line_wins;

    #[test]
    fn puzzles_match_brute_force_and_differ() {
        for difficulty in Difficulty::all() {
            let puzzles: Vec<Puzzle<Nim>> = (0..10).map(|seed| puzzle(difficulty, seed)).collect();
            for (index, puzzle) in puzzles.iter().enumerate() {
                let mut solver = Solver::default();
                assert_eq!(solver.solve(&puzzle.position), (true, difficulty.plies()));
                let mut solutions = puzzle.position.legal_moves();
                solutions.retain(|&take| solver.solve(&after(&puzzle.position, take)) == (false, puzzle.plies - 1));
                assert_eq!(puzzle.solutions, solutions);
                assert_line_wins(puzzle);
                assert!(!puzzles[..index].contains(puzzle));
            }
        }
    }
}
