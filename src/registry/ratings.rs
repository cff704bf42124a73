//! What each level is called, and how strong it is. `docs/levels.md` gives the matches behind the ratings.

use crate::game::{Nim, TicTacToe, Tournament};

pub(crate) const LEVEL_NAMES: [&str; 10] = [
    "Newcomer",
    "Beginner",
    "Casual",
    "Improver",
    "Regular",
    "Club player",
    "Strong",
    "Expert",
    "Master",
    "Full strength",
];

/// What each game's baseline agent is rated.
pub(crate) const BASELINE_RATING: i32 = 1000;

pub(crate) trait Rated {
    /// The agent that level 1 played. Each other level played the one below.
    const BASELINE: &'static str;
    /// The Elo rating of the default agent, by level.
    const RATINGS: [i32; 10];
}

impl Rated for TicTacToe {
    const BASELINE: &'static str = "random";
    const RATINGS: [i32; 10] = [1178, 1285, 1368, 1388, 1410, 1434, 1461, 1489, 1514, 1538];
}

impl Rated for Tournament {
    const BASELINE: &'static str = "weights";
    const RATINGS: [i32; 10] = [849, 1150, 1415, 1640, 1941, 2231, 2484, 2779, 3094, 3402];
}

impl Rated for Nim {
    const BASELINE: &'static str = "random";
    const RATINGS: [i32; 10] = [1223, 1336, 1417, 1462, 1505, 1549, 1592, 1631, 1665, 1696];
}
