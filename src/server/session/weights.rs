//! A gomoku `weights` agent's weights, as clients send and see them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::gomoku::simple::CellWeights;
use crate::error::Error;

/// For the agent `weights`: the worth of a cell beside 0 to 4 stones in a line. A cell is worth the greater of its two.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weights {
    /// Beside its own stones. Default: 1, 3, 5, 7, 9.
    #[schema(min_items = 5, max_items = 5)]
    own: Option<Vec<f64>>,
    /// Beside the opponent's. Default: 0, 2, 4, 6, 8.
    #[schema(min_items = 5, max_items = 5)]
    opponent: Option<Vec<f64>>,
}

impl Weights {
    pub(super) fn read(&self) -> Result<CellWeights, Error> {
        Ok(CellWeights::new(self.own.as_deref(), self.opponent.as_deref())?)
    }
}

impl From<CellWeights> for Weights {
    fn from(weights: CellWeights) -> Self {
        Self { own: Some(weights.own.into()), opponent: Some(weights.opponent.into()) }
    }
}
