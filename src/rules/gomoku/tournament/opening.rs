//! The opening protocols, each defined as a list of the steps that it requires.

use std::str::FromStr;

use crate::rules::{Cell, GomokuOptions, Rule, Seat, SetupError, quoted};

/// How the first stones are placed and the colours settled, so that moving first is no advantage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "snake_case", const_into_str)]
#[non_exhaustive]
pub enum Opening {
    /// Seat 0 is black, and plays anywhere.
    #[default]
    None,
    /// Stone 1 is on the centre, and stone 3 outside the central 5×5.
    Pro,
    /// Stone 1 is on the centre, and stone 3 outside the central 7×7.
    LongPro,
    /// Seat 1 chooses a colour after stone 1.
    Swap1,
    /// Seat 0 places three stones, and seat 1 chooses a colour.
    Swap,
    /// As `Swap`, but seat 1 may place two more stones and leave the choice to seat 0.
    Swap2,
    /// Renju: a choice follows each of the first five stones, unless black offers ten fifth stones.
    Taraguchi10,
    /// Renju: three stones, a choice, a fourth stone with a number, a choice, and that many fifth stones on offer.
    Soosyrv8,
}

/// One step that a protocol asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// The seat that holds the colour to move places a stone.
    Stone(Zone),
    /// This seat places a stone, whatever its colour.
    StoneBy(Seat, Zone),
    /// The seat that did not take the last step chooses a colour.
    Choose,
    /// Like `Choose`, but the seat may say `place2` instead.
    ChooseOrPlaceTwo,
    /// Like `Choose`, but the seat may say `offer` instead.
    ChooseOrOffer,
    /// White says how many fifth stones must be offered.
    Declare,
    /// Black offers fifth stones, until there are enough.
    Offer,
    /// White picks the fifth stone.
    Pick,
}

impl Task {
    pub(crate) const fn is_choice(self) -> bool {
        matches!(self, Choose | ChooseOrPlaceTwo | ChooseOrOffer)
    }
}

/// Where a stone may go. The number is the side of a square around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Anywhere,
    Within(usize),
    Outside(usize),
}

use Seat::{First, Second};
use Task::{Choose, ChooseOrOffer, ChooseOrPlaceTwo, Declare, Offer, Pick, Stone, StoneBy};
use Zone::{Anywhere, Outside, Within};

/// What is left to do once `place2` is said.
pub(super) const AFTER_PLACE_TWO: &[Task] = &[StoneBy(Second, Anywhere), StoneBy(Second, Anywhere), Choose];
/// What is left to do once `offer` is said.
pub(super) const AFTER_OFFER: &[Task] = &[Offer, Pick];

pub(crate) const TARAGUCHI_OFFERS: u8 = 10;
pub(crate) const MOST_DECLARED: u8 = 8;
const RENJU_SIZE: usize = 15;

impl Opening {
    pub(crate) const ALL: [Self; 8] =
        [Self::None, Self::Pro, Self::LongPro, Self::Swap1, Self::Swap, Self::Swap2, Self::Taraguchi10, Self::Soosyrv8];

    /// The name in the API.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }

    /// Whether games under this protocol allow passes by default.
    pub(crate) const fn has_passes(self) -> bool {
        matches!(self, Self::Taraguchi10 | Self::Soosyrv8)
    }

    #[rustfmt::skip]
    pub(super) const fn tasks(self) -> &'static [Task] {
        const OPENER: Task = StoneBy(First, Anywhere);
        match self {
            Self::None => &[],
            Self::Pro => &[Stone(Within(1)), Stone(Anywhere), Stone(Outside(5))],
            Self::LongPro => &[Stone(Within(1)), Stone(Anywhere), Stone(Outside(7))],
            Self::Swap1 => &[OPENER, Choose],
            Self::Swap => &[OPENER, OPENER, OPENER, Choose],
            Self::Swap2 => &[OPENER, OPENER, OPENER, ChooseOrPlaceTwo],
            Self::Taraguchi10 => &[
                Stone(Within(1)), Choose,
                Stone(Within(3)), Choose,
                Stone(Within(5)), Choose,
                Stone(Within(7)), ChooseOrOffer,
                Stone(Within(9)), Choose,
            ],
            Self::Soosyrv8 => &[
                StoneBy(First, Within(1)), StoneBy(First, Within(3)), StoneBy(First, Within(5)), Choose,
                Stone(Anywhere), Declare, Choose,
                Offer, Pick,
            ],
        }
    }

    /// Refuses a board on which the protocol cannot be played.
    pub(super) fn check(self, board: GomokuOptions) -> Result<(), SetupError> {
        let GomokuOptions { size, rule } = board;
        let smallest = match self {
            Self::Pro => 7,
            Self::LongPro => 9,
            Self::Taraguchi10 | Self::Soosyrv8 if rule != Rule::Renju || size != RENJU_SIZE => {
                return Err(SetupError(format!(
                    "opening {self} needs rule renju and size {RENJU_SIZE}, not rule {rule} and size {size}"
                )));
            }
            _ => return Ok(()),
        };
        if size < smallest || size % 2 == 0 {
            return Err(SetupError(format!(
                "opening {self} needs a centre and room for stone 3, so an odd size from {smallest} up, not {size}"
            )));
        }
        Ok(())
    }
}

impl FromStr for Opening {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let named = Self::ALL.into_iter().find(|opening| opening.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            SetupError(format!("opening {} is unknown; use one of {names}", quoted(text)))
        })
    }
}

impl Zone {
    pub(crate) fn holds(self, cell: Cell, size: usize) -> bool {
        let from_centre = |place: u8| usize::from(place).abs_diff(size / 2);
        let smallest_square = 2 * from_centre(cell.row).max(from_centre(cell.col)) + 1;
        match self {
            Anywhere => true,
            Within(side) => smallest_square <= side,
            Outside(side) => smallest_square > side,
        }
    }

    /// The zone in words, such as "within the central 3×3, g7 to i9".
    pub(super) fn describe(self, size: usize) -> String {
        let square = |side: usize| {
            let near = (size - side) / 2;
            let far = near + side - 1;
            format!(
                "the central {side}×{side}, {} to {}",
                Cell::new(far, near).name(size),
                Cell::new(near, far).name(size)
            )
        };
        match self {
            Anywhere => "on any empty cell".into(),
            Within(1) => format!("on the centre, {}", Cell::new(size / 2, size / 2).name(size)),
            Within(side) => format!("within {}", square(side)),
            Outside(side) => format!("outside {}", square(side)),
        }
    }
}
