//! Nim's options and set-up as the columns of a CSV record.

use crate::record::columns::{Field, checked, items, read_turn, spaced, truth, whole};
use crate::record::{GameRows, Reading, RecordError, Recordable};
use crate::rules::history::History;
use crate::rules::nim::MAX_STONES;
use crate::rules::{Game, Nim, NimOptions};

impl Recordable for Nim {
    const COLUMNS: &'static [&'static str] = &["heaps", "min_take", "max_take", "misere", "setup_heaps"];

    fn option_columns(&self) -> Vec<Field> {
        let NimOptions { heaps, min_take, max_take, misere } = self.options();
        vec![
            ("heaps", spaced(heaps.iter().map(u32::to_string))),
            ("min_take", min_take.to_string()),
            ("max_take", max_take.map_or("none".into(), |most| most.to_string())),
            ("misere", misere.to_string()),
        ]
    }

    fn setup_columns(&self) -> Vec<Field> {
        vec![("setup_heaps", spaced(self.heaps().iter().map(u32::to_string)))]
    }

    fn read_start(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<History<Self>, RecordError> {
        let options = nim_options(reading, rows)?;
        let heaps = rows.option(reading, "setup_heaps", HEAPS, heaps)?;
        let Some(turn) = read_turn(reading, rows, heaps.is_some())? else {
            return checked(reading, rows, Self::new(options)).map(History::new);
        };
        let heaps = heaps.unwrap_or_else(|| options.heaps.clone());
        if heaps.len() != options.heaps.len() || heaps.iter().zip(&options.heaps).any(|(left, start)| left > start) {
            let cause = "no game from heaps reaches setup_heaps; give as many heaps, none of them smaller";
            return Err(reading.refuse(rows.start(), cause));
        }
        checked(reading, rows, Self::from_heaps(options, heaps, turn)).map(History::from_setup)
    }
}

const HEAPS: &str = "counts with spaces between, such as 3 5 7";

fn heaps(text: &str) -> Option<Vec<u32>> {
    whole(text).map(|only| vec![only]).or_else(|| items(text).map(whole).collect())
}

fn nim_options(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<NimOptions, RecordError> {
    let limit = |text: &str| if matches!(text, "none" | "null") { Some(None) } else { whole(text).map(Some) };
    let heaps = rows.option(reading, "heaps", HEAPS, heaps)?;
    let min_take = rows.option(reading, "min_take", "a number", whole)?;
    let max_take = rows.option(reading, "max_take", "a number, or none", limit)?;
    let misere = rows.option(reading, "misere", "true or false", truth)?;
    // A stored game is read back through the JSON options, so a record must keep to their bounds.
    if min_take.is_some_and(|least| least > MAX_STONES) {
        return Err(reading.refuse(rows.start(), format!("min_take is too large; give {MAX_STONES} at most")));
    }
    if max_take.flatten().is_some_and(|most| i32::try_from(most).is_err()) {
        return Err(reading.refuse(rows.start(), "max_take is too large; write none for no limit"));
    }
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
