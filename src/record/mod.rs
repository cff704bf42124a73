//! Import and export of games as files.

mod annotation;
mod csv;
mod diagram;
mod draft;
mod formats;
mod gomoku;
mod reading;
mod stones;
#[cfg(test)]
mod tests;

pub(crate) use annotation::{Annotation, Mark, Remark, remarks};
use csv::columns::Field;
pub(crate) use csv::{GameRows, columns};
pub(crate) use formats::{Format, Origin, Source};
pub(crate) use reading::{MAX_NAME_CHARACTERS, Reading};
pub(crate) use stones::Stones;

use crate::rules::history::History;
use crate::rules::{AnyHistory, Game, Rule};

/// The largest file that is read.
pub(crate) const MAX_BYTES: usize = 1 << 20;

/// Why a file or a format was refused: the place, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct RecordError(String);

/// What a caller knows that a file may not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ImportOptions {
    pub format: Option<Source>,
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    pub origin: Option<Origin>,
    /// The index of the wanted game in a file with several, from 0.
    pub index: Option<usize>,
}

/// An imported game whose moves are all legal, with warnings about everything that was dropped or assumed.
#[derive(Debug)]
pub(crate) struct Imported {
    pub history: AnyHistory,
    /// The players' names by seat, each on one line and short enough for a game.
    pub names: [Option<String>; 2],
    pub warnings: Vec<String>,
}

/// A player, as written in an exported file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordedPlayer<'a> {
    /// The player's name, which may be any text that a user wrote.
    pub name: Option<&'a str>,
    /// What stands in for a name where a format needs one, such as `human`.
    pub label: &'a str,
}

/// The labels for a person and for each agent. An agent's label may be followed by its level.
const LABELS: [&str; 8] = ["human", "search", "weights", "random", "neural", "forks", "perfect", "learned"];

impl RecordedPlayer<'_> {
    /// The inverse of [`RecordedPlayer::title`]: returns the name, or `None` if the title is only a label.
    fn name_in(title: &str) -> Option<&str> {
        let levelled = title.split_once(" level ").filter(|(_, level)| level.parse::<f32>().is_ok());
        (!LABELS.contains(&levelled.map_or(title, |(agent, _)| agent))).then_some(title)
    }

    /// The name or else the label, on one line.
    fn title(&self) -> String {
        self.name.unwrap_or(self.label).replace(char::is_control, " ")
    }
}

/// What a game supplies to be written to a file and read back. Every game has CSV.
pub(crate) trait Recordable: Game {
    const FORMATS: &'static [Format] = &[Format::Csv];
    /// Every heading that [`Recordable::read_start`] reads, besides `setup_turn`.
    const COLUMNS: &'static [&'static str];

    fn option_columns(&self) -> Vec<Field> {
        Vec::new()
    }

    /// The columns that describe this position as a set-up.
    fn setup_columns(&self) -> Vec<Field>;

    /// Reads the game as it was before its first move.
    fn read_start(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<History<Self>, RecordError>;

    /// The game as the formats of gomoku programs know it.
    fn stones(_history: &History<Self>) -> Option<Stones> {
        None
    }

    /// Maps the annotations of the game's steps onto the moves of [`Recordable::stones`].
    fn remarks(_history: &History<Self>, _annotations: &[Annotation]) -> Vec<Remark> {
        Vec::new()
    }
}

/// Writes the game as a file. `players` is by seat. `annotations` is empty or has one entry for each move, and only SGF
/// keeps them.
pub(crate) fn write_annotated<G: Recordable>(
    history: &History<G>,
    format: Format,
    players: [RecordedPlayer<'_>; 2],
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
