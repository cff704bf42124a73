//! The half of a line that lies on one side of a cell, as a small state machine.
//!
//! A colour sees along a line only up to the first enemy stone. So once both colours have appeared, the cells beyond
//! are hidden, and a stone there changes nothing. That leaves few enough states to number with a byte.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::shape::Ray;
use crate::rules::gomoku::Colour;

/// How many cells a half holds. The network sees five, and the rules need the fifth to tell an overline or a blocked five.
pub(super) const REACH: usize = 5;

pub(super) static HALVES: LazyLock<HalfTables> = LazyLock::new(HalfTables::new);

/// The cells of a half, nearest first. It is shorter than [`REACH`] if the rest is hidden or off the board.
type Cells = Vec<Option<Colour>>;

/// A half as one colour sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Seen {
    pub ray: Ray,
    pub ends_at_enemy: bool,
}

impl Seen {
    fn new(cells: &Cells, colour: Colour) -> Self {
        let length = cells.iter().take_while(|&&cell| cell != Some(colour.other())).count();
        let ray = cells[..length].iter().rev().fold(1, |ray, cell| 2 * ray + Ray::from(cell.is_some()));
        Self { ray, ends_at_enemy: length < cells.len() }
    }
}

/// Tables that are indexed by a half's number. The halves with no stone are numbered by their length.
pub(super) struct HalfTables {
    /// How black and white see each half.
    pub seen: Vec<[Seen; 2]>,
    /// A bit for each empty cell that is not hidden, nearest first.
    pub empty: [u8; 256],
    /// The half after a new stone, by the stone's colour and place. Eight places spare a bounds check.
    pub after: [[[u8; 256]; 8]; 2],
}

impl HalfTables {
    fn new() -> Self {
        let mut all: Vec<Cells> = (0..=REACH).map(|length| vec![None; length]).collect();
        let mut numbers: HashMap<Cells, u8> = all.iter().cloned().zip(0..).collect();
        let mut halves = Self { seen: Vec::new(), empty: [0; 256], after: [[[0; 256]; 8]; 2] };
        while let Some(cells) = all.get(halves.seen.len()).cloned() {
            let number = halves.seen.len();
            halves.seen.push(Colour::BOTH.map(|colour| Seen::new(&cells, colour)));
            for place in 0..REACH {
                let is_empty = cells.get(place) == Some(&None);
                halves.empty[number] |= u8::from(is_empty) << place;
                for colour in Colour::BOTH {
                    let next = if is_empty { with_stone(&cells, place, colour) } else { cells.clone() };
                    halves.after[colour.index()][place][number] = *numbers.entry(next).or_insert_with_key(|next| {
                        all.push(next.clone());
                        u8::try_from(all.len() - 1).expect("a half's number fits a byte")
                    });
                }
            }
        }
        halves
    }

    /// Every line, as its key and its two halves. A key is the numbers of both halves, one to a byte.
    pub fn lines(&self) -> impl Iterator<Item = (usize, [Seen; 2], [Seen; 2])> {
        let numbered = || self.seen.iter().copied().enumerate();
        numbered().flat_map(move |(high, ahead)| numbered().map(move |(low, behind)| (high << 8 | low, behind, ahead)))
    }
}

fn with_stone(cells: &Cells, place: usize, colour: Colour) -> Cells {
    let mut cells = cells.clone();
    cells[place] = Some(colour);
    let first = |colour: Colour| cells.iter().position(|&cell| cell == Some(colour)).unwrap_or(REACH);
    cells.truncate(first(Colour::Black).max(first(Colour::White)) + 1);
    cells
}
