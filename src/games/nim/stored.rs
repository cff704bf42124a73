//! A Nim game's start, as it is stored.

use serde::{Deserialize, Serialize};

use crate::games::stored::Stored;
use crate::rules::{Game, Nim, NimOptions, Seat};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredOptions {
    heaps: Vec<u32>,
    min_take: u32,
    max_take: Option<u32>,
    misere: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredHeaps {
    heaps: Vec<u32>,
}

impl Stored for Nim {
    type StoredOptions = StoredOptions;
    type StoredBoard = StoredHeaps;

    fn store_options(&self) -> StoredOptions {
        let NimOptions { heaps, min_take, max_take, misere } = self.options().clone();
        StoredOptions { heaps, min_take, max_take, misere }
    }

    fn store_board(&self) -> StoredHeaps {
        StoredHeaps { heaps: self.heaps().to_vec() }
    }

    fn restore(stored: StoredOptions, setup: Option<(StoredHeaps, Seat)>) -> Option<Self> {
        let StoredOptions { heaps, min_take, max_take, misere } = stored;
        let options = NimOptions { heaps, min_take, max_take, misere };
        let Some((board, turn)) = setup else { return Self::new(options).ok() };
        Self::from_heaps(options, board.heaps, turn).ok()
    }
}
