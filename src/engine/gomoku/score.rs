//! The scale of scores. A score is always from the view of the side to move.
//!
//! Scores near zero are estimates. Beyond them lie wins and losses that rest on pruned moves, and then proven ones.

pub(crate) type Score = i32;

/// The score that multiplies the odds of winning by e.
pub(crate) const PER_LOGIT: Score = 200;
pub(crate) const MAX_ESTIMATE: Score = 4000;
/// A score of this or more looks like a forced win, but some defences were not tried.
pub(crate) const DECIDED: Score = 19_000;
/// A score of this or more is a proven win.
pub(crate) const PROVEN: Score = 29_000;
const WIN: Score = 30_000;
pub(crate) const INFINITE: Score = WIN + 1;

/// The score of making five `ply` plies from the root.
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
