//! Moves by name, however they are joined and numbered: `h8h9i8`, `H8_H9_I8` or `1. h8 h9 2. i8 1-0`.

use crate::record::RecordError;
use crate::record::draft::{Draft, DraftStep};
use crate::record::reading::Reading;
use crate::rules::history::Ending;
use crate::rules::{Cell, Seat, quoted};

const PUNCTUATION: &str = ",;:._-–>|/()[]\"'!?*，、；";

/// The results that may end a list. A draw that the board does not show is taken to be agreed.
const RESULTS: [(&str, Ending); 4] = [
    ("1-0", Ending::Recorded(Some(Seat::First))),
    ("0-1", Ending::Recorded(Some(Seat::Second))),
    ("1/2-1/2", Ending::Agreement),
    ("½-½", Ending::Agreement),
];

pub(super) enum ListWord<'a> {
    /// A cell's name, or `pass`.
    Move(&'a str),
    Number(&'a str),
    /// Anything else, up to the next space.
    Other(&'a str),
}

pub(super) fn words(text: &str) -> impl Iterator<Item = ListWord<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = past_punctuation(rest);
        let word = first_word(rest)?;
        let (ListWord::Move(taken) | ListWord::Number(taken) | ListWord::Other(taken)) = word;
        rest = &rest[taken.len()..];
        Some(word)
    })
}

fn first_word(text: &str) -> Option<ListWord<'_>> {
    if let Some(name) = leading_move(text) {
        return Some(ListWord::Move(name));
    }
    let after = past_digits(text);
    if after.len() < text.len() && (after == "." || leading_move(past_punctuation(after)).is_some()) {
        return Some(ListWord::Number(&text[..text.len() - after.len()]));
    }
    text.split_whitespace().next().map(ListWord::Other)
}

fn leading_move(text: &str) -> Option<&str> {
    let number = text.strip_prefix(|letter: char| letter.is_ascii_alphabetic())?;
    let after = past_digits(number);
    if after.len() < number.len() {
        return Some(&text[..text.len() - after.len()]);
    }
    text.get(.."pass".len()).filter(|start| start.eq_ignore_ascii_case("pass"))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_ascii_digit())
}

fn past_digits(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_digit())
}

fn past_punctuation(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|sign: char| sign.is_whitespace() || PUNCTUATION.contains(sign));
        // Treat a byte of another encoding as a comma or a dash, unless it stands where a column letter would.
        let Some(rest) = text.strip_prefix(char::REPLACEMENT_CHARACTER).filter(|rest| !starts_with_digit(rest)) else {
            return text;
        };
        // The second byte of a comma in Shift JIS or Big5 looks like a letter.
        let past_letter = rest.strip_prefix(['A', 'B', 'C']).filter(|_| leading_move(rest).is_none());
        text = past_letter.unwrap_or(rest);
    }
}

/// Splits off the result, such as `1-0`, if the text ends with one.
pub(super) fn split_result(text: &str) -> (&str, Option<Ending>) {
    let text = text.trim_end();
    for (mark, result) in RESULTS {
        if let Some(before) = text.strip_suffix(mark).filter(|before| !before.ends_with(char::is_alphanumeric)) {
            return (before, Some(result));
        }
    }
    (text, None)
}

/// What a [`ListWord::Move`] does, with `a1` at the bottom left.
pub(super) fn action(name: &str, size: usize) -> DraftStep {
    if name.eq_ignore_ascii_case("pass") {
        return DraftStep::Pass;
    }
    let cell = Cell::parse(name, size).map_err(|refusal| format!("{refusal}, unless you give a larger size"));
    DraftStep::Stone(cell, None)
}

pub(super) fn not_a_move(reading: &Reading<'_>, word: &str) -> RecordError {
    let cause = format!("{} is not a move; write a column letter and a row number, such as h8", quoted(word));
    reading.refuse(reading.place_of(word), cause)
}

/// Adds the moves in a piece of the file.
pub(super) fn read_into(draft: &mut Draft, reading: &Reading<'_>, piece: &str) -> Result<(), RecordError> {
    for word in words(piece) {
        match word {
            ListWord::Move(name) => draft.push(reading.place_of(name), action(name, draft.size)),
            ListWord::Number(_) => {}
            ListWord::Other(word) => return Err(not_a_move(reading, word)),
        }
    }
    Ok(())
}
