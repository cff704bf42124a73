//! The JSON that the games on a grid share.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::json;
use crate::rules::{Cell, MoveError};

/// The stones on the grid.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rows {
    /// The rows, top first: `x` is black, `o` is white and `.` is empty. `x` is seat 0 unless `colours` says otherwise.
    pub rows: Vec<String>,
}

/// A cell as indexes into `board.rows`, counted from 0 at the top left.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Cell)]
pub(crate) struct RowAndColumn {
    #[schema(minimum = 0)]
    #[serde(deserialize_with = "json::integer")]
    row: i64,
    #[schema(minimum = 0)]
    #[serde(deserialize_with = "json::integer")]
    col: i64,
}

impl RowAndColumn {
    pub(super) fn on_board(self, size: usize) -> Result<Cell, MoveError> {
        let Self { row, col } = self;
        Cell::checked(row, col, size).ok_or(MoveError::OutsideTheGrid { row, col, size })
    }
}

impl From<Cell> for RowAndColumn {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row.into(), col: cell.col.into() }
    }
}
