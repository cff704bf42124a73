//! The table of formats: their names, telling them apart, and their readers.

use std::str::FromStr;

use super::draft::Draft;
use super::gomoku::{binary_pos, link, playok, pos, psq, rec, renjunet, renlib, sgf, yixin};
use super::reading::Reading;
use super::{AnyHistory, RecordError, csv, diagram};
use crate::rules::quoted;

struct FormatReader {
    /// The value of `format` that asks for this reader.
    name: &'static str,
    recognises: fn(&Reading<'_>) -> bool,
    read: Read,
}

enum Read {
    Any(fn(&mut Reading<'_>) -> Result<AnyHistory, RecordError>),
    Gomoku(fn(&mut Reading<'_>) -> Result<Draft, RecordError>),
    GomokuBytes(fn(&mut Reading<'_>) -> Result<Draft, RecordError>),
}

/// The first reader that recognises a file reads it. Tests of how a file starts therefore come before tests of what it
/// contains further on.
const READERS: [FormatReader; 14] = [
    FormatReader { name: "lib", recognises: renlib::recognises, read: Read::GomokuBytes(renlib::read) },
    FormatReader { name: "pos", recognises: binary_pos::recognises, read: Read::GomokuBytes(binary_pos::read) },
    FormatReader { name: "sgf", recognises: sgf::starts_file, read: Read::Gomoku(sgf::read) },
    FormatReader { name: "psq", recognises: psq::recognises, read: Read::Gomoku(psq::read) },
    FormatReader { name: "rif", recognises: renjunet::recognises, read: Read::Gomoku(renjunet::read) },
    FormatReader { name: "playok", recognises: playok::recognises, read: Read::Gomoku(playok::read) },
    FormatReader { name: "csv", recognises: csv::recognises, read: Read::Any(csv::read) },
    FormatReader { name: "sav", recognises: yixin::recognises, read: Read::Gomoku(yixin::read) },
    FormatReader { name: "rec", recognises: rec::recognises, read: Read::Gomoku(rec::read) },
    FormatReader { name: "pos", recognises: pos::is_whole_file, read: Read::Gomoku(pos::read) },
    FormatReader { name: "sgf", recognises: sgf::is_in_file, read: Read::Gomoku(sgf::read) },
    FormatReader { name: "link", recognises: link::recognises, read: Read::Gomoku(link::read) },
    FormatReader { name: "diagram", recognises: diagram::recognises, read: Read::Any(diagram::read) },
    FormatReader { name: "pos", recognises: pos::starts_file, read: Read::Gomoku(pos::read) },
];

pub(super) fn read(reading: &mut Reading<'_>) -> Result<AnyHistory, RecordError> {
    let reader = choose(reading)?;
    if reading.options.origin.is_some() && (reader.name != "pos" || matches!(reader.read, Read::GomokuBytes(_))) {
        reading.warn(format!("origin was ignored, because {} has its own coordinates", reader.name));
    }
    let history = match reader.read {
        Read::Any(read) => read(reading),
        Read::Gomoku(read) => read(reading).and_then(|draft| draft.replay(reading)),
        Read::GomokuBytes(read) => {
            reading.counts_bytes = true;
            return read(reading)?.replay(reading);
        }
    };
    if reading.text.contains(char::REPLACEMENT_CHARACTER) {
        reading.warn("the file is not Unicode, so only its ASCII was read");
    }
    // A reader's error quotes the file, which would be noise if the file is binary.
    history.map_err(|refusal| if reading.is_binary() { not_a_record("this is not a record") } else { refusal })
}

fn choose(reading: &Reading<'_>) -> Result<&'static FormatReader, RecordError> {
    let asked = reading.options.format;
    let mut allowed = READERS.iter().filter(|reader| asked.is_none_or(|Source(name)| name == reader.name));
    match allowed.clone().find(|reader| (reader.recognises)(reading)) {
        Some(reader) => Ok(reader),
        None if reading.text.trim().is_empty() && asked != Some(Source("pos")) => {
            Err(not_a_record("the file is empty"))
        }
        None if asked.is_some() => Ok(allowed.next_back().expect("every source has a reader")),
        None if reading.text.contains(char::REPLACEMENT_CHARACTER) && !reading.is_binary() => {
            Err(not_a_record("this is not a record, or it needs saving as UTF-8"))
        }
        None => Err(not_a_record("this is not a record")),
    }
}

fn not_a_record(cause: &str) -> RecordError {
    RecordError(format!(
        "{cause}; the formats are csv with a move column, sgf, psq, pos (a list such as h8 i9, or binary), \
         Piskvork's rec, RenjuNet's rif, RenLib's lib, Yixin's sav, playok, a Gomocalc or PlayOK link, and a text diagram"
    ))
}

/// The name of a format that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source(&'static str);

impl Source {
    /// The names of all readable formats, in alphabetical order.
    pub(crate) fn names() -> Vec<&'static str> {
        let mut names: Vec<&str> = READERS.iter().map(|reader| reader.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl FromStr for Source {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let names = Self::names();
        match names.iter().find(|name| name.eq_ignore_ascii_case(text.trim())) {
            Some(name) => Ok(Self(name)),
            None => Err(RecordError(format!("format {} is unknown; use one of {}", quoted(text), names.join(", ")))),
        }
    }
}

/// A format that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::Display)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub(crate) enum Format {
    Csv,
    Sgf,
    Psq,
    Pos,
}

impl Format {
    pub(crate) const ALL: [Self; 4] = [Self::Csv, Self::Sgf, Self::Psq, Self::Pos];

    /// The format's name, which is also its file extension.
    pub(crate) const fn name(self) -> &'static str {
        self.into_str()
    }

    pub(crate) const fn media_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Sgf => "application/x-go-sgf; charset=utf-8",
            Self::Psq | Self::Pos => "text/plain; charset=utf-8",
        }
    }
}

impl FromStr for Format {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| RecordError(format!("format {} is not written; use csv, sgf, psq or pos", quoted(text))))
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
