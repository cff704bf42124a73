//! The HTTP server. It knows no game by name.
//!
//! A request passes through `net` and `api` to `session`, which keeps games in `store`, thinks on `pool`'s threads,
//! and answers with a `view`.

pub(crate) mod api;
pub(crate) mod net;
pub(crate) mod pool;
pub(crate) mod session;
pub(crate) mod store;
pub(crate) mod view;
