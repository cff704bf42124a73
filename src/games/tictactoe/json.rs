//! Tic-tac-toe's options, board and moves in JSON.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::training::TicTacToeTrainer;
use crate::games::grid::{RowAndColumn, Rows};
use crate::games::json::{Json, MoveName};
use crate::games::training::Trainer;
use crate::rules::tictactoe::SIZE;
use crate::rules::{Cell, MoveError, Seat, SetupError, TicTacToe};

/// Tic-tac-toe has no options.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {}

impl Json for TicTacToe {
    const TRAINER: Option<&'static dyn Trainer> = Some(&TicTacToeTrainer);

    type OptionsJson = Options;
    type Board = Rows;
    type At = RowAndColumn;

    fn read_options(_: Options) -> Result<(), SetupError> {
        Ok(())
    }

    fn write_options((): &()) -> Options {
        Options {}
    }

    fn read_board(_: Options, board: Rows, _: Option<Seat>) -> Result<Self, SetupError> {
        Self::from_rows(&board.rows)
    }

    fn board(&self) -> Rows {
        Rows { rows: self.rows() }
    }

    fn read_at(&self, at: RowAndColumn) -> Result<Cell, MoveError> {
        at.on_board(SIZE)
    }

    fn write_at(cell: Cell) -> Option<RowAndColumn> {
        Some(cell.into())
    }

    fn name_of(&self, cell: Cell) -> MoveName {
        cell.shared_name(SIZE).into()
    }
}
