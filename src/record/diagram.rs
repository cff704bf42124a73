//! A board drawn in text, with or without coordinates. Three rows are tic-tac-toe, and more are gomoku.

use std::ops::Range;

use super::draft::{Action, Draft, SetUp};
use super::reading::{Reading, TITLE_LINES};
use super::{AnyHistory, RecordError};
use crate::game::gomoku::{Colour, SIZES};
use crate::game::{Cell, Game, Seat, TicTacToe, tictactoe};
use crate::history::History;

const FIRST: &str = "xX×●@⚫⬛🔲❌❎";
const SECOND: &str = "oO○◯⚪⬜🔳⭕";
const EMPTY: &str = ".+-_*,!?·・＋┼┌┐└┘├┤┬┴🟨🟩🟦🚫";
/// Frames, the brackets that point a cell out, and what makes a sign an emoji.
const BETWEEN: &str = "|│─()[]\u{fe0f}";

struct Row {
    at: usize,
    number: Option<usize>,
    stones: Vec<Option<Seat>>,
}

impl Row {
    fn read((at, line): (usize, &str)) -> Option<Self> {
        let signs = line.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let number = line[..line.len() - signs.len()].parse().ok();
        let signs = signs.trim_end_matches(|sign: char| sign.is_ascii_digit());
        let mut stones = Vec::new();
        for sign in signs.chars().filter(|&sign| !sign.is_whitespace() && !BETWEEN.contains(sign)) {
            stones.push(match sign {
                _ if FIRST.contains(sign) => Some(Seat::First),
                _ if SECOND.contains(sign) => Some(Seat::Second),
                _ if EMPTY.contains(sign) => None,
                _ => return None,
            });
        }
        (stones.len() >= tictactoe::SIZE).then_some(Self { at, number, stones })
    }
}

/// Rows that follow one another.
struct Block {
    place: Range<usize>,
    height: usize,
    /// That of the last row, and how many rows on end have it. A rule of dashes above is often of another.
    width: usize,
    rows_as_wide: usize,
}

impl Block {
    fn add(&mut self, end: usize, width: usize) {
        self.place.end = end;
        self.height += 1;
        self.rows_as_wide = if width == self.width { self.rows_as_wide + 1 } else { 1 };
        self.width = width;
    }

    /// Some diagrams have a gap after each row, so only a gap after a whole board ends one.
    fn ends_before(&self, at: usize, text: &str) -> bool {
        self.rows_as_wide == self.width && text[self.place.end..at].matches('\n').count() > 1
    }
}

/// The file's diagrams, up to the end of `lines`.
fn blocks<'a>(text: &str, lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut follows_row = false;
    for (at, line) in lines {
        let Some(row) = Row::read((at, line)) else {
            follows_row = false;
            continue;
        };
        let end = at + line.len();
        let width = row.stones.len();
        match blocks.last_mut().filter(|block| follows_row && !block.ends_before(at, text)) {
            Some(block) => block.add(end, width),
            None => {
                blocks.pop_if(|block| block.height < tictactoe::SIZE);
                blocks.push(Block { place: at..end, height: 1, width, rows_as_wide: 1 });
            }
        }
        follows_row = true;
    }
    blocks.pop_if(|block| block.height < tictactoe::SIZE);
    blocks
}

/// The file's lines, without frames, and without rules of dashes if its empty cells are drawn otherwise.
fn unframed<'a>(reading: &Reading<'a>) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
    let is_frame = |line: &str| line.contains("+-") || line.contains("-+") || line.starts_with("┌──");
    let is_dashes = |line: &str| line.bytes().all(|sign| sign == b'-');
    let lines = reading.lines().filter(move |(_, line)| !is_frame(line));
    // Only a row with a stone is surely part of a board, and not a title or a border.
    let is_mixed = |row: Row| row.stones.contains(&None) && row.stones.iter().any(Option::is_some);
    let mut mixed_rows = lines.clone().filter(|&line| Row::read(line).is_some_and(is_mixed)).peekable();
    let dashes_are_rules = mixed_rows.peek().is_some() && mixed_rows.all(|(_, line)| !line.contains('-'));
    lines.filter(move |(_, line)| !(dashes_are_rules && is_dashes(line)))
}

/// The rows of a diagram, but no more than show that it is too tall.
fn rows<'a>(lines: impl Iterator<Item = (usize, &'a str)>, block: &Block) -> Vec<Row> {
    let lines = lines.filter(|(at, _)| block.place.contains(at));
    let mut rows: Vec<Row> = lines.take(2 * SIZES.end()).filter_map(Row::read).collect();
    // A rule of dashes above or below looks like an empty row of another length.
    let width = rows.get(rows.len() / 2).map_or(0, |row| row.stones.len());
    rows.retain(|row| row.stones.len() == width || row.number.is_some() || row.stones.iter().any(Option::is_some));
    rows
}

pub(super) fn recognises(reading: &Reading<'_>) -> bool {
    let lines = unframed(reading);
    let start = blocks(reading.text, lines.clone().take(TITLE_LINES + 2 * SIZES.end()));
    start.first().is_some_and(|block| rows(lines, block).len() >= tictactoe::SIZE)
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<AnyHistory, RecordError> {
    let lines = unframed(reading);
    let blocks = blocks(reading.text, lines.clone());
    let index = reading.choose(blocks.len())?;
    let rows = blocks.get(index).map(|block| rows(lines, block)).unwrap_or_default();
    let size = rows.len();
    let top = rows.first().ok_or_else(|| reading.refuse(0, "there is no diagram here; draw rows of x, o and ."))?;
    if let Some(row) = rows.iter().find(|row| row.stones.len() != size) {
        let cells = row.stones.len();
        let cause =
            format!("this row has {cells} cells, but {size} rows were read; draw a whole board of x, o and . only");
        return Err(reading.refuse(row.at, cause));
    }
    if top.number.is_some_and(|number| number <= 1) {
        reading.warn("the rows are numbered from the top; the board was kept as drawn, with a1 at the bottom left");
    }
    // Most programs mark a star point so, but some draw a stone.
    let text = reading.text;
    if rows.iter().filter_map(|row| text[row.at..].lines().next()).any(|line| line.contains('*')) {
        reading.warn("each * was read as an empty cell; draw stones as x and o");
    }
    let turn = named_turn(caption(text, &blocks, index));
    if size == tictactoe::SIZE {
        reading.ignore_gomoku_options(TicTacToe::NAME);
        let marks = |row: &Row| row.stones.iter().map(|stone| stone.map_or('.', Seat::mark)).collect();
        let rows: Vec<String> = rows.iter().map(marks).collect();
        let start = TicTacToe::from_rows(&rows).map_err(|refusal| reading.refuse(top.at, refusal))?;
        if turn.is_some_and(|turn| turn != start.turn()) {
            let cause = format!("it must be {} to move, because x moves first", start.turn().mark());
            return Err(reading.refuse(top.at, cause));
        }
        return Ok(AnyHistory::TicTacToe(History::from_setup(start)));
    }
    let mut draft = Draft::new(reading.stated_size(top.at, size as i64)?);
    let stones = rows.iter().flat_map(|row| &row.stones).map(|stone| stone.map(Colour::from));
    let set_up = SetUp { cells: Cell::all(size).zip(stones).collect(), mover: turn.map(Colour::from) };
    draft.push(top.at, Action::SetUp(set_up));
    draft.replay(reading)
}

/// The text that goes with a diagram: above it if the first diagram's names a turn there, and otherwise below.
fn caption<'a>(text: &'a str, blocks: &[Block], index: usize) -> &'a str {
    let above = |index: usize| {
        let start = blocks[..index].last().map_or(0, |block| block.place.end);
        &text[start..blocks.get(index).map_or(text.len(), |block| block.place.start)]
    };
    if named_turn(above(0)).is_some() { above(index) } else { above(index + 1) }
}

/// From a caption such as `White to move`.
fn named_turn(text: &str) -> Option<Seat> {
    let text = text.to_ascii_lowercase();
    let end = ["to move", "to play"].into_iter().find_map(|words| text.find(words))?;
    match text[..end].trim_end().rsplit(|letter: char| !letter.is_alphabetic()).next()? {
        "black" | "x" => Some(Seat::First),
        "white" | "o" => Some(Seat::Second),
        _ => None,
    }
}
