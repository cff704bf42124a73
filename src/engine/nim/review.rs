//! An exact review: a move either keeps a won game or throws it away.

use super::explain::{explain, position};
use super::{Heaps, theory};
use crate::engine::Reason;
use crate::engine::review::{Judgement, Review, ReviewedMove};
use crate::game::{Game, Nim, Seat, Take};

/// Judges `moves`, played from `start`, up to the first that is not legal.
pub(crate) fn review(start: &Nim, moves: &[Take], loser: Option<Seat>) -> Review<Take> {
    let mut review = Review { moves: Vec::with_capacity(moves.len()), decisive_ply: None };
    let mut game = start.clone();
    for (ply, &take) in moves.iter().enumerate() {
        let (heaps, mover) = (Heaps::new(game.heaps()), game.turn());
        if game.play(take).is_err() {
            break;
        }
        if loser == Some(mover) && theory::wins(start.options(), &heaps) {
            review.decisive_ply = Some(ply);
        }
        review.moves.push(judge(start, &heaps, take));
    }
    review
}

fn judge(start: &Nim, heaps: &Heaps, take: Take) -> ReviewedMove<Take> {
    let (rules, after) = (start.options(), heaps.after(take));
    let winning = || theory::finishing_move(rules, heaps).or_else(|| theory::winning_moves(rules, heaps).next());
    let Some(better) = theory::wins(rules, &after).then(winning).flatten() else {
        let text = explain(rules, heaps, take, Reason::Positional).text;
        return ReviewedMove { mv: take, judgement: Judgement::Best, better: None, text };
    };
    let how = match heaps.after(better) {
        left if left.is_over(rules) => "at once".to_owned(),
        left => format!("by leaving {}", position(&left)),
    };
    let text = format!("Throws the win away by leaving {}; {} wins {how}.", position(&after), start.move_name(better));
    ReviewedMove { mv: take, judgement: Judgement::Blunder, better: Some(better), text }
}
