//! Yixin-Board's `sav`: the height, the width and the number of moves, then `row column` from 0 at the top left.

use crate::record::RecordError;
use crate::record::draft::Draft;
use crate::record::reading::Reading;
use crate::rules::quoted;

fn header(reading: &Reading<'_>) -> Option<[u32; 3]> {
    let numbers: Option<Vec<u32>> = reading.lines().take(3).map(|(_, line)| line.parse().ok()).collect();
    numbers?.try_into().ok()
}

fn point(line: &str) -> Option<(i64, i64)> {
    let (row, column) = line.split_once(char::is_whitespace)?;
    row.parse().ok().zip(column.trim().parse().ok())
}

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    // A column of numbers is not enough. Either a move follows the header, or the file ends there and the board is
    // square.
    match (header(reading), reading.lines().nth(3)) {
        (Some(_), Some((_, line))) => point(line).is_some(),
        (Some([height, width, _]), None) => height == width,
        (None, _) => false,
    }
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let Some([height, width, stated]) = header(reading) else {
        return Err(reading.refuse(0, "a sav file starts with its height, width and number of moves, one a line"));
    };
    if height != width {
        return Err(reading.refuse(0, format!("the board is {width} by {height}; only square boards are played")));
    }
    reading.choose(1)?;
    let mut draft = Draft::new(reading.stated_size(0, width.into())?);
    let found = reading.lines().skip(3).count();
    if found != stated as usize {
        let hint = if found < stated as usize { "it may be cut short" } else { "correct that number" };
        return Err(reading.refuse(0, format!("the file announces {stated} moves and holds {found}; {hint}")));
    }
    for (at, line) in reading.lines().skip(3) {
        let Some((row, column)) = point(line) else {
            let cause = format!("{} is not a move; write a row and a column, such as 7 7", quoted(line));
            return Err(reading.refuse(at, cause));
        };
        draft.push_point(at, column, row, 0);
    }
    Ok(draft)
}
