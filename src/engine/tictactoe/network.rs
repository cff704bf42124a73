//! A network that values a move by the board that it leaves: 18 inputs, one hidden layer, one output.
//!
//! The network only adds and multiplies, in a fixed order, so every machine computes the same bits.

use std::sync::{Arc, LazyLock};

use super::indices;
use crate::model_file::ModelFile;
use crate::rules::tictactoe::{FULL, SIZE, cells_of};
use crate::rules::{Game, SetupError, Symmetry, TicTacToe};

pub(crate) const DEFAULT_HIDDEN: usize = 96;
pub(crate) const MAX_HIDDEN: usize = 256;

/// The row of hidden biases. Before it, rows 0 to 8 are the weights of the mover's marks and 9 to 17 of the opponent's.
pub(crate) const BIAS_ROW: usize = 18;
pub(crate) const OUTPUT_ROW: usize = 19;
const ROWS: usize = OUTPUT_ROW + 1;

/// The worth of a drawn move. A won one is worth a `STEP` more, and a lost one a `STEP` less.
pub(crate) const DRAW: f64 = 0.2;
pub(crate) const STEP: f64 = 0.1;

/// The format's name and version, for [`DEFAULT_HIDDEN`] units. The weights follow, row by row, as little-endian `f32`.
const HEADER: &[u8] = b"counterplay tictactoe network 1\n";
/// The header for any other number of hidden units. That number follows as a little-endian `u16`, and then the weights.
const SIZED_HEADER: &[u8] = b"counterplay tictactoe network 2\n";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Perceptron {
    /// The weights, row by row. Each row has one weight for every hidden unit.
    pub weights: Vec<f32>,
}

impl Perceptron {
    /// The default network, which `counterplay train tictactoe --seed 1` reproduces.
    pub(crate) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Perceptron>> = LazyLock::new(|| {
            Arc::new(
                Perceptron::from_bytes(include_bytes!("default.model")).expect("the embedded network is well formed"),
            )
        });
        Arc::clone(&EMBEDDED)
    }

    /// A network of zeros. `hidden` must be from 1 to [`MAX_HIDDEN`].
    pub(crate) fn zeroed(hidden: usize) -> Self {
        Self { weights: vec![0.0; ROWS * hidden] }
    }

    /// The number of hidden units.
    pub(crate) fn hidden(&self) -> usize {
        self.weights.len() / ROWS
    }

    pub(crate) fn row(&self, row: usize) -> &[f32] {
        &self.weights[row * self.hidden()..][..self.hidden()]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let hidden = self.hidden();
        &mut self.weights[row * hidden..][..hidden]
    }

    /// What the empty cell `index` is worth to the mover, on the scale of a log's weights.
    pub(crate) fn worth(&self, game: &TicTacToe, index: usize) -> f64 {
        let mut buffer = [0.0; MAX_HIDDEN];
        let units = self.activate(Canonical::of(&game.after(index)), &mut buffer);
        DRAW + STEP * f64::from(self.output(units))
    }

    /// The indices of a board's active inputs, which are also their rows of weights.
    pub(crate) fn inputs(Canonical([own, other]): Canonical) -> impl Iterator<Item = usize> {
        indices(own).chain(indices(other).map(|index| index + 9))
    }

    /// The hidden units' values for a board, written into `buffer`.
    pub(crate) fn activate<'a>(&self, shape: Canonical, buffer: &'a mut [f32; MAX_HIDDEN]) -> &'a mut [f32] {
        let units = &mut buffer[..self.hidden()];
        units.copy_from_slice(self.row(BIAS_ROW));
        for input in Self::inputs(shape) {
            add_row(units, self.row(input));
        }
        for unit in &mut *units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }

    /// About -1 for a lost move, 0 for a drawn one and 1 for a won one.
    pub(crate) fn output(&self, units: &[f32]) -> f32 {
        // Separate running sums let the compiler use vector instructions without reordering anything.
        const LANES: usize = 8;
        let mut sums = [0.0; LANES];
        let mut add = |units: &[f32], weights: &[f32]| {
            for ((sum, unit), weight) in sums.iter_mut().zip(units).zip(weights) {
                *sum += unit * weight;
            }
        };
        let (units, last_units) = units.as_chunks::<LANES>();
        let (weights, last_weights) = self.row(OUTPUT_ROW).as_chunks::<LANES>();
        for (units, weights) in units.iter().zip(weights) {
            add(units, weights);
        }
        add(last_units, last_weights);
        sums.iter().sum()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = match self.hidden() {
            DEFAULT_HIDDEN => HEADER.to_vec(),
            hidden => [SIZED_HEADER, &(hidden as u16).to_le_bytes()].concat(),
        };
        bytes.extend(self.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes
    }

    /// Reads [`Self::to_bytes`], alone or in a model file.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        Self::read(ModelFile::model_for(TicTacToe::NAME, bytes)?).ok_or_else(|| {
            SetupError("this is not a tic-tac-toe model, or is damaged or from a newer release; train it again".into())
        })
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let (hidden, body) = match bytes.strip_prefix(HEADER) {
            Some(body) => (DEFAULT_HIDDEN, body),
            None => {
                let (&hidden, body) = bytes.strip_prefix(SIZED_HEADER)?.split_first_chunk()?;
                (u16::from_le_bytes(hidden).into(), body)
            }
        };
        if !(1..=MAX_HIDDEN).contains(&hidden) || body.len() != ROWS * hidden * size_of::<f32>() {
            return None;
        }
        let weights: Vec<f32> = body.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        // Training stays far inside this bound, and within it no sum overflows.
        weights.iter().all(|weight| weight.abs() < 1e6).then_some(Self { weights })
    }
}

pub(crate) fn add_row(sums: &mut [f32], row: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(row) {
        *sum += term;
    }
}

/// Each set of cells under each symmetry.
static IMAGES: LazyLock<Vec<[u16; 8]>> = LazyLock::new(|| {
    let image =
        |marks, symmetry: Symmetry| cells_of(marks).map(|cell| 1 << symmetry.image(cell, SIZE).index(SIZE)).sum();
    (0..=FULL).map(|marks| Symmetry::all().map(|symmetry| image(marks, symmetry))).collect()
});

/// The canonical form of a position under the eight symmetries. It holds the marks of the side that moved last, then
/// those of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Canonical(pub [u16; 2]);

impl Canonical {
    pub(crate) fn of(game: &TicTacToe) -> Self {
        let next = game.turn();
        let [last, next] = [next.other(), next].map(|seat| &IMAGES[usize::from(game.marks(seat))]);
        let packed = last.iter().zip(next).map(|(&last, &next)| u32::from(last) << 16 | u32::from(next));
        let least = packed.min().unwrap_or(0);
        Self([(least >> 16) as u16, least as u16])
    }
}
