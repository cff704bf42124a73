//! Tic-tac-toe's agents, ratings, puzzles and reviews.

#[cfg(feature = "server")]
mod json;
mod picture;
mod record;
#[cfg(feature = "server")]
mod stored;
#[cfg(feature = "server")]
pub(crate) mod training;

use std::sync::Arc;

use super::Variant;
use super::agents::{AgentInfo, Model, Registered, ReviewLimits};
use crate::engine::puzzle::{Difficulty, Puzzle};
use crate::engine::review::Review;
use crate::engine::tictactoe::{self, Forks, Neural, Perceptron, Perfect, Random};
use crate::rules::{Cell, Game, Seat, SetupError, TicTacToe};

impl Variant for TicTacToe {
    const TITLE: &'static str = "Tic-tac-toe";
    const DESCRIPTION: &'static str = "Three in a row on a 3×3 grid.";
    const AGENTS: &'static [Registered<Self>] = &[
        Registered {
            info: AgentInfo {
                levels: true,
                models: true,
                assist: true,
                ..AgentInfo::plain("neural", "A small neural network chooses. At level 10 it never loses.")
            },
            decide: |game, context, rng| {
                let network = context.model().unwrap_or_else(Perceptron::embedded);
                context.ask(Neural::new(network, context.settings.assist != Some(false)), game, rng)
            },
        },
        Registered {
            info: AgentInfo::plain("forks", "Reasons from threats and forks on the eight lines."),
            decide: |game, context, rng| context.ask(Forks, game, rng),
        },
        Registered {
            info: AgentInfo { levels: true, ..AgentInfo::plain("perfect", "Looks ahead to the end of the game.") },
            decide: |game, context, rng| context.ask(Perfect, game, rng),
        },
        Registered {
            info: AgentInfo::plain("random", "Plays any legal move."),
            decide: |game, context, rng| context.ask(Random, game, rng),
        },
    ];
    const STRONGEST: &'static str = "perfect";
    const RATINGS: [i32; 10] = [1178, 1285, 1368, 1388, 1410, 1434, 1461, 1489, 1514, 1538];

    fn puzzle(&self, difficulty: Difficulty, seed: u64) -> Result<Puzzle<Self>, SetupError> {
        Ok(tictactoe::puzzle::puzzle(difficulty, seed))
    }

    fn review(&self, moves: &[Cell], loser: Option<Seat>, _: ReviewLimits<'_>) -> Result<Review<Cell>, SetupError> {
        Ok(tictactoe::review(self, moves, loser))
    }

    fn shown_to_programs(&self) -> serde_json::Value {
        serde_json::json!({"options": {}, "board": {"rows": self.rows()}, "you": self.turn().mark()})
    }

    fn read_model(bytes: &[u8]) -> Result<Model, SetupError> {
        Ok(Arc::new(Perceptron::from_bytes(bytes)?))
    }
}
