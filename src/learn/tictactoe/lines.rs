//! From a stream of text to numbered rows of fields, in bounded memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use csv::StringRecord;

use super::LogError;

pub(super) const SEPARATORS: [u8; 5] = *b",;\t| ";
const MAX_LINE_BYTES: usize = 4096;

/// The lines that hold something, numbered as an editor does whether they end in LF, CRLF or CR.
pub(super) struct Lines<R> {
    text: BufReader<R>,
    pub line: Vec<u8>,
    pub number: u64,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text: BufReader::with_capacity(1 << 16, text), line: Vec::new(), number: 0, after_return: false }
    }

    pub(super) fn refuse(&self, cause: &str) -> LogError {
        LogError::Invalid(format!("line {}: {cause}", self.number))
    }

    /// Moves past empty rows, `#` comments and code fences to the next line; false at the end.
    pub(super) fn advance(&mut self) -> Result<bool, LogError> {
        while self.read_line()? {
            if self.line.starts_with("\u{feff}".as_bytes()) {
                self.line.drain(..3);
            }
            // 0x1a is the end-of-file mark of old DOS programs.
            let first = self.line.iter().find(|byte| !SEPARATORS.contains(byte) && !b"\"\x1a".contains(byte));
            let is_comment =
                self.line.starts_with(b"#") && !self.line.get(1).is_some_and(|next| b",;\t".contains(next));
            if first.is_some() && !is_comment && !self.line.starts_with(b"```") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self) -> Result<bool, LogError> {
        self.line.clear();
        self.number += 1;
        loop {
            let chunk = match self.text.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            let start = usize::from(std::mem::take(&mut self.after_return) && chunk[0] == b'\n');
            let end = chunk[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|end| start + end);
            self.line.extend_from_slice(&chunk[start..end.unwrap_or(chunk.len())]);
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.text.consume(used);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(self
                    .refuse(&format!("it is longer than {MAX_LINE_BYTES} bytes; a log is CSV text, one row a move")));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// Splits one line at a time, so that a stray quote cannot swallow the rest of the file.
pub(super) struct Splitter {
    csv: csv::Reader<Cursor<Vec<u8>>>,
    row: StringRecord,
    separator: u8,
}

impl Splitter {
    pub(super) fn new(separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        let csv = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        Self { csv, row: StringRecord::new(), separator }
    }

    /// `None` if a quote is left open.
    pub(super) fn split(&mut self, line: &[u8]) -> Option<&StringRecord> {
        let input = self.csv.get_mut();
        input.set_position(0);
        tidy(line, self.separator, input.get_mut());
        let whole = self.csv.read_record(&mut self.row).ok()? && !self.row.as_slice().ends_with('\n');
        whole.then_some(&self.row)
    }
}

/// Copies a line as CSV that means what its typist meant: spaces that start a field would hide
/// its opening quote, and separators inside brackets belong to the board.
fn tidy(line: &[u8], separator: u8, out: &mut Vec<u8>) {
    out.clear();
    let (mut in_brackets, mut starts_field) = (false, true);
    for &byte in line {
        in_brackets = byte == b'[' || in_brackets && byte != b']';
        let dropped = byte == b' ' && starts_field || byte == separator && in_brackets;
        if !dropped {
            out.push(byte);
            starts_field = byte == separator;
        }
    }
    out.push(b'\n');
}
