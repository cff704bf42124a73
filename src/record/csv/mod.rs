//! Any game as a table: a row for each move, each with the game's name and options.

mod columns;
mod table;

pub(crate) use columns::Columns;
use columns::whole;
pub(super) use table::find_header;
use table::{Row, Rows};

use super::reading::Reading;
use super::{AnyRecord, Record, RecordError};
use crate::game::{Game, Gomoku, Nim, Seat, Status, TicTacToe, quoted};

const RESIGN: &str = "resign";
const COMMON: [&str; 4] = ["game", "ply", "seat", "move"];

/// No field needs quoting: each is a number or one of our own words.
pub(super) fn write<G: Columns>(game: &G, record: &Record<G>) -> String {
    let (names, values): (String, String) =
        game.columns().into_iter().map(|(name, value)| (format!("{name},"), value + ",")).unzip();
    let played = record.moves.iter().enumerate().map(|(ply, &mv)| (Seat::after(ply), game.move_name(mv)));
    let turns = played.chain(record.resigned.map(|seat| (seat, RESIGN.to_owned()))).enumerate();
    let mut rows: Vec<String> = turns.map(|(ply, (seat, mv))| format!("{ply},{},{mv}", seat.index())).collect();
    // A game with no move still needs a row for its options.
    rows.extend(rows.is_empty().then(|| ",,".to_owned()));
    rows.iter().fold(format!("game,{names}ply,seat,move\n"), |file, row| file + G::NAME + "," + &values + row + "\n")
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<AnyRecord, RecordError> {
    let table = table::read(reading)?;
    let games = table::games(&table);
    let rows = games.get(reading.choose(games.len())?);
    let rows = rows.ok_or_else(|| reading.refuse(0, "the table has a header and no rows; add one for each move"))?;
    let known =
        |text: &str| [TicTacToe::NAME, Gomoku::NAME, Nim::NAME].into_iter().find(|&name| name == text.replace('-', ""));
    let name = rows.option(reading, "game", "tictactoe, gomoku or nim", known)?.unwrap_or_else(|| {
        let name = if rows.names().any(|name| name == "heaps") { Nim::NAME } else { Gomoku::NAME };
        reading.warn(format!("the file names no game, so {name} was assumed"));
        name
    });
    if name != Gomoku::NAME && (reading.options.size.is_some() || reading.options.rule.is_some()) {
        reading.warn(format!("size and rule were ignored, because the game is {name}"));
    }
    match name {
        TicTacToe::NAME => replay((), reading, rows).map(AnyRecord::TicTacToe),
        Nim::NAME => replay(columns::nim(reading, rows)?, reading, rows).map(AnyRecord::Nim),
        _ => replay(columns::gomoku(reading, rows)?, reading, rows).map(AnyRecord::Gomoku),
    }
}

fn replay<G: Columns>(
    options: G::Options,
    reading: &mut Reading<'_>,
    rows: &Rows<'_>,
) -> Result<Record<G>, RecordError> {
    let mut game = G::new(options.clone()).map_err(|refusal| reading.refuse(rows.start(), refusal))?;
    let read: Vec<&str> = game.columns().into_iter().map(|(name, _)| name).chain(COMMON).collect();
    for name in rows.names().filter(|name| !name.is_empty() && !read.contains(&name.as_str())).take(10) {
        reading.warn(format!("the column {} was dropped", quoted(&name)));
    }
    let mut record = Record { options, moves: Vec::new(), resigned: None };
    let (seats, moves) = (rows.column("seat"), rows.column("move"));
    for row in in_order(reading, rows)? {
        let refuse = |cause: String| reading.refuse(row.at, cause);
        let (seat, name) = (seat(&seats.of(row)).map_err(refuse)?, moves.of(row));
        if record.resigned.is_some() || game.status() != Status::Active {
            return Err(refuse("the game is already over; remove this row and those after it".into()));
        } else if name == RESIGN {
            record.resigned = seat.or(Some(game.turn()));
        } else if seat.is_some_and(|seat| seat != game.turn()) {
            return Err(refuse(format!("it is seat {}'s move; seats alternate from 0", game.turn().index())));
        } else {
            let mv = game.parse_move(&name).and_then(|mv| game.play(mv).map(|()| mv));
            record.moves.push(mv.map_err(|refusal| refuse(refusal.to_string()))?);
        }
    }
    Ok(record)
}

/// The rows that hold a move, by `ply` if there is one, so that a sorted sheet reads alike and a lost row shows.
fn in_order<'a>(reading: &Reading<'_>, rows: &Rows<'a>) -> Result<Vec<&'a Row>, RecordError> {
    let (plies, moves) = (rows.column("ply"), rows.column("move"));
    let filled = rows.rows.iter().filter(|row| !(moves.of(row).is_empty() && plies.of(row).is_empty()));
    if rows.rows.iter().all(|row| plies.of(row).is_empty()) {
        return Ok(filled.collect());
    }
    let number = |row: &'a Row| {
        let ply = plies.of(row);
        let refusal = || reading.refuse(row.at, format!("ply is {}; number the moves from 0", quoted(&ply)));
        whole(&ply).map(|ply| (ply, row)).ok_or_else(refusal)
    };
    let mut numbered = filled.map(number).collect::<Result<Vec<_>, _>>()?;
    numbered.sort_by_key(|&(ply, _)| ply);
    let first = numbered.first().map_or(0, |&(ply, _)| ply.min(1));
    match numbered.iter().zip(first..).find(|&(&(ply, _), due)| ply != due) {
        Some((&(ply, row), due)) => {
            Err(reading.refuse(row.at, format!("ply {ply} comes where {due} is due; a row is missing or doubled")))
        }
        None => Ok(numbered.into_iter().map(|(_, row)| row).collect()),
    }
}

fn seat(text: &str) -> Result<Option<Seat>, String> {
    let is_named = |seat: &Seat| {
        whole(text) == Some(seat.index() as u32) || text == seat.colour() || text.chars().eq([seat.mark()])
    };
    match Seat::BOTH.into_iter().find(is_named) {
        None if !text.is_empty() => Err(format!("seat is {}; write 0 or 1", quoted(text))),
        seat => Ok(seat),
    }
}
