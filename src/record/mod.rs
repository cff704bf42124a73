//! Games as files and pictures.

mod annotation;
mod csv;
mod diagram;
mod draft;
mod formats;
mod gomoku;
mod picture;
mod reading;
mod replay;
mod stones;
#[cfg(test)]
mod tests;

use annotation::Remark;
pub(crate) use annotation::{Annotation, Mark};
pub(crate) use formats::{Format, Origin, Source};
pub(crate) use picture::{Picture, Pictured};
use reading::Reading;
use stones::Stones;

use crate::game::{Nim, Rule, TicTacToe, Tournament};
use crate::history::History;

/// The largest file that is read.
pub(crate) const MAX_BYTES: usize = 1 << 20;

/// Why a file, a format or a picture was refused: the place, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct RecordError(String);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyHistory {
    TicTacToe(History<TicTacToe>),
    Gomoku(History<Tournament>),
    Nim(History<Nim>),
}

/// What a caller knows that a file may not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ImportOptions {
    pub format: Option<Source>,
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    pub origin: Option<Origin>,
    /// Which game of several, from 0.
    pub index: Option<usize>,
}

/// A game whose moves are all legal, and all that was dropped or assumed on the way.
#[derive(Debug)]
pub(crate) struct Imported {
    pub history: AnyHistory,
    /// The players' names by seat, each on one line and short enough for a game.
    pub names: [Option<String>; 2],
    pub warnings: Vec<String>,
}

/// Who holds a seat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Player<'a> {
    /// Anything that a user wrote.
    pub name: Option<&'a str>,
    /// What stands in for a name where a format needs one, such as `human`.
    pub label: &'a str,
}

/// The labels of a person and of each agent. An agent's may be followed by its level.
const LABELS: [&str; 8] = ["human", "search", "weights", "random", "neural", "forks", "perfect", "learned"];

impl Player<'_> {
    /// The name in what [`Player::title`] wrote, unless that was a label.
    fn name_in(title: &str) -> Option<&str> {
        let levelled = title.split_once(" level ").filter(|(_, level)| level.parse::<f32>().is_ok());
        (!LABELS.contains(&levelled.map_or(title, |(agent, _)| agent))).then_some(title)
    }

    /// The name or else the label, on one line.
    fn title(&self) -> String {
        self.name.unwrap_or(self.label).replace(char::is_control, " ")
    }
}

pub(crate) trait Recordable: csv::Columns + Pictured {
    const FORMATS: &'static [Format] = &[Format::Csv];

    /// The game as the formats of gomoku programs know it.
    fn stones(_history: &History<Self>) -> Option<Stones> {
        None
    }

    /// The annotations as they fall on those stones.
    fn remarks(_history: &History<Self>, _annotations: &[Annotation]) -> Vec<Remark> {
        Vec::new()
    }
}

impl Recordable for TicTacToe {}

impl Recordable for Nim {}

impl Recordable for Tournament {
    const FORMATS: &'static [Format] = &Format::ALL;

    fn stones(history: &History<Self>) -> Option<Stones> {
        Some(Stones::of(history))
    }

    fn remarks(history: &History<Self>, annotations: &[Annotation]) -> Vec<Remark> {
        annotation::remarks(history, annotations)
    }
}

/// The game as a file. `players` is by seat. There is an annotation for each move, or none, and only SGF holds them.
pub(crate) fn write_annotated<G: Recordable>(
    history: &History<G>,
    format: Format,
    players: [Player<'_>; 2],
    annotations: &[Annotation],
) -> Result<String, RecordError> {
    let stones =
        || G::stones(history).ok_or_else(|| RecordError(format!("format {format} does not hold {}; use csv", G::NAME)));
    match format {
        Format::Csv => Ok(csv::write(history, players)),
        Format::Sgf => Ok(gomoku::sgf::write(&stones()?, players, &G::remarks(history, annotations))),
        Format::Psq => gomoku::psq::write(&stones()?, players),
        Format::Pos => gomoku::pos::write(&stones()?, players),
    }
}

/// Reads a file in any of the formats, recognised by its content.
pub(crate) fn read(bytes: &[u8], options: &ImportOptions) -> Result<Imported, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError(format!("the file is over {} MiB; send one game at a time", MAX_BYTES >> 20)));
    }
    let text = reading::tidy(&gomoku::sgf::encoding(bytes).decode(bytes).0);
    let mut reading = Reading::new(bytes, &text, options);
    let history = formats::read(&mut reading)?;
    Ok(Imported { history, names: reading.names, warnings: reading.warnings })
}
