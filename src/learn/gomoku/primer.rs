//! The network that plays the first games, set from a rule of thumb: a cell is worth the stones that
//! share an open five with it, and more where strong lines cross.

use crate::engine::gomoku::board::Window;
use crate::engine::gomoku::board::patterns::{VIEWS, views};
use crate::engine::gomoku::eval::weights::{self, CHANNELS, HALF, HIDDEN, Weights};
use crate::engine::gomoku::score::PER_LOGIT;

/// The strengths above which each of the channels in use starts to count.
const THRESHOLDS: [f32; 3] = [0.0, 0.45, 0.9];
const WORTH: [f32; 3] = [1.0, 4.0, 8.0];

/// The most stones that share an open five with the centre (`None` if no five fits), and in how many fives.
pub(super) fn best_fives(view: Window) -> Option<(usize, usize)> {
    let most = view.stones_in_fives().max()?;
    Some((most as usize, view.stones_in_fives().filter(|&stones| stones == most).count()))
}

pub(crate) fn weights() -> Weights {
    let strength =
        |(stones, fives): (usize, usize)| [0.0, 0.1, 0.36, 0.55, 1.0][stones] * [0.45, 0.9, 1.1][fives.min(3) - 1];
    let strengths: Vec<f32> = views().map(|view| best_fives(view).map_or(0.0, strength)).collect();
    let mut real = vec![0.0; weights::LENGTH];
    for (row, channels) in real[weights::LINES].chunks_mut(CHANNELS).enumerate() {
        channels[..THRESHOLDS.len()].fill(strengths[row % VIEWS]);
    }
    for (channel, (threshold, worth)) in THRESHOLDS.into_iter().zip(WORTH).enumerate() {
        real[weights::CELL_BIAS][channel] = -threshold;
        // The move is worth something, so the mover's cells count for more.
        real[weights::HIDDEN_WEIGHTS][channel * HIDDEN] = 2.0 * worth;
        real[weights::HIDDEN_WEIGHTS][(HALF + channel) * HIDDEN] = -1.5 * worth;
        real[weights::POLICY_BIAS][channel] = [4.5, 1.0, 0.0][channel];
        real[weights::POLICY_BIAS][HALF + channel] = [3.5, 1.0, 0.0][channel];
    }
    // The one hidden unit is lifted to the middle of its range, where it is linear.
    real[weights::HIDDEN_BIAS].iter_mut().step_by(HIDDEN).for_each(|bias| *bias = 8.0);
    (real[weights::VALUE_WEIGHTS][0], real[weights::VALUE_BIAS][0]) = (1.0, -8.0);
    real[weights::WIN_SCALE][0] = PER_LOGIT as f32;
    Weights::quantised(&real)
}
