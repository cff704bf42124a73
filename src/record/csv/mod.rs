//! Any game as a table: a row for each move, each with the game's name and options.

pub(crate) mod columns;
mod sheet;
mod write;

use columns::{seat_named, whole};
pub(crate) use sheet::GameRows;
use sheet::{Sheet, SheetRow};
pub(super) use write::write;

use super::reading::Reading;
use super::{AnyHistory, RecordError, Recordable, RecordedPlayer};
use crate::rules::history::{Ending, History};
use crate::rules::{Game, Kind, Seat, either, quoted, with_kind};
use crate::text::table::is_named;

/// The columns of the players' names, by seat.
const PLAYERS: [&str; 2] = ["player_0", "player_1"];

const RESIGN: &str = "resign";
const TIMEOUT: &str = "timeout";
const AGREEMENT: &str = "agreement";
const ABORTED: &str = "aborted";
const RECORDED: &str = "recorded";

pub(super) fn recognises(reading: &Reading<'_>) -> bool {
    matches!(sheet::find_header(reading.text), Ok(Some(_)))
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<AnyHistory, RecordError> {
    let sheet = Sheet::read(reading)?;
    let index = reading.choose(sheet.games().count())?;
    let Some(rows) = sheet.games().nth(index) else {
        return Err(reading.refuse(0, "the table has a header and no rows; add one for each move"));
    };
    let kind = kind(reading, &rows)?;
    if kind != Kind::Gomoku {
        reading.ignore_gomoku_options(kind.name());
    }
    with_kind!(kind, G => replay::<G>(reading, &rows).map(AnyHistory::from))
}

fn kind(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<Kind, RecordError> {
    if let Some(kind) = rows.option(reading, "game", &either(Kind::names()), |name| Kind::find(name).ok())? {
        return Ok(kind);
    }
    let has_heaps = rows.headings().any(|heading| is_named(heading, "heaps"));
    let kind = if has_heaps { Kind::Nim } else { Kind::Gomoku };
    reading.warn(format!("the file names no game, so {} was assumed", kind.name()));
    Ok(kind)
}

fn replay<G: Recordable>(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<History<G>, RecordError> {
    let mut history = G::read_start(reading, rows)?;
    // In a table that counts its players from 1, `player_1` is not seat 1.
    let players = if rows.headings().any(|heading| is_named(heading, PLAYERS[0])) { &PLAYERS[..] } else { &[] };
    let is_read = |heading: &str| {
        let mut names = ["game", "ply", "seat", "move", "setup_turn"].iter().chain(players).chain(G::COLUMNS);
        heading.is_empty() || names.any(|name| is_named(heading, name))
    };
    for heading in rows.headings().filter(|heading| !is_read(heading)).take(10) {
        reading.warn(format!("the column {} was dropped", quoted(heading)));
    }
    for (seat, heading) in Seat::BOTH.into_iter().zip(players) {
        let column = rows.column(heading);
        let field = rows.rows.iter().map(|row| column.whole(row)).find(|field| !field.trim().is_empty());
        let title = write::from_text(field.unwrap_or_default());
        reading.name(seat, RecordedPlayer::name_in(&title).unwrap_or_default());
    }
    let seats = rows.column("seat");
    let moves = rows.column("move");
    for row in in_order(reading, rows)? {
        play(&mut history, seats.of(row), moves.of(row)).map_err(|cause| reading.refuse(row.at, cause))?;
    }
    Ok(history)
}

fn play<G: Game>(history: &mut History<G>, seat: &str, name: &str) -> Result<(), String> {
    let due = history.turn().ok_or("the game is already over; remove this row and those after it")?;
    let named = match seat {
        "" => None,
        _ => Some(seat_named(seat).ok_or_else(|| format!("seat is {}; write 0 or 1", quoted(seat)))?),
    };
    let seat = named.unwrap_or(due);
    let played = match name.to_ascii_lowercase().as_str() {
        RESIGN => history.end(Ending::Resignation(seat)),
        TIMEOUT => history.end(Ending::Timeout(seat)),
        AGREEMENT => history.end(Ending::Agreement),
        ABORTED => history.end(Ending::Aborted),
        RECORDED => history.end(Ending::Recorded(named)),
        _ if seat != due => return Err(format!("it is seat {}'s move; correct the seat or the order", due.index())),
        name => history.play_named(name).map(drop),
    };
    played.map_err(|refusal| refusal.to_string())
}

/// The rows that hold a move, ordered by `ply` if the table has it. That way a re-sorted sheet reads the same, and a
/// missing row is detected.
fn in_order<'a>(reading: &Reading<'_>, rows: &GameRows<'a>) -> Result<Vec<&'a SheetRow>, RecordError> {
    let plies = rows.column("ply");
    let moves = rows.column("move");
    let filled = rows.rows.iter().filter(|row| !(moves.of(row).is_empty() && plies.of(row).is_empty()));
    if rows.rows.iter().all(|row| plies.of(row).is_empty()) {
        return Ok(filled.collect());
    }
    let mut numbered = Vec::new();
    for row in filled {
        let ply = plies.of(row);
        let refusal = || reading.refuse(row.at, format!("ply is {}; number the moves from 0", quoted(ply)));
        numbered.push((whole(ply).ok_or_else(refusal)?, row));
    }
    numbered.sort_by_key(|&(ply, _)| ply);
    let first = numbered.first().map_or(0, |&(ply, _)| ply.min(1));
    for (&(ply, row), due) in numbered.iter().zip(first..) {
        if ply != due {
            let cause = format!("ply {ply} comes where {due} is due; a row is missing or doubled");
            return Err(reading.refuse(row.at, cause));
        }
    }
    Ok(numbered.into_iter().map(|(_, row)| row).collect())
}
