//! Format 3: a game of format 2, followed by these fields.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Additions {
    /// By seat.
    pub has_moved: [bool; 2],
    pub takeback_offer: Option<u8>,
    /// Present if the game has a clock.
    pub timer: Option<Timer>,
    pub is_rated: bool,
    /// By seat.
    pub rating_changes: Option<[Option<i32>; 2]>,
    pub abandoned_by: Option<u8>,
    /// The indices of the moves that an AI proved to win.
    pub proven_wins: Vec<u32>,
    /// By seat: whether the AI there has weights, and combines them by their sum.
    pub sums_weights: [bool; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Timer {
    pub first_move_ms: u64,
    pub most_moves: u32,
}
