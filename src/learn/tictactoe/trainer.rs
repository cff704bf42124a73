//! Fits the network to its examples: squared error, small batches and Adam.
//!
//! It keeps to arithmetic that IEEE 754 rounds exactly, so a seed gives the same bits on every machine.

use super::targets::Example;
use crate::engine::tictactoe::network::{BIAS_ROW, HIDDEN, OUTPUT_ROW, Weights, add_row};
use crate::engine::tictactoe::solved::{self, Score};
use crate::engine::tictactoe::symmetry::Shape;
use crate::engine::tictactoe::{Network, indices};
use crate::game::TicTacToe;
use crate::learn::curve::{Recorder, Trained, Watch};
use crate::rng::Rng;

const PASSES: u64 = 400;
const BATCH: usize = 16;
/// The first pass's step size. It falls in a straight line towards 0.
const LEARNING_RATE: f32 = 0.02;
const INITIAL_SPREAD: f64 = 0.3;

const ZERO: Weights = [[0.0; HIDDEN]; OUTPUT_ROW + 1];

/// `None` if `watch` cancels it.
pub(super) fn train(mut examples: Vec<Example>, seed: u64, watch: Watch) -> Option<Trained<Network>> {
    let mut rng = Rng::stream(seed, 1);
    let (mut network, mut adam) = (untrained(&mut rng), Adam::new());
    let (mut recorder, exam) = (Recorder::new(watch, PASSES), Exam::new());
    recorder.report(0, Some(exam.optimal_rate(&network)))?;
    for pass in 1..=PASSES {
        let rate = LEARNING_RATE * (PASSES + 1 - pass) as f32 / PASSES as f32;
        rng.shuffle(&mut examples);
        for batch in examples.chunks(BATCH) {
            let gradient = gradient(&network, batch);
            adam.step(&mut network.weights, &gradient, rate);
        }
        let is_scored = pass < 10 || pass % 10 == 0;
        recorder.report(pass, is_scored.then(|| exam.optimal_rate(&network)))?;
    }
    Some(recorder.finish(network))
}

pub(super) fn untrained(rng: &mut Rng) -> Network {
    let mut weights = Box::new(ZERO);
    weights.as_flattened_mut().fill_with(|| ((2.0 * rng.unit() - 1.0) * INITIAL_SPREAD) as f32);
    Network { weights }
}

/// The gradient of half the squared error, summed over `batch`.
pub(super) fn gradient(network: &Network, batch: &[Example]) -> Weights {
    let mut gradient = ZERO;
    for example in batch {
        let hidden = network.hidden(example.shape);
        let error = network.output(&hidden) - example.target;
        let mut blame = network.weights[OUTPUT_ROW];
        for unit in 0..HIDDEN {
            gradient[OUTPUT_ROW][unit] += error * hidden[unit];
            blame[unit] *= if hidden[unit] > 0.0 { error } else { 0.0 };
        }
        for row in Network::inputs(example.shape).chain([BIAS_ROW]) {
            add_row(&mut gradient[row], &blame);
        }
    }
    gradient
}

struct Adam {
    mean: Weights,
    mean_square: Weights,
    /// Each decay to the power of the steps taken, which corrects for the averages starting at 0.
    decayed: [f32; 2],
}

impl Adam {
    const DECAY: [f32; 2] = [0.9, 0.99];
    /// Added to each gradient, so that an idle weight's averages never sink into slow subnormal numbers.
    const FLOOR: f32 = 1e-15;

    fn new() -> Self {
        Self { mean: ZERO, mean_square: ZERO, decayed: [1.0; 2] }
    }

    fn step(&mut self, weights: &mut Weights, gradient: &Weights, rate: f32) {
        let [first, second] = Self::DECAY;
        self.decayed = [self.decayed[0] * first, self.decayed[1] * second];
        let rate = rate * (1.0 - self.decayed[1]).sqrt() / (1.0 - self.decayed[0]);
        for row in 0..weights.len() {
            for unit in 0..HIDDEN {
                let slope = gradient[row][unit] + Self::FLOOR;
                let (mean, square) = (&mut self.mean[row][unit], &mut self.mean_square[row][unit]);
                *mean = first * *mean + (1.0 - first) * slope;
                *square = second * *square + (1.0 - second) * slope * slope;
                weights[row][unit] -= rate * *mean / (square.sqrt() + 1e-6);
            }
        }
    }
}

/// Scores a network against perfect play. Nothing of this reaches the training.
pub(super) struct Exam {
    /// One position of each shape, and how many positions have that shape.
    questions: Vec<(TicTacToe, usize)>,
}

impl Exam {
    pub(super) fn new() -> Self {
        let mut positions = solved::open_positions();
        positions.sort_by_cached_key(Shape::of);
        let alike = positions.chunk_by(|one, other| Shape::of(one) == Shape::of(other));
        Self { questions: alike.map(|positions| (positions[0], positions.len())).collect() }
    }

    /// The share of all open positions in which every move that the network likes most keeps the best outcome.
    pub(super) fn optimal_rate(&self, network: &Network) -> f64 {
        let (mut right, mut asked) = (0, 0);
        for (game, count) in &self.questions {
            let moves =
                indices(game.empty()).map(|index| (network.worth(game, index), Score::of(game, index).outcome()));
            let choice = moves.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)));
            asked += count;
            if choice.is_some_and(|(_, outcome)| outcome == solved::best(game).1.outcome()) {
                right += count;
            }
        }
        right as f64 / asked as f64
    }
}
