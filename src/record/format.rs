//! The names of the formats, and telling them apart.

use std::str::FromStr;

use super::{RecordError, csv, psq, sgf};
use crate::game::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Sgf,
    Psq,
    Pos,
}

impl Format {
    pub(super) const ALL: [Self; 4] = [Self::Csv, Self::Sgf, Self::Psq, Self::Pos];

    /// Also the file extension.
    pub(crate) const fn name(self) -> &'static str {
        ["csv", "sgf", "psq", "pos"][self as usize]
    }

    pub(crate) const fn media_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Sgf => "application/x-go-sgf; charset=utf-8",
            Self::Psq | Self::Pos => "text/plain; charset=utf-8",
        }
    }

    /// How a file starts counts for more than what it holds further on. A move list has no mark of its own.
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_start();
        match sgf::find_game(text) {
            Some(0) => Self::Sgf,
            _ if text.starts_with("((") => Self::Sgf,
            _ if psq::is_start(text) => Self::Psq,
            _ if csv::find_header(text).is_some() => Self::Csv,
            Some(_) => Self::Sgf,
            None => Self::Pos,
        }
    }
}

impl FromStr for Format {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| RecordError(format!("format {} is unknown; use csv, sgf, psq or pos", quoted(text))))
    }
}

/// The corner that a move list calls `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BottomLeft,
    TopLeft,
}

impl FromStr for Origin {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        match text.trim().to_ascii_lowercase().replace('_', "-").as_str() {
            "bottom-left" => Ok(Self::BottomLeft),
            "top-left" => Ok(Self::TopLeft),
            _ => Err(RecordError(format!("origin {} is unknown; use bottom-left or top-left", quoted(text)))),
        }
    }
}
