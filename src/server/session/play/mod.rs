//! What clients do to stored games: start, read, change, follow and delete them.

mod counters;
mod create;
mod reads;
mod rematch;
mod repeats;
mod replies;
mod seating;
mod streams;
mod timekeeper;
mod timeouts;
mod writes;

pub(super) use self::counters::GameCounters;
pub(crate) use self::repeats::Repeat;
pub(super) use self::replies::UNASKED_TURNS_AT_ONCE;
pub(super) use self::streams::Streams;
pub(crate) use self::streams::{Event, KEEP_ALIVE};
pub(super) use self::timekeeper::Timekeeper;
pub(crate) use self::writes::Action;
