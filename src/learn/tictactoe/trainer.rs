//! Fits the network to its examples: squared error, small batches and Adam.
//!
//! Training uses only operations that IEEE 754 rounds exactly, so a seed gives the same bits on every machine.

use super::NetworkSettings;
use super::scoring::optimal_rate;
use super::targets::Example;
use crate::engine::tictactoe::Perceptron;
use crate::engine::tictactoe::network::{BIAS_ROW, MAX_HIDDEN, OUTPUT_ROW, add_row};
use crate::learn::curve::{OnProgress, Recorder, Trained};
use crate::rng::Rng;

const BATCH: usize = 16;
/// The learning rate of the first pass. It decays linearly towards 0.
const LEARNING_RATE: f32 = 0.02;
const INITIAL_SPREAD: f64 = 0.3;
/// The curve has a point for each of the first passes, and then about this many.
const CURVE_POINTS: u64 = 40;

/// Trains a network on `examples`. Returns `None` if `watch` cancels the training.
pub(super) fn train(
    mut examples: Vec<Example>,
    settings: &NetworkSettings,
    watch: OnProgress,
) -> Option<Trained<Perceptron>> {
    let passes = settings.passes;
    let mut rng = Rng::stream(settings.seed, 1);
    let mut network = untrained(settings.hidden as usize, &mut rng);
    let mut adam = Adam::new(network.weights.len());
    let mut recorder = Recorder::new(watch, passes);
    recorder.report(0, Some(optimal_rate(&network)))?;
    for pass in 1..=passes {
        let rate = LEARNING_RATE * (passes + 1 - pass) as f32 / passes as f32;
        rng.shuffle(&mut examples);
        for batch in examples.chunks(BATCH) {
            let gradient = gradient(&network, batch);
            adam.step(&mut network.weights, &gradient.weights, rate);
        }
        let is_scored = pass < 10 || pass % passes.div_ceil(CURVE_POINTS) == 0 || pass == passes;
        recorder.report(pass, is_scored.then(|| optimal_rate(&network)))?;
    }
    Some(recorder.finish(network))
}

pub(super) fn untrained(hidden: usize, rng: &mut Rng) -> Perceptron {
    let mut network = Perceptron::zeroed(hidden);
    network.weights.fill_with(|| ((2.0 * rng.unit() - 1.0) * INITIAL_SPREAD) as f32);
    network
}

/// The gradient of half the squared error, summed over `batch`.
pub(super) fn gradient(network: &Perceptron, batch: &[Example]) -> Perceptron {
    let mut gradient = Perceptron::zeroed(network.hidden());
    let mut buffer = [0.0; MAX_HIDDEN];
    for example in batch {
        let units = network.activate(example.shape, &mut buffer);
        let error = network.output(units) - example.target;
        for (slope, unit) in gradient.row_mut(OUTPUT_ROW).iter_mut().zip(&*units) {
            *slope += error * unit;
        }
        // Backpropagate in place: from here on, `units` holds each unit's share of the error.
        for (unit, weight) in units.iter_mut().zip(network.row(OUTPUT_ROW)) {
            *unit = weight * if *unit > 0.0 { error } else { 0.0 };
        }
        for row in Perceptron::inputs(example.shape).chain([BIAS_ROW]) {
            add_row(gradient.row_mut(row), units);
        }
    }
    gradient
}

struct Adam {
    means: Vec<f32>,
    mean_squares: Vec<f32>,
    /// Each decay to the power of the steps taken, which corrects for the averages starting at 0.
    decayed: [f32; 2],
}

impl Adam {
    const DECAY: [f32; 2] = [0.9, 0.99];
    /// Added to each gradient, so that an idle weight's averages never sink into slow subnormal numbers.
    const FLOOR: f32 = 1e-15;

    fn new(weights: usize) -> Self {
        Self { means: vec![0.0; weights], mean_squares: vec![0.0; weights], decayed: [1.0; 2] }
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        let [first, second] = Self::DECAY;
        self.decayed = [self.decayed[0] * first, self.decayed[1] * second];
        let rate = rate * (1.0 - self.decayed[1]).sqrt() / (1.0 - self.decayed[0]);
        let averages = self.means.iter_mut().zip(&mut self.mean_squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(averages) {
            let slope = slope + Self::FLOOR;
            *mean = first * *mean + (1.0 - first) * slope;
            *square = second * *square + (1.0 - second) * slope * slope;
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}
