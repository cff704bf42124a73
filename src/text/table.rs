//! CSV as programs, spreadsheets and people save it: any separator, a title, comments and empty rows.
//!
//! Every line of the text must end in LF. Memory is bounded by the longest row.

use std::io::{self, BufRead, Chain, Cursor, Read, Take};

use csv::{ReaderBuilder, StringRecord, Terminator};

const SEPARATORS: [u8; 5] = *b",;\t| ";
const MAX_ROW_BYTES: u64 = 64 << 10;
/// How many lines of text may stand above the first row.
const MAX_TITLE_LINES: usize = 100;

/// Why a table could not be read. Each number is a line number.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error("line {0}: it is longer than {kib} KiB; a table is CSV text, one row a move", kib = MAX_ROW_BYTES >> 10)]
    TooLong(u64),
    #[error("line {0}: a quote is not closed; close or remove it")]
    OpenQuote(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Whether a heading is `name`, ignoring case and punctuation. `#` and `№` do count, so that `Move #` does not match
/// `move`.
pub(crate) fn is_named(heading: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|&sign| sign.is_alphanumeric() || matches!(sign, '#' | '№'))
            .map(|sign| sign.to_ascii_lowercase())
    }
    letters(heading).eq(letters(name))
}

/// Whether a character is padding around a field. That includes a byte-order mark, which stays in the middle when two
/// files are joined, and 0x1a, with which DOS programs end a file.
pub(crate) fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '"' | '\u{feff}' | '\u{1a}')
}

/// Whether a line has only empty fields, or is a `#` comment or a code fence. A column named `#` is not a comment.
fn is_filler(line: &str) -> bool {
    let is_empty = line.trim_start_matches(is_padding).bytes().all(|byte| b",;\t| \"\n".contains(&byte));
    let is_comment = line.strip_prefix('#').is_some_and(|rest| !rest.starts_with([',', ';', '\t']));
    is_empty || is_comment || line.starts_with("```")
}

#[derive(Default)]
pub(crate) struct TableRow {
    pub fields: StringRecord,
    pub separator: u8,
    /// The number of the row's first line, as an editor counts.
    pub line: u64,
}

/// The rows of a table, from its first.
pub(crate) struct TableRows<R> {
    csv: csv::Reader<Take<Chain<Cursor<String>, R>>>,
    lines_above: u64,
    row: TableRow,
    /// Whether a quoted field may span several lines. If not, a stray quote is reported at once.
    pub allows_line_ends: bool,
    /// Whether a row may start with a name such as `#1 Team`. Only `#` and a space then start a comment.
    pub starts_with_names: bool,
}

impl<R: BufRead> TableRows<R> {
    /// Skips any title and finds the first row. Each line is split with each separator in turn, until `recognise`
    /// accepts the result.
    pub(crate) fn find<T>(
        mut text: R,
        mut recognise: impl FnMut(&TableRow) -> Option<T>,
    ) -> Result<Option<(T, Self)>, TableError> {
        let mut title_lines = 0;
        let mut bytes = Vec::new();
        for number in 1.. {
            bytes.clear();
            match text.by_ref().take(MAX_ROW_BYTES + 1).read_until(b'\n', &mut bytes)? as u64 {
                length if length == 0 || title_lines > MAX_TITLE_LINES => break,
                length if length > MAX_ROW_BYTES => return Err(TableError::TooLong(number)),
                _ => {}
            }
            let line = String::from_utf8_lossy(&bytes);
            if is_filler(&line) {
                continue;
            }
            // A table of one column has no separator, and is read as if it had commas.
            for separator in SEPARATORS.into_iter().filter(|separator| *separator == b',' || bytes.contains(separator))
            {
                let split = |line: String| {
                    let mut rows = TableRows::new(line, io::empty(), separator, number);
                    rows.advance().ok()??;
                    Some(rows.row)
                };
                // If a quote is left open, try again without quotes, so that a broken first row is not skipped as a
                // title.
                let row = split(line.to_string()).or_else(|| split(line.replace('"', "")));
                if let Some(found) = row.and_then(|row| recognise(&row)) {
                    return Ok(Some((found, Self::new(line.into_owned(), text, separator, number))));
                }
            }
            title_lines += 1;
        }
        Ok(None)
    }

    fn new(first_line: String, rest: R, separator: u8, line: u64) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
        let csv = builder.from_reader(Cursor::new(first_line).chain(rest).take(0));
        let row = TableRow { separator, ..TableRow::default() };
        Self { csv, lines_above: line - 1, row, allows_line_ends: false, starts_with_names: false }
    }

    /// The next row that is not empty or a comment.
    pub(crate) fn advance(&mut self) -> Result<Option<&TableRow>, TableError> {
        while self.read_row()? {
            let TableRow { fields, separator, .. } = &self.row;
            let is_hash_column = &fields[0] == "#" && fields.len() > 1 && *separator != b' ';
            let after_hash = fields[0].strip_prefix('#').filter(|_| self.starts_with_names);
            let is_name = after_hash.is_some_and(|rest| rest.starts_with(|next: char| !next.is_whitespace()));
            if is_hash_column || is_name || !is_filler(fields.as_slice()) {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    fn read_row(&mut self) -> Result<bool, TableError> {
        // `csv` would buffer a row of any length, so limit the bytes that it may read for each row.
        self.csv.get_mut().set_limit(MAX_ROW_BYTES + 1);
        let start = self.csv.position().byte();
        let found = self.csv.read_record(&mut self.row.fields).map_err(io::Error::from)?;
        let is_too_long = self.csv.position().byte() - start > MAX_ROW_BYTES;

        let text = self.row.fields.as_slice();
        let inner_line_ends = text.matches('\n').count() as u64;
        // A quote that is never closed swallows the text's last line end.
        let has_line_end = !is_too_long && !text.ends_with('\n');
        self.row.line = self.lines_above + self.csv.position().line() - inner_line_ends - u64::from(has_line_end);
        if inner_line_ends > 0 && !(self.allows_line_ends && has_line_end) {
            return Err(TableError::OpenQuote(self.row.line));
        }
        if is_too_long {
            return Err(TableError::TooLong(self.row.line));
        }
        Ok(found)
    }
}
