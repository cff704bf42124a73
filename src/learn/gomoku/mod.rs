//! Learning gomoku's evaluation from the engine's games against itself.

pub(crate) mod fit;
pub(crate) mod games;
mod model;
pub(crate) mod primer;
mod samples;
pub(crate) mod selfplay;
#[cfg(test)]
mod tests;
