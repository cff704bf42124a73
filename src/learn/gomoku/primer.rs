//! The network that plays the first games, set from a rule of thumb: a cell is worth the stones that
//! share an open five with it, and more where strong lines cross.

use crate::engine::gomoku::board::features::View;
use crate::engine::gomoku::eval::shape::{BLOCK, HALF, NetworkShape};
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::engine::gomoku::score::PER_LOGIT;

/// The strengths above which each of the channels in use starts to count.
const THRESHOLDS: [f32; 3] = [0.0, 0.45, 0.9];
const WORTH: [f32; 3] = [1.0, 4.0, 8.0];

/// A view's kind is its most stones in an open five and the number of such fives, or no room for five.
pub(super) const KINDS: usize = 5 * 5 + 1;

/// The most stones that share an open five with the centre (`None` if no five fits), and in how many fives.
fn best_fives(view: View) -> Option<(usize, usize)> {
    let view = view.window();
    let most = view.stones_in_fives().max()?;
    Some((most as usize, view.stones_in_fives().filter(|&stones| stones == most).count()))
}

pub(super) fn kind(view: View) -> usize {
    best_fives(view).map_or(0, |(stones, fives)| 5 * stones + fives)
}

pub(crate) fn weights() -> NetworkWeights {
    let shape = NetworkShape::SMALLEST;
    let layout = shape.layout();
    let strength =
        |(stones, fives): (usize, usize)| [0.0, 0.1, 0.36, 0.55, 1.0][stones] * [0.45, 0.9, 1.1][fives.min(3) - 1];
    let strengths: Vec<f32> = View::all(shape.sight).map(|view| best_fives(view).map_or(0.0, strength)).collect();
    let mut real = vec![0.0; layout.length];
    for (row, channels) in real[layout.lines].chunks_mut(BLOCK).enumerate() {
        channels[..THRESHOLDS.len()].fill(strengths[row % shape.views()]);
    }
    for (channel, (threshold, worth)) in THRESHOLDS.into_iter().zip(WORTH).enumerate() {
        real[layout.cell_bias.start + channel] = -threshold;
        // The move is worth something, so the mover's cells count for more.
        real[layout.hidden_weights.start + channel * shape.hidden] = 2.0 * worth;
        real[layout.hidden_weights.start + (HALF + channel) * shape.hidden] = -1.5 * worth;
        real[layout.policy_bias.start + channel] = [4.5, 1.0, 0.0][channel];
        real[layout.policy_bias.start + HALF + channel] = [3.5, 1.0, 0.0][channel];
    }
    // The one hidden unit is lifted to the middle of its range, where it is linear.
    real[layout.hidden_bias].iter_mut().step_by(shape.hidden).for_each(|bias| *bias = 8.0);
    real[layout.value_weights.start] = 1.0;
    real[layout.value_bias] = -8.0;
    real[layout.win_scale] = PER_LOGIT as f32;
    NetworkWeights::quantised(shape, &real)
}
