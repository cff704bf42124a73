//! An exact review, which compares each move with the best one.

use super::explain::{explain, name};
use super::facts::{Keeps, TicTacToeFact};
use super::solved::{self, ExactScore};
use super::threats::Viewpoint;
use super::{cell, holds};
use crate::engine::review::{Fault, FaultKind, Judgement, Review, Verdict};
use crate::engine::{Outcome, Reason};
use crate::rules::tictactoe::SIZE;
use crate::rules::{Cell, Game, Seat, TicTacToe};

/// The loss of a block that is missed when the game is lost anyway.
const MISSED_BLOCK_LOSS: f64 = 0.15;

/// Judges `moves`, played from `start`, up to the first that is not legal.
pub(crate) fn review(start: &TicTacToe, moves: &[Cell], loser: Option<Seat>) -> Review<Cell> {
    let mut judged = Vec::new();
    let mut game = *start;
    for &mv in moves {
        let before = game;
        if game.play(mv).is_err() {
            break;
        }
        let index = mv.index(SIZE);
        let outcome = ExactScore::of(&before, index).outcome();
        let chances = [solved::best(&before).1.outcome(), outcome].map(Outcome::win_probability);
        judged.push(judge(&before, index).on(mv, before.turn(), chances, Some(outcome)));
    }
    Review::new(judged, loser)
}

fn judge(game: &TicTacToe, index: usize) -> Verdict<Cell> {
    let score = ExactScore::of(game, index);
    let (best_index, best) = solved::best(game);
    if score == best {
        let explanation = explain(game, index, Reason::Positional);
        let judgement = if best.outcome() == Outcome::Loss { Judgement::Lost } else { Judgement::Best };
        return Verdict::sound(judgement, explanation.why, explanation.cells);
    }
    if score.outcome() != best.outcome() {
        return blunder(game, index, best_index);
    }
    let better = name(best_index);
    match score.outcome() {
        Outcome::Win => Verdict::sound(Judgement::Good, TicTacToeFact::SlowerWin { better }, vec![cell(best_index)]),
        _ if score.plies() == Some(2) => missed_block_when_lost(game, best_index),
        _ => Verdict::sound(Judgement::Lost, TicTacToeFact::QuickerLoss { better }, vec![cell(best_index)]),
    }
}

fn missed_block_when_lost(game: &TicTacToe, block: usize) -> Verdict<Cell> {
    let better_line = solved::line(game, block).map(cell).collect();
    let fault = Fault { kind: FaultKind::MissedBlock, better_line, line: vec![cell(block)] };
    let why = TicTacToeFact::MissedBlock { opponent: game.turn().other(), better: name(block) }.into();
    Verdict {
        judgement: Judgement::Mistake,
        loss: MISSED_BLOCK_LOSS,
        fault: Some(fault),
        why,
        cells: vec![cell(block)],
    }
}

fn blunder(game: &TicTacToe, index: usize, best_index: usize) -> Verdict<Cell> {
    let score = ExactScore::of(game, index);
    let best = ExactScore::of(game, best_index);
    let keeps = match best.outcome() {
        Outcome::Win if best.plies() == Some(1) => Keeps::WinAtOnce,
        Outcome::Win => Keeps::Win,
        _ => Keeps::Draw,
    };
    // A blunder needs at least two empty cells, so the opponent's reply `line[0]` exists.
    let line: Vec<usize> = solved::line(game, index).skip(1).collect();
    let loses_at_once = score.plies() == Some(2);
    let kind = match keeps {
        Keeps::WinAtOnce | Keeps::Win => FaultKind::MissedWin,
        Keeps::Draw if loses_at_once => FaultKind::MissedBlock,
        Keeps::Draw => FaultKind::AllowedWin,
    };

    let opponent = game.turn().other();
    let better = name(best_index);
    let answer = name(line[0]);
    let (fact, shown) = if score.outcome() == Outcome::Draw {
        (TicTacToeFact::MissedWin { better, keeps }, 0)
    } else if loses_at_once {
        (TicTacToeFact::AllowsWin { opponent, answer, better, keeps }, 1)
    } else if holds(Viewpoint::mover(&game.after(index)).forks(), line[0]) {
        (TicTacToeFact::AllowsFork { opponent, answer, better, keeps }, 1)
    } else {
        let names = line.iter().copied().map(name).collect();
        (TicTacToeFact::AllowsForcedWin { opponent, line: names, better, keeps }, line.len())
    };
    let mut cells: Vec<Cell> = line[..shown].iter().copied().map(cell).collect();
    if !cells.contains(&cell(best_index)) {
        cells.push(cell(best_index));
    }
    let better_line = solved::line(game, best_index).map(cell).collect();
    let fault = Fault { kind, better_line, line: line.into_iter().map(cell).collect() };
    let loss = best.outcome().win_probability() - score.outcome().win_probability();
    Verdict { judgement: Judgement::Blunder, loss, fault: Some(fault), why: fact.into(), cells }
}
