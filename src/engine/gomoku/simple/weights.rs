//! The agent that weighs each empty cell by the stones beside it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicBool;

use super::decision;
use super::facts::{Fact, Worth};
use crate::engine::gomoku::explain::explain;
use crate::engine::{Agent, Candidate, Decision, Explanation, Limits, LineWeights, Reason};
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, SetupError, Status, quoted};

/// Takes the empty cell with the most unbroken stones next to it along a line, its own colour first on a tie.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights;

/// The worth of a cell beside 0 to 4 stones of each colour. As an agent, it takes the cell that is worth most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellWeights {
    pub own: [f64; 5],
    pub opponent: [f64; 5],
    pub combine: Combine,
}

/// How the lines through a cell make its worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Combine {
    /// Each colour's longest line has a weight, and the greater of the two counts.
    #[default]
    Max,
    /// The weights of all four lines are added, for both colours.
    Sum,
}

impl Combine {
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        name.trim().parse().map_err(|_| format!("combine is {}; use max or sum", quoted(name)))
    }
}

const LARGEST_WEIGHT: f64 = 1e9;

/// A line's tie-break score, by its number of neighbouring stones (0 to 4) and of open ends (0 to 2).
const PROMISE: [[u32; 3]; 5] = [[0, 0, 0], [0, 1, 3], [0, 4, 12], [0, 16, 64], [100, 100, 100]];

/// Greater than the `PROMISE` of eight lines together, and than any cell's closeness to the centre.
const TIE_BREAK: u32 = 1000;

/// An empty cell with what ranks it. The better cell is the greater.
#[derive(Clone, Copy, PartialEq)]
struct Weighed {
    worth: f64,
    tie_break: u32,
    random_key: u32,
    cell: Cell,
    /// The unbroken stones beside the cell on each of its lines.
    own: [u8; 4],
    opponent: [u8; 4],
}

impl Eq for Weighed {}

impl Ord for Weighed {
    fn cmp(&self, other: &Self) -> Ordering {
        let ties = |cell: &Self| (cell.tie_break, cell.random_key, cell.cell);
        self.worth.partial_cmp(&other.worth).unwrap_or(Ordering::Equal).then_with(|| ties(self).cmp(&ties(other)))
    }
}

impl PartialOrd for Weighed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for CellWeights {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl CellWeights {
    pub(crate) const DEFAULT: Self =
        Self { own: [1.0, 3.0, 5.0, 7.0, 9.0], opponent: [0.0, 2.0, 4.0, 6.0, 8.0], combine: Combine::Max };

    /// What is not given keeps its default.
    pub(crate) fn new(
        own: Option<&[f64]>,
        opponent: Option<&[f64]>,
        combine: Option<&str>,
    ) -> Result<Self, SetupError> {
        let read = |name: &str, given: Option<&[f64]>, default: [f64; 5]| {
            given.map_or(Ok(default), Self::check).map_err(|cause| SetupError(format!("weights.{name} {cause}")))
        };
        Ok(Self {
            own: read("own", own, Self::DEFAULT.own)?,
            opponent: read("opponent", opponent, Self::DEFAULT.opponent)?,
            combine: combine
                .map_or(Ok(Combine::Max), Combine::named)
                .map_err(|cause| SetupError(format!("weights.{cause}")))?,
        })
    }

    /// One colour's weights, or what is wrong with the list.
    pub(crate) fn check(list: &[f64]) -> Result<[f64; 5], String> {
        if let Some(weight) = list.iter().find(|weight| !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight)) {
            return Err(format!("holds {weight:e}; keep each within a billion of 0"));
        }
        list.try_into().map_err(|_| format!("has a length of {}; give five numbers, for 0 to 4 stones", list.len()))
    }

    /// What a cell is worth for one colour, given that colour's `weights` and its `stones` on each line.
    fn worth_for(&self, weights: &[f64; 5], stones: [u8; 4]) -> f64 {
        let weight = |stones: u8| weights[usize::from(stones.min(4))];
        match self.combine {
            Combine::Max => weight(longest(stones)),
            Combine::Sum => decimal_sum(stones.map(weight)),
        }
    }

    fn worth(&self, own: [u8; 4], opponent: [u8; 4]) -> f64 {
        let worths = [self.worth_for(&self.own, own), self.worth_for(&self.opponent, opponent)];
        match self.combine {
            Combine::Max => worths[0].max(worths[1]),
            Combine::Sum => decimal_sum(worths),
        }
    }

    /// The least difference between two unequal worths, up to 1.
    fn least_gap(&self, cells: &BinaryHeap<Weighed>) -> f64 {
        let mut worths = match self.combine {
            Combine::Max => [self.own, self.opponent].concat(),
            Combine::Sum => cells.iter().map(|cell| cell.worth).collect(),
        };
        worths.sort_unstable_by(f64::total_cmp);
        worths.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0).fold(1.0, f64::min)
    }

    /// Every empty cell, with the best on top.
    fn weigh_all(&self, game: &Gomoku, rng: &mut Rng) -> BinaryHeap<Weighed> {
        let off_centre = |place: u8| (2 * u32::from(place) + 1).abs_diff(game.size() as u32).pow(2);
        let mut weighed = Vec::with_capacity(game.size().pow(2));
        game.empty_cells().for_each(|cell| {
            let (own, own_promise) = stones_beside(game, cell, game.mover());
            let (opponent, their_promise) = stones_beside(game, cell, game.mover().other());
            let closeness = TIE_BREAK - 1 - off_centre(cell.row) - off_centre(cell.col);
            weighed.push(Weighed {
                worth: self.worth(own, opponent),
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
        let played = game.move_name(best.cell);
        let wins = reason == Reason::Win;
        let blocks = reason == Reason::Block;
        let worth = Worth(best.worth);
        let own_worth = Worth(self.worth_for(&self.own, best.own));
        let opponent_worth = Worth(self.worth_for(&self.opponent, best.opponent));
        let stones = [best.own, best.opponent];
        let fact = match self.combine {
            Combine::Max => {
                let [own, opponent] = stones.map(|stones| longest(stones).into());
                Fact::Heaviest { played, wins, blocks, worth, own, own_worth, opponent, opponent_worth, tied }
            }
            Combine::Sum => {
                let [own_lines, opponent_lines] =
                    stones.map(|stones| stones.iter().filter(|&&count| count > 0).count() as u32);
                Fact::Summed { played, wins, blocks, worth, own_lines, own_worth, opponent_lines, opponent_worth, tied }
            }
        };
        Explanation::of(reason, fact, if reason == Reason::Positional { vec![best.cell] } else { cells })
    }
}

fn longest(stones: [u8; 4]) -> u8 {
    stones.into_iter().fold(0, u8::max)
}

/// Adds as a person would. Rounding to 14 digits of the largest term makes 0.1 + 0.2 tie with 0.3.
fn decimal_sum<const N: usize>(terms: [f64; N]) -> f64 {
    let sum: f64 = terms.iter().sum();
    if sum.fract() == 0.0 {
        return sum;
    }
    let largest = terms.into_iter().map(f64::abs).fold(0.0, f64::max);
    let scale = 10f64.powi(14 - largest.log10().ceil() as i32);
    if scale.is_finite() { (sum * scale).round() / scale } else { sum }
}

/// The run of `colour` beside the empty `cell` on each of its lines, and the summed `PROMISE` of those lines. An overline
/// that does not win counts as no run.
fn stones_beside(game: &Gomoku, cell: Cell, colour: Colour) -> ([u8; 4], u32) {
    let mut stones = [0; 4];
    let mut promise = 0;
    for (window, stones) in game.lines().windows(cell, colour).into_iter().zip(&mut stones) {
        let run = window.run();
        if run > 1 && (run < 5 || window.wins()) {
            *stones = run as u8 - 1;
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
        let gap = self.least_gap(&weighed);
        let legal = std::iter::from_fn(|| weighed.pop()).filter(|weighed| game.allows(weighed.cell));
        let ranked: Vec<Weighed> = legal.take(limits.candidates.max(2)).collect();
        let best = ranked.first()?;
        let tied = ranked.get(1).is_some_and(|next| next.worth == best.worth);

        let candidate = |weighed: &Weighed| {
            let scale = f64::from(TIE_BREAK * TIE_BREAK);
            let score = (weighed.worth * scale + gap * f64::from(weighed.tie_break)) / scale;
            let weights = Some(LineWeights { own: longest(weighed.own), opponent: longest(weighed.opponent) });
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
