//! How a stored game holds its start.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::rules::history::History;
use crate::rules::{AnyHistory, Game, Kind, Seat, with_history, with_kind};

/// Users' databases hold these types as JSON, so they must always read what any release wrote. They are apart from the
/// API's types, which are therefore free to change.
pub(crate) trait Stored: Game {
    type StoredOptions: Serialize + DeserializeOwned;
    type StoredBoard: Serialize + DeserializeOwned;

    fn store_options(&self) -> Self::StoredOptions;

    fn store_board(&self) -> Self::StoredBoard;

    /// The usual start, or with a `setup` that board with that seat to move. `None` if the data is damaged.
    fn restore(options: Self::StoredOptions, setup: Option<(Self::StoredBoard, Seat)>) -> Option<Self>;
}

/// The stones on a grid, the top row first.
#[derive(Serialize, serde::Deserialize)]
pub(crate) struct StoredRows {
    pub rows: Vec<String>,
}

impl AnyHistory {
    pub(crate) fn stored_options(&self) -> String {
        with_history!(self, history => write(&history.start().store_options()))
    }

    /// The composed board that the game starts from, if it has one, and the seat that moves first there.
    pub(crate) fn stored_setup(&self) -> Option<(String, Seat)> {
        with_history!(self, history => history.setup().map(|start| (write(&start.store_board()), start.turn())))
    }
}

impl Kind {
    pub(crate) fn restore(self, options: &str, setup: Option<(&str, Seat)>) -> Option<AnyHistory> {
        with_kind!(self, G => {
            let options = serde_json::from_str(options).ok()?;
            let Some((board, turn)) = setup else { return Some(History::new(G::restore(options, None)?).into()) };
            Some(History::from_setup(G::restore(options, Some((serde_json::from_str(board).ok()?, turn)))?).into())
        })
    }
}

fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have only string keys")
}
