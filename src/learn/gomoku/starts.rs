//! The random stones that self-play games start from.

use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Start {
    /// Two to nine stones round any cell
    Scattered,
    /// Two to nine stones round a cell on an edge
    Edge,
    /// Two to nine stones in a corner
    Corner,
    /// Three or five stones, as swap and swap2 begin
    Swap,
    /// Five stones in ever wider squares round the centre, as renju's protocols begin
    Centre,
}

impl Start {
    /// Draws random moves, and returns the position after them too. It may favour one side, or even be finished.
    pub(super) fn draw(self, options: GomokuOptions, rng: &mut Rng) -> (Gomoku, Vec<Cell>) {
        let size = options.size;
        let inside = |rng: &mut Rng| 1 + rng.below(size - 2);
        let outermost = |rng: &mut Rng| rng.below(2) * (size - 1);
        let [row, col] = match self {
            Self::Scattered | Self::Swap => [inside(rng), inside(rng)],
            // The network cannot tell rows from columns, so two edges stand for all four.
            Self::Edge => [outermost(rng), inside(rng)],
            Self::Corner => [outermost(rng), outermost(rng)],
            Self::Centre => [size / 2; 2],
        };
        let spread = 2 + rng.below(4);
        let stones = match self {
            Self::Scattered | Self::Edge | Self::Corner => 2 + rng.below(8),
            Self::Swap => 3 + 2 * rng.below(2),
            Self::Centre => 5,
        };
        let mut game = Gomoku::new(options).expect("the options were checked");
        let mut moves = Vec::new();
        while moves.len() < stones {
            let spread = if self == Self::Centre { moves.len() } else { spread };
            let mut near = |centre: usize| (centre + rng.below(2 * spread + 1)) as i64 - spread as i64;
            let mut tries = (0..32).filter_map(|_| Cell::checked(near(row), near(col), size));
            let Some(cell) = tries.find(|&cell| game.play(cell).is_ok()) else { break };
            moves.push(cell);
        }
        (game, moves)
    }
}
