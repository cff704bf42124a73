//! What clients send.

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

pub(crate) use self::advice::*;
use super::clock::Timer;
use super::error::Result;
use super::player::PlayerType;
use super::state::Allow;
use super::weights::Weights;
use crate::engine::Level;
use crate::error::Error;
use crate::json::{MAX_SEED, Object, Seed, Whole, schema};
use crate::rules::Seat;
use crate::rules::clock::TimeControl;

pub(crate) const DEFAULT_REVIEW_MS: u64 = 1000;
/// An hour: the most that an operator may allow.
pub(crate) const MAX_TIME_MS: u64 = 3_600_000;
pub(crate) const DEFAULT_CANDIDATES: u64 = 5;
/// As many as the largest Nim position has moves.
pub(crate) const MAX_CANDIDATES: u64 = 10_000;
pub(crate) const MAX_MULTIPV: u64 = 10;
/// A year.
pub(crate) const MAX_CLOCK_MS: u64 = 365 * 24 * 60 * 60 * 1000;

pub(super) type Version = Whole<0, MAX_SEED>;

impl From<Whole<0, 1>> for Seat {
    fn from(seat: Whole<0, 1>) -> Self {
        Self::BOTH[seat.0 as usize]
    }
}

/// Declares a request that has an AI's settings among its fields. serde's `flatten` would share them too, but then
/// unknown fields could not be refused.
macro_rules! with_ai_fields {
    ($(#[$attribute:meta])* struct $name:ident { $($fields:tt)* }) => {
        $(#[$attribute])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($fields)*
            #[schema(value_type = Option<schema::Agent>)]
            agent: Option<String>,
            /// From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
            #[schema(value_type = Option<u8>, minimum = 1, maximum = 10)]
            level: Option<Whole<1, 10>>,
            /// In place of `level`: 1.0 to 10.0, in tenths.
            #[schema(minimum = 1, maximum = 10)]
            strength: Option<f64>,
            /// The time for each turn of a search at level 10, up to the catalog's `max_time_ms`. Default: 200.
            #[schema(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
            time_ms: Option<Whole<1, MAX_TIME_MS>>,
            /// The id of a trained model.
            model: Option<String>,
            /// In tic-tac-toe, false plays the bare network, which can be beaten.
            assist: Option<bool>,
            #[schema(value_type = Option<Weights>)]
            weights: Option<Object<Weights>>,
            /// If false, the AI gives only its move, with no reason, candidates, line or evaluation.
            explain: Option<bool>,
        }

        impl $name {
            pub(in crate::server::session) fn ai(&self) -> AiRequest<'_> {
                AiRequest {
                    agent: self.agent.as_deref(),
                    level: self.level.and_then(|level| Level::new(level.0 as u8)),
                    strength: self.strength,
                    time_ms: self.time_ms.map(|time| time.0),
                    model: self.model.as_deref(),
                    assist: self.assist,
                    weights: self.weights.as_ref().map(|weights| &weights.0),
                    explain: self.explain,
                }
            }
        }
    };
}

// The module comes after the macro, which it uses.
mod advice;

/// What a request asks of an AI.
#[derive(Clone, Copy, Default)]
pub(super) struct AiRequest<'a> {
    pub agent: Option<&'a str>,
    pub level: Option<Level>,
    pub strength: Option<f64>,
    pub time_ms: Option<u64>,
    pub model: Option<&'a str>,
    pub assist: Option<bool>,
    pub weights: Option<&'a Weights>,
    pub explain: Option<bool>,
}

impl AiRequest<'_> {
    pub(super) fn level(&self) -> Result<Level> {
        let Some(strength) = self.strength else { return Ok(self.level.unwrap_or(Level::FULL)) };
        let out_of_range = || Error::invalid(format!("strength is {strength:?}; give 1.0 to 10.0, in tenths"));
        let exact = Level::from_strength(strength).ok_or_else(out_of_range)?;
        // A player in an answer has both fields, and a client may send that player back unchanged.
        if self.level.is_some_and(|level| level.get() != exact.get()) {
            return Err(Error::invalid("level and strength disagree; give only one"));
        }
        Ok(exact)
    }

    /// The name of a field that was given, if any was.
    pub(super) fn first_given(&self) -> Option<&'static str> {
        let fields = [
            ("agent", self.agent.is_some()),
            ("level", self.level.is_some()),
            ("strength", self.strength.is_some()),
            ("time_ms", self.time_ms.is_some()),
            ("model", self.model.is_some()),
            ("assist", self.assist.is_some()),
            ("weights", self.weights.is_some()),
            ("explain", self.explain.is_some()),
        ];
        fields.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

/// A game to start.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
    #[schema(value_type = schema::Name)]
    pub(super) game: String,
    #[schema(value_type = Option<schema::Options>)]
    pub(super) options: Option<Box<RawValue>>,
    /// Seat 0, which moves first, and seat 1. Default: a human, then the default agent.
    #[schema(value_type = Option<Vec<NewPlayer>>, min_items = 2, max_items = 2)]
    pub(super) players: Option<Vec<Object<NewPlayer>>>,
    #[schema(value_type = Option<schema::Board>)]
    pub(super) board: Option<Box<RawValue>>,
    /// The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
    #[schema(value_type = Option<u8>, maximum = 1)]
    pub(super) turn: Option<Whole<0, 1>>,
    /// In gomoku, in place of `board`: sets up four stones, chosen by the seed, from which neither side is favoured.
    pub(super) balanced: Option<bool>,
    /// Moves that are already played, from the start or from `board`.
    #[schema(value_type = Option<Vec<schema::Move>>)]
    pub(super) moves: Option<Vec<Box<RawValue>>>,
    /// A given seed always gives the same choices by the AI. Default: random.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) seed: Option<Seed>,
    /// Unless this is false, an AI that is to move against a human moves at once.
    pub(super) reply: Option<bool>,
    /// The language of the game's sentences, one of the catalog's `languages`. Default: `en`.
    #[schema(examples("en"))]
    pub(super) lang: Option<String>,
    #[schema(value_type = Option<NewClock>)]
    pub(super) clock: Option<Object<NewClock>>,
    #[schema(value_type = Option<Allow>)]
    pub(super) allow: Option<Object<Allow>>,
    /// An app's own JSON object, of up to 2 KiB. This needs an app's key, and only that app can see it.
    #[schema(value_type = Option<std::collections::HashMap<String, serde_json::Value>>)]
    pub(super) metadata: Option<Box<RawValue>>,
}

with_ai_fields! {
    /// Who takes a seat. A human has only `type`, `name` and `ref`.
    struct NewPlayer {
        #[serde(rename = "type")]
        #[schema(value_type = PlayerType)]
        pub(super) kind: String,
        /// A name that is shown to everyone, and written to records.
        #[schema(max_length = 64)]
        pub(super) name: Option<String>,
        /// An app's own id for a person. This needs an app's key, and only that app can see it.
        #[serde(rename = "ref")]
        #[schema(min_length = 1, max_length = 128)]
        pub(super) app_ref: Option<String>,
        /// True chooses `strength` from the recent results of the other seat's `ref`, aiming at an even score.
        pub(super) adaptive: Option<bool>,
    }
}

/// Give either `initial_ms`, with an optional `increment_ms`, or `move_ms`. The clock runs once each seat has moved.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewClock {
    /// Each seat's time for the whole game.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 31536000000u64)]
    initial_ms: Option<Whole<1, MAX_CLOCK_MS>>,
    /// Time added to a seat's clock after each of its turns. Default: 0.
    #[schema(value_type = Option<u64>, maximum = 31536000000u64)]
    increment_ms: Option<Whole<0, MAX_CLOCK_MS>>,
    /// A limit on each move.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 31536000000u64)]
    move_ms: Option<Whole<1, MAX_CLOCK_MS>>,
    /// The limit on a person's move until each seat has moved. If it passes, the game is aborted. Default: a day, or
    /// `move_ms` if that is longer.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 31536000000u64)]
    first_move_ms: Option<Whole<1, MAX_CLOCK_MS>>,
}

impl NewClock {
    pub(super) fn timer(&self) -> Result<Timer> {
        Ok(Timer::new(self.control()?, self.first_move_ms.map(|time| Duration::from_millis(time.0))))
    }

    fn control(&self) -> Result<TimeControl> {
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

/// A human's move.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    #[serde(rename = "move")]
    #[schema(value_type = schema::Move)]
    pub(super) mv: Box<RawValue>,
    /// Write only if the game is at this version, so that a retry never plays twice.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) version: Option<Version>,
    /// Unless this is false, an AI opponent replies in the same answer.
    pub(super) reply: Option<bool>,
}

/// The body of a write that takes only an optional version.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VersionRequest {
    /// Write only if the game is at this version, so that a retry never acts twice.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) version: Option<Version>,
}

/// Who resigns, or makes an offer.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SeatRequest {
    /// Default: the seat of the token. With the owner's token it is the only human, or the seat to move between two
    /// AIs. Between two people the owner must name a seat.
    #[schema(value_type = Option<u8>, maximum = 1)]
    seat: Option<Whole<0, 1>>,
    /// Write only if the game is at this version.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    pub(super) version: Option<Version>,
}

impl SeatRequest {
    pub(super) fn seat(&self) -> Option<Seat> {
        self.seat.map(Seat::from)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct LanguageQuery {
    /// The language of the sentences. Default: the game's.
    pub lang: Option<String>,
}
