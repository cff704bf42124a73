//! What every reader shares: places in the file, warnings, and what the caller asked for.

use std::fmt::Display;

use super::{ImportOptions, RecordError};
use crate::rules::history::{Ending, History};
use crate::rules::{Game, Gomoku, GomokuOptions, Rule, Seat, quoted};

/// How many lines into a file its header may be.
pub(super) const TITLE_LINES: usize = 30;
/// The longest player name that a game accepts.
pub(crate) const MAX_NAME_CHARACTERS: usize = 64;

/// A file being read. A place in it is a byte offset in `text`, whose lines end in LF.
pub(crate) struct Reading<'a> {
    pub bytes: &'a [u8],
    pub text: &'a str,
    pub options: &'a ImportOptions,
    /// Whether places are offsets in `bytes` instead, because the format is binary.
    pub counts_bytes: bool,
    /// The players' names, by seat.
    pub names: [Option<String>; 2],
    pub warnings: Vec<String>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(bytes: &'a [u8], text: &'a str, options: &'a ImportOptions) -> Self {
        Self { bytes, text, options, counts_bytes: false, names: [None, None], warnings: Vec::new() }
    }

    /// Stores a player's name, on one line. An empty name, or the `?` that stands for an unknown one, counts as no
    /// name.
    pub(super) fn name(&mut self, seat: Seat, name: &str) {
        let name = name.replace(char::is_control, " ");
        let name = name.trim();
        let kept: String = name.chars().take(MAX_NAME_CHARACTERS).collect();
        if kept.len() < name.len() {
            self.warn(format!("the name {} was cut to {MAX_NAME_CHARACTERS} characters", quoted(name)));
        }
        self.names[seat.index()] = (!matches!(name, "" | "?")).then_some(kept);
    }

    /// Ends the game as the file says, unless the moves have ended it already.
    pub(super) fn end<G: Game>(&mut self, history: &mut History<G>, ending: Ending) {
        if history.end(ending).is_err() && history.status() != ending.status() {
            self.warn("the file's result was dropped, because the board shows another");
        }
    }

    /// Each line that is not blank, trimmed, with its place.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
        let text = self.text;
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(move |line| (offset(text, line), line))
    }

    /// The place of a piece of `text`.
    pub(super) fn place_of(&self, piece: &str) -> usize {
        offset(self.text, piece)
    }

    /// Whether the text has control characters. The escape character is allowed, because text saved from a terminal has
    /// it.
    pub(super) fn is_binary(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_control() && !letter.is_whitespace() && letter != '\x1b')
    }

    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Describes a place as a line and column. This costs a pass over the file, so use it only for places that are
    /// reported.
    pub(super) fn place(&self, at: usize) -> String {
        if self.counts_bytes {
            return format!("byte {at}");
        }
        let before = &self.text[..self.text.floor_char_boundary(at)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        let line = before.matches('\n').count() + 1;
        if column == 1 { format!("line {line}") } else { format!("line {line}, column {column}") }
    }

    pub(crate) fn refuse(&self, at: usize, cause: impl Display) -> RecordError {
        RecordError(format!("{}: {cause}", self.place(at)))
    }

    /// The index of the wanted game, in a file that holds `games` of them.
    pub(super) fn choose(&mut self, games: usize) -> Result<usize, RecordError> {
        let index = self.options.index.unwrap_or(0);
        let last = games.saturating_sub(1);
        match games {
            ..=1 if index > 0 => Err(RecordError(format!("index {index} is past the file's only game; leave it out"))),
            _ if index > last => Err(RecordError(format!("index {index} is past the file's games; use 0 to {last}"))),
            ..=1 => Ok(index),
            _ => {
                self.warn(format!("the file holds {games} games; this is index {index}, of 0 to {last}"));
                Ok(index)
            }
        }
    }

    /// Checks the size that the file states at `at`. That size overrides the caller's, because the coordinates depend
    /// on it.
    pub(super) fn stated_size(&mut self, at: usize, size: i64) -> Result<usize, RecordError> {
        let size = checked(size.try_into().unwrap_or(0)).map_err(|refusal| self.refuse(at, refusal))?;
        if let Some(asked) = self.options.size.filter(|&asked| asked != size) {
            self.warn(format!("size {asked} was ignored, because the file's board is {size} by {size}"));
        }
        Ok(size)
    }

    /// The size for a file that states none.
    pub(super) fn assumed_size(&mut self, usual: usize) -> Result<usize, RecordError> {
        if self.options.size.is_none() {
            self.warn(format!("the file names no board size, so {usual} was assumed; give size to change it"));
        }
        checked(self.options.size.unwrap_or(usual))
    }

    /// The board size. `stated` is the place and the value of the file's own, if it has one.
    pub(crate) fn size(&mut self, stated: Option<(usize, i64)>) -> Result<usize, RecordError> {
        match stated {
            Some((at, size)) => self.stated_size(at, size),
            None => self.assumed_size(GomokuOptions::default().size),
        }
    }

    /// The rule to play by. The caller's rule overrides the file's, because programs name rules loosely.
    pub(crate) fn rule(&mut self, stated: Option<Rule>) -> Option<Rule> {
        if let Some((stated, asked)) = stated.zip(self.options.rule).filter(|(stated, asked)| stated != asked) {
            self.warn(format!("the file's rule, {stated}, was replaced by {asked}, as asked"));
        }
        self.options.rule.or(stated)
    }

    pub(crate) fn assume(&mut self, rule: Rule) -> Rule {
        self.warn(format!("the file names no rule, so {rule} was assumed; give rule to change it"));
        rule
    }

    pub(super) fn ignore_gomoku_options(&mut self, game: &str) {
        if self.options.size.is_some() || self.options.rule.is_some() {
            self.warn(format!("size and rule were ignored, because the game is {game}"));
        }
    }
}

fn checked(size: usize) -> Result<usize, RecordError> {
    match Gomoku::new(GomokuOptions::new(size, Rule::default())) {
        Ok(_) => Ok(size),
        Err(refusal) => Err(RecordError(refusal.to_string())),
    }
}

fn offset(whole: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - whole.as_ptr().addr()
}

/// Normalises line ends, spaces, the code fences of text copied from a chat, and the full-width letters of East Asian
/// keyboards. Padding is removed. Line numbers do not change.
pub(super) fn tidy(text: &str) -> String {
    // Old programs pad a file with NUL or Ctrl-Z, and files that were joined keep their byte-order marks.
    let text = text.replace(['\0', '\u{1a}', '\u{feff}'], "");
    let narrow = |letter: char| match letter {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ if letter.is_whitespace() && !letter.is_ascii() => ' ',
        _ => letter,
    };
    let mut tidied = String::with_capacity(text.len() + 1);
    for line in text.replace("\r\n", "\n").split(['\r', '\n']) {
        // A fence may name a language, and in a chat it may share its line with moves.
        let holds_moves = line.contains(|sign: char| sign.is_numeric() || sign == '[');
        if !line.starts_with("```") || holds_moves {
            tidied.extend(line.replace("```", "   ").chars().map(narrow));
        }
        tidied.push('\n');
    }
    tidied.pop();
    tidied
}
