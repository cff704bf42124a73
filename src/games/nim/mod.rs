//! Nim's agents, ratings, puzzles and reviews.

#[cfg(feature = "server")]
mod json;
mod picture;
mod record;
#[cfg(feature = "server")]
mod stored;
#[cfg(feature = "server")]
mod training;

use std::sync::Arc;
use std::time::Duration;

use super::Variant;
use super::agents::{AgentInfo, Model, Registered, ReviewLimits, SelfTraining};
use crate::engine::nim::{self, Learned, Perfect, Random, Table};
use crate::engine::puzzle::{Difficulty, Puzzle};
use crate::engine::review::Review;
use crate::learn;
use crate::rules::{Game, Nim, NimOptions, Seat, SetupError, Take};

impl Variant for Nim {
    const TITLE: &'static str = "Nim";
    const DESCRIPTION: &'static str = "Take stones from a heap in turn; the last move decides the game.";
    const AGENTS: &'static [Registered<Self>] = &[
        Registered {
            info: AgentInfo {
                levels: true,
                models: true,
                self_taught: true,
                ..AgentInfo::plain("learned", "Plays the values that it learned by playing against itself.")
            },
            decide: |game, context, rng| context.ask(Learned::new(context.model()?), game, rng),
        },
        Registered {
            info: AgentInfo { levels: true, ..AgentInfo::plain("perfect", "Works out the winning move at any size.") },
            decide: |game, context, rng| context.ask(Perfect, game, rng),
        },
        Registered {
            info: AgentInfo::plain("random", "Plays any legal move."),
            decide: |game, context, rng| context.ask(Random, game, rng),
        },
    ];
    const STRONGEST: &'static str = "perfect";
    const RATINGS: [i32; 10] = [1223, 1336, 1417, 1462, 1505, 1549, 1592, 1631, 1665, 1696];

    fn puzzle(&self, difficulty: Difficulty, seed: u64) -> Result<Puzzle<Self>, SetupError> {
        Ok(nim::puzzle::puzzle(difficulty, seed))
    }

    fn review(&self, moves: &[Take], loser: Option<Seat>, _: ReviewLimits<'_>) -> Result<Review<Take>, SetupError> {
        Ok(nim::review(self, moves, loser))
    }

    fn shown_to_programs(&self) -> serde_json::Value {
        let NimOptions { heaps, min_take, max_take, misere } = self.options();
        serde_json::json!({
            "options": {"heaps": heaps, "min_take": min_take, "max_take": max_take, "misere": misere},
            "board": {"heaps": self.heaps()},
        })
    }

    fn read_model(bytes: &[u8]) -> Result<Model, SetupError> {
        Ok(Arc::new(Table::from_bytes(bytes)?))
    }

    fn check_model(&self, model: &Model) -> Result<(), SetupError> {
        model.downcast_ref::<Table>().map_or(Ok(()), |table| table.check_plays(self))
    }

    fn self_training(&self) -> Result<SelfTraining, SetupError> {
        nim::check_learnable(self.heaps())?;
        let max_take = nim::binding_max_take(self.options(), self.heaps());
        let learned = NimOptions { heaps: self.heaps().to_vec(), max_take, ..self.options().clone() };
        let start = self.clone();
        let run = move || Ok(Arc::new(learn::nim::master(&start)?) as Model);
        Ok(SelfTraining { key: format!("{learned:?}"), expected: time_to_learn(self.heaps()), run: Box::new(run) })
    }
}

/// Training plays about one game for each position, and a game weighs a few moves for each stone.
fn time_to_learn(heaps: &[u32]) -> Duration {
    let positions: u32 = heaps.iter().map(|stones| stones + 1).product();
    Duration::from_nanos(30) * positions * heaps.iter().sum::<u32>()
}
