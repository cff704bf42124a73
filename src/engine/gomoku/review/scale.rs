//! How much a move loses, on a scale that does not flatten when a game is nearly decided.

use crate::engine::review::{Judgement, REAL_CHANCE};

/// Below this loss, the search cannot tell two moves apart.
pub(super) const AS_GOOD: f64 = 0.03;
/// The least loss of a mistake.
pub(super) const MISTAKE: f64 = 0.15;
/// The least loss of a blunder.
const BLUNDER: f64 = 0.4;
/// A side with this chance is still well ahead.
pub(super) const WELL_AHEAD: f64 = 0.75;
/// The log-odds of a proof, a little beyond any estimate.
const PROOF: f64 = 8.0;
/// Past these log-odds an estimate is less exact, so the scale grows more slowly.
const KNEE: f64 = 3.0;

/// The loss, from 0 to 1, of a move that leaves the chance `kept` where the best one left `best`.
///
/// The fall is measured in log-odds, and given as the win probability that such a fall costs in an even game.
pub(super) fn loss(best: f64, kept: f64) -> f64 {
    let standing = |chance: f64| KNEE * ((chance / (1.0 - chance)).ln().clamp(-PROOF, PROOF) / KNEE).asinh();
    ((standing(best) - standing(kept)) / 4.0).tanh().max(0.0)
}

/// Whether a fault is a mistake or a blunder. A fault that does not change the likely result is never a blunder.
pub(super) fn severity(best: f64, kept: f64) -> Judgement {
    let turns_the_game = best >= REAL_CHANCE && kept < WELL_AHEAD;
    let is_proven = best == 1.0 || kept == 0.0;
    if turns_the_game && (is_proven || loss(best, kept) >= BLUNDER) { Judgement::Blunder } else { Judgement::Mistake }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_points_in_an_even_game_and_does_not_vanish_in_a_bad_one() {
        assert!((loss(0.55, 0.45) - 0.1).abs() < 0.001);
        assert!(loss(0.03, 0.005) > MISTAKE && loss(0.995, 0.97) > MISTAKE);
        assert_eq!([loss(0.4, 0.6), loss(0.0, 0.0), loss(1.0, 1.0)], [0.0; 3]);
        let falls = [0.49, 0.3, 0.01, 0.001, 0.0].map(|kept| loss(0.5, kept));
        assert!(falls.is_sorted_by(|less, more| less < more) && loss(1.0, 0.0) <= 1.0, "{falls:?}");
    }
}
