//! Positions, decisions, reviews and the catalog as clients see them.

mod catalog;
mod decision;
mod position;
mod puzzle;
mod review;

use serde::Deserialize;

pub(crate) use self::catalog::GameInfo;
pub(crate) use self::decision::{Decided, Decision, ExplainedMove};
pub(crate) use self::position::{GameResult, Position, Setup, acts};
pub(crate) use self::puzzle::Puzzle;
pub(crate) use self::review::Review;

/// How much of a game an answer shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum View {
    #[default]
    Full,
    Compact,
}

impl View {
    /// A part of an answer that the compact view leaves out.
    fn if_full<T>(self, part: impl FnOnce() -> T) -> Option<T> {
        (self == Self::Full).then(part)
    }
}
