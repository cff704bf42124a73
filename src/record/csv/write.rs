//! Writing a game as a table.

use super::{ABORTED, AGREEMENT, PLAYERS, RECORDED, RESIGN, TIMEOUT};
use crate::record::{Recordable, RecordedPlayer};
use crate::rules::Seat;
use crate::rules::history::{Ending, History};

pub(in crate::record) fn write<G: Recordable>(history: &History<G>, players: [RecordedPlayer<'_>; 2]) -> String {
    let mut in_every_row = vec![("game", G::NAME.to_owned())];
    in_every_row.extend(history.start().option_columns());
    // These columns go in the first row only. They are long, and in every row they would make a long game's file too
    // large to import.
    let mut in_first_row = Vec::new();
    if let Some(start) = history.setup() {
        in_first_row.extend(start.setup_columns());
        in_first_row.push(("setup_turn", start.turn().index().to_string()));
    }
    if players.iter().any(|player| player.name.is_some()) {
        in_first_row.extend(PLAYERS.into_iter().zip(players.map(|player| as_text(&player.title()))));
    }

    let headings = in_every_row.iter().chain(&in_first_row).map(|&(heading, _)| heading);
    let mut file = line(headings.chain(["ply", "seat", "move"]));
    for (index, turn) in turns(history).iter().enumerate() {
        let options = in_every_row.iter().map(|(_, value)| value.as_str());
        let once = in_first_row.iter().map(|(_, value)| if index == 0 { value.as_str() } else { "" });
        file += &line(options.chain(once).chain(turn.iter().map(String::as_str)));
    }
    file
}

/// The `ply`, `seat` and `move` of each row. A game with no move still needs a row for its options.
fn turns<G: Recordable>(history: &History<G>) -> Vec<[String; 3]> {
    let played = history.entries().map(|(mv, note)| (Some(note.seat), history.start().move_name(mv)));
    let ending = history.ending().map(|ending| match ending {
        Ending::Resignation(seat) => (Some(seat), RESIGN.to_owned()),
        Ending::Timeout(seat) => (Some(seat), TIMEOUT.to_owned()),
        Ending::Agreement => (None, AGREEMENT.to_owned()),
        Ending::Aborted => (None, ABORTED.to_owned()),
        Ending::Recorded(winner) => (winner, RECORDED.to_owned()),
    });
    let number = |seat: Option<Seat>| seat.map_or_else(String::new, |seat| seat.index().to_string());
    let turns = played.chain(ending).enumerate().map(|(ply, (seat, mv))| [ply.to_string(), number(seat), mv]);
    let turns: Vec<[String; 3]> = turns.collect();
    if turns.is_empty() { vec![Default::default()] } else { turns }
}

/// Joins fields without quoting. Only names need quotes, and [`as_text`] adds those.
fn line<'a>(fields: impl Iterator<Item = &'a str>) -> String {
    fields.collect::<Vec<_>>().join(",") + "\n"
}

/// The characters that start a spreadsheet formula, and the apostrophe that escapes them.
const GUARDED: &str = "=+-@＝＋－＠'";

fn is_cell_start_after(sign: char, starts_cell: bool) -> bool {
    ",;|\"".contains(sign) || starts_cell && sign.is_whitespace()
}

/// A name as a quoted field that no spreadsheet takes for a formula, whichever delimiter it splits at.
fn as_text(name: &str) -> String {
    let mut field = String::new();
    let mut starts_cell = true;
    for sign in name.chars() {
        if starts_cell && GUARDED.contains(sign) {
            field.push('\'');
        }
        field.push(sign);
        starts_cell = is_cell_start_after(sign, starts_cell);
    }
    format!("\"{}\"", field.replace('"', "\"\""))
}

/// The name in a field, without the apostrophes that [`as_text`] added.
pub(super) fn from_text(field: &str) -> String {
    let mut name = String::new();
    let mut starts_cell = true;
    let mut signs = field.chars().peekable();
    while let Some(sign) = signs.next() {
        let guarded = signs.next_if(|&next| starts_cell && sign == '\'' && GUARDED.contains(next));
        name.push(guarded.unwrap_or(sign));
        starts_cell = is_cell_start_after(sign, starts_cell);
    }
    name
}
