//! Proof numbers, and how a position's follow from those of its moves.

use crate::engine::gomoku::board::Point;

pub(super) const NEVER: i32 = i16::MAX as i32;

/// A move in the proof tree. `to_reach` and `to_miss` are the proof and disproof numbers of the side to move after
/// `point`: about how many positions must still be settled for that side to reach its goal, or to miss it. The
/// attacker's goal is to win, and the defender's is that the threats run out.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub point: Point,
    pub to_reach: i32,
    pub to_miss: i32,
    /// Once the attacker has won, the plies that it takes.
    pub plies: i32,
}

impl Branch {
    pub fn open(point: Point, to_reach: i32, to_miss: i32) -> Self {
        Self { point, to_reach, to_miss, plies: 0 }
    }

    pub fn settled(reached: bool, plies: i32) -> Self {
        let (to_reach, to_miss) = if reached { (0, NEVER) } else { (NEVER, 0) };
        Self { point: Point::NONE, to_reach, to_miss, plies }
    }
}

/// Combines the moves' numbers into the position's. For an unsettled position, also returns the index of the move to
/// work on, and the number at which the second best move would take over.
pub(super) fn summarise(branches: &[Branch], attacking: bool) -> (Branch, Option<(usize, i32)>) {
    let Some((best, chosen)) = branches.iter().enumerate().min_by_key(|(_, branch)| (branch.to_miss, branch.plies))
    else {
        // A defender with no defence loses to the open four.
        return (Branch::settled(false, 4), None);
    };
    let open = || branches.iter().map(|branch| branch.to_reach).filter(|&number| number > 0);
    match open().max() {
        Some(hardest) if chosen.to_miss > 0 => {
            // A sum would count transpositions many times over, so the others add one each.
            let to_miss = (hardest + open().count() as i32 - 1).min(NEVER - 1);
            let others = branches.iter().enumerate().filter(|&(index, _)| index != best);
            let runner_up = others.map(|(_, branch)| branch.to_miss).min().unwrap_or(NEVER);
            (Branch::open(chosen.point, chosen.to_miss, to_miss), Some((best, runner_up)))
        }
        hardest => {
            let longest = branches.iter().max_by_key(|branch| branch.plies).filter(|_| !attacking).unwrap_or(chosen);
            (Branch { point: longest.point, ..Branch::settled(hardest.is_some(), longest.plies + 1) }, None)
        }
    }
}
