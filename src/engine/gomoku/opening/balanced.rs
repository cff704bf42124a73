//! Starting positions that favour neither side.

use super::stones::{self, BALANCING_NODES, FREE_STONES, SLIGHT_VARIETY};
use crate::engine::gomoku::Search;
use crate::engine::gomoku::eval::CHAMPION;
use crate::engine::gomoku::score::Score;
use crate::engine::gomoku::search::{Budget, Searcher};
use crate::rng::Rng;
use crate::rules::{Game, Gomoku, GomokuOptions, SetupError};

const THIRD_STONE_NODES: u64 = 15_000;
/// The third stone leaves white this far ahead, so that several fourth stones can even the position.
const WHITES_LEAD: Score = 120;
/// If no fourth stone brings the score this close to zero, all four stones are drawn again, up to `TRIES` times.
const EVEN_ENOUGH: Score = 50;
const TRIES: usize = 4;

impl Search {
    /// Two stones of each colour, with black to move, from which this engine rates both sides alike. Within one release,
    /// a seed gives the same stones on every machine.
    pub fn balanced(&mut self, options: GomokuOptions, seed: u64) -> Result<Gomoku, SetupError> {
        let empty = Gomoku::new(options)?;
        let mut rng = Rng::new(seed);
        let mut best = (empty.clone(), Score::MAX);
        for _ in 0..TRIES {
            let (position, lean) = self.four_stones(empty.clone(), &mut rng);
            if lean < best.1 {
                best = (position, lean);
            }
            if lean <= EVEN_ENOUGH {
                break;
            }
        }
        Ok(best.0)
    }

    /// Places four stones. Returns the position, and how far its score is from zero.
    fn four_stones(&mut self, mut position: Gomoku, rng: &mut Rng) -> (Gomoku, Score) {
        for _ in 0..FREE_STONES {
            let cell = stones::natural(&position, &position.legal_moves(), rng);
            position.play(cell).expect("the cell is a legal move");
        }

        let points = stones::distinct(&position, &position.legal_moves(), rng);
        let mut searcher = self.searcher(&position, THIRD_STONE_NODES);
        let cost = |score: Score| (score + WHITES_LEAD).abs();
        let (third, _) = stones::varied_survey(&mut searcher, &points, cost, SLIGHT_VARIETY, rng).moves[0];
        position.play(third.into()).expect("the cell is a legal move");

        let points = stones::distinct(&position, &position.legal_moves(), rng);
        let (fourth, score) = self.searcher(&position, BALANCING_NODES).balance(&points).moves[0];
        position.play(fourth.into()).expect("the cell is a legal move");
        (position, score.abs())
    }

    fn searcher(&mut self, position: &Gomoku, nodes: u64) -> Searcher<'_> {
        Searcher::new(position, &CHAMPION, self.table(None, Some(nodes)), Budget::counted(nodes))
    }
}
