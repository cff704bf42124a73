//! The scale of scores, always for the side to move.
//!
//! From the middle outwards: estimates, results that rest on pruned moves, and proofs.

pub(crate) type Score = i32;

/// The score that multiplies the odds of winning by e.
pub(crate) const PER_LOGIT: Score = 200;
pub(crate) const MAX_ESTIMATE: Score = 4000;
/// From here up a side seems to win by force, but some defences were not tried.
pub(crate) const DECIDED: Score = 19_000;
/// From here up the win is proven.
pub(crate) const PROVEN: Score = 29_000;
const WIN: Score = 30_000;
pub(crate) const INFINITE: Score = WIN + 1;

/// A five on the move that ends `ply` plies from the root.
pub(crate) const fn win_at(ply: usize) -> Score {
    WIN - ply as Score
}

/// The plies from the root to the end of a proof.
pub(crate) fn plies(score: Score) -> Option<u32> {
    (score.abs() >= PROVEN).then(|| (WIN - score.abs()) as u32)
}

/// The score of a position where moves were left untried: a loss is no longer proven.
pub(crate) fn unverified(score: Score) -> Score {
    if score <= -PROVEN { score + PROVEN - DECIDED } else { score }
}

/// Counts a decided score's plies from a position `plies` further down the line.
pub(crate) fn rebased(score: Score, plies: Score) -> Score {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}

/// The chance of winning, where `per_logit` is the score that multiplies the odds by e.
pub(crate) fn probability(score: Score, per_logit: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(per_logit)).exp())
}
