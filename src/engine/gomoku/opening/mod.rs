//! The agents in a [`Tournament`] game. Once its opening is over they play its position as any other.

mod balanced;
pub(crate) mod facts;
mod planner;
mod simple;
mod stones;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

use self::planner::Planner;
use super::Search;
use super::eval::STEADY;
use super::levels::Style;
use super::search::{Budget, Searcher};
use crate::engine::{Agent, Decision, Limits, Progress};
use crate::rng::Rng;
use crate::rules::gomoku::tournament::opening::Task;
use crate::rules::{Cell, Phase, Step, Tournament};

/// What the lowest levels spend on a step. They are weak in play, but an opening that they offer should be fair.
const FEWEST_NODES: u64 = 2000;

impl Agent<Tournament> for Search {
    fn decide(
        &mut self,
        game: &Tournament,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
    ) -> Option<Decision<Step>> {
        if game.phase() == Phase::Play {
            return Some(self.decide(game.position(), limits, stop, rng)?.map(Step::from_move));
        }
        let champion;
        let searcher = if let Some(for_a_move) = Style::of(limits.level).nodes() {
            let nodes = Some(nodes_at_a_level(game, for_a_move, limits.nodes));
            let budget = Budget::new(None, nodes, stop).to_depth(limits.depth);
            Searcher::new(game.position(), &STEADY, self.table(None, nodes), budget)
        } else {
            champion = self.network();
            let table = self.table(limits.deadline, limits.nodes);
            let budget = Budget::new(limits.deadline, limits.nodes, stop).to_depth(limits.depth);
            Searcher::new(game.position(), &champion, table, budget).at_full_strength()
        };
        let mut decision = Planner::new(game, searcher, rng).decide()?;
        decision.candidates.truncate(limits.candidates.max(limits.lines));
        decision.variations.truncate(limits.lines);
        Some(decision)
    }

    fn analyse(
        &mut self,
        game: &Tournament,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
        progress: Progress<'_, Step>,
    ) -> Option<Decision<Step>> {
        if game.phase() != Phase::Play {
            return self.decide(game, limits, stop, rng);
        }
        let mut report = |so_far: Decision<Cell>| progress(so_far.map(Step::from_move));
        Some(self.analyse(game.position(), limits, stop, rng, &mut report)?.map(Step::from_move))
    }
}

/// A level's nodes for a move, and any `limit` on them, go to the whole turn.
fn nodes_at_a_level(game: &Tournament, for_a_move: u64, limit: Option<u64>) -> u64 {
    let steps = if game.phase() == Phase::Offer { game.offers_due() as u64 } else { shares_of_turn(game).into() };
    (for_a_move / steps).max(FEWEST_NODES).min(limit.map_or(u64::MAX, |limit| limit / steps))
}

/// Into how many parts the time left for a turn is cut, of which the step that is due gets one. It is more than one
/// wherever the same seat may go on.
pub(crate) fn shares_of_turn(game: &Tournament) -> u32 {
    match game.tasks() {
        [Task::Offer, ..] => (game.offers_due() - game.offers().len()) as u32,
        [Task::StoneBy(..), Task::StoneBy(..), ..] => 4,
        [Task::Stone(_), Task::Declare, ..] | [Task::Pick, ..] => 2,
        [task, ..] if task.is_choice() => 2,
        _ => 1,
    }
}
