mod lines;
mod play;
mod proofs;

use std::sync::atomic::AtomicBool;

use super::Search;
use crate::engine::{Agent, Decision, Limits};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Rule};

/// Alternates two lists of cells on the 15×15 board.
fn weave(rule: Rule, black: &str, white: &str) -> (Gomoku, Vec<Cell>) {
    let mut game = Gomoku::new(GomokuOptions::new(15, rule)).unwrap();
    let mut moves = Vec::new();
    let mut sides = [black.split_whitespace(), white.split_whitespace()];
    while let Some(name) = sides[game.mover().index()].next() {
        moves.push(game.parse_move(name).unwrap());
        game.play(*moves.last().unwrap()).unwrap();
    }
    (game, moves)
}

fn decide(game: &Gomoku, limits: Limits, seed: u64) -> Decision<Cell> {
    Search::new().decide(game, &limits, &AtomicBool::new(false), &mut Rng::new(seed)).unwrap()
}

fn after(game: &Gomoku, mv: Cell) -> Gomoku {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}
