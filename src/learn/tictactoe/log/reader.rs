//! Reads a log as a stream, however a program, a spreadsheet or a person saved it.

use std::io::{self, BufRead, BufReader, Read};

use csv::StringRecord;

use super::games::{Games, LoggedGame};
use super::layout::{COLUMNS, LogLayout};
use super::{LogError, MAX_LOG_BYTES};
use crate::learn::curve::MAX_EPISODES;
use crate::text;
use crate::text::table::{TableRow, TableRows, is_padding};

/// The number of games in a log, and the games. Without `keep_fork_marks`, forks are worked out from the moves.
pub(super) fn read(source: impl Read, keep_fork_marks: bool) -> Result<(u64, Games), LogError> {
    let mut source = source.take(MAX_LOG_BYTES + 1);
    let text = LineFeeds::new(text::reader(&mut source).chain(&b"\n"[..]));
    let games = read_games(BufReader::new(text), keep_fork_marks);
    if source.limit() == 0 {
        return Err(LogError::too_many_bytes());
    }
    games
}

fn read_games(text: impl BufRead, keep_fork_marks: bool) -> Result<(u64, Games), LogError> {
    let (mut layout, mut rows) = find_start(text)?;
    let mut fields = StringRecord::new();
    let mut games = Games::default();
    let mut count = 0;
    let mut game = LoggedGame::default();
    let mut last_move_line = 0;
    while let Some(row) = rows.advance()? {
        join_fields(row, &mut fields);
        match layout.read(&fields, &mut game) {
            Ok(()) => last_move_line = row.line,
            // Logs joined end to end repeat their header.
            Err(cause) => {
                let header = LogLayout::of_header(&fields).unwrap_or(Err(cause));
                layout = header.map_err(|cause| LogError::at(row.line, &cause))?;
            }
        }
        if game.is_over() {
            let finished = std::mem::take(&mut game);
            games.push(&if keep_fork_marks { finished } else { finished.without_fork_marks() });
            count += 1;
        }
        if count > MAX_EPISODES {
            return Err(LogError::TooLarge(format!("the log has more than {MAX_EPISODES} games; leave some out")));
        }
    }
    match (count, game.len()) {
        (0, 0) => Err(no_games()),
        (_, 0) => Ok((count, games)),
        (_, plies) => Err(LogError::at(
            last_move_line,
            &format!("the log ends at move {plies} of an unfinished game; add the rest of that game, or remove it"),
        )),
    }
}

/// Finds the header or the first move. Returns the layout that it shows, and the rows from there on.
fn find_start<R: BufRead>(text: R) -> Result<(LogLayout, TableRows<R>), LogError> {
    // A header with unknown names is skipped like a title, provided that the columns under it are in the usual order.
    let mut broken_header = None;
    let mut fields = StringRecord::new();
    let found = TableRows::find(text, |row| {
        join_fields(row, &mut fields);
        if let Some(layout) = LogLayout::of_first_move(&fields) {
            let refusal = broken_header.take().filter(|_| layout.read(&fields, &mut LoggedGame::default()).is_err());
            return Some(refusal.map_or(Ok(layout), Err));
        }
        // A row of words separated by spaces is a title, unless every word is a column name.
        if row.separator == b' ' && !fields.iter().all(|name| COLUMNS.contains(&name)) {
            return None;
        }
        LogLayout::of_header(&fields)?
            .map_err(|cause| broken_header = Some(LogError::at(row.line, &cause)))
            .ok()
            .map(Ok)
    })?;
    let (layout, rows) = found.ok_or_else(|| broken_header.unwrap_or_else(no_games))?;
    Ok((layout?, rows))
}

fn no_games() -> LogError {
    LogError::Invalid(format!(
        "no games were found from line 1 on; a log is CSV text with one row a move ({}), such as \
         5,.........,0.3,0,x,,7, or tic-tac-toe records in CSV, one after another",
        COLUMNS.join(", ")
    ))
}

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
pub(super) fn join_fields(row: &TableRow, fields: &mut StringRecord) {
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
