//! A search in rounds, which has an answer after each round, for one line or for several (multi-PV).
//!
//! The second line starts with the best move other than the first line's, and so on.

use super::root::Finding;
use super::{Root, Searcher, Weapons};
use crate::engine::gomoku::board::Threat;
use crate::engine::gomoku::score::PROVEN;

/// Each line gets this many nodes even when the budget is spent, so that every line has a searched score.
const FIRST_LOOK_NODES: u64 = 1000;

impl Searcher<'_> {
    /// Searches each of `lines` lines for up to `nodes` more nodes. The first line is `root`, and the rest are
    /// `others`.
    ///
    /// Returns whether another round could find more.
    pub fn round(&mut self, root: &mut Root, others: &mut Vec<Finding>, lines: usize, nodes: u64) -> bool {
        let mut earlier = std::mem::take(others);
        earlier.splice(..0, root.is_searched().then(|| root.finding()));
        let mut unfinished = self.advance(root, lines, nodes, Self::solve);

        let mut found = vec![root.finding()];
        while found.len() < lines
            && let Some(mut rest) = self.root_without(&found)
        {
            earlier.iter().rev().for_each(|&finding| rest.resume(finding));
            if !rest.is_searched() {
                self.within(self.budget.regardless(FIRST_LOOK_NODES), |searcher| searcher.deepen(&mut rest, 1));
            }
            let previous = found[found.len() - 1].score;
            unfinished |= self.advance(&mut rest, lines - found.len(), nodes, |searcher, rest| {
                if previous >= PROVEN {
                    searcher.seek_another_win(rest);
                }
                searcher.deepen(rest, super::MAX_DEPTH);
            });
            // A proven loss holds for every move that it was chosen from.
            if previous <= -PROVEN {
                rest.score = rest.score.min(previous);
            }
            found.push(rest.finding());
        }
        *others = found.split_off(1);
        unfinished && !self.budget.is_spent()
    }

    /// Runs `search` on one line's share of the budget. Returns whether that share ran out before a proof.
    fn advance(
        &mut self,
        root: &mut Root,
        lines_left: usize,
        nodes: u64,
        search: impl FnOnce(&mut Self, &mut Root),
    ) -> bool {
        if !root.is_open() {
            return false;
        }
        let share = if lines_left > 1 { self.budget.share(100 / lines_left as u32) } else { self.budget };
        self.within(share, |searcher| {
            let wanted_more = searcher.within(searcher.budget.at_most(nodes), |searcher| {
                search(searcher, root);
                searcher.budget.is_spent()
            });
            searcher.polish(root);
            wanted_more && root.is_open()
        })
    }

    /// Tries to prove a win after each threat in turn, as the prover itself would only find the first win again.
    fn seek_another_win(&mut self, root: &mut Root) {
        for point in self.board.at_least(self.board.mover(), Threat::Three) {
            let is_open = root.score.abs() < PROVEN && root.moves.iter().any(|mv| mv.point == point);
            if is_open && !self.budget.is_spent() {
                let win = self.within(self.budget.share(8), |searcher| searcher.prove_after(point, Weapons::Threes));
                win.into_iter().for_each(|score| root.promote(point, score));
            }
        }
    }
}
