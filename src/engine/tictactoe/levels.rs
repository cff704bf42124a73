//! The weaker levels. On each move the agent looks only a limited number of plies ahead, like a person in a hurry.

use super::agents::Ranking;
use super::solved::ExactScore;
use crate::engine::{Level, Reason};
use crate::rng::Rng;
use crate::rules::TicTacToe;
use crate::rules::tictactoe::LINES;

/// For each level, the percentage of moves on which the agent sees at least: its own win, the opponent's win, its own
/// fork, and everything.
const SIGHT: [[u8; 4]; 10] = [
    [65, 40, 0, 0],
    [90, 75, 0, 0],
    [100, 100, 0, 0],
    [100, 100, 30, 8],
    [100, 100, 60, 18],
    [100, 100, 80, 33],
    [100, 100, 90, 50],
    [100, 100, 100, 67],
    [100, 100, 100, 84],
    [100, 100, 100, 100],
];

/// Ranks the moves with a limited look-ahead, or returns `None` if the agent should play at full strength this time.
pub(super) fn shallow_ranking(game: &TicTacToe, level: Level, rng: &mut Rng) -> Option<Ranking> {
    if level == Level::FULL {
        return None;
    }
    let roll = 100.0 * rng.unit();
    let horizon = (0..4).find(|&plies| roll >= level.interpolate(1, &SIGHT, |row| row[plies].into()))? as u32;
    // Cells on more lines catch the eye, so the centre is likelier than a corner, and a corner than an edge.
    let appeal: [f64; 9] = std::array::from_fn(|index| {
        let lines = LINES.iter().filter(|&line| line >> index & 1 == 1).count();
        (rng.unit() + lines as f64 / 24.0) / 2.0
    });
    Some(Ranking::new(game, Reason::Random, |index| {
        let score = ExactScore::of(game, index);
        let seen = score.plies().is_some_and(|plies| plies <= horizon);
        appeal[index] + if seen { score.points() } else { 0.0 }
    }))
}
