//! The numbers that shape the tree, most of them tuned together by self-play.
//!
//! Depths are in 32nds of a ply, ratings in 32nds of a bit, and margins in points of score.

use crate::engine::gomoku::score::Score;

pub(super) const PLY: i32 = 32;
/// The most fours in a win that the quick look tries.
pub(super) const LEAF_FOURS: i32 = 11;

pub(super) struct Tuning {
    pub cost: Cost,
    pub prune: Prune,
    pub reduce: Reduce,
    pub margin: Margin,
    pub bonus: Bonus,
    /// Half the width of an iteration's first window.
    pub window: Score,
    /// Whether a position for which the table has no move gets a leaf's look for a win by fours, before its moves.
    pub fours_first: bool,
    /// A score above the window loses `doubt / (depth + PLY + doubt)` of its lead.
    pub doubt: i32,
    /// With none, the network's estimates are taken as they are.
    pub trust: Option<Trust>,
    /// The plies that each iteration adds.
    pub stride: u32,
    /// How much shallower than wanted a search in the table may be, and still answer.
    pub slack: i32,
    /// How far below zero the depth may be, and a threatened position still be searched. The debt is not carried on, so
    /// a chain of threats is followed to its end.
    pub overdraft: i32,
}

/// The percentages by which an estimate follows what else is known.
pub(super) struct Trust {
    /// Well under 100, because the corrections are learned from scores that they have moved.
    pub corrections: i32,
    /// That of the position a move earlier.
    pub last_estimate: i32,
}

/// The depth that a move uses up. Forcing moves are cheap, and a quiet one costs a ply.
pub(super) struct Cost {
    pub defence: i32,
    pub counter_four: i32,
    pub four: i32,
    pub three: i32,
    /// Taken off a deep search of a position for which the table has no move.
    pub no_hint: i32,
}

/// How unlikely a move may be and still be tried.
pub(super) struct Prune {
    pub base: i32,
    pub per_ply: i32,
    pub on_main_line: i32,
    /// Added while every move tried so far loses.
    pub when_lost: i32,
}

/// How much shallower an unlikely move is searched at first.
pub(super) struct Reduce {
    /// The unlikeliness that costs nothing.
    pub free: i32,
    /// In 256ths of the rest.
    pub base: i32,
    pub per_doubling_of_depth: i32,
    pub less_on_main_line: i32,
}

/// How far from the window an estimate must be to stand in for a search.
pub(super) struct Margin {
    pub above: Score,
    pub above_per_ply: Score,
    pub above_when_threatened: Score,
    pub below: Score,
    pub below_per_ply: Score,
    /// Past this an estimate says only "winning", so margins are measured from here.
    pub saturation: Score,
}

/// What success elsewhere in the search adds to a move's rating.
pub(super) struct Bonus {
    pub killer: i16,
    pub counter: i16,
    pub history: i32,
}

impl Tuning {
    /// It never changes, so that the levels below 10 and puzzles stay as they are.
    pub const STEADY: Self = Self {
        cost: Cost { defence: 20, counter_four: 12, four: 13, three: 21, no_hint: 29 },
        prune: Prune { base: 71, per_ply: 29, on_main_line: 31, when_lost: 112 },
        reduce: Reduce { free: 15, base: 58, per_doubling_of_depth: 38, less_on_main_line: 27 },
        margin: Margin {
            above: 42,
            above_per_ply: 67,
            above_when_threatened: 122,
            below: 225,
            below_per_ply: 198,
            saturation: 1039,
        },
        bonus: Bonus { killer: 59, counter: 46, history: 60 },
        window: 26,
        fours_first: false,
        doubt: 0,
        trust: None,
        stride: 1,
        slack: 0,
        overdraft: 0,
    };

    /// The strongest so far, for level 10, reviews and self-play.
    pub const CHAMPION: Self = Self {
        cost: Cost { defence: 20, counter_four: 6, four: 17, three: 18, no_hint: 26 },
        prune: Prune { base: 86, per_ply: 35, on_main_line: 20, when_lost: 140 },
        reduce: Reduce { free: 16, base: 88, per_doubling_of_depth: 40, less_on_main_line: 27 },
        margin: Margin {
            above: 36,
            above_per_ply: 84,
            above_when_threatened: 200,
            below: 225,
            below_per_ply: 200,
            saturation: 1039,
        },
        bonus: Bonus { killer: 42, counter: 42, history: 80 },
        window: 28,
        fours_first: true,
        doubt: 85,
        trust: Some(Trust { corrections: 62, last_estimate: 13 }),
        stride: 2,
        slack: 28,
        overdraft: 24,
    };
}
