//! The eight rotations and reflections of the board.

use std::sync::LazyLock;

use crate::rules::tictactoe::{FULL, SIZE, cells_of};
use crate::rules::{Game, Symmetry, TicTacToe};

/// Each set of cells under each symmetry.
static IMAGES: LazyLock<Vec<[u16; 8]>> = LazyLock::new(|| {
    let image =
        |marks, symmetry: Symmetry| cells_of(marks).map(|cell| 1 << symmetry.image(cell, SIZE).index(SIZE)).sum();
    (0..=FULL).map(|marks| Symmetry::all().map(|symmetry| image(marks, symmetry))).collect()
});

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
