//! Which lines win.

use std::str::FromStr;

use super::Colour;
use crate::rules::{SetupError, quoted};

/// Which lines win, and whether black is restricted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "snake_case", const_into_str)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a line win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and may not make an overline, two fours or two threes.
    Renju,
    /// Exactly five win, unless opposing stones stand directly at both ends.
    Caro,
    /// A five wins as in caro, and so do six or more, whatever stands at their ends.
    Caro6,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::Caro6];

    pub(crate) const fn name(self) -> &'static str {
        self.into_str()
    }

    pub(crate) const fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::Caro6)
    }

    /// Whether `colour` has forbidden points.
    pub(crate) const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    /// Whether an unbroken line of `length` wins for `colour`, assuming that it is not blocked at both ends.
    pub(crate) const fn wins(self, colour: Colour, length: usize) -> bool {
        let overline_wins = matches!((self, colour), (Self::Freestyle | Self::Caro6, _) | (Self::Renju, Colour::White));
        length == 5 || length > 5 && overline_wins
    }

    /// Whether an unbroken line of `length` wins for `colour`. `is_shut` says that opposing stones stand at both ends.
    /// The edge of the board does not count as one.
    pub(crate) const fn line_wins(self, colour: Colour, length: usize, is_shut: bool) -> bool {
        self.wins(colour, length) && !(self.is_caro() && length == 5 && is_shut)
    }
}

impl FromStr for Rule {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            SetupError(format!("rule {} is unknown; use freestyle, standard, renju, caro or caro6", quoted(text)))
        })
    }
}
