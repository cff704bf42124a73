//! What one line of a diagram is, judged by itself.

use super::signs::{BLANK, is_box, is_cell};
use crate::rules::gomoku::SIZES;
use crate::rules::tictactoe;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The characters of a border, besides bars and box-drawing characters.
const BORDERS: &str = "-_+=:~—–";
/// The characters that may stand between cells: brackets around a cell, a grid line, and the invisible parts of emoji.
const BETWEEN: &str = "()[]─\u{fe0f}\u{200b}";

pub(super) enum DrawnLine {
    Blank,
    Row(DrawnRow),
    /// Part of a frame, or a line between rows. Some, such as `-----`, may be an empty row instead.
    Border(Option<DrawnRow>),
    /// A line of column names, with their number.
    Columns(usize),
    Text,
}

pub(super) struct DrawnRow {
    pub number: Option<usize>,
    /// Whether the first and last cells are blank and lie outside bars, so that they may be only a frame's margins.
    pub has_margins: bool,
    pub cells: Vec<char>,
}

/// The line without its indent, or the marks that quote it in a mail or a bug report.
pub(super) fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|sign: char| sign == '>' || sign.is_whitespace()).trim_end()
}

impl DrawnLine {
    /// `line` is [`unquoted`].
    pub(super) fn read(line: &str) -> Self {
        let is_spacing = |sign: char| sign.is_whitespace() || BARS.contains(&sign);
        let is_border = line.chars().all(|sign| is_spacing(sign) || BORDERS.contains(sign) || is_box(sign));
        match DrawnRow::read(line) {
            _ if line.is_empty() => Self::Blank,
            row if is_border && !line.chars().all(is_spacing) => Self::Border(row),
            Some(row) => Self::Row(row),
            None => columns(line).map_or(Self::Text, Self::Columns),
        }
    }
}

impl DrawnRow {
    fn read(line: &str) -> Option<Self> {
        let is_digit = |sign: char| sign.is_ascii_digit();
        let after = line.trim_start_matches(is_digit);
        let signs = after.trim_end_matches(is_digit);
        let number = match [&line[..line.len() - after.len()], &after[signs.len()..]] {
            ["", ""] => None,
            [number, ""] | ["", number] => Some(number.parse().ok()?),
            [left, right] => Some(left.parse().ok().filter(|_| left == right)?),
        };
        let signs = signs.strip_prefix(':').filter(|_| number.is_some()).unwrap_or(signs);
        // One bar may part the row's number from its cells.
        let is_open = number.is_some() && !signs.trim_end().ends_with(BARS) && signs.matches(BARS).count() >= 3;
        let signs = signs.trim_start().strip_prefix(BARS).filter(|_| is_open).unwrap_or(signs);
        let barred = between_bars(signs);
        let has_margins = barred.as_ref().is_some_and(|cells| cells[0] == BLANK && cells[cells.len() - 1] == BLANK);
        let cells = barred.or_else(|| between_commas(signs)).or_else(|| cells(signs))?;
        (cells.len() >= tictactoe::SIZE).then_some(Self { number, has_margins, cells })
    }
}

/// Whether the line is a row, or is drawn with bars as a row is.
pub(super) fn resembles_row(line: &str) -> bool {
    matches!(DrawnLine::read(line), DrawnLine::Row(_) | DrawnLine::Border(Some(_)))
        || line.starts_with(BARS) && line.chars().all(is_drawn)
}

/// Whether a row may hold this sign.
pub(super) fn is_drawn(sign: char) -> bool {
    is_cell(sign) || sign.is_whitespace() || BARS.contains(&sign) || BETWEEN.contains(sign)
}

/// Every cell in a piece of a row, or `None` if the piece holds anything else.
fn cells(mut piece: &str) -> Option<Vec<char>> {
    let mut cells = Vec::new();
    while let Some(sign) = piece.chars().next() {
        piece = &piece[sign.len_utf8()..];
        match sign {
            // Programs print a board as lists of strings.
            '\'' | '"' => {
                let (inside, rest) = piece.split_once(sign)?;
                cells.push(only_cell(inside)?);
                piece = rest;
            }
            '[' if piece.starts_with(" ]") => cells.push(BLANK),
            _ if is_cell(sign) => cells.push(sign),
            _ if is_drawn(sign) => {}
            _ => return None,
        }
    }
    Some(cells)
}

fn only_cell(piece: &str) -> Option<char> {
    match cells(piece)?[..] {
        [] => Some(BLANK),
        [cell] => Some(cell),
        _ => None,
    }
}

/// The cells of a row with a bar, or two, between each and the next. Those outside the outer bars are included.
fn between_bars(signs: &str) -> Option<Vec<char>> {
    let (first, rest) = signs.split_once(BARS)?;
    let (inner, last) = rest.rsplit_once(BARS)?;
    // Bars are doubled at both ends, or everywhere. Anywhere else, two bars may hide an empty cell.
    let pieces: Vec<&str> = inner.split(BARS).collect();
    let within = if let ["", within @ .., ""] = &pieces[..] { within } else { &pieces };
    let alternates = within.windows(2).all(|pair| pair[0].is_empty() != pair[1].is_empty()) && within.len() % 2 == 1;
    if within.contains(&"") && !alternates {
        return None;
    }
    let mut cells = vec![only_cell(first)?];
    for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
        // A sign that is off centre stands among blank cells that no bars part.
        if piece.trim_start().len().abs_diff(piece.trim_end().len()) > 1 {
            return None;
        }
        cells.push(only_cell(piece)?);
    }
    cells.push(only_cell(last)?);
    Some(cells)
}

/// The cells of a row with a comma between each and the next, as in `X, O, _` or `['X', 'O', ' '],`.
fn between_commas(signs: &str) -> Option<Vec<char>> {
    let signs = signs.trim_end().strip_suffix("],").unwrap_or(signs);
    signs.contains(',').then(|| signs.split(',').map(only_cell).collect())?
}

/// How many columns a line names, by letters from `a` or by numbers from 0 or 1.
fn columns(line: &str) -> Option<usize> {
    let is_name = |&sign: &char| !(sign.is_whitespace() || BARS.contains(&sign) || "\u{200b},".contains(sign));
    let names: String = line.chars().filter(is_name).take(100).map(|sign| sign.to_ascii_lowercase()).collect();
    let count = |sequence: &mut dyn Iterator<Item = String>| {
        let mut rest = names.as_str();
        let found = sequence
            .take(*SIZES.end() + 4)
            .map_while(|name| rest.strip_prefix(&name).map(|after| rest = after))
            .count();
        (rest.is_empty() && found >= tictactoe::SIZE).then_some(found)
    };
    match names.chars().next()? {
        // Boards of Go have no column i.
        'a' => count(&mut ('a'..).map(String::from))
            .or_else(|| count(&mut ('a'..).filter(|&letter| letter != 'i').map(String::from))),
        '🇦' => count(&mut ('🇦'..).map(String::from)),
        first @ ('0' | '1') => {
            let numbers = usize::from(first == '1')..;
            count(&mut numbers.clone().map(|number| number.to_string()))
                .or_else(|| count(&mut numbers.map(|number| (number % 10).to_string())))
        }
        _ => None,
    }
}
