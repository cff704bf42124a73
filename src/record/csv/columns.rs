//! Each game's options as columns.

use super::table::Rows;
use crate::game::{Game, Gomoku, GomokuOptions, Nim, NimOptions, Rule, TicTacToe};
use crate::record::RecordError;
use crate::record::reading::Reading;

pub(crate) trait Columns: Game {
    /// Each option's name and value.
    fn columns(&self) -> Vec<(&'static str, String)>;
}

impl Columns for TicTacToe {
    fn columns(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

impl Columns for Gomoku {
    fn columns(&self) -> Vec<(&'static str, String)> {
        vec![("size", self.size().to_string()), ("rule", self.rule().to_string())]
    }
}

impl Columns for Nim {
    fn columns(&self) -> Vec<(&'static str, String)> {
        let NimOptions { heaps, min_take, max_take, misere } = self.options();
        vec![
            ("heaps", heaps.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")),
            ("min_take", min_take.to_string()),
            ("max_take", max_take.map_or("none".into(), |most| most.to_string())),
            ("misere", misere.to_string()),
        ]
    }
}

/// A whole number, perhaps with the zero decimals that a spreadsheet adds.
pub(super) fn whole(text: &str) -> Option<u32> {
    let (number, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    number.parse().ok().filter(|_| decimals.len() < 3 && decimals.bytes().all(|digit| digit == b'0'))
}

pub(super) fn gomoku(reading: &mut Reading<'_>, rows: &Rows<'_>) -> Result<GomokuOptions, RecordError> {
    let size = rows.option(reading, "size", "a number", whole)?;
    let size = reading.size(size.map(|size| (rows.start(), size.into())))?;
    let rule = rows.option(reading, "rule", "freestyle, standard or renju", |text| text.parse().ok())?;
    let rule = reading.rule(rule).unwrap_or_else(|| reading.assume(Rule::default()));
    Ok(GomokuOptions::new(size, rule))
}

pub(super) fn nim(reading: &mut Reading<'_>, rows: &Rows<'_>) -> Result<NimOptions, RecordError> {
    let heaps = |text: &str| {
        let counts = text.split([' ', ',', ';', '[', ']']).filter(|count| !count.is_empty());
        whole(text).map(|only| vec![only]).or_else(|| counts.map(whole).collect())
    };
    let limit = |text: &str| if matches!(text, "none" | "null") { Some(None) } else { whole(text).map(Some) };
    let truth = |text: &str| match text {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    };
    let heaps = rows.option(reading, "heaps", "counts with spaces between, such as 3 5 7", heaps)?;
    let min_take = rows.option(reading, "min_take", "a number", whole)?;
    let max_take = rows.option(reading, "max_take", "a number, or none", limit)?;
    let misere = rows.option(reading, "misere", "true or false", truth)?;
    let usual = NimOptions::default();
    Ok(NimOptions {
        heaps: or_default(reading, "heaps", heaps, usual.heaps),
        min_take: or_default(reading, "min_take", min_take, usual.min_take),
        max_take: or_default(reading, "max_take", max_take, usual.max_take),
        misere: or_default(reading, "misere", misere, usual.misere),
    })
}

fn or_default<T>(reading: &mut Reading<'_>, name: &str, given: Option<T>, usual: T) -> T {
    if given.is_none() {
        reading.warn(format!("the file gives no {name}, so the default was assumed"));
    }
    given.unwrap_or(usual)
}
