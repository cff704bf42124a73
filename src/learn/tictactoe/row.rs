//! One row of a log: where its columns are, and whether it is the next move of its game.

use csv::StringRecord;

use super::games::{Record, WEIGHT_SCALE};
use crate::game::{Game, Seat, TicTacToe, quoted};

/// The columns, in the order of a log with no header.
pub(super) const COLUMNS: [&str; 7] = ["move", "board", "weight", "ply", "player", "fork_ply", "total_plies"];

/// The first three cannot be worked out from the others.
const NEEDED: usize = 3;

/// Which field holds each of [`COLUMNS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    fields: [Option<usize>; 7],
    /// The fields from here on must be empty.
    width: usize,
}

impl Layout {
    /// The layout that a header names, or `None` if the row names too few columns to be one.
    pub(super) fn of_header(row: &StringRecord) -> Option<Result<Self, String>> {
        let letters = |text: &str| text.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
        let names: Vec<String> = row.iter().map(letters).collect();
        let fields = COLUMNS.map(|column| names.iter().position(|name| *name == letters(column)));
        (fields.iter().flatten().count() >= 2).then(|| {
            if let Some(missing) = fields[..NEEDED].iter().position(Option::is_none) {
                return Err(format!(
                    "the header has no column {}; name the columns {}",
                    COLUMNS[missing],
                    COLUMNS.join(", ")
                ));
            }
            match COLUMNS.iter().find(|column| names.iter().filter(|&name| *name == letters(column)).count() > 1) {
                Some(twice) => Err(format!("the header has two columns named {twice}; remove or rename one")),
                None => Ok(Self { fields, width: row.len() }),
            }
        })
    }

    /// The usual order, placed around the board, if the row looks at all like a move.
    pub(super) fn of_first_move(row: &StringRecord) -> Option<Self> {
        let numbers = row.iter().filter(|field| number(field.trim()).is_some()).count();
        let board = row.iter().position(|field| marks(field).is_some());
        let first = match board {
            Some(board) if numbers >= 2 => board.saturating_sub(1),
            None if numbers >= 4 && row.iter().any(|field| player(field.trim()).is_some()) => 0,
            _ => return None,
        };
        Some(Self { fields: std::array::from_fn(|column| Some(first + column)), width: first + COLUMNS.len() })
    }

    /// Checks a row and adds its move to `game`.
    pub(super) fn read(&self, row: &StringRecord, game: &mut Record) -> Result<(), String> {
        let last = self.fields.iter().flatten().max().copied().unwrap_or(0);
        if row.len() <= last || row.iter().skip(self.width).any(|extra| !extra.trim().is_empty()) {
            return Err(format!(
                "the row has a field count of {} and needs {}; the columns are {}, with quotes around a field that holds the separator",
                row.len(),
                self.width,
                COLUMNS.join(", ")
            ));
        }
        let fields = self.fields.map(|field| field.map(|field| row[field].trim()));
        let wrong = |column: usize, fix: &str| {
            format!("{} is {}; {fix}", COLUMNS[column], quoted(fields[column].unwrap_or("")))
        };
        let [Some(cell), Some(board), Some(weight), ply, mover, fork_ply, total] = fields else {
            return Err("a needed column is missing".into());
        };
        let cell =
            whole(cell).filter(|cell| (1..=9).contains(cell)).ok_or_else(|| wrong(0, "write a cell from 1 to 9"))?;
        let board = marks(board).ok_or_else(|| wrong(1, "write its nine cells in reading order, such as x...o...."))?;
        let weight = number(weight).filter(|weight| (0.0..=1.0).contains(weight));
        let weight =
            weight.ok_or_else(|| wrong(2, "write a number from 0 to 1: 0.1 if lost, 0.2 if drawn, 0.3 if won"))?;

        let (played, turn) = (game.len(), game.end.turn());
        if board != Seat::BOTH.map(|seat| game.end.marks(seat)) {
            return Err(wrong(1, &out_of_order(&game.end, board)));
        }
        if game.end.empty() >> (cell - 1) & 1 == 0 {
            return Err(wrong(0, "that cell is taken on this row's board, so name an empty one"));
        }
        if ply.is_some_and(|ply| whole(ply) != Some(played)) {
            return Err(wrong(3, &format!("the board has {played} marks, so write {played}")));
        }
        if mover.is_some_and(|mover| player(mover) != Some(turn)) {
            return Err(wrong(4, &format!("it is {0}'s turn on this board, so write {0}", turn.mark())));
        }
        if fork_ply.is_some_and(|ply| !is_absent(ply) && whole(ply).is_none_or(|ply| ply > 8)) {
            return Err(wrong(5, "write a ply from 0 to 8, or leave it empty"));
        }
        game.push(cell - 1, (weight * WEIGHT_SCALE).round() as u16);
        let (least, most) = if game.is_over() { (game.len(), game.len()) } else { ((game.len() + 1).max(5), 9) };
        if total.is_some_and(|total| whole(total).is_none_or(|total| !(least..=most).contains(&total))) {
            let length = if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(wrong(
                6,
                &format!("after this move the game lasts {length} plies, so correct the move or the total"),
            ));
        }
        Ok(())
    }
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

/// With a decimal point or a decimal comma.
fn number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// `3`, also as a spreadsheet may write it: `3.0` or `3,00`.
fn whole(text: &str) -> Option<usize> {
    text.parse()
        .ok()
        .or_else(|| number(text).filter(|&number| number >= 0.0 && number.fract() == 0.0).map(|n| n as usize))
}

fn is_absent(text: &str) -> bool {
    ["", "-", "nil", "null", "none", "na", "n/a", "#n/a", "nan"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn player(text: &str) -> Option<Seat> {
    match text.trim_start_matches(':') {
        "x" | "X" => Some(Seat::First),
        "o" | "O" => Some(Seat::Second),
        _ => None,
    }
}

/// Each side's cells, from `x...o....` or `[:X, 2, 3, 4, :O, 6, 7, 8, 9]`.
fn marks(text: &str) -> Option<[u16; 2]> {
    let (mut marks, mut cells) = ([0; 2], 0);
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
