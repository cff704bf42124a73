//! The numbers that shape the tree, most of them tuned together by self-play.
//!
//! Depths are in 32nds of a ply, ratings in 32nds of a bit, and margins in points of score.

use crate::engine::gomoku::score::Score;

pub(super) const PLY: i32 = 32;

/// The depth that a move uses up. Forcing moves are cheap, and a quiet one costs a ply.
pub(super) mod cost {
    pub const DEFENCE: i32 = 20;
    pub const COUNTER_FOUR: i32 = 12;
    pub const FOUR: i32 = 13;
    pub const THREE: i32 = 21;
    /// Taken off a deep search of a position for which the table has no move.
    pub const NO_HINT: i32 = 29;
}

/// How unlikely a move may be and still be tried.
pub(super) mod prune {
    pub const BASE: i32 = 71;
    pub const PER_PLY: i32 = 29;
    pub const ON_MAIN_LINE: i32 = 31;
    /// Added while every move tried so far loses.
    pub const WHEN_LOST: i32 = 112;
}

/// How much shallower an unlikely move is searched at first.
pub(super) mod reduce {
    /// The unlikeliness that costs nothing.
    pub const FREE: i32 = 15;
    /// In 256ths of the rest.
    pub const BASE: i32 = 58;
    pub const PER_DOUBLING_OF_DEPTH: i32 = 38;
    pub const LESS_ON_MAIN_LINE: i32 = 27;
}

/// How far from the window an estimate must be to stand in for a search.
pub(super) mod margin {
    use super::Score;

    pub const ABOVE: Score = 42;
    pub const ABOVE_PER_PLY: Score = 67;
    pub const ABOVE_WHEN_THREATENED: Score = 122;
    pub const BELOW: Score = 225;
    pub const BELOW_PER_PLY: Score = 198;
    /// Past this an estimate says only "winning", so margins are measured from here.
    pub const SATURATION: Score = 1039;
}

/// What success elsewhere in the search adds to a move's rating.
pub(super) mod bonus {
    pub const KILLER: i32 = 59;
    pub const COUNTER: i32 = 46;
    pub const HISTORY: i32 = 60;
}

/// Half the width of an iteration's first window.
pub(super) const WINDOW: Score = 26;
/// The most fours in a win that a leaf looks for.
pub(super) const LEAF_FOURS: i32 = 11;
