//! Gathering rows into square boards. A row that belongs to none is refused.

use super::line::{DrawnLine, DrawnRow, unquoted};
use super::signs::{self, BLANK, shape};
use crate::record::RecordError;
use crate::record::reading::Reading;
use crate::rules::gomoku::SIZES;
use crate::rules::{Seat, tictactoe};

pub(super) struct Diagram {
    /// The place of the first row.
    pub at: usize,
    pub size: usize,
    pub stones: Vec<Option<Seat>>,
    pub is_numbered_from_top: bool,
    /// A sign that was taken for an empty cell, and may have been meant as a stone.
    pub doubtful: Option<char>,
}

/// What the rows between two lines of text have in common.
struct RowStyle {
    /// The shapes of the empty cells. A line such as `-----` is a row only if it is drawn with these.
    empty: Vec<char>,
    /// Whether the outer bars of each row are a frame.
    is_framed: bool,
    /// The number of lines that are surely rows, and cannot be borders.
    rows: usize,
}

impl RowStyle {
    fn of(drawing: &str) -> Self {
        let mut style = Self { empty: Vec::new(), is_framed: true, rows: 0 };
        let mut width = 0;
        for row in sure_rows(drawing) {
            style.rows += 1;
            style.is_framed &= row.has_margins;
            width = row.cells.len();
            let margin = usize::from(row.has_margins && width > tictactoe::SIZE);
            for &sign in &row.cells[margin..width - margin] {
                if signs::is_empty(sign) && !style.empty.contains(&shape(sign)) {
                    style.empty.push(shape(sign));
                }
            }
        }
        style.is_framed &= width != style.rows && width != tictactoe::SIZE;
        style
    }

    fn unframed(&self, mut row: DrawnRow) -> DrawnRow {
        if self.is_framed && row.has_margins {
            row.cells.pop();
            row.cells.remove(0);
        }
        row
    }

    /// Whether a line that looks like a border is an empty row of a board of this size.
    fn is_row(&self, row: &DrawnRow, size: usize) -> bool {
        // Where the other rows are full of stones, only their number shows that some rows are missing.
        let is_needed = self.empty.is_empty() && self.rows < size;
        let is_empty = |&sign: &char| sign != BLANK && (is_needed || self.empty.contains(&shape(sign)));
        row.cells.len() == size && row.cells.iter().all(is_empty)
    }
}

fn sure_rows(drawing: &str) -> impl Iterator<Item = DrawnRow> {
    drawing.lines().filter_map(|line| match DrawnLine::read(unquoted(line)) {
        DrawnLine::Row(row) => Some(row),
        _ => None,
    })
}

/// Adds the boards in `drawing`, a piece of the file with no line of text in it.
pub(super) fn read(reading: &Reading<'_>, drawing: &str, boards: &mut Vec<Diagram>) -> Result<(), RecordError> {
    let style = RowStyle::of(drawing);
    let first_board = boards.len();
    // A board is as wide as its first row that cannot be a border.
    let mut widths = sure_rows(drawing).map(|row| style.unframed(row).cells.len()).peekable();
    let mut rows: Vec<(usize, DrawnRow)> = Vec::new();
    let mut size = 0;
    let mut follows_board = false;
    let mut columns = Vec::new();
    for line in drawing.lines().map(unquoted) {
        let at = reading.place_of(line);
        if rows.is_empty() {
            size = widths.peek().copied().unwrap_or(size);
        }
        let row = match DrawnLine::read(line) {
            DrawnLine::Row(row) => widths.next().map(|_| style.unframed(row)),
            DrawnLine::Border(Some(row)) => {
                let row = style.unframed(row);
                // An empty board may be drawn with nothing but what looks like borders.
                if style.rows == 0 && rows.is_empty() && is_square(&drawing[at - reading.place_of(drawing)..], &row) {
                    size = row.cells.len();
                }
                style.is_row(&row, size).then_some(row)
            }
            DrawnLine::Columns(count) => {
                columns.push((at, count));
                None
            }
            _ => None,
        };
        let Some(row) = row else {
            // In a board of blank cells, a row may be several lines tall. A border then begins no new board.
            follows_board &= !line.is_empty() && style.empty.contains(&BLANK);
            continue;
        };
        if follows_board {
            return Err(
                reading.refuse(at, format!("this is row {} of a board {size} cells wide; draw a square one", size + 1))
            );
        }
        if row.cells.len() != size {
            let cause = format!("this row has {} cells, and another has {size}; draw a whole board", row.cells.len());
            return Err(reading.refuse(at, cause));
        }
        rows.push((at, row));
        if rows.len() == size {
            boards.push(board(reading, &std::mem::take(&mut rows))?);
            follows_board = true;
        }
    }
    if let Some(&(at, _)) = rows.last() {
        let cause = format!("the board ends at its row {}, and is {size} cells wide; draw a whole board", rows.len());
        return Err(reading.refuse(at, cause));
    }
    // Columns are named above a board or below it.
    let boards = &boards[first_board..];
    for (at, count) in columns {
        let next = boards.partition_point(|board| board.at < at);
        if !boards.iter().skip(next.saturating_sub(1)).take(2).any(|board| board.size == count) {
            return Err(
                reading.refuse(at, format!("this line names {count} columns, and no board beside it has so many"))
            );
        }
    }
    Ok(())
}

/// Whether the text starts with as many lines as `first` has cells, and all of them as wide.
fn is_square(text: &str, first: &DrawnRow) -> bool {
    let size = first.cells.len();
    let is_as_wide = |line: &&str| matches!(DrawnLine::read(unquoted(line)), DrawnLine::Border(Some(row)) if row.cells.len() == size);
    size <= *SIZES.end() && text.lines().take(size).take_while(is_as_wide).count() == size
}

fn board(reading: &Reading<'_>, rows: &[(usize, DrawnRow)]) -> Result<Diagram, RecordError> {
    let size = rows.len();
    let top = rows[0].0;
    if size > *SIZES.end() {
        return Err(reading.refuse(top, format!("the board is {size} by {size}; the largest is {}", SIZES.end())));
    }
    let first = rows[0].1.number;
    let is_numbered_from_top = first.is_some_and(|first| first <= 1);
    for (index, (at, row)) in rows.iter().enumerate() {
        let due = first.map(|first| match is_numbered_from_top {
            true => first + index,
            false => first.clamp(size - 1, size) - index,
        });
        if row.number != due {
            return Err(reading.refuse(*at, format!("the rows are not numbered in order; number all {size}, or none")));
        }
    }
    let cells: Vec<char> = rows.iter().flat_map(|(_, row)| &row.cells).copied().collect();
    let stones = signs::stones(&cells, size).map_err(|(index, cause)| reading.refuse(rows[index / size].0, cause))?;
    Ok(Diagram { at: top, size, stones, is_numbered_from_top, doubtful: signs::doubtful(&cells) })
}
