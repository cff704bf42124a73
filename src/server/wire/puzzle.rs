//! A position with a win to find.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use crate::engine::puzzle::Difficulty;
use crate::games::json::{Json, MoveName};
use crate::json;
use crate::json::{Digits, MAX_SEED, schema};
use crate::language::{Language, Why};
use crate::rules::SetupError;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct PuzzleQuery {
    #[param(example = "gomoku")]
    pub game: String,
    /// Gomoku's rule. Default: `freestyle`.
    pub rule: Option<String>,
    /// In gomoku and Nim, 1 is a win in 3 plies, and each step adds two. Default: 2.
    #[param(value_type = Option<u8>, minimum = 1, maximum = 5)]
    pub difficulty: Option<Digits<1, { Difficulty::HARDEST as u64 }>>,
    /// A given seed always gives the same puzzle. Default: random.
    #[param(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub seed: Option<Digits<0, MAX_SEED>>,
    /// The language of `text`. Default: `en`.
    pub lang: Option<String>,
}

/// A position in which the side to move wins in `plies`, and no sooner. To play it, start a game with its `game`,
/// `options`, `board` and `turn`.
#[derive(Serialize, ToSchema)]
pub(crate) struct Puzzle {
    #[schema(value_type = schema::Name)]
    pub game: &'static str,
    #[schema(value_type = schema::Options)]
    pub options: Box<RawValue>,
    #[schema(value_type = schema::Board)]
    pub board: Box<RawValue>,
    /// The seat to move.
    #[schema(maximum = 1)]
    pub turn: usize,
    difficulty: u8,
    pub seed: u64,
    /// Both sides' moves, to the end of the game.
    pub plies: u32,
    /// Every first move that wins in `plies`. In gomoku from 7 plies on, only wins by continuous threats are counted.
    #[schema(value_type = Vec<String>)]
    solutions: Vec<MoveName>,
    /// The first solution against the longest defence.
    #[schema(value_type = Vec<String>)]
    line: Vec<MoveName>,
    #[schema(value_type = schema::Facts)]
    why: Why,
    /// Why the first solution wins. This gives the answer away.
    text: String,
}

impl Puzzle {
    pub(crate) fn of<G: Json>(
        start: &G,
        difficulty: Difficulty,
        seed: u64,
        language: &Language,
    ) -> Result<Self, SetupError> {
        let puzzle = start.puzzle(difficulty, seed)?;
        let position = &puzzle.position;
        Ok(Self {
            game: G::NAME,
            options: json::raw(&G::write_options(position.options())),
            board: json::raw(&position.board()),
            turn: position.turn().index(),
            difficulty: difficulty.get(),
            seed,
            plies: puzzle.plies,
            solutions: position.names(&puzzle.solutions),
            line: position.names(&puzzle.line),
            text: language.render(&puzzle.explanation.why),
            why: puzzle.explanation.why,
        })
    }
}
