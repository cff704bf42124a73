//! Which signs are stones and which are empty cells. A sign that could be either is refused.

use std::collections::BTreeMap;

use crate::rules::{Cell, Seat, tictactoe};

/// A cell with nothing drawn in it.
pub(super) const BLANK: char = ' ';

/// The signs for each seat's stones.
const STONES: [&str; 2] = ["xXbB×✕✖●@⚫❌❎", "oOwW○◯⚪⭕"];
/// Each seat's squares. Some diagrams use them for stones and some for empty cells. Ours use one for the last stone.
const SQUARES: [&str; 2] = ["⬛🔲", "⬜🔳"];
const EMPTY: &str = " .·・+＋-_*,🟨┼┌┐└┘├┤┬┴";
/// The signs for an empty cell that is marked, offered or forbidden.
const MARKS: &str = "!?🟩🟦🚫";

pub(super) fn is_cell(sign: char) -> bool {
    sign != BLANK && (is_empty(sign) || MARKS.contains(sign) || stone(sign).or(square(sign)).is_some())
}

pub(super) fn is_empty(sign: char) -> bool {
    EMPTY.contains(sign)
}

/// A sign that is read as an empty cell, although some people draw a stone with it.
pub(super) fn doubtful(cells: &[char]) -> Option<char> {
    let has_other_empties = cells.iter().any(|&sign| sign != '*' && is_empty(sign));
    cells.iter().copied().find(|&sign| matches!(sign, '🟩' | '🟦') || sign == '*' && has_other_empties)
}

pub(super) fn is_box(sign: char) -> bool {
    ('─'..='╿').contains(&sign)
}

pub(super) fn stone(sign: char) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|seat| STONES[seat.index()].contains(sign))
}

fn square(sign: char) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|seat| SQUARES[seat.index()].contains(sign))
}

/// Maps signs that look nearly alike, such as `.` and `·`, to one of them.
pub(super) fn shape(sign: char) -> char {
    match sign {
        '·' | '・' => '.',
        _ if sign == '＋' || is_box(sign) => '+',
        _ => sign.to_ascii_lowercase(),
    }
}

/// The stones of a board, in reading order. A refusal has the index of the cell at fault.
pub(super) fn stones(cells: &[char], size: usize) -> Result<Vec<Option<Seat>>, (usize, String)> {
    let mut counts = BTreeMap::new();
    for &sign in cells.iter().filter(|&&sign| is_empty(sign)) {
        *counts.entry(shape(sign)).or_insert(0) += 1;
    }
    let squares = || cells.iter().copied().filter(|&sign| square(sign).is_some());
    let is_last_stone = squares().count() == 1 && size > tictactoe::SIZE;
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count).map(|(sign, _)| sign);
    let empty = commonest.or_else(|| squares().next().filter(|_| !is_last_stone));
    let [has_black, has_white] = Seat::BOTH.map(|seat| cells.iter().any(|&sign| stone(sign) == Some(seat)));
    // A coloured square may be a mark only on a board of our own, whose empty cells are yellow or no squares at all.
    let allows_squares_as_marks = empty.is_none_or(|sign| square(sign).is_none());

    let mut drawn = [None; 2];
    let mut stones = Vec::new();
    for (index, &sign) in cells.iter().enumerate() {
        let is_star = match sign {
            '*' => has_black && has_white,
            '+' => has_black || !has_white,
            _ => sign == ',',
        };
        let is_known_empty = Some(shape(sign)) == empty
            || MARKS.contains(sign) && (sign.is_ascii() || allows_squares_as_marks)
            || is_box(sign)
            || is_star && is_star_point(Cell::from_index(index, size), size);
        let refuse = |cause: String| Err((index, format!("{cause}; draw stones as x and o, and empty cells as .")));
        stones.push(match (stone(sign), square(sign)) {
            _ if is_known_empty => None,
            (None, Some(seat)) if is_last_stone => Some(seat),
            (Some(seat), _) | (None, Some(seat)) if commonest.is_some() || square(sign).is_none() => {
                let first = *drawn[seat.index()].get_or_insert(sign);
                if shape(first) != shape(sign) {
                    return refuse(format!("\"{first}\" and \"{sign}\" cannot both be one side's stones"));
                }
                Some(seat)
            }
            _ => return refuse(format!("\"{sign}\" may be a stone or an empty cell")),
        });
    }
    // No side plays more than every other cell, so a sign that fills more stands for the empty ones.
    for seat in Seat::BOTH {
        if stones.iter().filter(|&&stone| stone == Some(seat)).count() > cells.len().div_ceil(2) {
            let first = stones.iter().position(|&stone| stone == Some(seat)).unwrap_or(0);
            return Err((first, format!("\"{}\" fills over half of the board; draw empty cells as .", cells[first])));
        }
    }
    Ok(stones)
}

/// Whether boards of this size may have a dot printed here.
fn is_star_point(cell: Cell, size: usize) -> bool {
    let is_star_line = |line: u8| {
        let from_edge = usize::from(line).min(size - 1 - usize::from(line));
        from_edge == 2 || from_edge == 3 || 2 * from_edge + 1 == size
    };
    size > tictactoe::SIZE && is_star_line(cell.row) && is_star_line(cell.col)
}
