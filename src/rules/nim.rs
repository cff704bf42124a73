//! Nim on several heaps, with a least and a greatest take.

use std::ops::RangeInclusive;

use super::cell::{letter_and_number, whole_number};
use super::{Game, MoveError, Seat, SetupError, Status};

pub(crate) const MAX_HEAPS: usize = 10;
pub(crate) const MAX_STONES: u32 = 1000;

/// The rules of a game of Nim. Start from the default and set the fields that differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NimOptions {
    /// The stones in each heap at the start: 1 to 10 heaps of 1 to 1000.
    pub heaps: Vec<u32>,
    /// The fewest stones that a move takes.
    pub min_take: u32,
    /// The most stones that a move takes; `None` for no limit.
    pub max_take: Option<u32>,
    /// Whether the player who moves last loses.
    pub misere: bool,
}

impl Default for NimOptions {
    fn default() -> Self {
        Self { heaps: vec![10], min_take: 1, max_take: Some(3), misere: true }
    }
}

impl NimOptions {
    /// The counts that may be taken from a heap of `stones`.
    pub(crate) fn takes(&self, stones: u32) -> RangeInclusive<u32> {
        self.min_take..=self.max_take.map_or(stones, |most| most.min(stones))
    }

    fn check_takes(&self) -> Result<(), SetupError> {
        match (self.min_take, self.max_take) {
            (0, _) => Err(SetupError("min_take is 0; a move takes at least 1 stone".into())),
            (least, Some(most)) if most < least => Err(SetupError(format!(
                "max_take {most} is below min_take {least}; raise max_take, or set it to null for no limit"
            ))),
            _ => Ok(()),
        }
    }
}

fn check_heaps(heaps: &[u32], fewest: u32) -> Result<(), SetupError> {
    if !(1..=MAX_HEAPS).contains(&heaps.len()) {
        return Err(SetupError(format!("heaps lists {} heaps; give 1 to {MAX_HEAPS}", heaps.len())));
    }
    match heaps.iter().find(|stones| !(fewest..=MAX_STONES).contains(stones)) {
        Some(stones) => {
            Err(SetupError(format!("heaps has a heap of {stones}; each holds {fewest} to {MAX_STONES} stones")))
        }
        None => Ok(()),
    }
}

/// The letter that names a heap.
pub(crate) fn heap_letter(heap: usize) -> char {
    char::from(b'a' + heap.min(25) as u8)
}

/// A move in Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Take {
    /// Which heap, counted from 0.
    pub heap: usize,
    /// How many stones.
    pub count: u32,
}

/// A Nim position.
///
/// ```
/// use counterplay::{Game, Nim, NimOptions, Take};
///
/// let mut options = NimOptions::default();
/// options.heaps = vec![3, 4, 5];
/// let mut game = Nim::new(options)?;
/// game.play(Take { heap: 0, count: 2 })?;
/// assert_eq!(game.heaps(), [1, 4, 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    options: NimOptions,
    heaps: Vec<u32>,
    turn: Seat,
}

impl Nim {
    /// A position with these `heaps` under the rules of `options`. Heaps may be empty, and the game may be over.
    pub fn from_heaps(options: NimOptions, heaps: Vec<u32>, turn: Seat) -> Result<Self, SetupError> {
        options.check_takes()?;
        check_heaps(&options.heaps, 1)?;
        check_heaps(&heaps, 0)?;
        Ok(Self { options, heaps, turn })
    }

    /// The stones left in each heap.
    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }
}

impl Game for Nim {
    type Options = NimOptions;
    type Move = Take;

    const NAME: &'static str = "nim";

    fn new(options: NimOptions) -> Result<Self, SetupError> {
        let heaps = options.heaps.clone();
        let game = Self::from_heaps(options, heaps, Seat::First)?;
        if game.status() != Status::Active {
            return Err(SetupError(format!(
                "min_take {} is more than any of the heaps holds, so nobody could move; lower it or add stones",
                game.options.min_take
            )));
        }
        Ok(game)
    }

    fn options(&self) -> &NimOptions {
        &self.options
    }

    fn turn(&self) -> Seat {
        self.turn
    }

    fn status(&self) -> Status {
        if self.heaps.iter().any(|&stones| stones >= self.options.min_take) {
            Status::Active
        } else {
            Status::Won(if self.options.misere { self.turn } else { self.turn.other() })
        }
    }

    fn legal_moves(&self) -> Vec<Take> {
        let takes = |(heap, &stones)| self.options.takes(stones).map(move |count| Take { heap, count });
        self.heaps.iter().enumerate().flat_map(takes).collect()
    }

    fn play(&mut self, Take { heap, count }: Take) -> Result<(), MoveError> {
        if self.status() != Status::Active {
            return Err(MoveError::GameOver);
        }
        let Some(&stones) = self.heaps.get(heap) else {
            return Err(MoveError::NoSuchHeap { last: self.heaps.len() - 1 });
        };
        let takes = self.options.takes(stones);
        if !takes.contains(&count) {
            return Err(MoveError::WrongCount { count, heap, stones, least: *takes.start(), most: *takes.end() });
        }
        self.heaps[heap] -= count;
        self.turn = self.turn.other();
        Ok(())
    }

    fn parse_move(&self, text: &str) -> Result<Take, MoveError> {
        let count_alone = whole_number(text.trim()).filter(|_| self.heaps.len() == 1).map(|count| (0, count));
        let Some((heap, count)) = count_alone.or_else(|| letter_and_number(text)) else {
            return Err(MoveError::NotATake { text: text.into(), least: self.options.min_take });
        };
        Ok(Take { heap, count })
    }

    fn move_name(&self, take: Take) -> String {
        format!("{}{}", heap_letter(take.heap), take.count)
    }
}
