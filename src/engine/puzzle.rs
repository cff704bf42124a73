//! Positions in which the side to move has a proven win to find.

use super::Explanation;
use crate::rules::Game;

/// A puzzle's difficulty, from 1 (the easiest) to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Difficulty(u8);

impl Difficulty {
    pub(crate) const DEFAULT: Self = Self(2);
    pub(crate) const HARDEST: u8 = 5;

    pub(crate) fn new(difficulty: u8) -> Option<Self> {
        (1..=Self::HARDEST).contains(&difficulty).then_some(Self(difficulty))
    }

    pub(crate) fn get(self) -> u8 {
        self.0
    }

    /// The plies to the win at this difficulty, in a game that is long enough: 3, 5, 7, 9 or 11.
    pub(super) fn plies(self) -> u32 {
        2 * u32::from(self.0) + 1
    }

    #[cfg(test)]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (1..=Self::HARDEST).map(Self)
    }
}

/// The most winning first moves that a puzzle may have. With more, it is too easy.
pub(super) const MOST_SOLUTIONS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle<G: Game> {
    pub position: G,
    /// The side to move wins within this many moves of both sides, and no sooner.
    pub plies: u32,
    /// Every first move that wins within `plies`.
    pub solutions: Vec<G::Move>,
    /// The first solution against the longest defence, to the end of the game.
    pub line: Vec<G::Move>,
    /// Why the first solution wins.
    pub explanation: Explanation<G::Move>,
}

#[cfg(test)]
pub(super) mod oracle {
    use super::*;
    use crate::rules::Status;

    /// Every move that wins within `plies`, by trying all of `moves` for both sides.
    pub(crate) fn winning_moves<G: Game>(game: &G, plies: u32, moves: &impl Fn(&G) -> Vec<G::Move>) -> Vec<G::Move> {
        moves(game).into_iter().filter(|&mv| wins_with(game, mv, plies, moves)).collect()
    }

    fn wins_with<G: Game>(game: &G, mv: G::Move, plies: u32, moves: &impl Fn(&G) -> Vec<G::Move>) -> bool {
        let next = after(game, mv);
        if next.status() != Status::Active || plies < 3 {
            return next.status() == Status::Won(game.turn());
        }
        moves(&next).into_iter().all(|reply| {
            let back = after(&next, reply);
            back.status() == Status::Active && moves(&back).into_iter().any(|mv| wins_with(&back, mv, plies - 2, moves))
        })
    }

    fn after<G: Game>(game: &G, mv: G::Move) -> G {
        let mut after = game.clone();
        after.play(mv).unwrap();
        after
    }

    pub(crate) fn assert_line_wins<G: Game>(puzzle: &Puzzle<G>) {
        let end = puzzle.line.iter().fold(puzzle.position.clone(), |game, &mv| after(&game, mv));
        assert_eq!(end.status(), Status::Won(puzzle.position.turn()));
        assert_eq!((puzzle.line.len() as u32, puzzle.line[0]), (puzzle.plies, puzzle.solutions[0]));
        assert!(puzzle.solutions.len() <= MOST_SOLUTIONS);
    }

    pub(crate) fn assert_exact<G: Game>(puzzle: &Puzzle<G>, moves: &impl Fn(&G) -> Vec<G::Move>) {
        let found = winning_moves(&puzzle.position, puzzle.plies, moves);
        assert!(found.len() == puzzle.solutions.len() && found.iter().all(|mv| puzzle.solutions.contains(mv)));
        assert!(puzzle.plies == 1 || winning_moves(&puzzle.position, puzzle.plies - 2, moves).is_empty());
    }
}
