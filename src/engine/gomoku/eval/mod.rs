//! The evaluation. The search knows only [`Evaluator::value`] and [`Evaluator::rate`].

mod block;
mod kernels;
mod network;
pub(crate) mod shape;
#[cfg(test)]
mod tests;
pub(crate) mod tiling;
pub(crate) mod weights;

use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x4, i32x16};

use self::block::Block;
use self::kernels::{Halves, Lanes};
pub(crate) use self::network::Network;
use self::shape::{BLOCK, DISTANCES, LANES};
use self::tiling::Tiling;
use self::weights::{CELL_ONE, HEAD_ONE, HIDDEN_MAX, POOLING};
use super::board::{Board, POINTS, Point};
use super::score::{MAX_ESTIMATE, PER_LOGIT, Score};
use crate::rules::gomoku::Colour;

/// The rating that makes a move twice as likely to be best.
pub(crate) const BIT: i32 = 32;
/// The rating that makes a move e times as likely to be best.
const NAT: i32 = 46;
/// Low enough that sums and differences of ratings fit 16 bits.
const MAX_RATING: i32 = 8000;

/// The embedded network, which is the strongest so far.
pub(crate) static CHAMPION: LazyLock<Arc<Network>> = LazyLock::new(|| Arc::new(Network::champion()));

/// A move and the logarithm of its chance to be best, up to a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rated {
    pub point: Point,
    pub rating: i16,
}

/// The index of the recency weight for a move on `point`, given the move `recent` that was played `ago` moves before
/// the last.
pub(crate) fn recency_index(point: Point, recent: Point, ago: usize) -> usize {
    let rows = point.row().abs_diff(recent.row());
    let cols = point.col().abs_diff(recent.col());
    let (greater, lesser) =
        if rows.max(cols) < DISTANCES - 1 { (rows.max(cols), rows.min(cols)) } else { (DISTANCES - 1, 0) };
    (ago * DISTANCES + greater) * DISTANCES + lesser
}

/// Evaluates one board incrementally. The evaluator catches up on moves only when asked, so forcing lines cost it
/// nothing.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    tiling: &'static Tiling,
    blocks: Vec<Block<'a>>,
    /// The hidden layer's bias for each colour to move.
    hidden_bias: [&'a [Lanes]; 2],
    simd: Level,
    /// The hash of the line that the blocks have followed, after each number of stones.
    paths: Vec<u64>,
    /// The line's hash and the mover for which the head's layers were last computed.
    asked_about: Option<(u64, Colour)>,
    input: Vec<Halves>,
    hidden: Vec<Lanes>,
    worth: Vec<Halves>,
    /// For each region, what is added to the logit of every move in it.
    merits: Vec<i32>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, board: &Board) -> Self {
        let shape = network.shape;
        let tiling = Tiling::of(shape, board.size());
        let mut paths = Vec::with_capacity(board.size() * board.size() + 1);
        paths.push(board.path_at(0));
        Self {
            network,
            tiling,
            blocks: network.blocks(board),
            hidden_bias: Colour::BOTH.map(|mover| network.hidden_bias(board.rule(), mover)),
            simd: Level::new(),
            paths,
            asked_about: None,
            input: vec![Halves::default(); shape.inputs() / BLOCK],
            hidden: vec![Lanes::default(); shape.hidden / LANES],
            worth: vec![Halves::default(); shape.inputs() / BLOCK],
            merits: vec![0; tiling.regions.len().max(1)],
        }
    }

    pub fn network(&self) -> &'a Network {
        self.network
    }

    /// How well the side to move stands.
    pub fn value(&mut self, board: &Board) -> Score {
        self.ask_about(board);
        let products = dispatch!(self.simd, simd => self.weigh_hidden(simd));
        let sum = products.wrapping_add(self.network.value_bias * HEAD_ONE);
        (sum / HEAD_ONE * PER_LOGIT / HEAD_ONE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Rates `moves` for the side to move.
    pub fn rate(&mut self, board: &Board, moves: &mut [Rated]) {
        self.ask_about(board);
        dispatch!(self.simd, simd => {
            self.work_out_worths(simd, board.mover());
            self.rate_with(simd, board, moves);
        });
    }

    /// Brings the hidden units up to date with the board.
    fn ask_about(&mut self, board: &Board) {
        let position = (board.path_at(board.stones()), board.mover());
        if self.asked_about.replace(position) != Some(position) {
            dispatch!(self.simd, simd => {
                self.work_out_input(simd, board);
                self.work_out_hidden(simd, board.mover());
            });
        }
    }

    #[inline(always)]
    fn work_out_input<S: Simd>(&mut self, simd: S, board: &Board) {
        let stones = board.stones();
        let mut shared = stones.min(self.paths.len() - 1);
        while self.paths[shared] != board.path_at(shared) {
            shared -= 1;
        }
        for stone in shared..stones {
            self.paths.truncate(stone + 1);
            self.paths.push(board.path_at(stone + 1));
            for block in &mut self.blocks {
                block.advance(simd, board, stone);
            }
        }
        for (block, input) in self.blocks.iter_mut().zip(self.input.chunks_mut(self.network.shape.poolings())) {
            block.pool(simd, board, input);
        }
    }

    #[inline(always)]
    fn work_out_hidden<S: Simd>(&mut self, simd: S, mover: Colour) {
        let shift = (CELL_ONE / 2 * POOLING).ilog2();
        for (vector, (hidden, bias)) in self.hidden.iter_mut().zip(self.hidden_bias[mover.index()]).enumerate() {
            let units = self.network.hidden.apply(simd, self.input.as_flattened(), vector, shift, bias);
            hidden.store(units.max(0).min(HIDDEN_MAX as i16));
        }
    }

    #[inline(always)]
    fn weigh_hidden<S: Simd>(&self, simd: S) -> i32 {
        let mut products = i32x16::splat(simd, 0);
        for (hidden, weights) in self.hidden.iter().zip(&self.network.value_weights) {
            products += hidden.load(simd).pairwise_dot_product(weights.load(simd));
        }
        products.reduce_sum()
    }

    #[inline(always)]
    fn work_out_worths<S: Simd>(&mut self, simd: S, mover: Colour) {
        let network = self.network;
        for (vector, (worth, bias)) in self.worth.as_flattened_mut().iter_mut().zip(&network.policy_bias).enumerate() {
            worth.store(network.policy.apply(simd, &self.hidden, vector, HEAD_ONE.ilog2(), bias));
        }
        self.merits.fill(0);
        for (block, worth) in self.blocks.iter_mut().zip(self.worth.chunks(network.shape.poolings())) {
            block.prepare_to_weigh(simd, mover.index(), worth, &mut self.merits);
        }
        for merit in &mut self.merits {
            *merit >>= CELL_ONE.ilog2();
        }
    }

    #[inline(always)]
    fn rate_with<S: Simd>(&self, simd: S, board: &Board, moves: &mut [Rated]) {
        let recent =
            [self.network.recency_weights(board.recent(0), 0), self.network.recency_weights(board.recent(1), 1)];
        let (fours, rest) = moves.as_chunks_mut();
        for four in fours {
            self.rate_four(simd, board, recent, four);
        }
        if let Some(&filler) = rest.first() {
            let mut padded = [filler; 4];
            padded.iter_mut().zip(&*rest).for_each(|(slot, mv)| *slot = *mv);
            self.rate_four(simd, board, recent, &mut padded);
            rest.iter_mut().zip(padded).for_each(|(mv, rated)| *mv = rated);
        }
    }

    #[inline(always)]
    fn rate_four<S: Simd>(&self, simd: S, board: &Board, [last, own_last]: [&[i16; POINTS]; 2], four: &mut [Rated; 4]) {
        let mut cells = [(0, 0); 4];
        let mut recency_weights = [0; 4];
        for (index, &Rated { point, .. }) in four.iter().enumerate() {
            let region = self.tiling.region(point);
            cells[index] = (board.last_change(point), region);
            recency_weights[index] =
                self.merits[region] + i32::from(last[point.index()]) + i32::from(own_last[point.index()]);
        }
        let mut sums = i32x4::splat(simd, 0);
        for block in &self.blocks {
            sums += block.weigh(simd, cells);
        }
        let logits = (sums >> CELL_ONE.ilog2()) + i32x4::load_array(simd, recency_weights);
        let ratings = ((logits * NAT) >> HEAD_ONE.ilog2()).max(-MAX_RATING).min(MAX_RATING).to_array();
        for (mv, rating) in four.iter_mut().zip(ratings) {
            mv.rating = rating as i16;
        }
    }
}
