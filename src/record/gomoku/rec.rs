//! The `rec` of Piskvork and of the early Gomocups: black's name and white's, then moves as in `psq`, then perhaps a
//! status number. Piskvork counts columns and rows from 0, and Gomocup counted from 1.

use super::psq::{self, PlacedLine};
use crate::record::RecordError;
use crate::record::draft::Draft;
use crate::record::reading::Reading;

/// The board size of those tournaments.
const SIZE: usize = 20;

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    let is_name = |line: &str| psq::point(line).is_none() && !line.starts_with('#');
    match reading.lines().take(3).collect::<Vec<_>>()[..] {
        [(_, first), (_, second), (_, third)] => {
            is_name(first) && is_name(second) && psq::numbers::<3>(third).is_some()
        }
        _ => false,
    }
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    reading.choose(1)?;
    let all: Vec<PlacedLine<'_>> = reading.lines().collect();
    let [(_, black), (_, white), ref lines @ ..] = all[..] else { return Err(no_moves(reading)) };
    let mut lines = psq::without_cut_move(reading, lines);
    let mut draft = Draft::new(reading.assumed_size(SIZE)?);
    draft.keeps_fouls = true;
    let status = lines.last().filter(|(_, last)| psq::numbers::<1>(last).is_some());
    if let Some((_, status)) = status {
        psq::read_status(status, &mut draft);
        lines = &lines[..lines.len() - 1];
    }
    if lines.is_empty() {
        return Err(no_moves(reading));
    }
    psq::read_names(reading, [black, white], false);

    let holds =
        |number: usize| lines.iter().filter_map(|(_, line)| psq::point(line)).flatten().any(|n| n == number as i64);
    let has_piskvork_names = is_piskvork_name(black) && is_piskvork_name(white);
    // Decide whether coordinates count from 0 or 1. Piskvork's files are recognised by their names and status line. In
    // other files, only a stone on the edge can tell.
    let first = match (holds(0), holds(draft.size)) {
        (true, _) => 0,
        _ if has_piskvork_names && status.is_some() => 0,
        (_, true) => 1,
        _ => {
            let first = i64::from(!has_piskvork_names);
            let other = 1 - first;
            reading.warn(format!(
                "columns and rows were counted from {first}; if they count from {other}, the stones stand one cell off"
            ));
            first
        }
    };
    for &(at, line) in lines {
        let [x, y] = psq::point(line).ok_or_else(|| psq::not_a_move(reading, (at, line)))?;
        draft.push_point(at, x, y, first);
    }
    Ok(draft)
}

/// Piskvork names a program by its file, and a person by `homo-` and a number.
fn is_piskvork_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["pbrain-", "homo-"].iter().any(|start| name.starts_with(start))
        || [".exe", ".zip", ".bat", ".jar"].iter().any(|end| name.ends_with(end))
}

fn no_moves(reading: &Reading<'_>) -> RecordError {
    reading.refuse(0, "there are no moves under the two names")
}
