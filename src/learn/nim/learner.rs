//! Tabular Q-learning by self-play. The learner knows the rules and who won, but no Nim theory.
//!
//! Moves that leave the same position share one entry, so the table grows with the positions and not with the moves.

use super::settings::TableSettings;
use crate::engine::nim::Table;
use crate::rng::Rng;
use crate::rules::Take;

/// The state that both learning methods share.
pub(super) struct Learner {
    pub table: Table,
    /// The last game, as each move and the position that it was made from.
    pub game: Vec<(usize, Take)>,
    pub rng: Rng,
    settings: TableSettings,
}

/// A way of choosing moves and of ordering updates.
pub(super) trait Strategy {
    /// Plays both sides of one game, and learns from it.
    fn play(&mut self, learner: &mut Learner);
    /// A hook that runs before each point of the learning curve is measured.
    fn catch_up(&mut self, _: &mut Learner) {}
}

impl Learner {
    pub(super) fn new(table: Table, settings: TableSettings) -> Self {
        Self { table, game: Vec::new(), rng: Rng::new(settings.seed), settings }
    }

    pub(super) fn explores(&mut self) -> bool {
        self.rng.chance(self.settings.exploration)
    }

    /// The Q-learning update for the moves that leave `position`. The target is the game's result if the game is over,
    /// and otherwise the discounted, negated value of the opponent's best reply.
    pub(super) fn update(&mut self, position: usize) {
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
