//! From a stream of text to numbered rows of fields, in bounded memory.

use std::io::{self, Read, Take};

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::error::LogError;

pub(super) const SEPARATORS: [u8; 5] = *b",;\t| ";
pub(super) const MAX_ROW_BYTES: u64 = 64 << 10;

/// Turns CR and CRLF into LF, the one line end that `csv` counts, and leaves NUL out.
pub(super) struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R> LineFeeds<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text, after_return: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.text.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if byte == 0 {
                    continue;
                }
                if byte != b'\n' || !self.after_return {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// Whether a line is empty of fields, a `#` comment or a code fence. A column may be named `#`.
pub(super) fn is_filler(line: &str) -> bool {
    let is_empty = line.trim_start_matches(is_padding).bytes().all(|byte| b",;\t| \"\n".contains(&byte));
    let is_comment = line.strip_prefix('#').is_some_and(|rest| !rest.starts_with([',', ';', '\t']));
    is_empty || is_comment || line.starts_with("```")
}

/// Files that were joined keep their byte-order marks, and old DOS programs end one with 0x1a.
fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '"' | '\u{feff}' | '\u{1a}')
}

/// The rows of a text whose every line ends in LF.
pub(super) struct Rows<R> {
    csv: csv::Reader<Take<R>>,
    separator: u8,
    lines_above: u64,
    unjoined: StringRecord,
    /// The current row, with its fields trimmed.
    pub fields: StringRecord,
    /// Its number, as an editor counts.
    pub line: u64,
}

impl<R: Read> Rows<R> {
    pub(super) fn new(text: R, separator: u8, lines_above: u64) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
        let csv = builder.from_reader(text.take(0));
        Self { csv, separator, lines_above, unjoined: StringRecord::new(), fields: StringRecord::new(), line: 0 }
    }

    /// Moves to the next row that holds something; false at the end.
    pub(super) fn advance(&mut self) -> Result<bool, LogError> {
        while self.read_row()? {
            let is_numbered = &self.unjoined[0] == "#" && self.unjoined.len() > 1 && self.separator != b' ';
            if is_numbered || !is_filler(self.unjoined.as_slice()) {
                self.join_fields();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_row(&mut self) -> Result<bool, LogError> {
        // `csv` would keep a row of any length, so it is given only so much for each.
        self.csv.get_mut().set_limit(MAX_ROW_BYTES + 1);
        let start = self.csv.position().byte();
        let found = self.csv.read_record(&mut self.unjoined).map_err(io::Error::from)?;
        let is_too_long = self.csv.position().byte() - start > MAX_ROW_BYTES;

        let text = self.unjoined.as_slice();
        let inner_line_ends = text.matches('\n').count() as u64;
        let has_line_end = !is_too_long && !text.ends_with('\n');
        self.line = self.lines_above + self.csv.position().line() - inner_line_ends - u64::from(has_line_end);
        if inner_line_ends > 0 {
            return Err(LogError::at(self.line, "a quote is not closed; close or remove it"));
        }
        if is_too_long {
            return Err(too_long(self.line));
        }
        Ok(found)
    }

    /// Mends what a typist meant as one field: a board in brackets, or quotes that a space hid from `csv`.
    fn join_fields(&mut self) {
        self.fields.clear();
        let mut pieces = self.unjoined.iter().filter(|piece| !piece.is_empty() || self.separator != b' ');
        while let Some(first) = pieces.next() {
            if !is_open(first) {
                self.fields.push_field(first.trim_matches(is_padding));
                continue;
            }
            let mut field = first.to_owned();
            for piece in pieces.by_ref() {
                field.push(char::from(self.separator));
                field.push_str(piece);
                if piece.contains([']', '"']) {
                    break;
                }
            }
            self.fields.push_field(field.trim_matches(is_padding));
        }
    }
}

/// Whether a piece is only the first cell of a board, as `[:X` is, or opens a quote after a space.
fn is_open(piece: &str) -> bool {
    let trimmed = piece.trim_start();
    let opens_board = trimmed.strip_prefix('[').is_some_and(|rest| rest.trim().len() <= 3 && !rest.contains(']'));
    let hides_quote = trimmed != piece && trimmed.strip_prefix('"').is_some_and(|rest| !rest.contains('"'));
    opens_board || hides_quote
}

pub(super) fn too_long(line: u64) -> LogError {
    LogError::at(line, &format!("it is longer than {} KiB; a log is CSV text, one row a move", MAX_ROW_BYTES >> 10))
}
