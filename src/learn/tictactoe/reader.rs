//! Reads a log as a stream, however a program, a spreadsheet or a person saved it.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use csv::StringRecord;

use super::games::{Games, Record};
use super::row::{COLUMNS, Layout};
use crate::learn::curve::MAX_EPISODES;
use crate::text;

pub(crate) const MAX_LOG_BYTES: u64 = 256 << 20;
const MAX_LINE_BYTES: usize = 4096;
/// How many lines of text may stand above the header or the first move.
const MAX_TITLE_LINES: usize = 100;
const SEPARATORS: [u8; 5] = *b",;\t| ";

#[derive(Debug, thiserror::Error)]
pub(crate) enum LogError {
    /// It names the line, the cause and the fix.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the log could not be read: {0}")]
    Io(#[from] io::Error),
}

impl LogError {
    pub(crate) fn too_many_bytes() -> Self {
        Self::TooLarge(format!("the log is larger than {} MiB; leave some games out", MAX_LOG_BYTES >> 20))
    }
}

/// The number of games in a log, and the games.
pub(super) fn read(source: impl Read) -> Result<(u64, Games), LogError> {
    let mut source = source.take(MAX_LOG_BYTES + 1);
    let games = text::reader(&mut source).map_err(LogError::Io).and_then(|text| read_games(Lines::new(text)));
    if source.limit() == 0 {
        return Err(LogError::too_many_bytes());
    }
    games
}

fn read_games(mut lines: Lines<impl Read>) -> Result<(u64, Games), LogError> {
    let (mut splitter, mut layout, mut is_move) = find_start(&mut lines)?;
    let (mut count, mut games, mut game) = (0, Games::default(), Record::default());
    let mut last_move_line = 0;
    while std::mem::take(&mut is_move) || lines.advance()? {
        let row =
            splitter.split(&lines.line).ok_or_else(|| lines.refuse("a quote is not closed; close or remove it"))?;
        match layout.read(row, &mut game) {
            Ok(()) => last_move_line = lines.number,
            // Logs joined end to end repeat their header.
            Err(cause) => {
                layout = Layout::of_header(row).unwrap_or(Err(cause)).map_err(|cause| lines.refuse(&cause))?
            }
        }
        if game.is_over() {
            games.push(&std::mem::take(&mut game));
            count += 1;
        }
        if count > MAX_EPISODES {
            return Err(LogError::TooLarge(format!("the log has more than {MAX_EPISODES} games; leave some out")));
        }
    }
    match (count, game.len()) {
        (0, 0) => Err(no_games()),
        (_, 0) => Ok((count, games)),
        (_, plies) => Err(LogError::Invalid(format!(
            "line {last_move_line}: the log ends after {plies} moves of an unfinished game; add the rest, or remove them"
        ))),
    }
}

/// Skips any title and stops on the header or the first move. Tells how rows are split, and whether this one is a move.
fn find_start(lines: &mut Lines<impl Read>) -> Result<(Splitter, Layout, bool), LogError> {
    for _ in 0..=MAX_TITLE_LINES {
        if !lines.advance()? {
            break;
        }
        // Without its quotes, a first move that leaves one open is still told from a title.
        let unquoted: Vec<u8> = lines.line.iter().copied().filter(|&byte| byte != b'"').collect();
        let mut broken_header = None;
        for separator in SEPARATORS {
            let (mut splitter, mut lenient) = (Splitter::new(separator), Splitter::new(separator));
            let Some(row) = splitter.split(&lines.line).or_else(|| lenient.split(&unquoted)) else { continue };
            match (Layout::of_first_move(row), Layout::of_header(row)) {
                (Some(layout), _) => return Ok((Splitter::new(separator), layout, true)),
                // Words with spaces between them are a title, unless they are nothing but the columns' names.
                (_, Some(_)) if separator == b' ' && !row.iter().all(|name| COLUMNS.contains(&name)) => {}
                (_, Some(Ok(layout))) => return Ok((Splitter::new(separator), layout, false)),
                (_, Some(Err(cause))) => broken_header = Some(cause),
                (None, None) => {}
            }
        }
        if let Some(cause) = broken_header {
            return Err(lines.refuse(&cause));
        }
    }
    Err(no_games())
}

fn no_games() -> LogError {
    LogError::Invalid(format!(
        "no games were found from line 1 on; a log is CSV text with one row a move ({}), such as 5,.........,0.3,0,x,,7",
        COLUMNS.join(", ")
    ))
}

/// The lines that hold something, numbered as an editor does whether they end in LF, CRLF or CR.
struct Lines<R> {
    text: BufReader<R>,
    line: Vec<u8>,
    number: u64,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    fn new(text: R) -> Self {
        Self { text: BufReader::with_capacity(1 << 16, text), line: Vec::new(), number: 0, after_return: false }
    }

    fn refuse(&self, cause: &str) -> LogError {
        LogError::Invalid(format!("line {}: {cause}", self.number))
    }

    /// Moves past empty rows and `#` comments to the next line; false at the end.
    fn advance(&mut self) -> Result<bool, LogError> {
        while self.read_line()? {
            if self.line.starts_with("\u{feff}".as_bytes()) {
                self.line.drain(..3);
            }
            // 0x1a is the end-of-file mark of old DOS programs.
            let first = self.line.iter().find(|byte| !SEPARATORS.contains(byte) && !b"\"\x1a".contains(byte));
            let is_comment =
                self.line.starts_with(b"#") && !self.line.get(1).is_some_and(|next| b",;\t".contains(next));
            if first.is_some() && !is_comment {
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
struct Splitter {
    csv: csv::Reader<Cursor<Vec<u8>>>,
    row: StringRecord,
    separator: u8,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        let csv = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        Self { csv, row: StringRecord::new(), separator }
    }

    /// `None` if a quote is left open.
    fn split(&mut self, line: &[u8]) -> Option<&StringRecord> {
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
