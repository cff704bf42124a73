//! Clean-up of a log's line ends and fields, before and after CSV parsing.

use std::io::{self, Read};

use csv::StringRecord;

use crate::text::table::{Row, is_padding};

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

/// Trims a row into `fields`, and rejoins what was meant as one field: a board in brackets, or a quoted field that
/// `csv` split because a space came before the quote.
pub(super) fn join_fields(row: &Row, fields: &mut StringRecord) {
    fields.clear();
    let mut pieces = row.fields.iter().filter(|piece| !piece.is_empty() || row.separator != b' ');
    while let Some(first) = pieces.next() {
        if !is_open(first) {
            fields.push_field(first.trim_matches(is_padding));
            continue;
        }
        let mut field = first.to_owned();
        for piece in pieces.by_ref() {
            field.push(char::from(row.separator));
            field.push_str(piece);
            if piece.contains([']', '"']) {
                break;
            }
        }
        fields.push_field(field.trim_matches(is_padding));
    }
}

/// Whether a piece starts a field that was split: the first cell of a board, like `[:X`, or a quote after a space.
fn is_open(piece: &str) -> bool {
    let trimmed = piece.trim_start();
    let opens_board = trimmed.strip_prefix('[').is_some_and(|rest| rest.trim().len() <= 3 && !rest.contains(']'));
    let hides_quote = trimmed != piece && trimmed.strip_prefix('"').is_some_and(|rest| !rest.contains('"'));
    opens_board || hides_quote
}
