//! Explains a Nim move by the position that it leaves, and reviews a game. A move either keeps a win or throws it away.

use super::{Heaps, NimFact, theory};
use crate::engine::review::{Fault, FaultKind, Judgement, Review, Verdict};
use crate::engine::{Evaluation, Explanation, Outcome, Reason};
use crate::rules::{Game, Nim, NimOptions, Seat, Take};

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
        _ if after.is_over(rules) && wins => (Reason::Win, NimFact::LastWins),
        _ if after.is_over(rules) => (fallback, NimFact::LastLoses),
        _ if wins => (Reason::ForcedWin, why_it_loses(rules, &after)),
        Reason::Random => (fallback, NimFact::Guess { heaps: after.to_vec() }),
        Reason::Learned => (fallback, NimFact::Learned { heaps: after.to_vec() }),
        _ => (fallback, NimFact::Lost { heaps: after.to_vec() }),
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
        _ if is_guess => (Reason::Random, NimFact::Guess { heaps }),
        Some(true) => (Reason::ForcedWin, NimFact::LearnedWin { heaps }),
        Some(false) => (Reason::Learned, NimFact::Learned { heaps }),
        None => (Reason::Learned, NimFact::Unsettled { heaps }),
    };
    Explanation::of(reason, fact, vec![take])
}

/// Why the side to move loses an unfinished position.
fn why_it_loses(rules: &NimOptions, position: &Heaps) -> NimFact {
    let heaps = position.to_vec();
    let period = theory::period(rules);
    let moves = position.longest_game(rules);
    let live: Vec<u32> = position.live(rules).map(|(_, stones)| stones).collect();
    let values: Vec<u32> = heaps.iter().map(|&stones| theory::grundy(rules, stones)).collect();
    match *live {
        _ if moves == 1 => NimFact::LeavesLast { heaps },
        [stones] if heaps.len() == 1 => NimFact::Multiple { heaps, excess: stones % period, period },
        [stones] => NimFact::MultipleInOneHeap { heaps, stones, excess: stones % period, period },
        _ if moves as usize == live.len() => NimFact::MovesCounted { heaps, moves, misere: rules.misere },
        _ if rules.misere && values.iter().all(|&value| value <= 1) => NimFact::OddOnes { heaps, values },
        [one, other] if one == other => NimFact::Pair { heaps },
        _ if values == heaps => NimFact::NimSum { heaps },
        _ => NimFact::GrundySum { heaps, values },
    }
}

/// Lines are cut at this length, because a game can last thousands of moves and each may need two lines.
const LONGEST_LINE: usize = 30;

/// Judges `moves`, played from `start`, up to the first that is not legal.
pub(crate) fn review(start: &Nim, moves: &[Take], loser: Option<Seat>) -> Review<Take> {
    let rules = start.options();
    let mut judged = Vec::with_capacity(moves.len());
    let mut game = start.clone();
    for &take in moves {
        let heaps = Heaps::new(game.heaps());
        let seat = game.turn();
        if game.play(take).is_err() {
            break;
        }
        let outcome = if theory::wins(rules, &heaps.after(take)) { Outcome::Loss } else { Outcome::Win };
        let chances = [f64::from(theory::wins(rules, &heaps)), outcome.win_probability()];
        judged.push(judge(start, &heaps, take).on(take, seat, chances, Some(outcome)));
    }
    Review::new(judged, loser)
}

fn judge(game: &Nim, before: &Heaps, take: Take) -> Verdict<Take> {
    let rules = game.options();
    let after = before.after(take);
    let was_won = theory::wins(rules, before);
    if !(was_won && theory::wins(rules, &after)) {
        let judgement = if was_won { Judgement::Best } else { Judgement::Lost };
        return Verdict::sound(judgement, explain(rules, before, take, Reason::Positional).why, vec![take]);
    }
    let best_play = |heaps: Heaps| theory::best_play(rules, heaps).take(LONGEST_LINE).collect();
    let fault = Fault { kind: FaultKind::MissedWin, better_line: best_play(*before), line: best_play(after) };
    let better = game.move_name(fault.better());
    let left = before.after(fault.better());
    let heaps = after.to_vec();
    let fact = match fault.line.first() {
        _ if left.is_over(rules) => NimFact::MissedLast { heaps, better },
        Some(&answer) => {
            NimFact::MissedWin { heaps, answer: game.move_name(answer), better, better_heaps: left.to_vec() }
        }
        None => NimFact::TookLast { better, better_heaps: left.to_vec() },
    };
    let cells = vec![take, fault.better()];
    Verdict { judgement: Judgement::Blunder, loss: 1.0, cells, fault: Some(fault), why: fact.into() }
}
