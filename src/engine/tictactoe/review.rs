//! An exact review: each move against the best one.

use super::explain::{explain, names};
use super::solved::{self, Score};
use super::threats::Side;
use super::{cell, holds};
use crate::engine::review::{Judgement, Review, ReviewedMove};
use crate::engine::{Outcome, Reason};
use crate::game::tictactoe::SIZE;
use crate::game::{Cell, Game, Seat, TicTacToe};

/// Judges `moves`, played from `start`, up to the first that is not legal.
pub(crate) fn review(start: &TicTacToe, moves: &[Cell], loser: Option<Seat>) -> Review<Cell> {
    let mut review = Review { moves: Vec::new(), decisive_ply: None };
    let mut game = *start;
    for (ply, &mv) in moves.iter().enumerate() {
        let before = game;
        if game.play(mv).is_err() {
            break;
        }
        if loser == Some(before.turn()) && solved::best(&before).1.outcome() != Outcome::Loss {
            review.decisive_ply = Some(ply);
        }
        review.moves.push(judge(&before, mv));
    }
    review
}

fn judge(game: &TicTacToe, mv: Cell) -> ReviewedMove<Cell> {
    let index = mv.index(SIZE);
    let (score, (best_index, best)) = (Score::of(game, index), solved::best(game));
    let other = names(1 << best_index);
    let instead = match (best.outcome(), best.plies()) {
        (Outcome::Win, Some(1)) => format!("{other} wins at once"),
        (Outcome::Win, _) => format!("{other} wins by force"),
        _ => format!("{other} holds the draw"),
    };
    let (judgement, text) = match score.outcome() {
        _ if score == best => (Judgement::Best, explain(game, index, Reason::Positional).text),
        Outcome::Win => (Judgement::Good, format!("Still wins, but {other} is quicker.")),
        Outcome::Draw => (Judgement::Blunder, format!("Lets the win slip to a draw; {instead}.")),
        Outcome::Loss if best.outcome() == Outcome::Loss => {
            (Judgement::Good, format!("The game is already lost, though {other} holds out longer."))
        }
        Outcome::Loss => (Judgement::Blunder, format!("{}; {instead}.", punishment(&game.after(index)))),
    };
    ReviewedMove { mv, judgement, better: (judgement == Judgement::Blunder).then(|| cell(best_index)), text }
}

/// How the side to move wins.
fn punishment(game: &TicTacToe) -> String {
    let (reply, score) = solved::best(game);
    let how = match score.plies() {
        Some(1) => "win at",
        _ if holds(Side::mover(game).forks(), reply) => "make a fork at",
        _ => "force a win, starting at",
    };
    format!("Lets {} {how} {}", game.turn().mark(), names(1 << reply))
}
