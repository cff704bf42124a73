//! Nim agents.

mod agents;
mod explain;
mod heaps;
mod levels;
mod review;
mod table;
pub(crate) mod theory;

#[cfg(test)]
pub(crate) mod oracle;
#[cfg(test)]
pub(crate) mod tests;

pub use agents::{Learned, Perfect, Random};
pub(crate) use explain::counted;
pub(crate) use heaps::Heaps;
pub(crate) use review::review;
pub use table::Table;
pub(crate) use table::{MAX_POSITIONS, check_learnable};
