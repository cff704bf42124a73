//! A gomoku game's start, as it is stored.

use serde::{Deserialize, Serialize};

use crate::games::stored::{Stored, StoredRows};
use crate::rules::{Game, Gomoku, GomokuOptions, Opening, Seat, Tournament, TournamentOptions};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredOptions {
    size: usize,
    rule: String,
    /// Formats 1 and 2 leave out `opening` and `passes` where they have their usual values.
    opening: Option<String>,
    passes: Option<bool>,
}

impl Stored for Tournament {
    type StoredOptions = StoredOptions;
    type StoredBoard = StoredRows;

    fn store_options(&self) -> StoredOptions {
        let TournamentOptions { size, rule, opening, passes } = *self.options();
        StoredOptions { size, rule: rule.to_string(), opening: Some(opening.to_string()), passes: Some(passes) }
    }

    fn store_board(&self) -> StoredRows {
        StoredRows { rows: self.rows() }
    }

    fn restore(stored: StoredOptions, setup: Option<(StoredRows, Seat)>) -> Option<Self> {
        let board = GomokuOptions::new(stored.size, stored.rule.parse().ok()?);
        let usual = TournamentOptions::new(board, stored.opening.map_or(Ok(Opening::None), |name| name.parse()).ok()?);
        let options = TournamentOptions { passes: stored.passes.unwrap_or(usual.passes), ..usual };
        let Some((stones, turn)) = setup else { return Self::new(options).ok() };
        Self::from_position(options, Gomoku::composed(board, &stones.rows, turn).ok()?).ok()
    }
}
