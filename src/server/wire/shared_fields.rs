//! The fields that several requests share: a position, and an AI's settings.

use serde_json::value::RawValue;

use crate::engine::Level;
use crate::error::Error;
use crate::games::agents::Weights;
use crate::games::json::wrong_turn;
use crate::json::Whole;
use crate::rules::{AnyHistory, Kind, Seat};

/// Declares a request, with the groups of fields that follow it: `+ position`, `+ ai` or both. serde's `flatten` would
/// share fields too, but then unknown fields could not be refused.
macro_rules! request {
    ($(#[$attribute:meta])* struct $name:ident { $($fields:tt)* }) => {
        $(#[$attribute])*
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($fields)* }
    };
    ($(#[$attribute:meta])* struct $name:ident { $($fields:tt)* } + position $(+ $group:ident)*) => {
        request! { $(#[$attribute])* struct $name {
            #[schema(value_type = schema::Name)]
            pub game: String,
            #[schema(value_type = Option<schema::Options>)]
            pub options: Option<Box<serde_json::value::RawValue>>,
            #[schema(value_type = Option<schema::Board>)]
            pub board: Option<Box<serde_json::value::RawValue>>,
            /// The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
            #[schema(value_type = Option<u8>, maximum = 1)]
            pub turn: Option<Whole<0, 1>>,
            /// The moves that have been played, from the start or from `board`.
            #[schema(value_type = Option<Vec<schema::Move>>)]
            pub moves: Option<Vec<Box<serde_json::value::RawValue>>>,
            $($fields)*
        } $(+ $group)* }

        impl $name {
            pub(crate) fn start(&self) -> super::Start<'_> {
                super::Start {
                    game: &self.game,
                    options: self.options.as_deref(),
                    board: self.board.as_deref(),
                    turn: self.turn.map(Into::into),
                    moves: self.moves.as_deref().unwrap_or_default(),
                }
            }
        }
    };
    ($(#[$attribute:meta])* struct $name:ident { $($fields:tt)* } + ai) => {
        request! { $(#[$attribute])* struct $name {
            $($fields)*
            #[schema(value_type = Option<schema::Agent>)]
            agent: Option<String>,
            /// From 1, which loses to a beginner, to the default 10. An agent without levels takes only 10.
            #[schema(value_type = Option<u8>, minimum = 1, maximum = 10)]
            level: Option<Whole<1, 10>>,
            /// In place of `level`: 1.0 to 10.0, in tenths.
            #[schema(minimum = 1, maximum = 10)]
            strength: Option<f64>,
            /// The most time for each turn of a search at level 10, up to the catalog's `max_time_ms`. Default: 200.
            #[schema(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
            time_ms: Option<Whole<1, { super::MAX_TIME_MS }>>,
            /// The id of a trained model.
            model: Option<String>,
            /// In tic-tac-toe, false plays the bare network, which can be beaten.
            assist: Option<bool>,
            #[schema(value_type = Option<crate::games::agents::Weights>)]
            weights: Option<crate::json::Object<crate::games::agents::Weights>>,
            /// If false, the AI gives only its move, with no reason, candidates, line or evaluation.
            explain: Option<bool>,
        } }

        impl $name {
            pub(crate) fn ai(&self) -> super::AiRequest<'_> {
                super::AiRequest {
                    agent: self.agent.as_deref(),
                    level: self.level.and_then(|level| crate::engine::Level::new(level.0 as u8)),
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

impl From<Whole<0, 1>> for Seat {
    fn from(seat: Whole<0, 1>) -> Self {
        Self::BOTH[seat.0 as usize]
    }
}

/// The position that a request describes.
pub(crate) struct Start<'a> {
    pub game: &'a str,
    pub options: Option<&'a RawValue>,
    pub board: Option<&'a RawValue>,
    /// The seat to move on `board`. Without a board, it is checked against the seat to move after `moves`.
    pub turn: Option<Seat>,
    pub moves: &'a [Box<RawValue>],
}

impl Start<'_> {
    /// Whether the request gives a position of its own.
    pub(crate) fn is_given(&self) -> bool {
        self.board.is_some() || !self.moves.is_empty()
    }

    /// `at` is the time to note for the moves.
    pub(crate) fn read(self, at: Option<i64>) -> Result<AnyHistory, Error> {
        let kind = Kind::find(self.game)?;
        let options = self.options.map(RawValue::get);
        let game = match self.board {
            Some(board) => kind.set_up(options, board.get(), self.turn)?,
            None => kind.start(options)?,
        };
        self.play_from(game, at)
    }

    pub(crate) fn play_from(self, mut game: AnyHistory, at: Option<i64>) -> Result<AnyHistory, Error> {
        game.play_all(self.moves, at)?;
        match (self.board, self.turn, game.turn()) {
            (None, Some(named), Some(mover)) if named != mover => Err(wrong_turn(mover)),
            _ => Ok(game),
        }
    }
}

/// What a request asks of an AI.
#[derive(Clone, Copy, Default)]
pub(crate) struct AiRequest<'a> {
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
    pub(crate) fn level(&self) -> Result<Level, Error> {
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
    pub(crate) fn first_given(&self) -> Option<&'static str> {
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
