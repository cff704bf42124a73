//! An opponent for tic-tac-toe, gomoku and Nim that explains its moves.
#![allow(dead_code, unused_imports)]

mod arena;
mod catalog;
#[doc(hidden)]
pub mod cli;
mod engine;
mod game;
mod http;
mod learn;
mod pool;
mod record;
mod rng;
mod session;
mod store;
mod text;

pub use engine::{Agent, Candidate, Decision, Evaluation, Explanation, Level, Limits, Outcome, Reason, Stats};
pub use game::{
    Cell, Game, Gomoku, GomokuOptions, MoveError, Nim, NimOptions, Rule, Seat, SetupError, Status, Take, TicTacToe,
};
pub use rng::Rng;
