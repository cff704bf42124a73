//! The HTTP server. It knows no game by name.
//!
//! A request passes through `net` and `api` to `session`, which keeps games in `store` and thinks on `pool`'s threads.
//! `wire` has the types of the requests and the answers.

pub(crate) mod api;
pub(crate) mod net;
pub(crate) mod pool;
pub(crate) mod session;
pub(crate) mod store;
mod token;
pub(crate) mod wire;
