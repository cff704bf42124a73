//! An exact review: a move either keeps a won game or throws it away.

use super::explain::explain;
use super::{Fact, Heaps, theory};
use crate::engine::review::{Fault, FaultKind, Judgement, Review, Verdict};
use crate::engine::{Outcome, Reason};
use crate::rules::{Game, Nim, Seat, Take};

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
        _ if left.is_over(rules) => Fact::MissedLast { heaps, better },
        Some(&answer) => Fact::MissedWin { heaps, answer: game.move_name(answer), better, better_heaps: left.to_vec() },
        None => Fact::TookLast { better, better_heaps: left.to_vec() },
    };
    let cells = vec![take, fault.better()];
    Verdict { judgement: Judgement::Blunder, loss: 1.0, cells, fault: Some(fault), why: fact.into() }
}
