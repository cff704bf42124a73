//! The words that programs write for rules and endings.

use crate::rules::gomoku::Colour;
use crate::rules::history::Ending;
use crate::rules::{Rule, Seat};

/// Written after the rule of a game in which a player may pass.
pub(super) const PASSES: &str = "passes";

/// Renju goes by the names of its opening protocols too.
const RENJU: [&str; 11] =
    ["renju", "rif", "yamaguchi", "soos", "taraguchi", "tarannikov", "sakata", "连珠", "連珠", "有禁", "рэндзю"];

pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match name.as_str() {
        _ if has(&RENJU) => Some(Rule::Renju),
        "caro6" => Some(Rule::Caro6),
        _ if has(&["caro"]) => Some(Rule::Caro),
        _ if has(&["standard", "exact"]) => Some(Rule::Standard),
        _ if has(&["free", "fastgame", "无禁"]) => Some(Rule::Freestyle),
        // The numbers of the Gomocup protocol, which c-gomoku-cli writes.
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        "8" => Some(Rule::Caro6),
        "9" => Some(Rule::Caro),
        _ => None,
    }
}

/// The note that describes an ending, for formats that have no field for one. Seat 0 is black.
pub(super) fn ending_note(ending: Ending) -> String {
    ending.in_words(|seat| Colour::from(seat).name())
}

pub(super) fn ending_noted(note: &str) -> Option<Ending> {
    let note = note.trim().to_ascii_lowercase();
    let named = if note.starts_with("white") { Seat::Second } else { Seat::First };
    let may_be_one = ["black ", "white ", "drawn", "aborted"].iter().any(|start| note.starts_with(start));
    let endings = [
        Ending::Resignation(named),
        Ending::Timeout(named),
        Ending::Agreement,
        Ending::Aborted,
        Ending::Recorded(Some(named)),
        Ending::Recorded(None),
    ];
    endings.into_iter().find(|&ending| may_be_one && note == ending_note(ending))
}

/// The ending of a game that `loser` lost for a cause that the file does not give.
pub(super) fn lost_by(loser: Seat) -> Ending {
    Ending::Recorded(Some(loser.other()))
}
