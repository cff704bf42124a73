//! The request that starts a game.

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{Allow, MAX_CLOCK_MS, PlayerType};
use crate::error::Error;
use crate::json::{Object, Seed, Whole, schema};
use crate::rules::clock::TimeControl;

request! {
    /// A game to start.
    struct NewGame {
        /// Seat 0, which moves first, and seat 1. Default: a human, then the default agent.
        #[schema(value_type = Option<Vec<NewPlayer>>, min_items = 2, max_items = 2)]
        pub players: Option<Vec<Object<NewPlayer>>>,
        /// In gomoku, in place of `board`: sets up four stones, chosen by the seed, from which neither side is favoured.
        pub balanced: Option<bool>,
        /// A given seed always gives the same choices by the AI. Default: random.
        #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
        pub seed: Option<Seed>,
        /// Unless this is false, an AI that is to move against a human moves at once.
        pub reply: Option<bool>,
        /// The language of the game's sentences, one of the catalog's `languages`. Default: `en`.
        #[schema(examples("en"))]
        pub lang: Option<String>,
        #[schema(value_type = Option<NewClock>)]
        pub clock: Option<Object<NewClock>>,
        #[schema(value_type = Option<Allow>)]
        pub allow: Option<Object<Allow>>,
        /// Whether the result changes the people's ratings. Each human then needs a `ref`, and the game allows no help.
        pub rated: Option<bool>,
        /// An app's own JSON object, of up to 2 KiB. This needs an app's key, and only that app can see it.
        #[schema(value_type = Option<std::collections::HashMap<String, serde_json::Value>>)]
        pub metadata: Option<Box<RawValue>>,
    } + position
}

request! {
    /// Who takes a seat. A human has only `type`, `name` and `ref`.
    struct NewPlayer {
        #[serde(rename = "type")]
        #[schema(value_type = PlayerType)]
        pub kind: String,
        /// A name that is shown to everyone, and written to records.
        #[schema(max_length = 64)]
        pub name: Option<String>,
        /// An app's own id for a person. This needs an app's key, and only that app can see it.
        #[serde(rename = "ref")]
        #[schema(min_length = 1, max_length = 128)]
        pub app_ref: Option<String>,
        /// True chooses `strength` from the recent results of the other seat's `ref`, aiming at an even score.
        pub adaptive: Option<bool>,
    } + ai
}

/// Give either `initial_ms`, with an optional `increment_ms`, or `move_ms`. The clock runs once each seat has moved.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewClock {
    /// Each seat's time for the whole game.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 31536000000u64)]
    pub initial_ms: Option<Whole<1, MAX_CLOCK_MS>>,
    /// Time added to a seat's clock after each of its turns. Default: 0.
    #[schema(value_type = Option<u64>, maximum = 31536000000u64)]
    pub increment_ms: Option<Whole<0, MAX_CLOCK_MS>>,
    /// A limit on each move.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 31536000000u64)]
    pub move_ms: Option<Whole<1, MAX_CLOCK_MS>>,
    /// The limit on a person's move until each seat has moved. If it passes, the game is aborted. Default: a day, or
    /// `move_ms` if that is longer.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 31536000000u64)]
    pub first_move_ms: Option<Whole<1, MAX_CLOCK_MS>>,
}

impl NewClock {
    pub(crate) fn control(&self) -> Result<TimeControl, Error> {
        match (self.initial_ms, self.increment_ms, self.move_ms) {
            (Some(initial), increment, None) => Ok(TimeControl::Game {
                initial: Duration::from_millis(initial.0),
                increment: Duration::from_millis(increment.map_or(0, |increment| increment.0)),
            }),
            (None, None, Some(limit)) => Ok(TimeControl::Move(Duration::from_millis(limit.0))),
            (None, _, None) => Err(Error::invalid("clock gives no time; add initial_ms or move_ms")),
            (.., Some(_)) => Err(Error::invalid("clock has move_ms beside initial_ms or increment_ms; give one kind")),
        }
    }
}
