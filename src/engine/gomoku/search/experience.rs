//! What a search learns about its game, apart from the table. The next move's search can start from it.

use super::corrections::Corrections;
use super::ordering::History;
use crate::game::{Game, Gomoku};

pub(crate) struct Experience {
    last_position: Option<Gomoku>,
    pub(super) history: History,
    pub(super) corrections: Corrections,
}

impl Default for Experience {
    fn default() -> Self {
        Self { last_position: None, history: History::new(), corrections: Corrections::new() }
    }
}

impl Experience {
    /// The part that still holds in `game`: none, unless `game` goes on from the last position.
    pub fn carried_to(mut self, game: &Gomoku) -> Self {
        if self.last_position.as_ref().is_some_and(|last| goes_on_from(game, last)) {
            self.corrections.fade();
        } else {
            self = Self::default();
        }
        Self { last_position: Some(game.clone()), ..self }
    }
}

fn goes_on_from(game: &Gomoku, last: &Gomoku) -> bool {
    game.options() == last.options() && last.stones().all(|(cell, colour)| game.stone(cell) == Some(colour))
}
