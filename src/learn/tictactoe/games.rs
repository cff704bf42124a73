//! Logged games: one at a time, played at random, and packed by the million.

use crate::engine::tictactoe::indices;
use crate::game::{Game, Seat, Status, TicTacToe};
use crate::rng::Rng;

/// Weights are kept as whole numbers of this many to 1.
pub(super) const WEIGHT_SCALE: f64 = 10_000.0;
const LOST: u16 = 1000;
const DRAWN: u16 = 2000;
const WON: u16 = 3000;

/// The moves of one game, and the weight that the log gives each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Record {
    cells: [u8; 9],
    weights: [u16; 9],
    /// The position after the last move so far.
    pub end: TicTacToe,
}

impl Record {
    pub(super) fn len(&self) -> usize {
        self.end.empty().count_zeros() as usize - 7
    }

    pub(super) fn is_over(&self) -> bool {
        self.end.status() != Status::Active
    }

    /// Adds a legal move.
    pub(super) fn push(&mut self, index: usize, weight: u16) {
        let ply = self.len();
        (self.cells[ply], self.weights[ply]) = (index as u8, weight);
        self.end = self.end.after(index);
    }

    /// Each move, as the position before it, its cell and its weight.
    pub(super) fn moves(&self) -> impl Iterator<Item = (TicTacToe, usize, u16)> {
        (0..self.len()).scan(TicTacToe::default(), |game, ply| {
            let index = usize::from(self.cells[ply]);
            Some((std::mem::replace(game, game.after(index)), index, self.weights[ply]))
        })
    }

    /// The same game with each move worth 0.1, 0.2 or 0.3 as its player lost, drew or won.
    fn weighed_by_result(mut self) -> Self {
        let status = self.end.status();
        for ply in 0..self.len() {
            self.weights[ply] = match status {
                Status::Won(winner) if winner == Seat::after(ply) => WON,
                Status::Won(_) => LOST,
                _ => DRAWN,
            };
        }
        self
    }
}

/// Endless games of random moves.
pub(super) fn random(seed: u64) -> impl Iterator<Item = Record> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || {
        let mut record = Record::default();
        while !record.is_over() {
            let drawn = rng.below(9 - record.len());
            record.push(indices(record.end.empty()).nth(drawn).unwrap_or(0), 0);
        }
        record.weighed_by_result()
    })
}

/// Whole games, in five bytes each: four bits for each of nine cells, then a flag that says
/// that nine weights follow, as they do only if they are not those of the result.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Games(Vec<u8>);

impl Games {
    const OWN_WEIGHTS: u64 = 1 << 36;

    pub(super) fn push(&mut self, record: &Record) {
        let cells = record.cells.iter().rev().fold(0, |packed, &cell| packed << 4 | u64::from(cell));
        if *record == record.weighed_by_result() {
            self.0.extend(&cells.to_le_bytes()[..5]);
        } else {
            self.0.extend(&(cells | Self::OWN_WEIGHTS).to_le_bytes()[..5]);
            self.0.extend(record.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        }
    }

    /// Takes the first game off `bytes`.
    fn unpack(bytes: &mut &[u8]) -> Option<Record> {
        let packed = bytes.split_off(..5)?.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
        let weights = if packed & Self::OWN_WEIGHTS == 0 { None } else { Some(bytes.split_off(..18)?.as_chunks().0) };
        let mut record = Record::default();
        while !record.is_over() {
            let index = (packed >> (4 * record.len()) & 15) as usize;
            if record.end.empty() >> index & 1 == 0 {
                return None;
            }
            record.push(index, weights.map_or(0, |weights| u16::from_le_bytes(weights[record.len()])));
        }
        Some(if weights.is_some() { record } else { record.weighed_by_result() })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Record> {
        let mut bytes = self.bytes();
        std::iter::from_fn(move || Self::unpack(&mut bytes))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// `None` unless the bytes are exactly `count` games.
    pub(super) fn from_bytes(bytes: &[u8], count: u64) -> Option<Self> {
        let mut rest = bytes;
        ((0..count).all(|_| Self::unpack(&mut rest).is_some()) && rest.is_empty()).then(|| Self(bytes.to_vec()))
    }
}
