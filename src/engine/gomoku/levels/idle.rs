//! Keeps a short search playing like a person. Left alone, it wastes its fours to push bad news beyond its depth, which
//! is known as the horizon effect.

use crate::engine::gomoku::board::{Board, Point, Threat};
use crate::engine::gomoku::score::{self, DECIDED, Score};
use crate::engine::gomoku::search::Root;

/// A move that makes only a three gets an idle move's penalty divided by this.
const DIVISOR_FOR_A_THREE: Score = 4;

/// Whether `point` makes a four and nothing more, or lies far from every stone.
pub(super) fn is_idle(board: &Board, point: Point) -> bool {
    makes_only(board, point, Threat::Four) || is_remote(board, point)
}

pub(super) fn makes_only(board: &Board, point: Point, threat: Threat) -> bool {
    point != Point::PASS && board.threat(point, board.mover()) == threat
}

/// Whether there are stones, and none within two cells of `point`.
fn is_remote(board: &Board, point: Point) -> bool {
    let around = |middle: usize| middle.saturating_sub(2)..board.size().min(middle + 3);
    let is_empty_row = |row| around(point.col()).all(|col| board.is_empty(Point::new(row, col)));
    point != Point::PASS && board.stones() > 0 && around(point.row()).all(is_empty_row)
}

/// Lowers the estimates of idle moves and lone threes. A move that is seen to win keeps its score.
pub(super) fn penalise(board: &Board, root: &mut Root, penalty: Score) {
    for mv in &mut root.moves {
        if is_idle(board, mv.point) {
            mv.bias -= penalty;
        } else if makes_only(board, mv.point, Threat::Three) {
            mv.bias -= penalty / DIVISOR_FOR_A_THREE;
        }
    }
    // The first move is played if the search ends before it has weighed another.
    if root.score.abs() < DECIDED {
        lead_with(root, |point| !is_idle(board, point));
    }
}

/// A search that sees a loss delays it with every four that it has, where a person would block and hope.
pub(super) fn keep_defending(board: &Board, root: &mut Root) {
    if root.score <= -DECIDED && makes_only(board, root.best(), Threat::Four) {
        lead_with(root, |point| !makes_only(board, point, Threat::Four));
        // The length of the proof was that of the longest defence.
        root.score = score::unverified(root.score);
    }
}

fn lead_with(root: &mut Root, is_wanted: impl Fn(Point) -> bool) {
    if let Some(index) = root.moves.iter().position(|mv| is_wanted(mv.point)) {
        root.moves[..=index].rotate_right(1);
    }
}
