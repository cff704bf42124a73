//! The values in a row, as programs, spreadsheets and people write them.

use super::games::EarlyEnd;
use crate::rules::Seat;

/// Parses a finite number with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// Parses a whole number such as `3`, or `3.0` or `3,00` as a spreadsheet may write it.
pub(super) fn whole(text: &str) -> Option<usize> {
    text.parse()
        .ok()
        .or_else(|| number(text).filter(|&number| number >= 0.0 && number.fract() == 0.0).map(|n| n as usize))
}

pub(super) fn is_absent(text: &str) -> bool {
    ["", "-", "nil", "null", "none", "na", "n/a", "#n/a", "nan"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(super) fn player(text: &str) -> Option<Seat> {
    match text.trim_start_matches(':') {
        "x" | "X" => Some(Seat::First),
        "o" | "O" => Some(Seat::Second),
        _ => None,
    }
}

/// Each side's cells, from `x...o....` or `[:X, 2, 3, 4, :O, 6, 7, 8, 9]`.
pub(super) fn marks(text: &str) -> Option<[u16; 2]> {
    let mut marks = [0; 2];
    let mut cells = 0;
    for symbol in text.chars() {
        match symbol {
            _ if cells > 9 => return None,
            ' ' | ',' | ':' | '[' | ']' | '/' | '|' | ';' | '"' | '\'' | '\u{a0}' => continue,
            'x' | 'X' => marks[0] |= 1 << cells,
            'o' | 'O' => marks[1] |= 1 << cells,
            '.' | '-' | '_' => {}
            // Autocorrect turns three full stops into one character.
            '…' => cells += 2,
            _ if symbol.to_digit(10) == Some(cells + 1) => {}
            _ => return None,
        }
        cells += 1;
    }
    (cells == 9).then_some(marks)
}

/// The ending that a word in place of `seat`'s move stands for.
pub(super) fn early_end(text: &str, seat: Seat) -> Option<EarlyEnd> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_any(["resign", "timeout"]) {
        return Some(EarlyEnd::Resigned(seat));
    }
    is_any(["draw", "agreement"]).then_some(EarlyEnd::Agreed)
}
