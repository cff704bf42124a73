//! What a move leaves and why that loses, worked out from the position alone.

use std::fmt::Write;

use super::{Heaps, theory};
use crate::engine::{Evaluation, Explanation, Outcome, Reason};
use crate::game::{NimOptions, Take};

/// `1`, `1 and 5`, or `1, 5 and 9`, with `joint` before the last.
pub(crate) fn counted(numbers: &[u32], joint: &str) -> String {
    let mut text = String::new();
    for (index, number) in numbers.iter().enumerate() {
        let _ = match index {
            0 => write!(text, "{number}"),
            _ if index + 1 == numbers.len() => write!(text, " {joint} {number}"),
            _ => write!(text, ", {number}"),
        };
    }
    text
}

/// `5 stones`, or `heaps of 1, 2 and 3`.
pub(super) fn position(heaps: &Heaps) -> String {
    match **heaps {
        [1] => "1 stone".into(),
        [stones] => format!("{stones} stones"),
        _ => format!("heaps of {}", counted(heaps, "and")),
    }
}

pub(super) fn evaluation(rules: &NimOptions, heaps: &Heaps, take: Take) -> Evaluation {
    let after = heaps.after(take);
    let outcome = if theory::wins(rules, &after) { Outcome::Loss } else { Outcome::Win };
    Evaluation::proven(outcome, theory::plies_left(rules, &after).map(|plies| plies + 1))
}

/// The first reason that is true of a legal move, or else `fallback`.
///
/// Nothing in Nim is a block or a fork: both sides have the same moves, so a win that could be blocked could be taken.
pub(super) fn explain(rules: &NimOptions, heaps: &Heaps, take: Take, fallback: Reason) -> Explanation<Take> {
    let after = heaps.after(take);
    let left = position(&after);
    let (reason, text) = match (after.is_over(rules), theory::wins(rules, &after), fallback) {
        (true, false, _) => (Reason::Win, "Makes the last move, which wins.".into()),
        (true, true, _) => (fallback, "Makes the last move, which loses.".into()),
        (_, false, _) => (Reason::ForcedWin, format!("Leaves {left}, {}.", why_it_loses(rules, &after))),
        (_, _, Reason::Random) => (fallback, format!("Guesses, and leaves {left}.")),
        (_, _, Reason::Learned) => {
            (fallback, format!("Leaves {left}, the best that it has learned to leave from here."))
        }
        _ => (fallback, format!("Leaves {left}; no move wins against best play.")),
    };
    Explanation { reason, text, cells: vec![take] }
}

/// Why the side to move loses an unfinished position, as the rest of a sentence.
fn why_it_loses(rules: &NimOptions, heaps: &Heaps) -> String {
    let (period, longest) = (theory::period(rules), heaps.longest_game(rules));
    let live: Vec<u32> = heaps.live(rules).map(|(_, stones)| stones).collect();
    let values: Vec<u32> = heaps.iter().map(|&stones| theory::grundy(rules, stones)).collect();
    match *live {
        _ if longest == 1 => "so the opponent must make the last move and lose".into(),
        [stones] => {
            let heap = if heaps.len() > 1 { format!("where {stones} is ") } else { String::new() };
            let excess = match stones % period {
                0 => String::new(),
                excess => format!("{excess} more than "),
            };
            format!(
                "{heap}{excess}a multiple of {period}: whatever the opponent takes, the reply makes it up to {period}"
            )
        }
        _ if longest as usize == live.len() => {
            let last = if rules.misere { "the opponent makes the last" } else { "the opponent cannot make the last" };
            format!("so exactly {longest} moves remain and {last}")
        }
        _ if rules.misere && values.iter().all(|&value| value <= 1) => format!(
            "whose Grundy values {} have an odd number of ones and nothing larger, which leaves the opponent the last move",
            counted(&values, "and")
        ),
        [one, other] if one == other => {
            "a matching pair: whatever the opponent takes from one, there is an answer".into()
        }
        _ if values == **heaps => "whose nim-sum is 0: every move upsets that balance and has a winning answer".into(),
        _ => format!(
            "whose Grundy values {} have a nim-sum of 0: every move upsets that balance and has a winning answer",
            counted(&values, "and")
        ),
    }
}
