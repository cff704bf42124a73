//! Explains a Nim move by the position that it leaves, and by why that position loses.

use super::{Fact, Heaps, theory};
use crate::engine::{Evaluation, Explanation, Outcome, Reason};
use crate::rules::{NimOptions, Take};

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
    let wins = !theory::wins(rules, &after);
    let (reason, fact) = match fallback {
        _ if after.is_over(rules) && wins => (Reason::Win, Fact::LastWins),
        _ if after.is_over(rules) => (fallback, Fact::LastLoses),
        _ if wins => (Reason::ForcedWin, why_it_loses(rules, &after)),
        Reason::Random => (fallback, Fact::Guess { heaps: after.to_vec() }),
        Reason::Learned => (fallback, Fact::Learned { heaps: after.to_vec() }),
        _ => (fallback, Fact::Lost { heaps: after.to_vec() }),
    };
    Explanation::of(reason, fact, vec![take])
}

/// What a half-trained table can say of a move that leaves the unfinished position `left`.
pub(super) fn explain_by_values(
    left: &Heaps,
    take: Take,
    opponent_loses: Option<bool>,
    is_guess: bool,
) -> Explanation<Take> {
    let heaps = left.to_vec();
    let (reason, fact) = match opponent_loses {
        _ if is_guess => (Reason::Random, Fact::Guess { heaps }),
        Some(true) => (Reason::ForcedWin, Fact::LearnedWin { heaps }),
        Some(false) => (Reason::Learned, Fact::Learned { heaps }),
        None => (Reason::Learned, Fact::Unsettled { heaps }),
    };
    Explanation::of(reason, fact, vec![take])
}

/// Why the side to move loses an unfinished position.
fn why_it_loses(rules: &NimOptions, position: &Heaps) -> Fact {
    let heaps = position.to_vec();
    let period = theory::period(rules);
    let moves = position.longest_game(rules);
    let live: Vec<u32> = position.live(rules).map(|(_, stones)| stones).collect();
    let values: Vec<u32> = heaps.iter().map(|&stones| theory::grundy(rules, stones)).collect();
    match *live {
        _ if moves == 1 => Fact::LeavesLast { heaps },
        [stones] if heaps.len() == 1 => Fact::Multiple { heaps, excess: stones % period, period },
        [stones] => Fact::MultipleInOneHeap { heaps, stones, excess: stones % period, period },
        _ if moves as usize == live.len() => Fact::MovesCounted { heaps, moves, misere: rules.misere },
        _ if rules.misere && values.iter().all(|&value| value <= 1) => Fact::OddOnes { heaps, values },
        [one, other] if one == other => Fact::Pair { heaps },
        _ if values == heaps => Fact::NimSum { heaps },
        _ => Fact::GrundySum { heaps, values },
    }
}
