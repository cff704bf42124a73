//! A gomoku `weights` agent's weights, as clients send and see them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::gomoku::simple::CellWeights;
use crate::error::Error;

/// For the agent `weights`: the value of a cell next to 0 to 4 stones in a line. Each cell has values for the agent's own
/// stones and for the opponent's, and `combine` says how they make its worth.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weights {
    /// The values next to the agent's own stones. Default: 1, 3, 5, 7, 9.
    #[schema(min_items = 5, max_items = 5)]
    own: Option<Vec<f64>>,
    /// The values next to the opponent's stones. Default: 0, 2, 4, 6, 8.
    #[schema(min_items = 5, max_items = 5)]
    opponent: Option<Vec<f64>>,
    /// Default: `max`.
    #[schema(value_type = Option<Combine>)]
    combine: Option<String>,
}

/// `max` takes each colour's longest line through a cell, and the greater of the two values. `sum` adds the values of
/// all four lines, for both colours.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the engine's type")]
#[schema(rename_all = "lowercase")]
enum Combine {
    Max,
    Sum,
}

impl Weights {
    pub(crate) fn read(&self) -> Result<CellWeights, Error> {
        Ok(CellWeights::new(self.own.as_deref(), self.opponent.as_deref(), self.combine.as_deref())?)
    }
}

impl From<CellWeights> for Weights {
    fn from(weights: CellWeights) -> Self {
        let CellWeights { own, opponent, combine } = weights;
        Self { own: Some(own.into()), opponent: Some(opponent.into()), combine: Some(combine.to_string()) }
    }
}
