//! Reads a log as a stream, however a program, a spreadsheet or a person saved it.

use std::io::{BufRead, BufReader, Read};

use csv::StringRecord;

use super::error::{LogError, MAX_LOG_BYTES};
use super::games::{Games, LoggedGame};
use super::layout::{COLUMNS, Layout};
use super::rows::{LineFeeds, join_fields};
use crate::learn::curve::MAX_EPISODES;
use crate::text;
use crate::text::table::Rows;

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
                let header = Layout::of_header(&fields).unwrap_or(Err(cause));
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
fn find_start<R: BufRead>(text: R) -> Result<(Layout, Rows<R>), LogError> {
    // A header with unknown names is skipped like a title, provided that the columns under it are in the usual order.
    let mut broken_header = None;
    let mut fields = StringRecord::new();
    let found = Rows::find(text, |row| {
        join_fields(row, &mut fields);
        if let Some(layout) = Layout::of_first_move(&fields) {
            let refusal = broken_header.take().filter(|_| layout.read(&fields, &mut LoggedGame::default()).is_err());
            return Some(refusal.map_or(Ok(layout), Err));
        }
        // A row of words separated by spaces is a title, unless every word is a column name.
        if row.separator == b' ' && !fields.iter().all(|name| COLUMNS.contains(&name)) {
            return None;
        }
        Layout::of_header(&fields)?.map_err(|cause| broken_header = Some(LogError::at(row.line, &cause))).ok().map(Ok)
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
