//! An agent, its model and its network, as the command line asks for them.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files;
use super::setup::level;
use crate::engine::Level;
use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::engine::gomoku::simple::{CellWeights, Combine};
use crate::games::Variant;
use crate::games::agents::{AgentSettings, Bot, Model};
use crate::learn::gomoku::primer;
use crate::rules::SetupError;

/// Far more than any model holds.
const LARGEST_MODEL: usize = 16 << 20;

/// The flags of `play`, which are also the settings of a side in the arena.
#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct Choice {
    /// The AI's strength, 1 to 10 in tenths [default: 10]
    #[arg(long, visible_alias = "strength", value_parser = level)]
    pub level: Option<Level>,
    /// Which agent plays [default: neural, search or learned]
    #[arg(long)]
    pub agent: Option<String>,
    /// A file written by `counterplay train --model`
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Let tic-tac-toe's network play with no help from the fork analysis
    #[arg(long = "no-assist", num_args = 0, default_missing_value = "false")]
    pub assist: Option<bool>,
    /// For gomoku's `weights`: the value of a cell next to 0 to 4 of the agent's own stones [default: 1,3,5,7,9]
    #[arg(long, value_name = "WEIGHTS", value_parser = weights, allow_hyphen_values = true)]
    pub own: Option<[f64; 5]>,
    /// For gomoku's `weights`: the value of a cell next to 0 to 4 of the opponent's stones [default: 0,2,4,6,8]
    #[arg(long, value_name = "WEIGHTS", value_parser = weights, allow_hyphen_values = true)]
    pub opponent: Option<[f64; 5]>,
    /// For gomoku's `weights`: `max` values a cell by its best line, and `sum` adds all its lines up [default: max]
    #[arg(long, value_parser = Combine::named)]
    pub combine: Option<Combine>,
}

impl Choice {
    pub(super) fn bot<G: Variant>(&self, start: &G) -> Result<Bot, SetupError> {
        let usual = CellWeights::DEFAULT;
        let weights = (self.own.is_some() || self.opponent.is_some() || self.combine.is_some()).then(|| CellWeights {
            own: self.own.unwrap_or(usual.own),
            opponent: self.opponent.unwrap_or(usual.opponent),
            combine: self.combine.unwrap_or(usual.combine),
        });
        let settings = AgentSettings { level: self.level.unwrap_or(Level::FULL), assist: self.assist, weights };
        let read = self.model.as_deref().map(|path| move || read_model::<G>(path));
        Bot::new(start, self.agent.as_deref(), settings, read)
    }
}

/// One colour's weights for the `weights` agent.
pub(super) fn weights(text: &str) -> Result<[f64; 5], String> {
    let words = text.split([':', ',', ' ', '/']).filter(|word| !word.is_empty());
    let numbers: Result<Vec<f64>, _> = words.map(str::parse).collect();
    let numbers = numbers.map_err(|_| "give five numbers, such as 1:3:5:7:9")?;
    CellWeights::check(&numbers).map_err(|cause| format!("the list of weights {cause}"))
}

fn read_model<G: Variant>(path: &Path) -> Result<Model, SetupError> {
    let refuse = |cause: &dyn Display| SetupError(format!("cannot read the model {}: {cause}", path.display()));
    G::read_model(&files::read(path, LARGEST_MODEL).map_err(|cause| refuse(&cause))?).map_err(|cause| refuse(&cause))
}

/// Reads a gomoku network's file, or takes a name: `embedded` for the built-in one, or `primer` for an untrained one.
pub(super) fn network_weights(name: &Path) -> Result<NetworkWeights, String> {
    match name.to_str() {
        Some("embedded") => Ok(NetworkWeights::champion()),
        Some("primer") => Ok(primer::weights()),
        _ => NetworkWeights::read(name),
    }
}

/// The network of [`network_weights`], unpacked for play.
pub(super) fn network(name: &Path) -> Result<Arc<Network>, String> {
    Ok(Arc::new(Network::new(network_weights(name)?)))
}
