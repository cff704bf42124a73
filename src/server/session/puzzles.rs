//! Puzzles, made on request from a seed. Nothing is stored.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;

use super::{Caller, Result, Service, tokens};
use crate::engine::puzzle::Difficulty;
use crate::json::{Digits, MAX_SEED};
use crate::rules::{Kind, with_history};
use crate::server::pool::Purpose;
use crate::server::view::Puzzle;

/// The usual time to find a puzzle in a game whose agents search. Other games take a few milliseconds.
const TIME_TO_FIND_A_PUZZLE: Duration = Duration::from_millis(200);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct PuzzleQuery {
    #[param(example = "gomoku")]
    game: String,
    /// Gomoku's rule. Default: `freestyle`.
    rule: Option<String>,
    /// In gomoku and Nim, 1 is a win in 3 plies, and each step adds two. Default: 2.
    #[param(value_type = Option<u8>, minimum = 1, maximum = 5)]
    difficulty: Option<Digits<1, { Difficulty::HARDEST as u64 }>>,
    /// A given seed always gives the same puzzle. Default: random.
    #[param(value_type = Option<u64>, maximum = 9007199254740991u64)]
    seed: Option<Digits<0, MAX_SEED>>,
    /// The language of `text`. Default: `en`.
    lang: Option<String>,
}

impl Service {
    pub(crate) async fn puzzle(&self, caller: &Caller, query: PuzzleQuery) -> Result<Puzzle> {
        let game = Kind::find(&query.game)?;
        let options = query.rule.map(|rule| json!({"rule": rule}).to_string());
        let start = game.start(options.as_deref())?;
        let difficulty =
            query.difficulty.and_then(|asked| Difficulty::new(asked.0 as u8)).unwrap_or(Difficulty::DEFAULT);
        let seed = query.seed.map_or_else(tokens::draw_seed, |seed| seed.0);
        let language = self.language(query.lang.as_deref())?;
        let find = move || with_history!(start, history => Puzzle::of(history.start(), difficulty, seed, language));
        let found = if game.strongest().timed {
            self.thinker.chore_of_length(caller, Purpose::Advice, TIME_TO_FIND_A_PUZZLE, find).await?
        } else {
            self.thinker.chore(caller, find).await?
        };
        Ok(found?)
    }
}
