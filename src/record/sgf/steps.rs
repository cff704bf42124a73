//! The moves and set-up stones of an SGF main line.

use super::tree::Property;
use crate::game::{Cell, Seat, quoted};
use crate::record::RecordError;
use crate::record::draft::{Action, Draft, Step};
use crate::record::reading::Reading;

pub(super) const PROPERTIES: [&str; 6] = ["B", "W", "AB", "AW", "AE", "PL"];

pub(super) fn read(
    reading: &mut Reading<'_>,
    main_line: &[Property<'_>],
    draft: &mut Draft,
) -> Result<(), RecordError> {
    let (size, mut setting_up, mut pass) = (draft.size, SetUp::default(), None);
    for property in main_line {
        let (at, name, value) = (property.at, property.name.as_str(), property.values[0].trim());
        let seat = if name.ends_with('W') { Seat::Second } else { Seat::First };
        match name {
            "AB" | "AW" | "AE" => {
                setting_up
                    .add(property, (name != "AE").then_some(seat), size)
                    .map_err(|cause| reading.refuse(at, cause))?;
            }
            "PL" => {
                let seat = if value.starts_with(['W', 'w', '2']) { Seat::Second } else { Seat::First };
                setting_up.turn = Some(Step { at, action: Action::Turn(seat) });
            }
            "B" | "W" if property.values.len() > 1 => {
                return Err(reading.refuse(at, "a move has several points; give one"));
            }
            "B" | "W" if value.eq_ignore_ascii_case("resign") => draft.resigned = Some(seat),
            "B" | "W" if matches!(value, "" | "pass") || value == "tt" && size < 20 => pass = pass.or(Some(at)),
            "B" | "W" => {
                if let Some(at) = pass {
                    return Err(
                        reading.refuse(at, "play goes on after a pass; nobody may pass here, so end the game there")
                    );
                }
                if value.ends_with(|c: char| c.is_ascii_digit()) {
                    reading.warn("points written like h8 were read with a1 at the bottom left");
                }
                setting_up.finish(reading, draft);
                draft.steps.push(Step { at, action: Action::Move(point(value, size), Some(seat)) });
            }
            _ => {}
        }
    }
    setting_up.finish(reading, draft);
    if let Some(at) = pass {
        reading.warn(format!("{}: the pass that ends the game was dropped", reading.place(at)));
    }
    Ok(())
}

/// The set-up properties since the last move.
#[derive(Default)]
struct SetUp {
    at: Option<usize>,
    stones: Vec<(Cell, Seat)>,
    /// Counts every point named, so that a short file cannot ask for endless rectangles.
    points: usize,
    turn: Option<Step>,
}

impl SetUp {
    /// `stone` is `None` to clear the points.
    fn add(&mut self, property: &Property<'_>, stone: Option<Seat>, size: usize) -> Result<(), String> {
        self.at.get_or_insert(property.at);
        for value in property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()) {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (point(from, size)?, point(to, size)?);
            let columns = from.col.min(to.col)..=from.col.max(to.col);
            for row in from.row.min(to.row)..=from.row.max(to.row) {
                columns.clone().try_for_each(|col| self.put(Cell { row, col }, stone, size))?;
            }
        }
        Ok(())
    }

    fn put(&mut self, cell: Cell, stone: Option<Seat>, size: usize) -> Result<(), String> {
        self.points += 1;
        if self.points > 4 * size * size {
            return Err("there are far more set-up stones than cells; keep the final position only".into());
        }
        let before = self.stones.len();
        self.stones.retain(|&(other, _)| other != cell);
        if stone.is_none() && self.stones.len() == before {
            return Err(format!("AE clears {}, which is no set-up stone; a move cannot be removed", cell.name(size)));
        }
        self.stones.extend(stone.map(|seat| (cell, seat)));
        Ok(())
    }

    fn finish(&mut self, reading: &mut Reading<'_>, draft: &mut Draft) {
        if let Some(at) = self.at.take().filter(|_| !self.stones.is_empty()) {
            reading.warn("set-up stones were turned into alternating moves, in an order that was assumed");
            let side = |seat| self.stones.iter().filter(|stone| stone.1 == seat).map(|stone| stone.0).collect();
            draft.steps.push(Step { at, action: Action::SetUp(Seat::BOTH.map(side)) });
            draft.steps.extend(self.turn.take());
            self.stones.clear();
        }
        self.turn = None;
    }
}

/// Two letters from `aa` at the top left, or a cell's name.
fn point(value: &str, size: usize) -> Result<Cell, String> {
    let place = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let cell = match *value.as_bytes() {
        [x, y] if y.is_ascii_alphabetic() => Cell::checked(place(y), place(x), size),
        _ => Cell::parse(value, size).ok(),
    };
    let last = char::from(b'a' + size as u8 - 1);
    cell.ok_or_else(|| format!("{} is not a point of a board of size {size}; use aa to {last}{last}", quoted(value)))
}
