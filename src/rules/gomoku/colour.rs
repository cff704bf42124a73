//! The colour of a stone, which is not always that of the seat that placed it.

use crate::rules::Seat;

/// The colour of a gomoku stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Colour {
    /// Moves first, and is written `x`.
    Black,
    /// Moves second, and is written `o`.
    White,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The opposing colour.
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// `black` or `white`.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The seat that holds this colour until an opening protocol says otherwise.
    pub(crate) const fn seat(self) -> Seat {
        Seat::BOTH[self.index()]
    }
}

/// The colour that a seat holds until an opening protocol says otherwise.
impl From<Seat> for Colour {
    fn from(seat: Seat) -> Self {
        Self::BOTH[seat.index()]
    }
}
