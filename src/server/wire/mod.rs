//! The JSON that clients send and receive. The doc comments of these types are published in `openapi.yaml`.

#[macro_use]
mod shared_fields;

mod actions;
mod analysis;
mod answers;
mod apps;
mod catalog;
mod decision;
mod game;
mod limits;
mod model;
mod new_game;
mod people;
mod position;
mod puzzle;
mod review;

use serde::{Deserialize, Serialize, Serializer};

pub(crate) use self::actions::*;
pub(crate) use self::analysis::*;
pub(crate) use self::answers::*;
pub(crate) use self::apps::*;
pub(crate) use self::catalog::*;
pub(crate) use self::decision::*;
pub(crate) use self::game::*;
pub(crate) use self::limits::*;
pub(crate) use self::model::*;
pub(crate) use self::new_game::*;
pub(crate) use self::people::*;
pub(crate) use self::position::*;
pub(crate) use self::puzzle::*;
pub(crate) use self::review::*;
pub(crate) use self::shared_fields::*;

/// How much of a game an answer shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum View {
    #[default]
    Full,
    Compact,
}

impl View {
    /// A part of an answer that the compact view leaves out.
    fn if_full<T>(self, part: impl FnOnce() -> T) -> Option<T> {
        (self == Self::Full).then(part)
    }
}

/// Unix milliseconds, written as RFC 3339 to the second.
pub(crate) struct Time(pub i64);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&jiff::Timestamp::from_second(self.0 / 1000).unwrap_or_default())
    }
}
