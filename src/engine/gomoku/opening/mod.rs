//! The agents in a [`Tournament`] game. After the opening protocol, they play its position like any other.

pub(crate) mod facts;
mod planner;
mod simple;
mod stones;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

use self::planner::Planner;
use self::stones::BALANCING_NODES;
use super::Search;
use super::eval::CHAMPION;
use super::search::{Budget, Searcher};
use crate::engine::{Agent, Decision, Limits, Progress};
use crate::rng::Rng;
use crate::rules::gomoku::tournament::opening::Task;
use crate::rules::{Cell, Phase, Step, Tournament};

/// The least that a level spends on a step. The low levels are weak in play, but their openings should be sensible.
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
        let (network, memory);
        let searcher = if let Some(for_a_move) = self.ladder.style(limits.level).nodes() {
            let nodes = Some(nodes_at_a_level(game, for_a_move, limits.nodes));
            let budget = Budget::new(None, nodes, stop).to_depth(limits.depth);
            Searcher::new(game.position(), &CHAMPION, self.table(nodes), budget)
        } else {
            network = self.network();
            memory = limits.deadline.map(|end| self.games.take(game.position(), end, false));
            let table = memory.as_ref().map_or_else(|| self.table(limits.nodes), |memory| &memory.table);
            let budget = Budget::new(limits.deadline, limits.nodes, stop).to_depth(limits.depth);
            Searcher::new(game.position(), &network, table, budget)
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

/// The nodes for one step below level 10. The level's nodes for a move, and any `limit`, are shared by the whole turn.
fn nodes_at_a_level(game: &Tournament, for_a_move: u64, limit: Option<u64>) -> u64 {
    let steps = if game.phase() == Phase::Offer { game.offers_due() as u64 } else { shares_of_turn(game).into() };
    // The stone before the final choice of colours decides whether the game is fair, so no level skimps on it.
    let is_last_stone =
        matches!(game.tasks(), [Task::Stone(_) | Task::StoneBy(..), Task::Choose | Task::ChooseOrPlaceTwo]);
    let fewest = if is_last_stone { BALANCING_NODES } else { FEWEST_NODES };
    (for_a_move / steps).max(fewest).min(limit.map_or(u64::MAX, |limit| limit / steps))
}

/// Into how many parts the turn's remaining time is divided. The step that is due gets one part. There are several
/// parts wherever the same seat may take another step.
pub(crate) fn shares_of_turn(game: &Tournament) -> u32 {
    match game.tasks() {
        [Task::Offer, ..] => (game.offers_due() - game.offers().len()) as u32,
        [Task::StoneBy(..), Task::StoneBy(..), ..] => 4,
        [Task::Stone(_), Task::Declare, ..] | [Task::Pick, ..] => 2,
        [task, ..] if task.is_choice() => 2,
        _ => 1,
    }
}
