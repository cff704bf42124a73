//! The Smart Game Format, as gomoku and renju programs write it.

mod steps;
mod tree;
mod write;

use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};
use tree::{Parser, Property, SyntaxFault, Tree, find_game, unescaped};
pub(in crate::record) use write::write;

use super::words::{PASSES, lost_by, rule_named};
use crate::record::draft::Draft;
use crate::record::reading::Reading;
use crate::record::{RecordError, RecordedPlayer};
use crate::rules::history::Ending;
use crate::rules::{Rule, Seat, quoted};

const APPLICATION: &str = "Counterplay";

/// The properties that need no warning: they are read, or say nothing about the game.
const NOT_DROPPED: [&str; 10] = ["GM", "SZ", "RU", "RE", "PB", "PW", "FF", "CA", "AP", "ST"];

/// The encoding that `CA[…]` names. Valid UTF-8 is always read as UTF-8, because editors that convert a file leave its
/// old label in place.
pub(in crate::record) fn encoding(bytes: &[u8]) -> &'static Encoding {
    let start = bytes.windows(3).position(|window| window == b"CA[");
    let label = start.and_then(|start| bytes[start + 3..].split(|&byte| byte == b']').next());
    match label.and_then(Encoding::for_label) {
        Some(named) if str::from_utf8(bytes).is_err() => named.output_encoding(),
        _ => UTF_8,
    }
}

pub(in crate::record) fn starts_file(reading: &Reading<'_>) -> bool {
    let inside = reading.text.trim_start().strip_prefix('(');
    inside.is_some_and(|inside| inside.starts_with('(') || inside.trim_start().starts_with(';'))
}

/// Finds a game inside other text, such as an email. Any large file may hold `(;` by chance, so a property must follow.
pub(in crate::record) fn is_in_file(reading: &Reading<'_>) -> bool {
    let Some(start) = find_game(reading.text) else { return false };
    let name = reading.text[start..].trim_start_matches(|sign: char| sign.is_whitespace() || "(;".contains(sign));
    let after = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    after.len() < name.len() && after.trim_start().starts_with('[')
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let tree = chosen_game(reading)?;
    let stated = tree.find("SZ").map(|(at, value)| size(reading, at, value)).transpose()?;
    check_game(reading, &tree, stated.map(|(_, size)| size))?;
    let mut draft = Draft::new(reading.size(stated)?);
    if let Some((_, name)) = tree.find("RU") {
        let without_passes = name.strip_suffix(PASSES).map(|name| name.trim_end_matches([',', ' ']));
        draft.has_passes = without_passes.is_some();
        draft.rule = rule_named(without_passes.unwrap_or(name));
        if draft.rule.is_none() {
            reading.warn(format!("the rule {} is unknown and was ignored", quoted(name)));
        }
    }
    // Renju servers and editors write `GM[5]` and name no rule.
    if matches!(tree.find("GM"), Some((_, "5"))) {
        draft.usual_rule = Rule::Renju;
    }
    let is_ours = tree.find("AP").is_some_and(|(_, name)| name.starts_with(APPLICATION));
    if let Some((_, result)) = tree.find("RE") {
        draft.ending = ending(&result.to_ascii_lowercase(), is_ours);
        if draft.ending.is_none() && result != "?" {
            reading.warn(format!("the result {} names no winner or draw, and was dropped", quoted(result)));
        }
    }
    for (seat, property) in Seat::BOTH.into_iter().zip(["PB", "PW"]) {
        let title = tree.find(property).map(|(_, value)| unescaped(value)).unwrap_or_default();
        reading.name(seat, if is_ours { RecordedPlayer::name_in(&title).unwrap_or_default() } else { &title });
    }
    steps::read(reading, &tree.main_line, &mut draft)?;
    warn_of_the_rest(reading, &tree);
    Ok(draft)
}

fn chosen_game<'a>(reading: &mut Reading<'a>) -> Result<Tree<'a>, RecordError> {
    let text = reading.text;
    let wanted = reading.options.index.unwrap_or(0);
    let mut parser = Parser::new(text, str::from_utf8(reading.bytes).is_err());
    let mut next = if starts_file(reading) { text.find('(') } else { find_game(text) };
    let mut chosen = None;
    let mut games = 0;
    let mut end = 0;
    let mut has_other_text = false;
    while let Some(start) = next {
        let tree = match parser.game(start) {
            Ok(tree) => tree,
            Err(SyntaxFault::Broken(..)) if chosen.is_some() => break,
            Err(SyntaxFault::Broken(at, cause) | SyntaxFault::TooLarge(at, cause)) => {
                return Err(reading.refuse(at, cause));
            }
        };
        has_other_text |= !text[end..start].trim().is_empty();
        end = tree.end;
        if games == wanted {
            chosen = Some(tree);
        }
        games += 1;
        next = find_game(&text[end..]).map(|start| end + start);
    }
    if has_other_text || !text[end..].trim().is_empty() {
        reading.warn("text outside the game was dropped");
    }
    reading.choose(games)?;
    chosen.ok_or_else(|| reading.refuse(0, "there is no SGF game here; one starts with `(;`"))
}

/// Refuses a file of another game. `GM[1]` alone does not prove that a file is Go, because renju editors built on Go
/// editors keep that number.
fn check_game(reading: &mut Reading<'_>, tree: &Tree<'_>, size: Option<i64>) -> Result<(), RecordError> {
    let may_be_go = size != Some(15) && reading.options.rule.is_none();
    match (tree.find("GM"), tree.find("KM")) {
        (Some((at, "1")), _) | (None, Some((at, _))) if may_be_go => {
            return Err(reading.refuse(at, "this looks like a game of Go; if it is gomoku, give rule"));
        }
        (Some((_, "1")), _) => reading.warn("GM[1] means Go, but the game was read as gomoku"),
        (None | Some((_, "4" | "5")), _) => {}
        (Some((at, other)), _) => {
            return Err(reading.refuse(at, format!("GM is {}, another game; gomoku is GM[4]", quoted(other))));
        }
    }
    Ok(())
}

fn size(reading: &Reading<'_>, at: usize, value: &str) -> Result<(usize, i64), RecordError> {
    let (width, height) = value.split_once([':', 'x']).unwrap_or((value, value));
    match width.trim().parse().ok().filter(|&width| height.trim().parse() == Ok(width)) {
        Some(size) => Ok((at, size)),
        None => {
            Err(reading.refuse(at, format!("SZ is {}; give the side of a square board, such as 15", quoted(value))))
        }
    }
}

/// Parses the lower-case value of `RE`. Only Counterplay's own files distinguish an agreed draw from a recorded one,
/// and only in them does "void" mean aborted rather than suspended.
fn ending(result: &str, is_ours: bool) -> Option<Ending> {
    let (winner, how) = result.split_once('+').unwrap_or((result, ""));
    let loser = match (winner.trim(), how.trim()) {
        ("void", _) => return is_ours.then_some(Ending::Aborted),
        ("draw", _) if is_ours => return Some(Ending::Recorded(None)),
        ("0" | "d" | "draw" | "jigo", _) | (_, "draw" | "d") => return Some(Ending::Agreement),
        ("b" | "black", _) => Seat::Second,
        ("w" | "white", _) => Seat::First,
        _ => return super::list::split_result(result).1,
    };
    Some(match how.trim().chars().next() {
        Some('r') => Ending::Resignation(loser),
        Some('t') => Ending::Timeout(loser),
        _ => lost_by(loser),
    })
}

fn warn_of_the_rest(reading: &mut Reading<'_>, tree: &Tree<'_>) {
    if tree.variations > 0 {
        reading.warn(format!("only the main line was read; variations dropped: {}", tree.variations));
    }
    if tree.has_bare_bracket {
        reading.warn("a `]` that was not escaped was read as text");
    }
    let is_dropped = |property: &&Property<'_>| {
        let name = property.name.as_str();
        let is_read = NOT_DROPPED.contains(&name) || steps::PROPERTIES.contains(&name);
        !(is_read || property.values[0].trim().is_empty())
    };
    let dropped = tree.main_line.iter().filter(is_dropped);
    let names: BTreeSet<&str> = dropped.map(|property| &property.name[..property.name.len().min(8)]).collect();
    if !names.is_empty() {
        let names: Vec<&str> = names.into_iter().take(20).collect();
        reading.warn(format!("comments and other properties were dropped: {}", names.join(", ")));
    }
}
