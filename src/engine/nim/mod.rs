//! Nim agents.

mod agents;
mod explain;
mod facts;
mod heaps;
mod levels;
pub(crate) mod puzzle;
mod table;
pub(crate) mod theory;
mod verdicts;

#[cfg(test)]
pub(crate) mod oracle;
#[cfg(test)]
pub(crate) mod tests;

pub use agents::{Learned, Perfect, Random};
pub(crate) use explain::review;
pub(crate) use facts::{NimFact, TableFact};
pub(crate) use heaps::Heaps;
pub use table::Table;
pub(crate) use table::{MAX_POSITIONS, binding_max_take, check_learnable};
pub(crate) use verdicts::Verdicts;
