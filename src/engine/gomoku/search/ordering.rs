//! The order in which moves are tried: the network's ratings, plus what has worked in other positions.

use fearless_simd::dispatch;

use super::Searcher;
use super::tuning::{PLY, bonus};
use crate::engine::gomoku::board::{Board, POINTS, Point, PointSet};
use crate::engine::gomoku::eval::{BIT, Rated};

const HISTORY_MAX: i32 = 1 << 12;

pub(super) struct MoveHistory {
    /// How often each colour's move on a point has refuted a line, less how often it failed to.
    success: [[i16; POINTS]; 2],
    /// What the count in `success` adds to the move's rating.
    bonuses: [[i16; POINTS]; 2],
    /// The last refutation at each ply.
    killers: [Point; POINTS],
    /// Each colour's last refutation of a move on a point.
    countermoves: [[Point; POINTS]; 2],
}

impl MoveHistory {
    pub fn new() -> Self {
        Self {
            success: [[0; POINTS]; 2],
            bonuses: [[0; POINTS]; 2],
            killers: [Point::NONE; POINTS],
            countermoves: [[Point::NONE; POINTS]; 2],
        }
    }

    /// Notes that `best` refuted the last move after the moves in `tried` had not.
    pub fn reward(&mut self, board: &Board, best: Point, tried: &[Rated], depth: i32) {
        let side = board.mover().index();
        self.killers[board.ply() % POINTS] = best;
        self.countermoves[side][board.recent(0).index()] = best;
        let step = (depth * depth / PLY + 2 * depth).min(HISTORY_MAX / 3);
        let failures = tried.iter().filter(|other| other.point != best).map(|other| (other.point, -step));
        for (point, step) in failures.chain([(best, step)]) {
            let success = &mut self.success[side][point.index()];
            *success += (step - i32::from(*success) * step.abs() / HISTORY_MAX) as i16;
            self.bonuses[side][point.index()] = ((i32::from(*success) * bonus::HISTORY) >> HISTORY_MAX.ilog2()) as i16;
        }
    }

    /// Raises the ratings of the moves that have worked elsewhere.
    fn favour(&mut self, board: &Board, moves: &mut [Rated]) {
        let side = board.mover().index();
        let killer = self.killers[board.ply() % POINTS];
        let countermove = self.countermoves[side][board.recent(0).index()];
        let bonuses = &mut self.bonuses[side];
        // Adding these two bonuses to the table for a moment is quicker than comparing every move with both points.
        bonuses[killer.index()] += bonus::KILLER;
        bonuses[countermove.index()] += bonus::COUNTERMOVE;
        for mv in moves {
            mv.rating += bonuses[mv.point.index()];
        }
        bonuses[killer.index()] -= bonus::KILLER;
        bonuses[countermove.index()] -= bonus::COUNTERMOVE;
    }
}

/// `2^(-gap / BIT)` in 16-bit fixed point. Integers keep a search the same on every machine.
#[inline(always)]
pub(crate) fn odds(gap: i32) -> u32 {
    let halvings = (gap as u32 / BIT as u32).min(31);
    let fraction = gap as u32 % BIT as u32;
    (65_536 - fraction * 1024) >> halvings
}

/// Shifts ratings so that each is the logarithm of the move's probability: zero or less.
#[inline(always)]
fn normalise(moves: &mut [Rated]) {
    let top = moves.iter().map(|mv| i32::from(mv.rating)).max().unwrap_or(0);
    let total = moves.iter().map(|mv| odds(top - i32::from(mv.rating))).sum::<u32>().max(65_536);
    let doublings = total.ilog2() - 16;
    let log_total = doublings as i32 * BIT + ((total >> doublings) as i32 - 65_536) / (65_536 / BIT);
    for mv in moves {
        mv.rating -= (top + log_total) as i16;
    }
}

impl Searcher<'_> {
    /// Pushes `points` on the move stack, each rated by the logarithm of its chance to be best.
    pub(super) fn push_rated(&mut self, points: PointSet) {
        let start = self.moves.len();
        self.moves.resize(start + points.len(), Rated { point: Point::NONE, rating: 0 });
        let moves = &mut self.moves[start..];
        points.fill(moves, |point| Rated { point, rating: 0 });
        self.eval.rate(&self.board, moves);
        self.experience.history.favour(&self.board, moves);
        dispatch!(self.board.simd(), _simd => normalise(moves));
    }
}

/// Brings the moves rated `floor` or more to the front, best first, and counts them.
pub(super) fn shortlist(moves: &mut [Rated], floor: i32) -> usize {
    let mut kept = 0;
    for index in 0..moves.len() {
        if i32::from(moves[index].rating) >= floor {
            moves.swap(kept, index);
            kept += 1;
        }
    }
    moves[..kept].sort_unstable_by_key(|mv| -i32::from(mv.rating) << 16 | mv.point.index() as i32);
    kept
}
