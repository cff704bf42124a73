//! Learning gomoku's evaluation from the engine's games against itself.

pub(crate) mod fit;
pub(crate) mod games;
pub(crate) mod growth;
mod model;
mod optimiser;
pub(crate) mod packed;
pub(crate) mod primer;
mod regions;
mod samples;
pub(crate) mod selfplay;
pub(crate) mod starts;
#[cfg(test)]
mod tests;
mod vectors;
