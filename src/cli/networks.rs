//! Gomoku networks as the command line names them.

use std::path::Path;
use std::sync::Arc;

use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::eval::weights::Weights;
use crate::learn::gomoku::primer;

/// Reads a file, or takes a name: `embedded` for the built-in network, or `primer` for an untrained one.
pub(super) fn named(name: &Path) -> Result<Weights, String> {
    match name.to_str() {
        Some("embedded") => Ok(Weights::champion()),
        Some("primer") => Ok(primer::weights()),
        _ => Weights::read(name),
    }
}

/// The [`named`] network, unpacked for play.
pub(super) fn ready(name: &Path) -> Result<Arc<Network>, String> {
    Ok(Arc::new(Network::new(named(name)?)))
}
