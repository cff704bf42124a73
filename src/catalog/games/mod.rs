//! Each game's JSON and agents.

mod gomoku;
mod grid;
pub(super) mod nim;
pub(super) mod tictactoe;
