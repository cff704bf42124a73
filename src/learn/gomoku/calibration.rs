//! The scale at which the searches' scores best predict the results of games.

use super::games::PlayedGame;
use crate::engine::gomoku::score::{self, DECIDED, PER_LOGIT, Score};

const SCALES: usize = 60;
/// Scores are counted in steps of this, so that each scale is tried on the counts and not on every position.
const STEP: Score = 16;
const STEPS: usize = 256;

/// The squared error of each scale that is tried.
#[derive(Clone, Copy)]
pub(super) struct Calibration([f64; SCALES]);

fn scale(index: usize) -> Score {
    50 + 10 * index as Score
}

impl Calibration {
    pub const EMPTY: Self = Self([0.0; SCALES]);

    /// Each network's scores have a scale of their own, so earlier games count for much less than these.
    pub fn learn(&mut self, games: &[PlayedGame]) {
        // By the size of the score: how many positions, and the points that the side ahead got from them.
        let mut counts = [(0.0, 0.0); STEPS];
        for game in games {
            // The result says nothing about the positions before a move that was played only for variety.
            for (ply, turn) in game.turns.iter().enumerate().rev() {
                let Some((_, score)) = turn.choice.filter(|(best, _)| *best == turn.played) else { break };
                if score.abs() < DECIDED {
                    let (positions, points) = &mut counts[((score.abs() / STEP) as usize).min(STEPS - 1)];
                    *positions += 1.0;
                    *points += f64::from(game.points(ply + usize::from(score < 0)));
                }
            }
        }
        for (index, error) in self.0.iter_mut().enumerate() {
            *error /= 8.0;
            for (step, (positions, points)) in (0..).zip(counts) {
                let expected = score::probability(step * STEP + STEP / 2, scale(index));
                // The squares of the points are left out, as they are the same for every scale.
                *error += expected * (expected * positions - 2.0 * points);
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (error, other) in self.0.iter_mut().zip(other.0) {
            *error += other;
        }
    }

    /// The score that multiplies the odds of winning by e.
    pub fn win_scale(&self) -> Score {
        let tried = (0..SCALES).filter(|&index| self.0[index] != 0.0);
        tried.min_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).map_or(PER_LOGIT, scale)
    }
}
