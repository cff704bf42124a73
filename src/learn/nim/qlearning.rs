//! Tabular Q-learning by self-play. It knows the rules and who won, and nothing of Nim's theory.
//!
//! Moves that leave the same position share one entry, so the table grows with the positions and not with the moves.

use crate::engine::nim::Table;
use crate::game::Take;
use crate::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Parameters {
    /// How far each update moves a value towards its target.
    pub learning_rate: f64,
    /// What a result keeps of its worth for each move that it lies further off.
    pub discount: f64,
    /// The chance of trying what was tried least instead of what looks best.
    pub exploration: f64,
}

impl Parameters {
    pub(super) const DEFAULT: Self = Self { learning_rate: 1.0, discount: 0.95, exploration: 0.8 };
}

pub(super) struct Learner {
    pub table: Table,
    /// The last game, as each move and the position that it was made from.
    pub game: Vec<(usize, Take)>,
    parameters: Parameters,
    rng: Rng,
    /// No position from this one up has anything left to try.
    explored_from: usize,
}

impl Learner {
    pub(super) fn new(table: Table, parameters: Parameters, seed: u64) -> Self {
        Self { explored_from: table.values.len(), table, game: Vec::new(), parameters, rng: Rng::new(seed) }
    }

    /// The largest unfinished position that it has not seen, or that has a move it has not tried.
    pub(super) fn frontier(&mut self) -> Option<usize> {
        loop {
            let position = self.explored_from.checked_sub(1)?;
            let (place, visits) = (self.table.at(position), &self.table.visits);
            if place.moves().any(|take| visits[position] == 0 || visits[place.after(take)] == 0) {
                return Some(position);
            }
            self.explored_from = position;
        }
    }

    /// Plays both sides of one game, then learns from it, last move first.
    pub(super) fn play(&mut self) {
        // Exploring also starts games where something is untried, since play from the top may never get there.
        let frontier = if self.explores() { self.frontier() } else { None };
        let mut position = frontier.unwrap_or(self.table.values.len() - 1);
        self.game.clear();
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

    /// Learns again from everything that it has seen, the ends of games first.
    pub(super) fn replay_all(&mut self) {
        for position in 0..self.table.values.len() {
            if self.table.visits[position] > 0 {
                self.update(position);
            }
        }
    }

    fn explores(&mut self) -> bool {
        self.rng.chance(self.parameters.exploration)
    }

    /// A move and the position that it leaves, or `None` at the end of the game.
    fn choose(&mut self, position: usize) -> Option<(Take, usize)> {
        let explores = self.explores();
        let place = self.table.at(position);
        let take = if explores {
            let tries = |take| self.table.visits[place.after(take)];
            let fewest = place.moves().map(tries).min()?;
            place.draw(&mut self.rng, |take| tries(take) == fewest)
        } else {
            place.choice(&mut self.rng)
        }?;
        Some((take, place.after(take)))
    }

    /// The Q-learning step for the moves that leave `position`: they are worth the game's result
    /// if they end it, and otherwise the opposite of the opponent's best reply.
    fn update(&mut self, position: usize) {
        let Parameters { learning_rate, discount, .. } = self.parameters;
        let (place, rules) = (self.table.at(position), self.table.options());
        let target = match (place.heaps.is_over(rules), rules.misere) {
            (true, true) => -1.0,
            (true, false) => 1.0,
            (false, _) => -discount * place.best_value(),
        };
        let value = &mut self.table.values[position];
        *value += learning_rate * (target - *value);
    }
}
