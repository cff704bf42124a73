//! Whether continuous threats win within a number of plies.
//!
//! The engine's prover finds some win quickly. A puzzle needs the shortest, and every way to begin it, so this tries
//! every threat and every defence. Every win of up to five plies consists of threats, so those are never missed.

use std::collections::HashMap;

use crate::engine::gomoku::board::{Board, Point, PointSet, Shape, Situation, Threat};
use crate::rules::{Gomoku, Rule};

pub(super) struct Solver {
    board: Board,
    /// By position and plies, whether the side to move wins.
    known: HashMap<(u64, u32), bool>,
    /// Once these run out, the answers are not valid.
    nodes_left: u64,
}

impl Solver {
    pub(super) fn new(game: &Gomoku, nodes: u64) -> Self {
        Self { board: Board::new(game), known: HashMap::new(), nodes_left: nodes }
    }

    /// Whether the side to move has to block a four, which leaves nothing to find.
    pub(super) fn is_forced(&mut self) -> bool {
        !self.board.situation().blocks().is_empty()
    }

    /// The fewest plies, up to `most`, in which the side to move wins.
    pub(super) fn quickest_win(&mut self, most: u32) -> Option<u32> {
        (1..=most).step_by(2).find(|&plies| self.board.all_empty().any(|point| self.wins_with(point, plies)))
    }

    /// Every move that wins within `plies`.
    pub(super) fn winning_moves(&mut self, plies: u32) -> Vec<Point> {
        self.board.all_empty().filter(|&point| self.wins_with(point, plies)).collect()
    }

    /// The play from `first`, which wins in `plies` and no fewer, against the longest defence.
    /// `None` if the nodes have run out, here or before.
    pub(super) fn line(mut self, first: Point, plies: u32) -> Option<Vec<Point>> {
        let mut line = Vec::new();
        let mut attack = first;
        for left in (1..plies).step_by(2).rev() {
            self.board.make(attack);
            let defence = self.longest_defence(left)?;
            self.board.make(defence);
            line.extend([attack, defence]);
            attack = self.board.all_empty().find(|&point| self.wins_with(point, left))?;
        }
        line.push(attack);
        (self.nodes_left > 0).then_some(line)
    }

    /// A move after which the attacker needs all of `plies`. Of those, a person would block what is most urgent.
    fn longest_defence(&mut self, plies: u32) -> Option<Point> {
        let attacker = self.board.mover().other();
        let urgent = [Threat::Five, Threat::OpenFour].map(|threat| self.board.at_least(attacker, threat));
        let mut tries = urgent.into_iter().flatten().chain(self.board.near());
        tries.find(|&point| {
            self.board.allows(point) && (plies == 1 || !self.after(point, |solver| solver.wins(plies - 2)))
        })
    }

    fn after(&mut self, point: Point, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.board.make(point);
        let answer = self.nodes_left > 0 && ask(self);
        self.board.unmake();
        answer
    }

    fn wins_with(&mut self, point: Point, plies: u32) -> bool {
        let makes_five = self.board.threat(point, self.board.mover()) == Threat::Five;
        makes_five || plies >= 3 && self.board.allows(point) && self.after(point, |solver| solver.loses(plies - 1))
    }

    /// Whether the side to move wins within `plies`.
    fn wins(&mut self, plies: u32) -> bool {
        let situation = self.board.situation();
        match situation {
            Situation::Wins(needed, _) if u32::from(needed) <= plies => return true,
            Situation::Loses | Situation::Drawn => return false,
            _ if plies < 3 => return false,
            _ => {}
        }
        let key = (self.board.hash(), plies);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let wins = self.attacks(situation, plies).any(|point| self.wins_with(point, plies));
        self.known.insert(key, wins);
        wins
    }

    /// The moves that may make or keep a threat. These include closed threes, which can threaten two fours at once.
    fn attacks(&self, situation: Situation, plies: u32) -> PointSet {
        let mover = self.board.mover();
        let makes_three =
            |&point: &Point| (0..4).any(|line| self.board.shapes(point, mover).along(line) >= Shape::ClosedThree);
        match situation {
            _ if !situation.blocks().is_empty() => situation.blocks().iter().copied().collect(),
            _ if plies == 3 => self.board.at_least(mover, Threat::Four),
            Situation::Threatened => self.board.defences(),
            _ => self.board.near().filter(makes_three).collect(),
        }
    }

    /// Whether the side to move faces a threat, and loses within `plies` however it answers.
    fn loses(&mut self, plies: u32) -> bool {
        let mut answers = match self.board.situation() {
            Situation::Loses => return true,
            Situation::Wins(..) | Situation::Drawn => return false,
            _ if plies < 4 => return false,
            Situation::Threatened => self.board.defences(),
            Situation::Quiet if self.faces_a_trap() => self.board.all_empty(),
            Situation::Quiet => return false,
            forced => forced.blocks().iter().copied().collect(),
        };
        answers.all(|point| !self.board.allows(point) || self.after(point, |solver| solver.wins(plies - 1)))
    }

    /// Whether the opponent has a winning four that the board's shapes do not show, as forbidden points can give it.
    fn faces_a_trap(&mut self) -> bool {
        if self.board.rule() != Rule::Renju {
            return false;
        }
        self.board.hand_over();
        let wins = self.wins(3);
        self.board.hand_over();
        wins
    }
}
