//! The wins and losses that a table's values prove, without using Nim theory.
//!
//! The sign of a value is trusted only when the values of later positions agree with it, all the way to the end of the
//! game. A verdict is therefore never wrong.

use super::Table;

#[derive(Clone, Debug)]
pub(crate) struct Verdicts {
    /// For each position, whether the side to move loses. `None` means that the values do not show it yet.
    lost: Vec<Option<bool>>,
    /// How many unfinished positions that a game can reach have no verdict.
    pub undecided: u32,
}

impl Verdicts {
    pub(crate) fn of(table: &Table) -> Self {
        let rules = table.options();
        let mut lost = vec![None; table.values.len()];
        let mut has_winning_move = vec![false; table.values.len()];
        let mut undecided = 0;
        // Every move lowers a position's number, so successors are always judged first.
        for (position, &value) in table.values.iter().enumerate() {
            let here = table.at(position);
            lost[position] = if here.heaps.is_over(rules) {
                Some(!rules.misere)
            } else if value < 0.0 && has_winning_move[position] {
                Some(false)
            } else if value > 0.0 && here.moves().all(|take| lost[here.after(take)] == Some(false)) {
                Some(true)
            } else {
                undecided += u32::from(table.is_reachable(position));
                None
            };
            if lost[position] == Some(true) {
                table.leading_to(position).for_each(|earlier| has_winning_move[earlier] = true);
            }
        }
        Self { lost, undecided }
    }

    /// Whether the side to move loses the position with this number, if the values show it.
    pub(crate) fn is_lost(&self, position: usize) -> Option<bool> {
        self.lost[position]
    }
}
