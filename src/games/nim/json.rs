//! Nim's options, board and moves in JSON.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::training::NimTrainer;
use crate::games::json::{Act, Action, EndReason, Json};
use crate::games::training::Trainer;
use crate::json::{self, Whole};
use crate::rules::nim::MAX_STONES;
use crate::rules::{MoveError, Nim, NimOptions, Seat, SetupError, Take};

type Stones<const FEWEST: u64> = Whole<FEWEST, { MAX_STONES as u64 }>;
type Count = Whole<1, { i32::MAX as u64 }>;

/// The heaps and the rules.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    /// The stones in each heap at the start.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Vec<u32>, minimum = 1, maximum = 1000, min_items = 1, max_items = 10)]
    heaps: Option<Vec<Stones<1>>>,
    /// The fewest stones that a move takes.
    #[schema(value_type = u32, minimum = 1, maximum = 1000)]
    min_take: Stones<1>,
    /// The most stones that a move takes, or null for no limit.
    #[schema(value_type = Option<u32>, minimum = 1)]
    max_take: Option<Count>,
    /// Whether the player who moves last loses.
    misere: bool,
}

/// Tells a field that is left out from one that is given, without allowing null.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

impl Default for Options {
    fn default() -> Self {
        Nim::write_options(&NimOptions::default())
    }
}

/// The stones that are left.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Heaps {
    #[schema(value_type = Vec<u32>, maximum = 1000, min_items = 1, max_items = 10, examples(7))]
    heaps: Vec<Stones<0>>,
}

/// A Nim move.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Take)]
pub(crate) struct HeapAndTake {
    /// The index in `board.heaps`.
    #[schema(minimum = 0)]
    #[serde(deserialize_with = "json::integer")]
    heap: i64,
    /// How many stones.
    #[schema(minimum = 1)]
    #[serde(deserialize_with = "json::integer")]
    take: i64,
}

fn counts<const FEWEST: u64>(heaps: &[Stones<FEWEST>]) -> Vec<u32> {
    heaps.iter().map(|stones| stones.0 as u32).collect()
}

fn stones<const FEWEST: u64>(heaps: &[u32]) -> Vec<Stones<FEWEST>> {
    heaps.iter().map(|&stones| Whole(stones.into())).collect()
}

impl Json for Nim {
    const TRAINER: Option<&'static dyn Trainer> = Some(&NimTrainer);

    type OptionsJson = Options;
    type Board = Heaps;
    type At = HeapAndTake;

    fn read_options(options: Options) -> Result<NimOptions, SetupError> {
        Ok(NimOptions {
            heaps: options.heaps.map_or_else(|| NimOptions::default().heaps, |heaps| counts(&heaps)),
            min_take: options.min_take.0 as u32,
            max_take: options.max_take.map(|most| most.0 as u32),
            misere: options.misere,
        })
    }

    fn write_options(options: &NimOptions) -> Options {
        Options {
            heaps: Some(stones(&options.heaps)),
            min_take: Whole(options.min_take.into()),
            max_take: options.max_take.map(|most| Whole(most.into())),
            misere: options.misere,
        }
    }

    fn read_board(options: Options, board: Heaps, turn: Option<Seat>) -> Result<Self, SetupError> {
        let heaps = counts(&board.heaps);
        let start = match &options.heaps {
            Some(start) => counts(start),
            None => heaps.iter().map(|&stones| stones.max(1)).collect(),
        };
        if start.len() != heaps.len() || start.iter().zip(&heaps).any(|(start, left)| left > start) {
            return Err(SetupError(format!(
                "no game from options.heaps {start:?} reaches board.heaps; give the same heaps, none of them \
                 larger, or leave options.heaps out"
            )));
        }
        let options = NimOptions { heaps: start, ..Self::read_options(options)? };
        Self::from_heaps(options, heaps, turn.unwrap_or(Seat::First))
    }

    fn board(&self) -> Heaps {
        Heaps { heaps: stones(self.heaps()) }
    }

    fn read_at(&self, HeapAndTake { heap, take }: HeapAndTake) -> Result<Take, MoveError> {
        match (heap.try_into(), take.try_into()) {
            (Ok(heap), Ok(count)) => Ok(Take { heap, count }),
            _ => Err(MoveError::Illegal(format!("cannot take {take} from heap {heap}; choose one of legal_moves"))),
        }
    }

    fn write_at(take: Take) -> Option<HeapAndTake> {
        Some(HeapAndTake { heap: take.heap as i64, take: take.count.into() })
    }

    fn act(&self, _: Take) -> Act {
        Act { action: Action::Take, colour: None }
    }

    fn end_reason(&self) -> EndReason {
        EndReason::LastMove
    }
}
