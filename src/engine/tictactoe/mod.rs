//! Tic-tac-toe agents. Inside this module a cell is its index, 0 to 8, and a set of cells is a mask.

mod agents;
mod explain;
pub(crate) mod facts;
mod levels;
pub(crate) mod network;
pub(crate) mod puzzle;
mod review;
pub(crate) mod solved;
pub(crate) mod threats;

#[cfg(test)]
pub(crate) mod oracle;
#[cfg(test)]
mod tests;

pub use agents::{Forks, Neural, Perfect, Random};
pub(crate) use network::Perceptron;
pub(crate) use review::review;

use crate::rules::Cell;
use crate::rules::tictactoe::SIZE;
pub(crate) use crate::rules::tictactoe::indices;

/// The members of `mask` that pass `test`.
fn filter(mask: u16, test: impl Fn(usize) -> bool) -> u16 {
    indices(mask).filter(|&index| test(index)).fold(0, |kept, index| kept | 1 << index)
}

fn holds(mask: u16, index: usize) -> bool {
    mask >> index & 1 == 1
}

fn cell(index: usize) -> Cell {
    Cell::from_index(index, SIZE)
}
