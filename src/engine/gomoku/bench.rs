//! Fixed positions searched to a fixed depth. The node count is a fingerprint of the search and its weights.

use super::eval::CHAMPION;
use super::search::{Budget, Searcher};
use super::table::TranspositionTable;
use crate::rules::{Game, Gomoku, GomokuOptions, Rule};

const POSITIONS: [(usize, Rule, &str); 8] = [
    (15, Rule::Freestyle, "h8 i9 a1"),
    (15, Rule::Freestyle, "c3 e4 d6 f3 b5"),
    (15, Rule::Freestyle, "k5 j4 m2 k1 j6 i7 i5 k7 h7 j5 g6 f5"),
    (15, Rule::Freestyle, "c15 g10 f11 c14 c9 c13 d9 d11 e8 e10 g8 c10 f9 e9 d10 e11 e12 f8 h10 d12"),
    (15, Rule::Standard, "m13 l11 j13 k12 n10"),
    (15, Rule::Renju, "h8 i9 f6 g9"),
    (15, Rule::Renju, "d4 e5 e3 c5 f5 d5"),
    (20, Rule::Freestyle, "b10 d11 c8 e9 a12"),
];

pub(crate) fn positions() -> impl Iterator<Item = Gomoku> {
    POSITIONS.into_iter().map(|(size, rule, moves)| {
        let mut game = Gomoku::new(GomokuOptions::new(size, rule)).expect("a test plays these positions");
        for name in moves.split(' ') {
            game.parse_move(name).and_then(|mv| game.play(mv)).expect("a test plays these positions");
        }
        game
    })
}

/// The nodes that a search of `game` to `depth` plies makes.
pub(crate) fn nodes(game: &Gomoku, depth: u32) -> u64 {
    let mut table = TranspositionTable::default();
    table.reset(4 << 20);
    let mut searcher = Searcher::new(game, &CHAMPION, &table, Budget::counted(u64::MAX));
    let mut root = searcher.root();
    searcher.deepen(&mut root, depth);
    searcher.budget.nodes()
}
