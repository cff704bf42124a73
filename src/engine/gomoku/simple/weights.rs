//! The agent that weighs each empty cell by the stones beside it.

use std::collections::BinaryHeap;
use std::sync::atomic::AtomicBool;

use super::decision;
use super::facts::{Fact, Worth};
use crate::engine::gomoku::explain::explain;
use crate::engine::{Agent, Candidate, Decision, Explanation, Limits, LineWeights, Reason};
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, SetupError, Status};

/// Takes the empty cell with the most unbroken stones next to it along a line, its own colour first on a tie.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights;

/// The worth of a cell beside 0 to 4 stones of each colour. As an agent, it takes the cell that is worth most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellWeights {
    pub own: [f64; 5],
    pub opponent: [f64; 5],
}

const LARGEST_WEIGHT: f64 = 1e9;

/// A line's tie-break score, by its number of neighbouring stones (0 to 4) and of open ends (0 to 2).
const PROMISE: [[u32; 3]; 5] = [[0, 0, 0], [0, 1, 3], [0, 4, 12], [0, 16, 64], [100, 100, 100]];

/// Greater than the `PROMISE` of eight lines together, and than any cell's closeness to the centre.
const TIE_BREAK: u32 = 1000;

/// An empty cell with its sort key. Fields compare in order, and the better cell sorts higher.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Weighed {
    /// How many of the ten weights are below the cell's worth.
    rank: u8,
    tie_break: u32,
    random_key: u32,
    cell: Cell,
    own: u8,
    opponent: u8,
}

impl Default for CellWeights {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl CellWeights {
    pub(crate) const DEFAULT: Self = Self { own: [1.0, 3.0, 5.0, 7.0, 9.0], opponent: [0.0, 2.0, 4.0, 6.0, 8.0] };

    /// A list that is not given keeps its default.
    pub(crate) fn new(own: Option<&[f64]>, opponent: Option<&[f64]>) -> Result<Self, SetupError> {
        let read = |name: &str, given: Option<&[f64]>, default: [f64; 5]| {
            given.map_or(Ok(default), Self::check).map_err(|cause| SetupError(format!("weights.{name} {cause}")))
        };
        Ok(Self {
            own: read("own", own, Self::DEFAULT.own)?,
            opponent: read("opponent", opponent, Self::DEFAULT.opponent)?,
        })
    }

    /// One colour's weights, or what is wrong with the list.
    pub(crate) fn check(list: &[f64]) -> Result<[f64; 5], String> {
        if let Some(weight) = list.iter().find(|weight| !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight)) {
            return Err(format!("holds {weight:e}; keep each within a billion of 0"));
        }
        list.try_into().map_err(|_| format!("has a length of {}; give five numbers, for 0 to 4 stones", list.len()))
    }

    /// What a cell is worth for the mover's stones beside it, and for the opponent's.
    fn worths(&self, cell: &Weighed) -> [f64; 2] {
        [self.own[usize::from(cell.own.min(4))], self.opponent[usize::from(cell.opponent.min(4))]]
    }

    fn all(&self) -> impl Iterator<Item = f64> {
        self.own.into_iter().chain(self.opponent)
    }

    /// The least difference between two unequal weights, up to 1.
    fn least_gap(&self) -> f64 {
        let gaps = self.all().flat_map(|one| self.all().map(move |other| one - other));
        gaps.filter(|&gap| gap > 0.0).fold(1.0, f64::min)
    }

    /// Every empty cell, with the best on top.
    fn weigh_all(&self, game: &Gomoku, rng: &mut Rng) -> BinaryHeap<Weighed> {
        let rank = |weight: f64| self.all().filter(|&other| other < weight).count() as u8;
        let own_ranks = self.own.map(rank);
        let opponent_ranks = self.opponent.map(rank);
        let off_centre = |place: u8| (2 * u32::from(place) + 1).abs_diff(game.size() as u32).pow(2);
        let mut weighed = Vec::with_capacity(game.size().pow(2));
        game.empty_cells().for_each(|cell| {
            let (own, own_promise) = stones_beside(game, cell, game.mover());
            let (opponent, their_promise) = stones_beside(game, cell, game.mover().other());
            let closeness = TIE_BREAK - 1 - off_centre(cell.row) - off_centre(cell.col);
            weighed.push(Weighed {
                rank: own_ranks[usize::from(own.min(4))].max(opponent_ranks[usize::from(opponent.min(4))]),
                tie_break: (own_promise + their_promise) * TIE_BREAK + closeness,
                random_key: (rng.bits() >> 32) as u32,
                cell,
                own,
                opponent,
            });
        });
        weighed.into()
    }

    /// The reason code comes from the position, but the sentence describes the weights.
    fn explain(&self, game: &Gomoku, best: &Weighed, tied: bool) -> Explanation<Cell> {
        let Explanation { reason, cells, .. } = explain(game, best.cell, None, Reason::Positional);
        let [own_worth, opponent_worth] = self.worths(best);
        let played = game.move_name(best.cell);
        let own = best.own.into();
        let opponent = best.opponent.into();
        let fact = Fact::Heaviest {
            played,
            wins: reason == Reason::Win,
            blocks: reason == Reason::Block,
            worth: Worth(own_worth.max(opponent_worth)),
            own,
            own_worth: Worth(own_worth),
            opponent,
            opponent_worth: Worth(opponent_worth),
            tied,
        };
        Explanation::of(reason, fact, if reason == Reason::Positional { vec![best.cell] } else { cells })
    }
}

/// The longest run of `colour` beside the empty `cell` along one line, and the summed `PROMISE` of its lines.
fn stones_beside(game: &Gomoku, cell: Cell, colour: Colour) -> (u8, u32) {
    let mut stones = 0;
    let mut promise = 0;
    for window in game.lines().windows(cell, colour) {
        let run = window.run();
        if run > 1 && (run < 5 || window.wins()) {
            stones = stones.max(run as u8 - 1);
            promise += PROMISE[run.min(5) - 1][window.open_ends().count()];
        }
    }
    (stones, promise)
}

impl Agent<Gomoku> for CellWeights {
    fn decide(&mut self, game: &Gomoku, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        if game.status() != Status::Active {
            return None;
        }
        let mut weighed = self.weigh_all(game, rng);
        let legal = std::iter::from_fn(|| weighed.pop()).filter(|weighed| game.allows(weighed.cell));
        let ranked: Vec<Weighed> = legal.take(limits.candidates.max(2)).collect();
        let best = ranked.first()?;
        let tied = ranked.get(1).is_some_and(|next| next.rank == best.rank);

        let gap = self.least_gap();
        let candidate = |weighed: &Weighed| {
            let [own, opponent] = self.worths(weighed);
            let scale = f64::from(TIE_BREAK * TIE_BREAK);
            let score = (own.max(opponent) * scale + gap * f64::from(weighed.tie_break)) / scale;
            let weights = Some(LineWeights { own: weighed.own, opponent: weighed.opponent });
            Candidate { weights, ..Candidate::new(weighed.cell, score) }
        };
        let candidates = ranked.iter().take(limits.candidates).map(candidate).collect();
        Some(decision(best.cell, self.explain(game, best, tied), candidates))
    }
}

impl Agent<Gomoku> for Weights {
    fn decide(&mut self, game: &Gomoku, limits: &Limits, stop: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        CellWeights::default().decide(game, limits, stop, rng)
    }
}
