//! Where a log's columns are, what their fields hold, and whether a row is the next move of its game.

use csv::StringRecord;

use super::games::{EarlyEnd, LoggedGame, WEIGHT_SCALE};
use super::records;
use crate::rules::{Game, Seat, TicTacToe, quoted};
use crate::text::table::is_named;

/// The columns, in the order of a log with no header.
pub(super) const COLUMNS: [&str; 7] = ["move", "board", "weight", "ply", "player", "fork_ply", "total_plies"];

/// The first three columns are required, because they cannot be worked out from the others.
const NEEDED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LogLayout {
    /// A training log, with the index of the field for each of [`COLUMNS`]. Fields from `width` on must be empty.
    Log { fields: [Option<usize>; 7], width: usize },
    /// Downloaded game records, with the index of the field for each of [`records::COLUMNS`].
    Records([Option<usize>; records::COLUMNS.len()]),
}

impl LogLayout {
    /// The layout that a header names, or `None` if the row names too few columns to be one.
    pub(super) fn of_header(row: &StringRecord) -> Option<Result<Self, String>> {
        let find = |column: &str| row.iter().position(|heading| is_named(heading, column));
        if find("weight").is_none() && find("move").is_some() && find("seat").is_some() {
            return Some(Ok(Self::Records(records::COLUMNS.map(find))));
        }
        let fields = COLUMNS.map(find);
        if fields.iter().flatten().count() < 2 {
            return None;
        }
        if let Some(missing) = fields[..NEEDED].iter().position(Option::is_none) {
            let all = COLUMNS.join(", ");
            return Some(Err(format!("the header has no column {}; name the columns {all}", COLUMNS[missing])));
        }
        for column in COLUMNS {
            if row.iter().filter(|heading| is_named(heading, column)).count() > 1 {
                return Some(Err(format!("the header has two columns named {column}; remove or rename one")));
            }
        }
        Some(Ok(Self::Log { fields, width: row.len() }))
    }

    /// The layout of a log with no header, if the row looks like a move. The columns are in the usual order, located by
    /// the board's field.
    pub(super) fn of_first_move(row: &StringRecord) -> Option<Self> {
        let numbers = row.iter().filter(|field| number(field).is_some()).count();
        let board = row.iter().position(|field| marks(field).is_some());
        let first = match board {
            Some(board) if numbers >= 2 => board.saturating_sub(1),
            None if numbers >= 4 && row.iter().any(|field| player(field).is_some()) => 0,
            _ => return None,
        };
        Some(Self::Log { fields: std::array::from_fn(|column| Some(first + column)), width: first + COLUMNS.len() })
    }

    /// Checks a row and adds its move to `game`.
    pub(super) fn read(&self, row: &StringRecord, game: &mut LoggedGame) -> Result<(), String> {
        let (fields, width) = match *self {
            Self::Log { fields, width } => (fields, width),
            Self::Records(fields) => {
                return records::read(fields.map(|field| field.and_then(|field| row.get(field)).unwrap_or("")), game);
            }
        };
        let last = fields.iter().flatten().max().copied().unwrap_or(0);
        if row.len() <= last || row.iter().skip(width).any(|extra| !extra.is_empty()) {
            return Err(format!(
                "the row has a field count of {} and needs {width}; the columns are {}, with quotes around a field \
                 that holds the separator",
                row.len(),
                COLUMNS.join(", ")
            ));
        }
        read_move(fields.map(|field| field.map(|field| &row[field])), game)
    }
}

fn read_move(fields: [Option<&str>; 7], game: &mut LoggedGame) -> Result<(), String> {
    let wrong = |column: &str, fix: &str| {
        let found = COLUMNS.iter().position(|&name| name == column).and_then(|index| fields[index]);
        format!("{column} is {}; {fix}", quoted(found.unwrap_or("")))
    };
    let [Some(cell), Some(board), Some(weight), ply, mover, fork_ply, total] = fields else {
        return Err("a needed column is missing".into());
    };
    let played = game.len();
    let turn = game.end.turn();
    let ending = early_end(cell, mover.and_then(player).unwrap_or(turn));
    let cell = whole(cell).filter(|cell| (1..=9).contains(cell));
    if cell.is_none() && ending.is_none() {
        return Err(wrong("move", "write a cell from 1 to 9"));
    }
    let board =
        marks(board).ok_or_else(|| wrong("board", "write its nine cells in reading order, such as x...o...."))?;
    let Some(weight @ 0.0..=1.0) = number(weight) else {
        return Err(wrong("weight", "write a number from 0 to 1: 0.1 if lost, 0.2 if drawn, 0.3 if won"));
    };
    if board != Seat::BOTH.map(|seat| game.end.marks(seat)) {
        return Err(wrong("board", &out_of_order(&game.end, board)));
    }
    let Some(cell) = cell else {
        game.early_end = ending;
        return Ok(());
    };
    if game.end.empty() >> (cell - 1) & 1 == 0 {
        return Err(wrong("move", "that cell is taken on this row's board, so name an empty one"));
    }
    if ply.is_some_and(|ply| whole(ply) != Some(played)) {
        return Err(wrong("ply", &format!("the board has {played} marks, so write {played}")));
    }
    if mover.is_some_and(|mover| player(mover) != Some(turn)) {
        return Err(wrong("player", &format!("it is {0}'s turn on this board, so write {0}", turn.mark())));
    }
    let fork_mark = match fork_ply.filter(|ply| !is_absent(ply)).map(whole) {
        None => 0,
        Some(Some(ply @ 0..=8)) => 1 << ply,
        Some(_) => return Err(wrong("fork_ply", "write a ply from 0 to 8, or leave it empty")),
    };
    *game.own_fork_marks.get_or_insert(0) |= fork_mark;
    game.push(cell - 1, (weight * WEIGHT_SCALE).round() as u16);

    let least = if game.is_over() { game.len() } else { (game.len() + 1).max(5) };
    let most = if game.is_over() { game.len() } else { 9 };
    if total.is_some_and(|total| !is_absent(total) && whole(total).is_none_or(|total| !(least..=most).contains(&total)))
    {
        let length = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let fix = format!("after this move the game lasts {length} plies, so correct the move or the total");
        return Err(wrong("total_plies", &fix));
    }
    Ok(())
}

fn out_of_order(expected: &TicTacToe, found: [u16; 2]) -> String {
    let board = expected.rows().concat();
    match found {
        [0, 0] => format!("the game before stops unfinished at {board}, so add its last moves or remove it"),
        _ if *expected == TicTacToe::default() => {
            "a new game starts on an empty board, so list whole games in order".into()
        }
        _ => format!("the move before leaves {board}, so correct one of the two rows, or add the row between them"),
    }
}

/// Parses a finite number with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// Parses a whole number such as `3`, or `3.0` or `3,00` as a spreadsheet may write it.
pub(super) fn whole(text: &str) -> Option<usize> {
    text.parse()
        .ok()
        .or_else(|| number(text).filter(|&number| number >= 0.0 && number.fract() == 0.0).map(|n| n as usize))
}

pub(super) fn is_absent(text: &str) -> bool {
    ["", "-", "nil", "null", "none", "na", "n/a", "#n/a", "nan"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(super) fn player(text: &str) -> Option<Seat> {
    match text.trim_start_matches(':') {
        "x" | "X" => Some(Seat::First),
        "o" | "O" => Some(Seat::Second),
        _ => None,
    }
}

/// Each side's cells, from `x...o....` or `[:X, 2, 3, 4, :O, 6, 7, 8, 9]`.
pub(super) fn marks(text: &str) -> Option<[u16; 2]> {
    let mut marks = [0; 2];
    let mut cells = 0;
    for symbol in text.chars() {
        match symbol {
            _ if cells > 9 => return None,
            ' ' | ',' | ':' | '[' | ']' | '/' | '|' | ';' | '"' | '\'' | '\u{a0}' => continue,
            'x' | 'X' => marks[0] |= 1 << cells,
            'o' | 'O' => marks[1] |= 1 << cells,
            '.' | '-' | '_' => {}
            // Autocorrect turns three full stops into one character.
            '…' => cells += 2,
            _ if symbol.to_digit(10) == Some(cells + 1) => {}
            _ => return None,
        }
        cells += 1;
    }
    (cells == 9).then_some(marks)
}

/// The ending that a word in place of `seat`'s move stands for.
pub(super) fn early_end(text: &str, seat: Seat) -> Option<EarlyEnd> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_any(["resign", "timeout"]) {
        return Some(EarlyEnd::Resigned(seat));
    }
    is_any(["draw", "agreement"]).then_some(EarlyEnd::Agreed)
}
