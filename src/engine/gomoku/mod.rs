//! The gomoku agents.

mod agent;
pub(crate) mod bench;
pub(crate) mod board;
pub(crate) mod eval;
pub(crate) mod explain;
pub(crate) mod levels;
mod memory;
pub(crate) mod opening;
pub(crate) mod puzzle;
mod report;
pub(crate) mod review;
pub(crate) mod score;
pub(crate) mod search;
pub(crate) mod simple;
pub(crate) mod table;
#[cfg(test)]
mod tests;

pub use agent::Search;
pub(crate) use memory::GameMemories;
pub(crate) use report::Thought;
