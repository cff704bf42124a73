//! How each level plays. Levels 1 to 3 follow the network's intuition and overlook threats. Levels 4 to 9 search a
//! limited number of nodes.

mod idle;
mod intuition;
mod ladder;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::intuition::Intuition;
pub(crate) use self::ladder::Ladder;
use super::score::{self, Score};
use super::search::{Root, Searcher};
use crate::rng::Rng;

/// Enough nodes to give a score to a move that was chosen by intuition.
const SCORING_NODES: u64 = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Intuitive(Intuition),
    Limited(LimitedSearch),
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LimitedSearch {
    nodes: u64,
    /// Each move's score is lowered by a random amount up to this.
    noise: Score,
    /// Taken off the score of an [idle](idle::is_idle) move.
    idle_penalty: Score,
}

impl Style {
    /// The node limit that takes the place of a time limit. Level 10 has none.
    pub fn nodes(self) -> Option<u64> {
        match self {
            Self::Intuitive(_) => Some(SCORING_NODES),
            Self::Limited(search) => Some(search.nodes),
            Self::Full => None,
        }
    }

    /// The moves to search. All of a move's random choices are made here.
    pub fn root(self, searcher: &mut Searcher<'_>, rng: &mut Rng) -> Root {
        let (noise, idle_penalty) = match self {
            Self::Intuitive(intuition) => return intuition.choose(searcher, rng),
            Self::Limited(search) => (search.noise, search.idle_penalty),
            Self::Full => (0, 0),
        };
        // The first moves of a game are nearly equal, so the seed chooses among them at every level.
        let variety = [200, 30, 30].get(searcher.board.stones()).copied().unwrap_or(0);
        let mut root = searcher.root();
        root.moves.iter_mut().for_each(|mv| mv.bias = -(rng.below(noise.max(variety) as usize) as Score));
        if idle_penalty > 0 {
            idle::penalise(&searcher.board, &mut root, idle_penalty);
        }
        root
    }

    pub fn think(self, searcher: &mut Searcher<'_>, root: &mut Root) {
        match self {
            Self::Intuitive(_) => {
                let others = root.moves.split_off(1);
                searcher.deepen(root, 1);
                // Only the chosen move was searched, so its loss does not prove the position lost.
                root.score = score::unverified(root.score);
                root.moves.extend(others);
            }
            Self::Limited(LimitedSearch { idle_penalty: 1.., .. }) => {
                searcher.run(root);
                idle::keep_defending(&searcher.board, root);
            }
            _ => searcher.run(root),
        }
    }
}
