//! Tabular Q-learning by self-play. The learner knows the rules and who won, but no Nim theory.
//!
//! Moves that leave the same position share one entry, so the table grows with the positions and not with the moves.

use super::training::{Method, TableSettings};
use crate::engine::nim::Table;
use crate::rng::Rng;
use crate::rules::Take;

pub(super) struct Learner {
    pub table: Table,
    /// The last game, as each move and the position that it was made from.
    pub game: Vec<(usize, Take)>,
    rng: Rng,
    settings: TableSettings,
    /// Every position with this number or a higher one is fully explored.
    explored_from: usize,
}

impl Learner {
    pub(super) fn new(table: Table, settings: TableSettings) -> Self {
        Self { explored_from: table.values.len(), table, game: Vec::new(), rng: Rng::new(settings.seed), settings }
    }

    /// Plays both sides of one game, and learns from it.
    pub(super) fn play(&mut self) {
        self.game.clear();
        match self.settings.method {
            Method::Plain => self.play_plain(),
            Method::Replay => self.play_and_replay(),
        }
    }

    /// Q-learning as textbooks give it: every game from the start, random exploration, and one update after each move.
    fn play_plain(&mut self) {
        let mut position = self.table.values.len() - 1;
        loop {
            // A value starts at random between -1 and 1, and learning has to overcome that.
            if self.table.visits[position] == 0 {
                self.table.values[position] = 2.0 * self.rng.unit() - 1.0;
            }
            self.table.visits[position] += 1;
            self.update(position);
            let explores = self.explores();
            let here = self.table.at(position);
            let take = if explores { here.draw(&mut self.rng, |_| true) } else { here.choice(&mut self.rng) };
            let Some(take) = take else { return };
            self.game.push((position, take));
            position = here.after(take);
        }
    }

    /// The fast method. It explores the least tried moves, and updates values backwards from the end of each game.
    fn play_and_replay(&mut self) {
        // An exploring game starts at the frontier, since play from the full heaps may never get there.
        let frontier = if self.explores() { self.frontier() } else { None };
        let mut position = frontier.unwrap_or(self.table.values.len() - 1);
        self.table.visits[position] += 1;
        while let Some((take, next)) = self.choose(position) {
            self.game.push((position, take));
            self.table.visits[next] += 1;
            position = next;
        }
        self.update(position);
        for ply in (0..self.game.len()).rev() {
            self.update(self.game[ply].0);
        }
    }

    /// The fast method's move and the position that it leaves, or `None` at the end of the game.
    fn choose(&mut self, position: usize) -> Option<(Take, usize)> {
        let explores = self.explores();
        let here = self.table.at(position);
        let take = if explores {
            let tries = |take| self.table.visits[here.after(take)];
            let fewest = here.moves().map(tries).min()?;
            here.draw(&mut self.rng, |take| tries(take) == fewest)
        } else {
            // A stored training is replayed to write its log, so this tie-break must keep depending on the position alone.
            let best = here.best_value();
            let rng = if best == 0.0 { &mut Rng::new(position as u64) } else { &mut self.rng };
            here.draw(rng, |take| here.value(take) == best)
        }?;
        Some((take, here.after(take)))
    }

    /// The highest unfinished position that is unvisited or has an untried move.
    pub(super) fn frontier(&mut self) -> Option<usize> {
        let visits = &self.table.visits;
        loop {
            let position = self.explored_from.checked_sub(1)?;
            let here = self.table.at(position);
            if here.moves().any(|take| visits[position] == 0 || visits[here.after(take)] == 0) {
                return Some(position);
            }
            self.explored_from = position;
        }
    }

    /// With the fast method, updates every visited position again, the ends of games first.
    pub(super) fn catch_up(&mut self) {
        for position in 0..self.table.values.len() {
            if self.settings.method == Method::Replay && self.table.visits[position] > 0 {
                self.update(position);
            }
        }
    }

    fn explores(&mut self) -> bool {
        self.rng.chance(self.settings.exploration)
    }

    /// The Q-learning update for the moves that leave `position`. The target is the game's result if the game is over,
    /// and otherwise the discounted, negated value of the opponent's best reply.
    fn update(&mut self, position: usize) {
        let replies = self.table.at(position);
        let rules = self.table.options();
        let target = match (replies.heaps.is_over(rules), rules.misere) {
            (true, true) => -1.0,
            (true, false) => 1.0,
            (false, _) => -self.settings.discount * replies.best_value(),
        };
        let value = &mut self.table.values[position];
        *value += self.settings.learning_rate * (target - *value);
    }
}
