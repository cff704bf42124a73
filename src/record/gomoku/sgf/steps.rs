//! The moves and set-up stones of an SGF main line.

use super::tree::Property;
use crate::record::RecordError;
use crate::record::draft::{Draft, DraftStep, SetUp};
use crate::record::reading::Reading;
use crate::rules::gomoku::Colour;
use crate::rules::history::Ending;
use crate::rules::{Cell, quoted};

pub(super) const PROPERTIES: [&str; 6] = ["B", "W", "AB", "AW", "AE", "PL"];

pub(super) fn read(
    reading: &mut Reading<'_>,
    main_line: &[Property<'_>],
    draft: &mut Draft,
) -> Result<(), RecordError> {
    let size = draft.size;
    let mut pending = Pending::default();
    for property in main_line {
        let at = property.at;
        let value = property.values[0].trim();
        let colour = if property.name.ends_with('W') { Colour::White } else { Colour::Black };
        match property.name.as_str() {
            "AB" | "AW" => pending.add(property, Some(colour), size).map_err(|cause| reading.refuse(at, cause))?,
            "AE" => pending.add(property, None, size).map_err(|cause| reading.refuse(at, cause))?,
            "PL" if value.starts_with(['W', 'w', '2']) => pending.set_up.mover = Some(Colour::White),
            "PL" if value.starts_with(['B', 'b', '1']) => pending.set_up.mover = Some(Colour::Black),
            "B" | "W" if property.values.len() > 1 => {
                return Err(reading.refuse(at, "a move has several points; give one"));
            }
            "B" | "W" if value.eq_ignore_ascii_case("resign") => {
                draft.ending = Some(Ending::Resignation(colour.seat()))
            }
            "B" | "W" => {
                if value.ends_with(|digit: char| digit.is_ascii_digit()) {
                    reading.warn("points written like h8 were read with a1 at the bottom left");
                }
                if colour == Colour::White && draft.is_empty() && pending.is_empty() && pending.set_up.mover.is_none() {
                    reading.warn("white moves first, so the game starts from a set-up with no stones");
                }
                // The colour of the next move overrides `PL`.
                pending.set_up.mover = Some(colour);
                pending.finish(draft);
                let is_pass = matches!(value, "" | "pass") || value == "tt" && size < 20;
                draft.push(
                    at,
                    if is_pass { DraftStep::Pass } else { DraftStep::Stone(point(value, size), Some(colour)) },
                );
            }
            _ => {}
        }
    }
    pending.finish(draft);
    Ok(())
}

/// The set-up properties since the last move.
#[derive(Default)]
struct Pending {
    at: usize,
    set_up: SetUp,
    /// The number of set-up points in the whole game. It is limited, so that a short file cannot ask for endless
    /// rectangles.
    points: usize,
}

impl Pending {
    fn is_empty(&self) -> bool {
        self.set_up.cells.is_empty()
    }

    /// `stone` is `None` to clear the points.
    fn add(&mut self, property: &Property<'_>, stone: Option<Colour>, size: usize) -> Result<(), String> {
        if self.is_empty() {
            self.at = property.at;
        }
        for value in property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()) {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let from = point(from, size)?;
            let to = point(to, size)?;
            for row in from.row.min(to.row)..=from.row.max(to.row) {
                for col in from.col.min(to.col)..=from.col.max(to.col) {
                    self.set_up.cells.insert(Cell { row, col }, stone);
                    self.points += 1;
                }
            }
            if self.points > 4 * size * size {
                return Err("there are far more set-up stones than cells; keep the final position only".into());
            }
        }
        Ok(())
    }

    fn finish(&mut self, draft: &mut Draft) {
        let set_up = std::mem::take(&mut self.set_up);
        if !set_up.cells.is_empty() || draft.is_empty() && set_up.mover == Some(Colour::White) {
            draft.push(self.at, DraftStep::SetUp(set_up));
        }
    }
}

/// Parses a point: two letters counted from `aa` at the top left, or a cell's name such as `h8`.
fn point(value: &str, size: usize) -> Result<Cell, String> {
    let place = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let cell = match *value.as_bytes() {
        [x, y] if y.is_ascii_alphabetic() => Cell::checked(place(y), place(x), size),
        _ => Cell::parse(value, size).ok(),
    };
    let last = char::from(b'a' + size as u8 - 1);
    cell.ok_or_else(|| format!("{} is not a point of a board of size {size}; use aa to {last}{last}", quoted(value)))
}
