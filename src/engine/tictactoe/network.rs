//! A network that values a move by the board that it leaves: 18 inputs, one hidden layer, one output.
//!
//! It only adds and multiplies, in a fixed order, so every machine computes the same bits.

use std::sync::{Arc, LazyLock};

use super::indices;
use super::symmetry::Shape;
use crate::game::{SetupError, TicTacToe};

pub(crate) const HIDDEN: usize = 96;

/// Rows 0 to 8 are the weights from the mover's marks, and 9 to 17 from the opponent's.
pub(crate) const BIAS_ROW: usize = 18;
pub(crate) const OUTPUT_ROW: usize = 19;

pub(crate) type Row = [f32; HIDDEN];
pub(crate) type Weights = [Row; OUTPUT_ROW + 1];

/// The worth of a drawn move. A won one is worth a `STEP` more, and a lost one a `STEP` less.
pub(crate) const DRAW: f64 = 0.2;
pub(crate) const STEP: f64 = 0.1;

/// The format's name and version. The weights follow, row by row, as little-endian `f32`.
const HEADER: &[u8] = b"counterplay tictactoe network 1\n";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    pub weights: Box<Weights>,
}

impl Network {
    /// The output of `counterplay train tictactoe --seed 1 --model src/engine/tictactoe/default.model`.
    pub(crate) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("default.model")).expect("the embedded network is well formed"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// What the empty cell `index` is worth to the mover, on the scale of a log's weights.
    pub(crate) fn worth(&self, game: &TicTacToe, index: usize) -> f64 {
        DRAW + STEP * f64::from(self.output(&self.hidden(Shape::of(&game.after(index)))))
    }

    /// The rows that a board switches on.
    pub(crate) fn inputs(Shape([own, other]): Shape) -> impl Iterator<Item = usize> {
        indices(own).chain(indices(other).map(|index| index + 9))
    }

    pub(crate) fn hidden(&self, shape: Shape) -> Row {
        let mut hidden = self.weights[BIAS_ROW];
        for input in Self::inputs(shape) {
            add_row(&mut hidden, &self.weights[input]);
        }
        for unit in &mut hidden {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        hidden
    }

    /// About -1 for a lost move, 0 for a drawn one and 1 for a won one.
    pub(crate) fn output(&self, hidden: &Row) -> f32 {
        // Separate running sums let the compiler use vector instructions without reordering anything.
        const LANES: usize = 8;
        let mut sums = [0.0; LANES];
        for (units, weights) in
            hidden.as_chunks::<LANES>().0.iter().zip(self.weights[OUTPUT_ROW].as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                sums[lane] += units[lane] * weights[lane];
            }
        }
        sums.iter().sum()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
        HEADER.iter().copied().chain(weights).collect()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        let unreadable = || {
            SetupError("this is not a tic-tac-toe model, or is damaged or from a newer release; train it again".into())
        };
        let body =
            bytes.strip_prefix(HEADER).filter(|body| body.len() == size_of::<Weights>()).ok_or_else(unreadable)?;
        let mut weights = Box::new([[0.0; HIDDEN]; OUTPUT_ROW + 1]);
        for (weight, &bytes) in weights.as_flattened_mut().iter_mut().zip(body.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        // Training stays far inside this bound, and within it no sum overflows.
        let sound = weights.as_flattened().iter().all(|weight| weight.abs() < 1e6);
        if sound { Ok(Self { weights }) } else { Err(unreadable()) }
    }
}

pub(crate) fn add_row(sums: &mut Row, row: &Row) {
    for (sum, term) in sums.iter_mut().zip(row) {
        *sum += term;
    }
}
