//! Finds wins by continuous threats, of any length, by depth-first proof-number search.
//!
//! The prover tries every defence, so its wins are proofs. Effort goes where a proof looks smallest, so a long narrow
//! chain costs little more than its length.

use super::branch::{Branch, NEVER, summarise};
use super::tuning::{LEAF_FOURS, proof};
use super::{Rated, Searcher};
use crate::engine::gomoku::board::{Point, PointSet, Situation, Threat};
use crate::engine::gomoku::eval::BIT;
use crate::engine::gomoku::score::{self, Score, win_at};
use crate::engine::gomoku::table::{Bound, Entry};
use crate::rules::gomoku::Colour;

/// Defences against a quiet move that are rated below this wait until the others have failed.
const LIKELY_DEFENCE: i32 = -4 * BIT;

/// What the attacker may play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weapons {
    /// Only fours: a victory by continuous fours (VCF).
    Fours,
    /// Fours and threes: a victory by continuous threats (VCT).
    Threes,
    /// Fours, threes, and quiet moves that threaten to win by fours.
    Preparations,
}

#[derive(Clone, Copy)]
struct Attack {
    attacker: Colour,
    weapons: Weapons,
}

impl Attack {
    /// Proof numbers share the table with scores, under other hashes.
    fn key(self, hash: u64) -> u64 {
        hash ^ (1 + 2 * self.weapons as u64 + self.attacker.index() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// The moves of a position in a proof.
enum Choice {
    Settled(Branch),
    Among(PointSet),
    /// The defender faces a win by fours, and any move might stop it.
    Open,
}

impl Searcher<'_> {
    /// The first move and score of a win for the mover.
    pub(super) fn prove(&mut self, weapons: Weapons) -> Option<(Point, Score)> {
        let root = self.explore(Attack { attacker: self.board.mover(), weapons }, NEVER, NEVER);
        (root.to_reach == 0 && root.point != Point::NONE).then(|| (root.point, self.win_in(root.plies)))
    }

    /// The score of a win for the mover that starts with the threat `point`.
    pub(super) fn prove_after(&mut self, point: Point, weapons: Weapons) -> Option<Score> {
        let attack = Attack { attacker: self.board.mover(), weapons };
        self.make_forcing(point);
        let defence = self.explore(attack, NEVER, NEVER);
        let win = (defence.to_miss == 0).then(|| self.win_in(defence.plies));
        self.board.unmake();
        win
    }

    fn win_in(&self, plies: i32) -> Score {
        win_at(self.board.ply() + plies as usize)
    }

    /// Works on the position until one of its numbers reaches its limit. The result's point is the best move.
    fn explore(&mut self, attack: Attack, reach_limit: i32, miss_limit: i32) -> Branch {
        let attacking = self.board.mover() == attack.attacker;
        let start = self.branches.len();
        let nodes_before = self.budget.nodes();
        let mut complete = true;
        match self.choice(attack) {
            Choice::Settled(settled) => return self.remember_branch(attack, settled, 0),
            Choice::Among(points) => self.push_branches(attack, points, i32::MIN),
            Choice::Open => {
                self.push_branches(attack, self.board.near(), LIKELY_DEFENCE);
                complete = false;
            }
        }
        let result = loop {
            let (summary, next) = summarise(&self.branches[start..], attacking);
            if summary.to_miss == 0 && !complete {
                self.push_unlikely_defences(attack, start);
                complete = true;
                continue;
            }
            let Some((best, runner_up)) = next else { break summary };
            if summary.to_reach >= reach_limit || summary.to_miss >= miss_limit || self.budget.is_spent() {
                break summary;
            }
            let branch = self.branches[start + best];
            self.make_forcing(branch.point);
            // Staying a little past the runner-up avoids switching back and forth between equal branches.
            let switch_at = reach_limit.min(runner_up + runner_up / 6 + 2);
            let explored = self.explore(attack, (miss_limit - summary.to_miss + branch.to_reach).min(NEVER), switch_at);
            self.board.unmake();
            self.branches[start + best] = Branch { point: branch.point, ..explored };
        };
        self.branches.truncate(start);
        self.remember_branch(attack, result, self.budget.nodes() - nodes_before)
    }

    /// The moves that keep the attack going or that answer it.
    fn choice(&mut self, Attack { attacker, weapons }: Attack) -> Choice {
        let attacking = self.board.mover() == attacker;
        match self.board.situation() {
            Situation::Wins(plies, _) => Choice::Settled(Branch::settled(true, plies.into())),
            Situation::Loses => Choice::Settled(Branch::settled(false, 2)),
            Situation::Drawn => Choice::Settled(Branch::settled(!attacking, 0)),
            Situation::MustBlock(block) => Choice::Among([block].into_iter().collect()),
            Situation::MustBlockEither(blocks) => Choice::Among(blocks.into_iter().collect()),
            _ if attacking
                && weapons != Weapons::Fours
                && let Some(win) = self.branch_by_fours() =>
            {
                Choice::Settled(win)
            }
            // Blocking a three costs the attacker nothing if a threat of its own still stands.
            Situation::Threatened if weapons != Weapons::Fours => Choice::Among(self.board.defences()),
            _ if attacking => Choice::Among(match weapons {
                Weapons::Fours => self.board.at_least(attacker, Threat::Four),
                Weapons::Threes => self.board.at_least(attacker, Threat::Three),
                Weapons::Preparations => {
                    self.board.near().filter(|&point| self.board.shapes(point, attacker).lines() > 0).collect()
                }
            }),
            _ if weapons == Weapons::Preparations && self.faces_win_by_fours() => Choice::Open,
            _ => Choice::Settled(Branch::settled(true, 0)),
        }
    }

    fn branch_by_fours(&mut self) -> Option<Branch> {
        let (point, score) = self.win_by_fours(LEAF_FOURS)?;
        Some(Branch { point, ..Branch::settled(true, score::plies(score)? as i32 - self.board.ply() as i32) })
    }

    fn faces_win_by_fours(&mut self) -> bool {
        self.board.hand_over();
        let faces = matches!(self.board.situation(), Situation::Wins(..)) || self.branch_by_fours().is_some();
        self.board.hand_over();
        faces
    }

    /// Pushes the legal moves among `points` that are rated `floor` or more.
    fn push_branches(&mut self, attack: Attack, points: PointSet, floor: i32) {
        let start = self.moves.len();
        let (to_reach, to_miss) = if { points }.nth(1).is_some() {
            self.push_rated(points);
            self.first_numbers(attack)
        } else {
            self.moves.extend(points.map(|point| Rated { point, rating: 0 }));
            (1, 1)
        };
        for index in start..self.moves.len() {
            let Rated { point, rating } = self.moves[index];
            if i32::from(rating) >= floor && self.board.allows(point) {
                // The less likely a move, the more work it is expected to take.
                let fresh = Branch::open(point, to_reach, to_miss + (-i32::from(rating) / BIT).min(14));
                self.branches.push(self.recall_branch(attack, point).unwrap_or(fresh));
            }
        }
        self.moves.truncate(start);
    }

    /// The numbers that a new branch starts with. The worse the network finds the attacker's position, the larger a
    /// proof is expected to be.
    fn first_numbers(&mut self, attack: Attack) -> (i32, i32) {
        let estimate = self.eval.value(&self.board);
        if self.board.mover() == attack.attacker {
            (1, 1 + ((proof::ATTACK_LOOKS_WON - estimate) / proof::ATTACK_STEP).clamp(0, proof::MOST_STEPS))
        } else {
            (1 + ((estimate - proof::DEFENCE_LOOKS_LOST) / proof::DEFENCE_STEP).clamp(0, proof::MOST_STEPS), 1)
        }
    }

    /// Pushes every other legal move, once the likely defences have failed. Most lose at once to the same fours.
    fn push_unlikely_defences(&mut self, attack: Attack, start: usize) {
        let tried: PointSet = self.branches[start..].iter().map(|branch| branch.point).collect();
        let pass = self.board.may_pass().then_some(Point::PASS);
        for point in self.board.all_empty().filter(|&point| !tried.contains(point)).chain(pass) {
            if self.board.allows(point) {
                let branch = self.recall_branch(attack, point).unwrap_or_else(|| {
                    self.make_forcing(point);
                    let glance = self.explore(attack, 1, 1);
                    self.board.unmake();
                    Branch { point, ..glance }
                });
                self.branches.push(branch);
            }
        }
    }

    fn recall_branch(&self, attack: Attack, point: Point) -> Option<Branch> {
        if point == Point::PASS {
            return None;
        }
        let entry = self.table.probe(attack.key(self.board.hash_after(point)))?;
        Some(match entry.score {
            0 | NEVER => Branch { point, ..Branch::settled(entry.score == 0, entry.estimate) },
            to_reach => Branch::open(point, to_reach, entry.estimate),
        })
    }

    fn remember_branch(&mut self, attack: Attack, branch: Branch, work: u64) -> Branch {
        // A search for fours that the budget cut short looks like a failed one.
        if self.budget.is_spent() {
            return branch;
        }
        let settled = branch.to_reach == 0 || branch.to_miss == 0;
        let depth = 16 * (work + 1).ilog2() as i32;
        let estimate = if settled { branch.plies } else { branch.to_miss };
        let entry = Entry { best: branch.point, score: branch.to_reach, estimate, depth, bound: Bound::None };
        self.table.store(attack.key(self.board.hash()), entry);

        // The main search and the main line take over what is proven.
        let attacking = self.board.mover() == attack.attacker;
        if settled && attacking == (branch.to_reach == 0) && work > 0 {
            let win = self.win_in(branch.plies);
            let (score, bound) = if attacking { (win, Bound::Lower) } else { (-win, Bound::Upper) };
            let estimate = self.eval.value(&self.board);
            self.remember(Entry { best: branch.point, score, estimate, depth, bound });
        }
        branch
    }
}
