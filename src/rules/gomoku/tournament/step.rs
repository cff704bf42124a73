//! What a seat can do, and the phases in which it can.

use super::opening::MOST_DECLARED;
use crate::rules::Cell;
use crate::rules::gomoku::Colour;

/// One move of a [`Tournament`](super::Tournament) game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A stone, or an offer or a pick of one, as the [`Phase`] says.
    Cell(Cell),
    /// `pass`: no stone.
    Pass,
    /// `black` or `white`: the colour that the chooser takes.
    Choose(Colour),
    /// `place2`, in swap2: place two more stones, and let the other seat choose.
    PlaceTwo,
    /// `offer`, in Taraguchi-10: stay black, and offer ten fifth stones.
    Offer,
    /// `declare1` to `declare8`, in Soosyrv-8: how many fifth stones black must offer.
    Declare(u8),
}

impl Step {
    /// The cell, if the step names one.
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            _ => None,
        }
    }

    /// Every step that is not a cell.
    pub(super) fn words() -> impl Iterator<Item = Self> {
        let choices = Colour::BOTH.map(Self::Choose).into_iter().chain([Self::PlaceTwo, Self::Offer]);
        choices.chain((1..=MOST_DECLARED).map(Self::Declare)).chain([Self::Pass])
    }

    pub(super) fn name(self, size: usize) -> String {
        match self {
            Self::Cell(cell) => cell.name(size),
            Self::Pass => "pass".into(),
            Self::Choose(colour) => colour.name().into(),
            Self::PlaceTwo => "place2".into(),
            Self::Offer => "offer".into(),
            Self::Declare(offers) => format!("declare{offers}"),
        }
    }

    /// The step for a move of the position.
    pub(crate) fn from_move(mv: Cell) -> Self {
        if mv == Cell::PASS { Self::Pass } else { Self::Cell(mv) }
    }
}

/// What kind of step is expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
#[non_exhaustive]
pub enum Phase {
    /// One of the opening's stones.
    Place,
    /// A colour, or what the protocol allows in its place.
    Choose,
    /// The number of fifth stones to be offered.
    Declare,
    /// A fifth stone to offer.
    Offer,
    /// One of the offers.
    Pick,
    /// The opening is over, or there was none.
    Play,
}

impl Phase {
    /// The name in the API.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }
}
