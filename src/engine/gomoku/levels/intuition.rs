//! Levels 1 to 3, which do not look ahead. They draw a move from the network's policy, and sometimes overlook a threat.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::idle::{is_idle, makes_only};
use crate::engine::gomoku::board::{Point, PointSet, Situation, Threat};
use crate::engine::gomoku::eval::{BIT, Rated};
use crate::engine::gomoku::search::{Root, Searcher, odds};
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::engine::gomoku) struct Intuition {
    /// The chance of noticing that either side can make five.
    pub(super) sees_fives: f64,
    /// The chance of seeing an open three.
    pub(super) sees_threes: f64,
    /// How many of the likeliest moves are drawn from.
    pub(super) choices: usize,
    /// The softmax temperature in percent. At 100 the choice follows the network's policy, and more flattens it.
    pub(super) temperature: i32,
}

impl Intuition {
    pub(super) fn choose(self, searcher: &mut Searcher<'_>, rng: &mut Rng) -> Root {
        let mut moves = self.candidates(searcher, rng);
        let Some(&Rated { rating: top, .. }) = moves.first() else { return searcher.root() };
        let chance = |mv: &Rated| odds(i32::from(top - mv.rating) * 100 / self.temperature) as usize;
        let mut lot = rng.below(moves.iter().map(chance).sum());
        let drawn = moves.iter().position(|mv| lot.checked_sub(chance(mv)).map(|rest| lot = rest).is_none());
        moves[..=drawn.unwrap_or(0)].rotate_right(1);
        searcher.root_of(&moves)
    }

    /// The few moves to draw from, likeliest first. The network likes threats that only a search could follow up, so
    /// idle moves are left out and lone threes are marked down.
    fn candidates(self, searcher: &mut Searcher<'_>, rng: &mut Rng) -> Vec<Rated> {
        let points = self.noticed(searcher, rng);
        let mut moves = searcher.rated(points);
        let board = &searcher.board;
        if moves.iter().any(|mv| !is_idle(board, mv.point)) {
            moves.retain(|mv| !is_idle(board, mv.point));
        }
        for mv in moves.iter_mut().filter(|mv| makes_only(board, mv.point, Threat::Three)) {
            mv.rating -= BIT as i16;
        }
        moves.sort_by_key(|mv| Reverse(mv.rating));
        moves.truncate(self.choices);
        moves
    }

    /// The answers to the most urgent threat that is noticed. If none is, the cells near the stones, except those that
    /// would answer an overlooked threat.
    fn noticed(self, searcher: &mut Searcher<'_>, rng: &mut Rng) -> PointSet {
        let board = &mut searcher.board;
        let mover = board.mover();
        let opponent = board.mover().other();
        let situation = board.situation();
        let blocks = match situation.blocks() {
            [] | [Point::PASS] => board.at_least(opponent, Threat::Five),
            blocks => blocks.iter().copied().collect(),
        };
        let defences = if situation == Situation::Threatened {
            board.defences()
        } else {
            board.at_least(opponent, Threat::OpenFour)
        };
        let mut natural = board.opening_or_near();
        for (answers, chance) in [
            (board.at_least(mover, Threat::Five), self.sees_fives),
            (blocks, self.sees_fives),
            (board.at_least(mover, Threat::OpenFour), self.sees_threes),
            (defences, self.sees_threes),
        ] {
            let answers: PointSet = answers.filter(|&point| board.allows(point)).collect();
            if !answers.is_empty() && rng.chance(chance) {
                return answers;
            }
            natural = natural.filter(|&point| !answers.contains(point)).collect();
        }
        natural
    }
}
