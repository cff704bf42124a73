//! The weights, rearranged for the kernels.

use std::array;
use std::ops::Range;
use std::sync::OnceLock;

use super::block::{Block, BlockWeights, Embeddings};
use super::kernels::{Halves, Lanes, Matrix};
use super::recency_index;
use super::shape::{BLOCK, HALF, LANES, NetworkShape, role};
use super::tiling::Tiling;
use super::weights::{NetworkWeights, Stored, champion_in_place};
use crate::engine::gomoku::board::features::{FEATURE_LIMIT, feature_views};
use crate::engine::gomoku::board::{Board, POINTS, Point};
use crate::engine::gomoku::score::Score;
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

pub(crate) struct Network {
    pub(super) shape: NetworkShape,
    /// The weights as a file has them. The embedded ones are not copied, so the rules that nobody plays take no memory.
    stored: Stored<'static>,
    win_scale: Score,
    /// The line embeddings by rule and block. Each rule's are built on first use.
    embeddings: [OnceLock<Vec<Box<Embeddings>>>; Rule::ALL.len()],
    blocks: Vec<BlockWeights>,
    pub(super) hidden: Matrix,
    /// By the mover's role, then by vector.
    hidden_bias: Vec<Lanes>,
    pub(super) value_weights: Vec<Lanes>,
    pub(super) value_bias: i32,
    pub(super) policy: Matrix,
    pub(super) policy_bias: Vec<Lanes>,
    /// The recency weights of the last two moves, indexed by `POINTS` plus the difference of two points' indices.
    recency_weights: [[i16; 2 * POINTS]; 2],
}

impl Network {
    pub fn new(NetworkWeights { shape, numbers }: NetworkWeights) -> Self {
        Self::arranged(shape, numbers.into_iter().map(i16::to_le_bytes).collect())
    }

    pub(super) fn champion() -> Self {
        let (shape, stored) = champion_in_place();
        Self::arranged(shape, stored)
    }

    fn arranged(shape: NetworkShape, stored: Stored<'static>) -> Self {
        let layout = shape.layout();
        let number = |index: usize| i16::from_le_bytes(stored[index]);
        let numbers = |section: Range<usize>| section.map(number).collect::<Vec<_>>();
        let vectors = |section| numbers(section).as_chunks().0.iter().copied().map(Lanes).collect::<Vec<_>>();
        let centre = Point::new(16, 16);
        let recency_weight = |ago: usize, index: usize| {
            let point = (centre.index() + index)
                .checked_sub(POINTS)
                .filter(|&point| point < POINTS)
                .map_or(Point::NONE, Point::from_index);
            number(layout.recency.start + recency_index(point, centre, ago))
        };
        let cell_bias = vectors(layout.cell_bias);
        let region_bias = vectors(layout.region_bias);
        let gates = vectors(layout.gates);
        let block_weights = |block: usize| {
            let halves = |section: &[Lanes]| section.as_chunks().0.get(block).copied().unwrap_or_default();
            BlockWeights { cell_bias: cell_bias[block], region_bias: halves(&region_bias), gates: halves(&gates) }
        };
        Self {
            shape,
            embeddings: Default::default(),
            blocks: (0..shape.blocks()).map(block_weights).collect(),
            hidden: Matrix::new(&numbers(layout.hidden_weights), shape.hidden),
            hidden_bias: vectors(layout.hidden_bias),
            value_weights: vectors(layout.value_weights),
            value_bias: number(layout.value_bias).into(),
            policy: Matrix::new(&numbers(layout.policy_weights), shape.inputs()),
            policy_bias: vectors(layout.policy_bias),
            recency_weights: [0, 1].map(|ago| array::from_fn(|index| recency_weight(ago, index))),
            win_scale: Score::from(number(layout.win_scale)).max(1),
            stored,
        }
    }

    /// The search score that multiplies the odds of winning by e, fitted to the results of games.
    pub fn win_scale(&self) -> Score {
        self.win_scale
    }

    /// The recency weight of every point, given the move `recent` that was played `ago` moves before the last.
    pub(super) fn recency_weights(&self, recent: Point, ago: usize) -> &[i16; POINTS] {
        self.recency_weights[ago][POINTS - recent.index()..].first_chunk().expect("an index is below POINTS")
    }

    pub(super) fn hidden_bias(&self, rule: Rule, mover: Colour) -> &[Lanes] {
        let vectors = self.shape.hidden / LANES;
        &self.hidden_bias[role(rule, mover) * vectors..][..vectors]
    }

    /// Creates the accumulators of each block of channels for `board`.
    pub(super) fn blocks(&self, board: &Board) -> Vec<Block<'_>> {
        let rule = board.rule();
        let embeddings = self.embeddings[rule as usize]
            .get_or_init(|| (0..self.shape.blocks()).map(|block| self.embed(rule, block)).collect());
        let tiling = Tiling::of(self.shape, board.size());
        let blocks = embeddings.iter().zip(&self.blocks);
        blocks.map(|(embeddings, weights)| Block::new(embeddings, weights, tiling, board)).collect()
    }

    /// Adds up both colours' views of each line, so that the kernels look up one row and not two.
    fn embed(&self, rule: Rule, block: usize) -> Box<Embeddings> {
        let rows = self.stored.as_chunks::<BLOCK>().0;
        let views = feature_views(self.shape.sight);
        let mut table = vec![Halves::default(); 2 * FEATURE_LIMIT];
        for (slant, table) in table.chunks_mut(FEATURE_LIMIT).enumerate() {
            for (embedding, views) in table.iter_mut().zip(&views) {
                let Some(views) = views else { continue };
                let first_row = |colour: Colour| self.shape.first_row(block, role(rule, colour), 2 * slant);
                let row = |colour: Colour| &rows[first_row(colour) + usize::from(views[colour.index()])];
                let sum = |colour: Colour, channel: usize| {
                    let [own, other] =
                        [row(colour)[channel], row(colour.other())[HALF + channel]].map(i16::from_le_bytes);
                    own.wrapping_add(other)
                };
                *embedding = Colour::BOTH.map(|colour| Lanes(array::from_fn(|channel| sum(colour, channel))));
            }
        }
        table.try_into().unwrap_or_else(|_| unreachable!("the table was made with this length"))
    }
}
