//! PlayOK's text: tags such as `[GameType "61,15"]`, then numbered moves with the words of its swap opening.
//!
//! The tags and the result call the player who began `Black`, whichever colour the opening gave that player.

use super::list::{self, ListWord};
use crate::record::RecordError;
use crate::record::draft::Draft;
use crate::record::reading::{Reading, TITLE_LINES};
use crate::rules::history::Ending;
use crate::rules::{Rule, Seat, quoted};

/// The first field of `GameType`. The second is the board's size.
const GOMOKU: &str = "61";

/// The empty turn that may follow a choice of colour.
const EMPTY_TURN: &str = "--";
/// No colour is chosen before this many stones.
const OPENING_STONES: usize = 3;

fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some((name, value))
}

/// A move number may touch the word after it.
fn without_number(word: &str) -> &str {
    word.rsplit('.').next().unwrap_or(word)
}

/// The colour that a word chooses, as the seat that usually holds it.
fn choice(word: &str) -> Option<Seat> {
    let colour = ["black", "white"].iter().position(|colour| colour.eq_ignore_ascii_case(without_number(word)))?;
    Some(Seat::BOTH[colour])
}

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    reading.lines().take(TITLE_LINES).any(|(_, line)| matches!(tag(line), Some(("GameType", _))))
        || starts_with_swap(reading.text)
}

/// Recognises moves copied without their tags, by the choice of colour that follows the first stones.
fn starts_with_swap(text: &str) -> bool {
    let mut stones = 0;
    for word in list::words(text).take(20) {
        match word {
            ListWord::Move(_) => stones += 1,
            ListWord::Other(word) if choice(word).is_some() => {
                return stones >= OPENING_STONES && text.trim_start().starts_with("1.");
            }
            ListWord::Other(word) if word.contains(|sign: char| sign.is_alphabetic() || sign == '#') => break,
            _ => {}
        }
    }
    false
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let all: Vec<&str> = reading.lines().map(|(_, line)| line).collect();
    let first_tag = all.iter().position(|line| tag(line).is_some()).unwrap_or(0);
    let mut games = all[first_tag..].chunk_by(|line, next| tag(line).is_some() || tag(next).is_none());
    let index = reading.choose(games.clone().count())?;
    let game = games.nth(index).unwrap_or_default();
    let (tags, moves) = game.split_at(game.iter().take_while(|line| tag(line).is_some()).count());

    let value =
        |wanted: &str| tags.iter().filter_map(|line| tag(line)).find(|&(name, _)| name == wanted).map(|tag| tag.1);
    let stated = value("GameType").map(|kind| size(reading, kind)).transpose()?;
    let mut draft = Draft::new(reading.size(stated)?);
    draft.usual_rule = Rule::Standard;
    let black = read_moves(reading, moves, &mut draft)?;
    if draft.ending.is_none() {
        draft.cut = Some("no result follows the moves");
        draft.ending = value("Result").and_then(|result| list::split_result(result).1);
    }
    let colour_of = |player: Seat| if player == black { Seat::First } else { Seat::Second };
    if let Some(Ending::Recorded(Some(winner))) = &mut draft.ending {
        *winner = colour_of(*winner);
    }
    for (player, name) in Seat::BOTH.into_iter().zip(["Black", "White"]) {
        reading.name(colour_of(player), value(name).unwrap_or_default());
    }
    if tags
        .iter()
        .filter_map(|line| tag(line))
        .any(|(name, _)| !["GameType", "Black", "White", "Result"].contains(&name))
    {
        reading.warn("the tags other than the players and the result were dropped");
    }
    Ok(draft)
}

/// Adds the moves to `draft`, and returns the player who ended up with black. Stones, colour choices and empty turns
/// all alternate between the two players.
fn read_moves(reading: &mut Reading<'_>, lines: &[&str], draft: &mut Draft) -> Result<Seat, RecordError> {
    let mut black = Seat::First;
    let mut other_turns = 0;
    for word in lines.iter().flat_map(|line| line.split_whitespace()) {
        let (word, result) = list::split_result(word);
        draft.ending = result.or(draft.ending);
        let stones = draft.count;
        if let Some(colour) = choice(word) {
            reading.warn("the opening's choices of colour were dropped; seat 0 holds black");
            black = Seat::after(stones + other_turns + colour.index());
            other_turns += 1;
        } else if without_number(word) == EMPTY_TURN {
            other_turns += 1;
        } else {
            list::read_into(draft, reading, word)?;
            if draft.count > stones {
                black = Seat::after(other_turns);
            }
        }
    }
    Ok(black)
}

/// The position of a `GameType` in the file, and the board size that it gives.
fn size(reading: &mut Reading<'_>, kind: &str) -> Result<(usize, i64), RecordError> {
    let at = reading.place_of(kind);
    let mut fields = kind.split(',').map(str::trim);
    if fields.next() != Some(GOMOKU) {
        reading.warn(format!("GameType {} may be another game, but it was read as gomoku", quoted(kind)));
    }
    match fields.next().and_then(|size| size.parse().ok()) {
        Some(size) => Ok((at, size)),
        None => Err(reading.refuse(at, format!("GameType is {}, another game; gomoku's is like 61,15", quoted(kind)))),
    }
}
