//! Starting positions that favour neither side.

use std::sync::atomic::AtomicBool;

use super::stones::{self, FREE_STONES, SLIGHT_VARIETY};
use crate::engine::gomoku::Search;
use crate::engine::gomoku::eval::STEADY;
use crate::engine::gomoku::score::Score;
use crate::engine::gomoku::search::{Budget, Searcher};
use crate::rng::Rng;
use crate::rules::{Game, Gomoku, GomokuOptions, SetupError};

/// For each of the two stones that are searched for, and for the check of the result.
const NODES: u64 = 30_000;
const TRIES: usize = 4;
const EVEN_ENOUGH: Score = 35;
/// The third stone leaves white this far ahead, so that several fourth stones can even the position.
const WHITES_LEAD: Score = 50;

static NEVER: AtomicBool = AtomicBool::new(false);

impl Search {
    /// Two stones of each colour, with black to move, from which this engine rates both sides alike. The same seed
    /// gives the same stones on every machine.
    pub fn balanced(&mut self, options: GomokuOptions, seed: u64) -> Result<Gomoku, SetupError> {
        let empty = Gomoku::new(options)?;
        let mut rng = Rng::new(seed);
        let mut best = (Score::MAX, empty.clone());
        for _ in 0..TRIES {
            let position = self.four_stones(empty.clone(), &mut rng);
            let lean = self.searcher(&position).estimate().0.abs();
            if lean < best.0 {
                best = (lean, position);
            }
            if lean <= EVEN_ENOUGH {
                break;
            }
        }
        Ok(best.1)
    }

    fn four_stones(&mut self, mut position: Gomoku, rng: &mut Rng) -> Gomoku {
        for _ in 0..FREE_STONES {
            let cell = stones::natural(&position, &position.legal_moves(), rng);
            position.play(cell).expect("the cell is a legal move");
        }
        let costs: [fn(Score) -> Score; 2] = [|score| (score + WHITES_LEAD).abs(), Score::abs];
        for cost in costs {
            let points = stones::distinct(&position, &position.legal_moves(), rng);
            let survey = stones::varied_survey(&mut self.searcher(&position), &points, cost, SLIGHT_VARIETY, rng);
            position.play(survey.moves[0].0.into()).expect("the cell is a legal move");
        }
        position
    }

    fn searcher(&mut self, position: &Gomoku) -> Searcher<'_> {
        let table = self.table(None, Some(NODES));
        Searcher::new(position, &STEADY, table, Budget::new(None, Some(NODES), &NEVER))
    }
}
