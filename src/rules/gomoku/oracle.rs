//! A slow reference for renju's forbidden points, written straight from the rules, and positions to test it on.

use std::collections::{BTreeSet, HashMap};

use super::{Gomoku, GomokuOptions};
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Status};

#[derive(Clone)]
struct Stones {
    size: usize,
    at: HashMap<Cell, Colour>,
}

impl Stones {
    fn with_black(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.at.insert(cell, Colour::Black);
        next
    }

    fn row(&self, cell: Cell, direction: (i32, i32)) -> BTreeSet<Cell> {
        let side = |sign: i32| {
            (0..)
                .map_while(move |steps| cell.step(direction, steps * sign, self.size))
                .take_while(|next| self.at.get(next) == Some(&Colour::Black))
        };
        side(1).chain(side(-1)).collect()
    }

    fn empties_along(&self, cell: Cell, direction: (i32, i32)) -> Vec<Cell> {
        (-4..=4)
            .filter_map(|steps| cell.step(direction, steps, self.size))
            .filter(|next| !self.at.contains_key(next))
            .collect()
    }

    fn has_five(&self, cell: Cell) -> bool {
        Cell::DIRECTIONS.iter().any(|&direction| self.row(cell, direction).len() == 5)
    }

    /// The fours through `cell` along `direction`. Each is listed once for every cell that makes it five.
    fn fours(&self, cell: Cell, direction: (i32, i32)) -> Vec<BTreeSet<Cell>> {
        let four = |fifth| {
            let mut row = self.with_black(fifth).row(cell, direction);
            (row.len() == 5 && row.remove(&fifth)).then_some(row)
        };
        self.empties_along(cell, direction).into_iter().filter_map(four).collect()
    }

    fn has_three(&self, cell: Cell, direction: (i32, i32)) -> bool {
        self.empties_along(cell, direction).into_iter().any(|fourth| {
            let next = self.with_black(fourth);
            let straight = matches!(&next.fours(cell, direction)[..], [a, b] if a == b && a.contains(&fourth));
            straight && !next.has_five(fourth) && !self.forbids(fourth)
        })
    }

    fn forbids(&self, cell: Cell) -> bool {
        let next = self.with_black(cell);
        let lines = Cell::DIRECTIONS.into_iter();
        !next.has_five(cell)
            && (lines.clone().any(|direction| next.row(cell, direction).len() > 5)
                || lines.clone().flat_map(|direction| next.fours(cell, direction)).collect::<BTreeSet<_>>().len() >= 2
                || lines.filter(|&direction| next.has_three(cell, direction)).count() >= 2)
    }
}

pub(crate) fn is_forbidden(game: &Gomoku, cell: Cell) -> bool {
    Stones { size: game.size(), at: game.stones().collect() }.forbids(cell)
}

/// An unfinished position of up to `plies` random moves. Black's stones are close together, so that there are many
/// shapes.
pub(crate) fn crowded_position(options: GomokuOptions, plies: usize, rng: &mut Rng) -> Gomoku {
    let mut game = Gomoku::new(options).unwrap();
    let span = options.size.min(7);
    let top = rng.below(options.size - span + 1);
    let left = rng.below(options.size - span + 1);
    for _ in 0..plies * 4 {
        let cell = if game.mover() == Colour::White && rng.chance(0.6) {
            Cell::new(rng.below(options.size), rng.below(options.size))
        } else {
            Cell::new(top + rng.below(span), left + rng.below(span))
        };
        let mut next = game.clone();
        if game.stone_count() < plies && next.play(cell).is_ok() && next.status() == Status::Active {
            game = next;
        }
    }
    game
}
