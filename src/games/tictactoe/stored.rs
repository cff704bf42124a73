//! A tic-tac-toe game's start, as it is stored.

use serde::{Deserialize, Serialize};

use crate::games::stored::{Stored, StoredRows};
use crate::rules::{Game, Seat, TicTacToe};

#[derive(Serialize, Deserialize)]
pub(crate) struct NoOptions {}

impl Stored for TicTacToe {
    type StoredOptions = NoOptions;
    type StoredBoard = StoredRows;

    fn store_options(&self) -> NoOptions {
        NoOptions {}
    }

    fn store_board(&self) -> StoredRows {
        StoredRows { rows: self.rows() }
    }

    fn restore(_: NoOptions, setup: Option<(StoredRows, Seat)>) -> Option<Self> {
        setup.map_or_else(|| Self::new(()), |(board, _)| Self::from_rows(&board.rows)).ok()
    }
}
