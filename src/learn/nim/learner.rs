//! Tabular Q-learning by self-play. It knows the rules and who won, and nothing of Nim's theory.
//!
//! Moves that leave the same position share one entry, so the table grows with the positions and not with the moves.

use super::settings::Settings;
use crate::engine::nim::Table;
use crate::rng::Rng;
use crate::rules::Take;

/// What both methods work with.
pub(super) struct Learner {
    pub table: Table,
    /// The last game, as each move and the position that it was made from.
    pub game: Vec<(usize, Take)>,
    pub rng: Rng,
    settings: Settings,
}

/// A way of choosing moves and of ordering updates.
pub(super) trait Strategy {
    /// Plays both sides of one game, and learns from it.
    fn play(&mut self, learner: &mut Learner);
    /// Comes before each point of the curve.
    fn catch_up(&mut self, _: &mut Learner) {}
}

impl Learner {
    pub(super) fn new(table: Table, settings: Settings) -> Self {
        Self { table, game: Vec::new(), rng: Rng::new(settings.seed), settings }
    }

    pub(super) fn explores(&mut self) -> bool {
        self.rng.chance(self.settings.exploration)
    }

    /// The Q-learning step for the moves that leave `position`: they are worth the game's result
    /// if they end it, and otherwise the opposite of the opponent's best reply.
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
