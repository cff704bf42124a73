//! The binary `pos` of renju programs: the number of moves, then a byte for each, in reading order on 15×15.

use super::pos;
use crate::record::RecordError;
use crate::record::draft::{Draft, DraftStep};
use crate::record::reading::Reading;
use crate::rules::Cell;

const SIZE: usize = 15;
/// The bytes that mean a pass. RenLib writes 240 (-16), and 255 (-1) is not a cell either.
const PASSES: [u8; 2] = [240, 255];

fn cell(byte: u8) -> Option<Cell> {
    (usize::from(byte) < SIZE * SIZE).then(|| Cell::from_index(byte.into(), SIZE))
}

/// The format has no signature. But text rarely has both the length that its first byte gives and no repeated byte.
pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    let [count, ref moves @ ..] = *reading.bytes else { return false };
    let is_repeat = |(index, &byte): (usize, &u8)| cell(byte).is_some() && moves[..index].contains(&byte);
    count > 0
        && moves.len() == usize::from(count)
        && !moves.iter().enumerate().any(is_repeat)
        && !(reading.bytes.is_ascii() && pos::is_whole_file(reading))
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    reading.choose(1)?;
    let mut draft = Draft::new(reading.stated_size(0, SIZE as i64)?);
    for (at, &byte) in reading.bytes.iter().enumerate().skip(1) {
        let cell = cell(byte).ok_or_else(|| format!("{byte} is off the board, whose cells are 0 to 224"));
        draft.push(at, if PASSES.contains(&byte) { DraftStep::Pass } else { DraftStep::Stone(cell, None) });
    }
    Ok(draft)
}
