//! Reading and writing the values that games keep in their columns.

use super::sheet::GameRows;
use crate::record::RecordError;
use crate::record::reading::Reading;
use crate::rules::{Cell, Seat, SetupError};

/// A heading and its value.
pub(crate) type Field = (&'static str, String);

pub(crate) fn checked<G>(
    reading: &Reading<'_>,
    rows: &GameRows<'_>,
    start: Result<G, SetupError>,
) -> Result<G, RecordError> {
    start.map_err(|refusal| reading.refuse(rows.start(), refusal))
}

/// A whole number, perhaps with the zero decimals that a spreadsheet adds.
pub(crate) fn whole(text: &str) -> Option<u32> {
    let (number, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    number.parse().ok().filter(|_| decimals.len() < 3 && decimals.bytes().all(|digit| digit == b'0'))
}

pub(crate) fn seat_named(text: &str) -> Option<Seat> {
    match (whole(text), text.to_ascii_lowercase().as_str()) {
        (Some(0), _) | (_, "black" | "x") => Some(Seat::First),
        (Some(1), _) | (_, "white" | "o") => Some(Seat::Second),
        _ => None,
    }
}

pub(crate) fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',', ';', '[', ']']).filter(|item| !item.is_empty())
}

/// Who moves first from the set-up, or `None` if the game has none.
pub(crate) fn read_turn(
    reading: &Reading<'_>,
    rows: &GameRows<'_>,
    is_set_up: bool,
) -> Result<Option<Seat>, RecordError> {
    match rows.option(reading, "setup_turn", "0 or 1", seat_named)? {
        None if is_set_up => {
            Err(reading.refuse(rows.start(), "the set-up does not say who is to move; add setup_turn"))
        }
        turn => Ok(turn),
    }
}

/// The columns of the set-up's stones, by seat.
pub(crate) const STONE_COLUMNS: [&str; 2] = ["setup_x", "setup_o"];

pub(crate) fn stone_columns(size: usize, stone: impl Fn(Cell) -> Option<Seat>) -> Vec<Field> {
    let names = |seat| spaced(Cell::all(size).filter(|&cell| stone(cell) == Some(seat)).map(|cell| cell.name(size)));
    STONE_COLUMNS.into_iter().zip(Seat::BOTH.map(names)).collect()
}

pub(crate) fn read_stones(
    reading: &Reading<'_>,
    rows: &GameRows<'_>,
    size: usize,
) -> Result<Vec<(Cell, Seat)>, RecordError> {
    let cells = |text: &str| items(text).map(|name| Cell::parse(name, size).ok()).collect::<Option<Vec<Cell>>>();
    let mut stones: Vec<(Cell, Seat)> = Vec::new();
    for (column, seat) in STONE_COLUMNS.into_iter().zip(Seat::BOTH) {
        let listed = rows.option(reading, column, "cells of the board with spaces between, such as a1 b2", cells)?;
        for cell in listed.unwrap_or_default() {
            if stones.iter().any(|&(taken, _)| taken == cell) {
                return Err(reading.refuse(rows.start(), format!("the set-up names {} twice", cell.name(size))));
            }
            stones.push((cell, seat));
        }
    }
    Ok(stones)
}

pub(crate) fn truth(text: &str) -> Option<bool> {
    match text {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
