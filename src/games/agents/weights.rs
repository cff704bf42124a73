//! A gomoku `weights` agent's weights, as clients send and see them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::gomoku::simple::CellWeights;
use crate::error::Error;

/// For the agent `weights`: the value of a cell next to 0 to 4 stones in a line. Each cell has one value for the
/// agent's own stones and one for the opponent's, and the greater counts.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weights {
    /// The values next to the agent's own stones. Default: 1, 3, 5, 7, 9.
    #[schema(min_items = 5, max_items = 5)]
    own: Option<Vec<f64>>,
    /// The values next to the opponent's stones. Default: 0, 2, 4, 6, 8.
    #[schema(min_items = 5, max_items = 5)]
    opponent: Option<Vec<f64>>,
}

impl Weights {
    pub(crate) fn read(&self) -> Result<CellWeights, Error> {
        Ok(CellWeights::new(self.own.as_deref(), self.opponent.as_deref())?)
    }
}

impl From<CellWeights> for Weights {
    fn from(weights: CellWeights) -> Self {
        Self { own: Some(weights.own.into()), opponent: Some(weights.opponent.into()) }
    }
}
