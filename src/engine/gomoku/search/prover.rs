//! Wins by fours alone (VCF), or by threes and fours (VCT), of any length, by depth-first proof-number search.
//!
//! It tries every defence, so its wins are proofs. Effort goes where a proof looks smallest, so a long
//! narrow chain costs no more than its length.

use super::Searcher;
use crate::engine::gomoku::board::{Point, PointSet, Situation, Threat};
use crate::engine::gomoku::eval::BIT;
use crate::engine::gomoku::score::{Score, win_at};
use crate::engine::gomoku::table::{Bound, Entry};
use crate::game::Seat;

const NEVER: i32 = i16::MAX as i32;

/// For the side to move after `point`: how many positions must still be settled to reach its goal, or to miss it.
/// The attacker's goal is to win, and the defender's to see the threats run out.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    point: Point,
    to_reach: i32,
    to_miss: i32,
    /// Once the attacker has won, the plies that it takes.
    plies: i32,
}

impl Branch {
    fn settled(reached: bool, plies: i32) -> Self {
        let (to_reach, to_miss) = if reached { (0, NEVER) } else { (NEVER, 0) };
        Self { point: Point::NONE, to_reach, to_miss, plies }
    }
}

#[derive(Clone, Copy)]
struct Attack {
    attacker: Seat,
    weakest: Threat,
}

impl Attack {
    /// Proof numbers share the table with scores, under other hashes.
    fn key(self, hash: u64) -> u64 {
        hash ^ (2 * self.weakest as u64 + self.attacker.index() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

impl Searcher<'_> {
    /// The first move and score of a win in which each of the mover's moves makes `weakest` or more.
    pub(super) fn prove(&mut self, weakest: Threat) -> Option<(Point, Score)> {
        let root = self.explore(Attack { attacker: self.board.turn(), weakest }, NEVER, NEVER);
        (root.to_reach == 0 && root.point != Point::NONE).then(|| (root.point, win_at(root.plies as usize)))
    }

    /// Works on the position until one of its numbers reaches its limit. The result's point is the best move.
    fn explore(&mut self, attack: Attack, reach_limit: i32, miss_limit: i32) -> Branch {
        let attacking = self.board.turn() == attack.attacker;
        let points = match self.forcing_moves(attack) {
            Ok(points) => points,
            Err(settled) => return settled,
        };
        let (start, nodes_before) = (self.branches.len(), self.budget.nodes());
        self.push_branches(attack, points);
        let result = loop {
            let Some((best, runner_up, summary)) = summarise(&self.branches[start..], attacking) else {
                // A defender with no defence loses to the open four.
                break Branch::settled(false, 4);
            };
            if summary.to_reach >= reach_limit || summary.to_miss >= miss_limit || self.budget.is_spent() {
                break summary;
            }
            let branch = self.branches[start + best];
            self.make(branch.point);
            // Staying a little past the runner-up avoids switching back and forth between equal branches.
            let switch_at = reach_limit.min(runner_up + runner_up / 3 + 2);
            let explored = self.explore(attack, (miss_limit - summary.to_miss + branch.to_reach).min(NEVER), switch_at);
            self.board.unmake();
            self.branches[start + best] = Branch { point: branch.point, ..explored };
        };
        self.branches.truncate(start);
        self.remember_branch(attack, result, self.budget.nodes() - nodes_before);
        result
    }

    /// The moves that keep the attack going or that answer it, or else the settled result.
    fn forcing_moves(&mut self, attack: Attack) -> Result<PointSet, Branch> {
        let attacking = self.board.turn() == attack.attacker;
        match self.board.situation() {
            Situation::Wins(plies, _) => Err(Branch::settled(true, plies.into())),
            Situation::Loses => Err(Branch::settled(false, 2)),
            Situation::MustBlock(block) => Ok([block].into_iter().collect()),
            Situation::Quiet if attacking => Ok(self.board.at_least(attack.attacker, attack.weakest)),
            Situation::Threatened if attacking => Ok(self
                .board
                .defences()
                .filter(|&point| self.board.threat(point, attack.attacker) >= attack.weakest)
                .collect()),
            Situation::Threatened if attack.weakest < Threat::Four => Ok(self.board.defences()),
            _ => Err(Branch::settled(!attacking, 0)),
        }
    }

    fn push_branches(&mut self, attack: Attack, points: PointSet) {
        let start = self.moves.len();
        let attacking = self.board.turn() == attack.attacker;
        if attacking && { points }.nth(1).is_some() {
            self.push_rated(points);
        } else {
            self.moves.extend(points.map(|point| super::Rated { point, rating: 0 }));
        }
        for index in start..self.moves.len() {
            let super::Rated { point, rating } = self.moves[index];
            if self.board.allows(point) {
                let known = self.table.probe(attack.key(self.board.hash_after(point)));
                let fresh = Branch { point, to_reach: 1, to_miss: 1 + (-i32::from(rating) / BIT).min(12), plies: 0 };
                self.branches.push(known.map_or(fresh, |entry| match (entry.score, entry.estimate) {
                    (0, plies) => Branch { point, ..Branch::settled(true, plies) },
                    (NEVER, plies) => Branch { point, ..Branch::settled(false, plies) },
                    (to_reach, to_miss) => Branch { point, to_reach, to_miss, plies: 0 },
                }));
            }
        }
        self.moves.truncate(start);
    }

    fn remember_branch(&mut self, attack: Attack, branch: Branch, work: u64) {
        let settled = branch.to_reach == 0 || branch.to_miss == 0;
        let depth = 16 * (work + 1).ilog2() as i32;
        let estimate = if settled { branch.plies } else { branch.to_miss };
        let entry = Entry { best: branch.point, score: branch.to_reach, estimate, depth, bound: Bound::None };
        self.table.store(attack.key(self.board.hash()), entry);

        // The main search and the main line take over what is proven.
        let attacking = self.board.turn() == attack.attacker;
        if settled && attacking == (branch.to_reach == 0) {
            let win = win_at(self.board.ply() + branch.plies as usize);
            let (score, bound) = if attacking { (win, Bound::Lower) } else { (-win, Bound::Upper) };
            let estimate = self.eval.value(&self.board);
            self.remember(Entry { best: branch.point, score, estimate, depth, bound });
        }
    }
}

/// The branch to work on, the number at which the next one would take over, and the position's own numbers.
fn summarise(branches: &[Branch], attacking: bool) -> Option<(usize, i32, Branch)> {
    let (best, chosen) = branches.iter().enumerate().min_by_key(|(_, branch)| (branch.to_miss, branch.plies))?;
    let others = branches.iter().enumerate().filter(|&(index, _)| index != best);
    let runner_up = others.map(|(_, branch)| branch.to_miss).min().unwrap_or(NEVER);
    let total: i32 = branches.iter().map(|branch| branch.to_reach).sum();
    let longest = if attacking { chosen } else { branches.iter().max_by_key(|branch| branch.plies)? };
    let summary = match (chosen.to_miss, total) {
        (0, _) | (_, 0) => Branch { point: longest.point, ..Branch::settled(total > 0, longest.plies + 1) },
        // Transpositions are counted once for each path, so an open sum is kept from passing for a settled one.
        (to_reach, _) => Branch { point: chosen.point, to_reach, to_miss: damped(branches), plies: 0 },
    };
    Some((best, runner_up, summary))
}

/// The hardest open branch, plus one for each of the others: a sum would count transpositions many times over.
fn damped(branches: &[Branch]) -> i32 {
    let open = || branches.iter().map(|branch| branch.to_reach).filter(|&number| number > 0);
    (open().max().unwrap_or(1) + open().count() as i32 - 1).min(NEVER - 1)
}
