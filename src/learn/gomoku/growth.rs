//! The weights that a fit starts from: random ones, or a trained network's in a larger shape.

use std::ops::Range;

use super::primer::{KINDS, kind};
use crate::engine::gomoku::board::features::View;
use crate::engine::gomoku::eval::shape::{BLOCK, NetworkShape, ROLES};
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::engine::gomoku::score::PER_LOGIT;
use crate::rng::Rng;

fn scatter(numbers: &mut [f32], spread: f32, rng: &mut Rng) {
    numbers.fill_with(|| (2.0 * rng.unit() as f32 - 1.0) * spread);
}

/// Random weights. Views of one kind start nearly alike, and every role and slant starts the same.
pub(crate) fn random(shape: NetworkShape, seed: u64) -> NetworkWeights {
    let rng = &mut Rng::new(seed);
    let layout = shape.layout();
    let mut real = vec![0.0; layout.length];
    for block in real[layout.lines.clone()].chunks_mut(layout.lines.len() / shape.blocks()) {
        let mut by_kind = [[0.0; BLOCK]; KINDS];
        scatter(by_kind.as_flattened_mut(), 0.25, rng);
        let mut by_view = vec![[0.0; BLOCK]; shape.views()];
        scatter(by_view.as_flattened_mut(), 0.02, rng);
        let kinds: Vec<usize> = View::all(shape.sight).map(kind).collect();
        for (index, weight) in block.iter_mut().enumerate() {
            let view = index / BLOCK % shape.views();
            *weight = by_kind[kinds[view]][index % BLOCK] + by_view[view][index % BLOCK];
        }
    }
    real[layout.region_bias].fill(-0.2);
    scatter(&mut real[layout.hidden_weights], 0.25, rng);
    real[layout.hidden_bias].fill(0.2);
    scatter(&mut real[layout.value_weights], 0.3, rng);
    scatter(&mut real[layout.policy_weights], 0.05, rng);
    scatter(&mut real[layout.policy_bias], 0.2, rng);
    real[layout.win_scale] = PER_LOGIT as f32;
    NetworkWeights::quantised(shape, &real)
}

/// A network of `shape` that plays as `trained` does. The new weights are random, but their outputs have a weight of
/// zero. A longer sight does change the play until the next fit, because a stone five cells away now counts.
pub(crate) fn grown(trained: &NetworkWeights, shape: NetworkShape, seed: u64) -> Result<NetworkWeights, String> {
    let small = trained.shape;
    let sizes = |shape: NetworkShape| [shape.channels, shape.hidden, shape.poolings(), shape.sight];
    if sizes(shape).into_iter().zip(sizes(small)).any(|(new, old)| new < old) {
        return Err(format!("a network can only grow, and this one is already {small}"));
    }
    let from = small.layout();
    let to = shape.layout();
    let mut numbers = random(shape, seed).numbers;
    for silent in [to.value_weights.clone(), to.policy_weights.clone(), to.policy_bias.clone()] {
        numbers[silent].fill(0);
    }
    for row in numbers[to.hidden_weights.clone()].chunks_mut(shape.hidden) {
        row[..small.hidden].fill(0);
    }

    let mut copy = |source: Range<usize>, target: usize| {
        numbers[target..][..source.len()].copy_from_slice(&trained.numbers[source]);
    };
    let run = |start: usize, length: usize| start..start + length;
    // Each view starts as the shorter one that it continues.
    for group in 0..from.lines.len() / BLOCK / small.views() {
        for view in View::all(shape.sight) {
            let source = group * small.views() + view.within(small.sight).number();
            copy(run(source * BLOCK, BLOCK), (group * shape.views() + view.number()) * BLOCK);
        }
    }
    copy(from.cell_bias, to.cell_bias.start);
    copy(from.region_bias, to.region_bias.start);
    copy(from.gates, to.gates.start);
    copy(run(from.value_bias, 1), to.value_bias);
    copy(from.value_weights, to.value_weights.start);
    copy(from.recency, to.recency.start);
    copy(run(from.win_scale, 1), to.win_scale);
    for role in 0..ROLES {
        copy(
            run(from.hidden_bias.start + role * small.hidden, small.hidden),
            to.hidden_bias.start + role * shape.hidden,
        );
    }
    for input in 0..small.inputs() {
        let of_a_block = BLOCK * small.poolings();
        let moved = input / of_a_block * BLOCK * shape.poolings() + input % of_a_block;
        let hidden_weights = run(from.hidden_weights.start + input * small.hidden, small.hidden);
        copy(hidden_weights, to.hidden_weights.start + moved * shape.hidden);
        copy(run(from.policy_bias.start + input, 1), to.policy_bias.start + moved);
        for unit in 0..small.hidden {
            let policy_weight = run(from.policy_weights.start + unit * small.inputs() + input, 1);
            copy(policy_weight, to.policy_weights.start + unit * shape.inputs() + moved);
        }
    }
    Ok(NetworkWeights { shape, numbers })
}
