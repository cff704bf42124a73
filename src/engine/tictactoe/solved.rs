//! Every position solved by minimax, once.

use std::sync::LazyLock;

use super::indices;
use crate::engine::{Evaluation, Outcome};
use crate::rules::tictactoe::FULL;
use crate::rules::{Game, Seat, Status, TicTacToe};

/// How many ways there are to mark the nine cells.
pub(crate) const BOARDS: usize = 3usize.pow(9);

/// A win in n plies scores `END - n`, a loss `n - END` and a draw 0.
const END: i8 = 10;

/// Each set of cells as a number in base 3, with a digit of 1 for each cell.
static TERNARY: LazyLock<Vec<u16>> =
    LazyLock::new(|| (0..=FULL).map(|marks| indices(marks).map(|index| 3u16.pow(index as u32)).sum()).collect());

/// A number below [`BOARDS`] that no other position has.
pub(crate) fn key(game: &TicTacToe) -> usize {
    let [x, o] = Seat::BOTH.map(|seat| usize::from(TERNARY[usize::from(game.marks(seat))]));
    x + 2 * o
}

#[derive(Clone, Copy, Default)]
struct Solution {
    /// The score of the move that led to the position.
    score: i8,
    /// The first of the best replies, unless the game is over.
    reply: Option<u8>,
}

/// Indexed by [`key`].
static SOLUTIONS: LazyLock<Vec<Option<Solution>>> = LazyLock::new(|| {
    let mut solutions = vec![None; BOARDS];
    solve(&TicTacToe::default(), &mut solutions);
    solutions
});

fn solve(game: &TicTacToe, solutions: &mut [Option<Solution>]) -> Solution {
    if let Some(solution) = solutions[key(game)] {
        return solution;
    }
    let solution = match game.status() {
        Status::Won(_) => Solution { score: END - 1, reply: None },
        Status::Drawn => Solution::default(),
        Status::Active => {
            let replies = indices(game.empty()).map(|index| (-solve(&game.after(index), solutions).score, index as u8));
            let (loss, reply) = replies.min().expect("an unfinished game has a move");
            Solution { score: loss - loss.signum(), reply: Some(reply) }
        }
    };
    solutions[key(game)] = Some(solution);
    solution
}

fn solution(game: &TicTacToe) -> Solution {
    SOLUTIONS[key(game)].unwrap_or_default()
}

/// What a move leads to under best play. Quick wins and slow losses sort higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ExactScore(i8);

impl ExactScore {
    /// The score of playing the empty cell `index` in an unfinished game.
    pub(crate) fn of(game: &TicTacToe, index: usize) -> Self {
        Self(solution(&game.after(index)).score)
    }

    pub(crate) fn outcome(self) -> Outcome {
        [Outcome::Loss, Outcome::Draw, Outcome::Win][(self.0.signum() + 1) as usize]
    }

    /// The moves until somebody wins, this one included.
    pub(super) fn plies(self) -> Option<u32> {
        (self.0 != 0).then(|| (END - self.0.abs()) as u32)
    }

    pub(super) fn points(self) -> f64 {
        self.0.into()
    }
}

/// The first of the best moves of an unfinished game, and its score.
pub(crate) fn best(game: &TicTacToe) -> (usize, ExactScore) {
    let index = solution(game).reply.unwrap_or(0).into();
    (index, ExactScore::of(game, index))
}

/// The move `index`, then best play to the end.
pub(super) fn line(game: &TicTacToe, index: usize) -> impl Iterator<Item = usize> {
    let next = |&(game, index): &(TicTacToe, usize)| {
        let after = game.after(index);
        solution(&after).reply.map(|reply| (after, reply.into()))
    };
    std::iter::successors(Some((*game, index)), next).map(|(_, index)| index)
}

pub(super) fn evaluation(game: &TicTacToe, index: usize) -> Evaluation {
    let score = ExactScore::of(game, index);
    Evaluation::proven(score.outcome(), Some(score.plies().unwrap_or(game.empty().count_ones())))
}

/// The 4,520 unfinished positions that a game can reach, fewest marks first.
pub(crate) fn open_positions() -> Vec<TicTacToe> {
    let mut positions = vec![TicTacToe::default()];
    let mut listed = vec![false; BOARDS];
    let mut next = 0;
    while let Some(&game) = positions.get(next) {
        let following = indices(game.empty()).map(|index| game.after(index));
        positions.extend(
            following
                .filter(|after| !std::mem::replace(&mut listed[key(after)], true) && after.status() == Status::Active),
        );
        next += 1;
    }
    positions
}
