//! The eight rotations and reflections of the board.

use crate::rules::{Game, TicTacToe};

/// Each set of cells under each symmetry.
static IMAGES: [[u16; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut marks: usize = 1;
    while marks < 512 {
        let lowest = marks.trailing_zeros();
        let mut symmetry = 0;
        while symmetry < 8 {
            let row = if symmetry & 1 == 0 { lowest / 3 } else { 2 - lowest / 3 };
            let col = if symmetry & 2 == 0 { lowest % 3 } else { 2 - lowest % 3 };
            let image = if symmetry & 4 == 0 { row * 3 + col } else { col * 3 + row };
            table[marks][symmetry] = table[marks & (marks - 1)][symmetry] | 1 << image;
            symmetry += 1;
        }
        marks += 1;
    }
    table
};

/// The canonical form of a position under the eight symmetries. It holds the marks of the side that moved last, then
/// those of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(pub [u16; 2]);

impl Shape {
    pub(crate) fn of(game: &TicTacToe) -> Self {
        let next = game.turn();
        let [last, next] = [next.other(), next].map(|seat| &IMAGES[usize::from(game.marks(seat))]);
        let packed = last.iter().zip(next).map(|(&last, &next)| u32::from(last) << 16 | u32::from(next));
        let least = packed.min().unwrap_or(0);
        Self([(least >> 16) as u16, least as u16])
    }
}
