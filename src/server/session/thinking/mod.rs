//! Asking agents: for a game's move, or for advice that changes nothing.

mod advice;
mod model_cache;
mod question;
mod thinker;

pub(super) use self::model_cache::ModelCache;
pub(super) use self::question::{Occasion, Question};
pub(super) use self::thinker::Thinker;
