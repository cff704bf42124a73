//! Where an opening's stones go, when the best move is not what is wanted.

use crate::engine::gomoku::board::{POINTS, Point};
use crate::engine::gomoku::score::Score;
use crate::engine::gomoku::search::{Searcher, Survey};
use crate::rng::Rng;
use crate::rules::{Cell, Gomoku};

/// The most that the seed adds to the cost of a stone. A stone that others follow can vary more, as they correct it.
pub(super) const SLIGHT_VARIETY: Score = 20;
pub(super) const WIDE_VARIETY: Score = 200;

/// The nodes that it takes to find a last stone which a longer search will also find even.
pub(super) const BALANCING_NODES: u64 = 100_000;

/// A first stone keeps this far from the edge, and a second this close to the first.
const MARGIN: usize = 2;
const CLOSE: u8 = 3;

/// The first stones are placed without a search, as later ones can still even the position.
pub(super) const FREE_STONES: usize = 2;

/// One of `cells` at random, off the edge and near the other stones if it can be.
pub(super) fn natural(position: &Gomoku, cells: &[Cell], rng: &mut Rng) -> Cell {
    let inner = MARGIN..position.size() - MARGIN;
    let is_natural = |cell: &Cell| {
        let is_close = |(stone, _): (Cell, _)| stone.row.abs_diff(cell.row).max(stone.col.abs_diff(cell.col)) <= CLOSE;
        inner.contains(&cell.row.into()) && inner.contains(&cell.col.into()) && position.stones().all(is_close)
    };
    let natural: Vec<Cell> = cells.iter().copied().filter(is_natural).collect();
    let choices = if natural.is_empty() { cells } else { &natural };
    choices[rng.below(choices.len())]
}

/// `cells` in random order, without those that are a rotation or reflection of an earlier one.
pub(super) fn distinct(position: &Gomoku, cells: &[Cell], rng: &mut Rng) -> Vec<Point> {
    let mut cells = cells.to_vec();
    rng.shuffle(&mut cells);
    let symmetries = position.symmetries();
    let mut seen = [false; POINTS];
    let mut points = Vec::new();
    for cell in cells {
        if !seen[Point::from(cell).index()] {
            points.push(cell.into());
        }
        for symmetry in &symmetries {
            seen[Point::from(symmetry.image(cell, position.size())).index()] = true;
        }
    }
    points
}

/// Orders `points` by the `cost` of their scores, each misjudged by up to `variety`.
pub(super) fn varied_survey(
    searcher: &mut Searcher<'_>,
    points: &[Point],
    cost: fn(Score) -> Score,
    variety: Score,
    rng: &mut Rng,
) -> Survey {
    /// The leader needs rivals to the end, as a deeper search may turn against it.
    const FINALISTS: usize = 3;
    let mut bias = [0; POINTS];
    for point in points {
        bias[point.index()] = rng.below(variety as usize) as Score;
    }
    searcher.survey(points, FINALISTS, |point, score| cost(score) + bias[point.index()])
}
