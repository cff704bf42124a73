//! The numbers that shape the search tree. Most of them were tuned together by self-play.
//!
//! Depths are in 32nds of a ply, move ratings in 32nds of a bit, and margins in points of score.
//! A change here changes the strength of every level, so run `counterplay fit-levels` afterwards.

use crate::engine::gomoku::score::Score;

pub(super) const PLY: i32 = 32;
/// The plies that each round of iterative deepening adds.
pub(super) const PLIES_PER_ITERATION: u32 = 2;
/// Half the width of an iteration's first aspiration window.
pub(super) const ASPIRATION_WINDOW: Score = 28;
/// The most fours in a row that the quiescence search plays.
pub(super) const LEAF_FOURS: i32 = 11;
/// A table entry may be this much shallower than the search that it replaces.
pub(super) const TABLE_DEPTH_TOLERANCE: i32 = 28;
/// A threatened position is still searched when the depth is this far below zero. The depth then starts again from
/// zero, so a chain of threats is followed to its end.
pub(super) const THREAT_EXTENSION: i32 = 24;
/// A score that fails high loses `FAIL_HIGH_DAMPING / (depth + PLY + FAIL_HIGH_DAMPING)` of its lead over beta.
pub(super) const FAIL_HIGH_DAMPING: i32 = 85;

/// The depth that a move uses up. Forcing moves are cheap, and a quiet move costs a whole ply.
pub(super) mod cost {
    pub const DEFENCE: i32 = 20;
    pub const COUNTER_FOUR: i32 = 6;
    pub const FOUR: i32 = 17;
    pub const THREE: i32 = 18;
}

/// Late move pruning: how unlikely the network may find a move before the search skips it.
pub(super) mod pruning {
    pub const BASE: i32 = 86;
    pub const PER_PLY: i32 = 35;
    /// Added on the principal variation.
    pub const ON_PV: i32 = 20;
    /// Added while every move tried so far loses.
    pub const WHEN_LOST: i32 = 140;
}

/// Late move reductions: how much shallower an unlikely move is searched at first.
pub(super) mod reduction {
    /// A move may be this unlikely and not be reduced.
    pub const FREE: i32 = 16;
    /// Any further unlikeliness is multiplied by this many 256ths.
    pub const BASE: i32 = 88;
    pub const PER_DOUBLING_OF_DEPTH: i32 = 40;
    pub const LESS_ON_PV: i32 = 27;
    /// Internal iterative reduction: a deep search is this much shallower when the table has no move to try first.
    pub const WITHOUT_TABLE_MOVE: i32 = 26;
}

/// How far outside the window an estimate must be to replace a search.
pub(super) mod margin {
    use super::Score;

    pub const REVERSE_FUTILITY: Score = 36;
    pub const REVERSE_FUTILITY_PER_PLY: Score = 84;
    pub const REVERSE_FUTILITY_WHEN_THREATENED: Score = 200;
    pub const RAZORING: Score = 225;
    pub const RAZORING_PER_PLY: Score = 200;
    /// An estimate beyond this only says "winning", so margins are measured from no further out.
    pub const SATURATION: Score = 1039;
}

/// What the killer, countermove and history heuristics add to a move's rating.
pub(super) mod bonus {
    pub const KILLER: i16 = 42;
    pub const COUNTERMOVE: i16 = 42;
    pub const HISTORY: i32 = 80;
}

/// How far the network's estimate is moved by what else the search knows.
pub(super) mod correction {
    /// The weight of the correction history. That history learns from scores that it has already moved, so the weight
    /// is well under 100.
    pub const HISTORY_PERCENT: i32 = 62;
    /// The weight of the estimate of the position one move earlier.
    pub const PREVIOUS_ESTIMATE_PERCENT: i32 = 13;
}

/// How the network's estimate sets a new proof number. The number grows by one for each step by which the estimate
/// falls short of a win for the attacker. These were tuned on puzzles.
pub(super) mod proof {
    use super::Score;

    pub const ATTACK_LOOKS_WON: Score = 1000;
    pub const ATTACK_STEP: Score = 50;
    pub const DEFENCE_LOOKS_LOST: Score = -700;
    pub const DEFENCE_STEP: Score = 100;
    pub const MOST_STEPS: i32 = 60;
}
