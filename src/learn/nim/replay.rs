//! The fast learning method. It explores the least tried moves, and updates values backwards from the end of each game.

use super::learner::{Learner, Strategy};
use crate::engine::nim::Table;
use crate::rng::Rng;
use crate::rules::Take;

pub(super) struct Replay {
    /// Every position with this number or a higher one is fully explored.
    explored_from: usize,
}

impl Replay {
    pub(super) fn new(table: &Table) -> Self {
        Self { explored_from: table.values.len() }
    }

    /// The highest unfinished position that is unvisited or has an untried move.
    pub(super) fn frontier(&mut self, table: &Table) -> Option<usize> {
        loop {
            let position = self.explored_from.checked_sub(1)?;
            let here = table.at(position);
            if here.moves().any(|take| table.visits[position] == 0 || table.visits[here.after(take)] == 0) {
                return Some(position);
            }
            self.explored_from = position;
        }
    }
}

impl Strategy for Replay {
    fn play(&mut self, learner: &mut Learner) {
        // An exploring game starts at the frontier, since play from the full heaps may never get there.
        let frontier = if learner.explores() { self.frontier(&learner.table) } else { None };
        let mut position = frontier.unwrap_or(learner.table.values.len() - 1);
        learner.game.clear();
        learner.table.visits[position] += 1;
        while let Some((take, next)) = choose(learner, position) {
            learner.game.push((position, take));
            learner.table.visits[next] += 1;
            position = next;
        }
        learner.update(position);
        for ply in (0..learner.game.len()).rev() {
            learner.update(learner.game[ply].0);
        }
    }

    /// Updates every visited position again, the ends of games first.
    fn catch_up(&mut self, learner: &mut Learner) {
        for position in 0..learner.table.values.len() {
            if learner.table.visits[position] > 0 {
                learner.update(position);
            }
        }
    }
}

/// A move and the position that it leaves, or `None` at the end of the game.
fn choose(learner: &mut Learner, position: usize) -> Option<(Take, usize)> {
    let explores = learner.explores();
    let here = learner.table.at(position);
    let take = if explores {
        let tries = |take| learner.table.visits[here.after(take)];
        let fewest = here.moves().map(tries).min()?;
        here.draw(&mut learner.rng, |take| tries(take) == fewest)
    } else {
        // A stored training is replayed to write its log, so this tie-break must keep depending on the position alone.
        let best = here.best_value();
        let rng = if best == 0.0 { &mut Rng::new(position as u64) } else { &mut learner.rng };
        here.draw(rng, |take| here.value(take) == best)
    }?;
    Some((take, here.after(take)))
}
