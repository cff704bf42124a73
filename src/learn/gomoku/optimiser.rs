//! Adam with decoupled weight decay, on what has changed since the weights that the fit started from.
//!
//! The change in a row of line weights is a sum of parts that it shares with similar rows. So a rare pattern starts from
//! what its common relatives have learned, and a rule with few games from what the other rules have.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use fearless_simd::{Level, dispatch};

use super::primer::kind;
use crate::engine::gomoku::board::features::{SIGHTS, View};
use crate::engine::gomoku::eval::shape::{BLOCK, Layout, NetworkShape, ROLES, SLANTS};
use crate::engine::gomoku::eval::weights::{GATE_MAX, NetworkWeights};

/// All weights, including the head's, are handled in rows of this length. The last row is padded.
pub(super) type WeightRow = [f32; BLOCK];

const ROWS_A_TASK: usize = 128;

/// Which rows share a part. Line weights share parts only within their own block.
///
/// Most parts go by the view's nearest four cells each way, because whole views of five are too rare to learn alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sharing {
    View(usize),
    SlantAndView(usize, usize),
    SlantAndKind(usize, usize),
    RoleAndView(usize, usize),
    RoleAndKind(usize, usize),
    WholeView(usize),
    RoleAndWholeView(usize, usize),
    HeadRow(usize),
}

impl Sharing {
    /// The factor on a part's learning rate, and its weight decay. A part that fewer rows share learns more slowly and
    /// decays faster.
    fn rate_factor_and_decay(self) -> (f32, f32) {
        match self {
            Self::View(_) => (1.0, 0.03),
            Self::SlantAndView(..) => (0.3, 0.3),
            Self::SlantAndKind(..) => (0.7, 0.0),
            Self::RoleAndView(..) => (0.3, 0.5),
            Self::RoleAndKind(..) => (0.3, 0.03),
            Self::WholeView(_) => (0.5, 0.1),
            Self::RoleAndWholeView(..) => (0.2, 0.5),
            Self::HeadRow(_) => (1.0, 0.01),
        }
    }
}

/// A part's change to its rows, followed by Adam's running means of the gradient and of its square.
pub(super) type PartState = [WeightRow; 3];

pub(super) struct Optimiser {
    shape: NetworkShape,
    layout: Layout,
    simd: Level,
    /// The roles that have games, and freestyle's.
    is_trained: [bool; ROLES],
    start: Vec<WeightRow>,
    /// Each part, and the rows that it adds to.
    parts: Vec<(Sharing, Vec<usize>)>,
    parts_of_row: Vec<Vec<usize>>,
    pub state: Vec<PartState>,
    /// The current weights: the starting weights plus the parts.
    pub rows: Vec<WeightRow>,
    /// The workers' gradients, summed.
    gradient: Vec<WeightRow>,
}

#[inline(always)]
fn add(sum: &mut WeightRow, row: &WeightRow) {
    for (sum, number) in sum.iter_mut().zip(row) {
        *sum += number;
    }
}

impl Optimiser {
    pub fn new(weights: &NetworkWeights, mut is_trained: [bool; ROLES]) -> Self {
        is_trained[0] = true;
        let layout = weights.shape.layout();
        let mut real = weights.real();
        real.resize(real.len().next_multiple_of(BLOCK), 0.0);
        let start = real.as_chunks().0.to_vec();
        let shape = weights.shape;
        let views: Vec<(View, usize)> = View::all(shape.sight).map(|view| (view, kind(view))).collect();
        let mut numbers = HashMap::new();
        let mut parts: Vec<(Sharing, Vec<usize>)> = Vec::new();
        let mut parts_of_row = vec![Vec::new(); start.len()];
        for (row, parts_of_row) in parts_of_row.iter_mut().enumerate() {
            let (view, kind) = views[row % views.len()];
            let short = view.within(*SIGHTS.start()).number();
            let slant = row / views.len() % SLANTS;
            let role = row / shape.role_rows() % ROLES;
            let block = row / shape.role_rows() / ROLES;
            let mut shares = Vec::new();
            if row * BLOCK >= layout.lines.end {
                shares.push(Sharing::HeadRow(row));
            } else if is_trained[role] {
                shares.extend([
                    Sharing::View(short),
                    Sharing::SlantAndView(slant, short),
                    Sharing::SlantAndKind(slant, kind),
                    Sharing::RoleAndView(role, short),
                    Sharing::RoleAndKind(role, kind),
                ]);
                if shape.sight > *SIGHTS.start() {
                    shares.extend([Sharing::WholeView(view.number()), Sharing::RoleAndWholeView(role, view.number())]);
                }
            }
            for shared in shares {
                let part = *numbers.entry((block, shared)).or_insert(parts.len());
                if part == parts.len() {
                    parts.push((shared, Vec::new()));
                }
                parts[part].1.push(row);
                parts_of_row.push(part);
            }
        }
        Self {
            shape: weights.shape,
            layout,
            simd: Level::new(),
            is_trained,
            state: vec![[[0.0; BLOCK]; 3]; parts.len()],
            rows: start.clone(),
            gradient: vec![[0.0; BLOCK]; start.len()],
            start,
            parts,
            parts_of_row,
        }
    }

    /// Takes one step of gradient descent on the sum of `gradients`. Steps are numbered from 1.
    pub fn descend(&mut self, workers: Workers, gradients: &[&[WeightRow]], rate: f32, step: usize) {
        workers.each(&mut self.gradient, ROWS_A_TASK, &|first, sums| {
            dispatch!(self.simd, _simd => {
                for (row, sum) in (first..).zip(sums).filter(|(row, _)| !self.parts_of_row[*row].is_empty()) {
                    *sum = [0.0; BLOCK];
                    for gradient in gradients {
                        add(sum, &gradient[row]);
                    }
                }
            });
        });
        let correction = (1.0 - 0.998f32.powi(step.min(20_000) as i32)).sqrt();
        workers.each(&mut self.state, ROWS_A_TASK, &|first, states| {
            dispatch!(self.simd, _simd => {
                for ((shared, rows), state) in self.parts[first..].iter().zip(states) {
                    let mut slopes = [0.0; BLOCK];
                    for &row in rows {
                        add(&mut slopes, &self.gradient[row]);
                    }
                    let (rate_factor, decay) = shared.rate_factor_and_decay();
                    adam(state, &slopes, rate * rate_factor * correction, rate * decay);
                }
            });
        });
        self.clamp_section(self.layout.cell_bias.clone(), f32::MIN, 0.0);
        self.clamp_section(self.layout.region_bias.clone(), f32::MIN, 0.0);
        self.clamp_section(self.layout.gates.clone(), -GATE_MAX, GATE_MAX);
        self.compose(workers);
    }

    /// Keeps a section of the head's weights within bounds.
    fn clamp_section(&mut self, section: Range<usize>, least: f32, most: f32) {
        for index in section {
            let [change, ..] = &mut self.state[self.parts_of_row[index / BLOCK][0]];
            let start = self.start.as_flattened()[index];
            change[index % BLOCK] = change[index % BLOCK].clamp(least - start, most - start);
        }
    }

    /// Works out `rows` from `state`.
    pub fn compose(&mut self, workers: Workers) {
        workers.each(&mut self.rows, ROWS_A_TASK, &|first, sums| {
            dispatch!(self.simd, _simd => {
                for (row, sum) in (first..).zip(sums).filter(|(row, _)| !self.parts_of_row[*row].is_empty()) {
                    let mut total = self.start[row];
                    for &part in &self.parts_of_row[row] {
                        add(&mut total, &self.state[part][0]);
                    }
                    *sum = total;
                }
            });
        });
    }

    /// The network so far. A role with no games changes as freestyle did, so that it keeps up with the head.
    pub fn weights(&self) -> NetworkWeights {
        let mut weights = NetworkWeights::quantised(self.shape, self.rows.as_flattened());
        let start = NetworkWeights::quantised(self.shape, self.start.as_flattened()).numbers;
        let numbers = &mut weights.numbers;
        let hidden = self.shape.hidden;
        for role in (0..ROLES).filter(|&role| !self.is_trained[role]) {
            let lines = (0..self.shape.blocks()).flat_map(|block| self.shape.role_lines(block, 0));
            let lines = lines.map(|index| (index, index + role * self.shape.role_rows() * BLOCK));
            let biases = self.layout.hidden_bias.clone().take(hidden).map(|index| (index, index + role * hidden));
            for (freestyle, own) in lines.chain(biases) {
                numbers[own] = start[own].wrapping_add(numbers[freestyle].wrapping_sub(start[freestyle]));
            }
        }
        weights
    }
}

#[inline(always)]
fn adam([changes, means, squares]: &mut PartState, slopes: &WeightRow, rate: f32, decay: f32) {
    for (index, slope) in slopes.iter().enumerate() {
        // The tiny terms keep unused parameters' means from decaying into slow subnormal numbers.
        means[index] += 0.1 * (slope + 1e-20 - means[index]);
        squares[index] += 0.002 * (slope * slope + 1e-20 - squares[index]);
        changes[index] -= rate * means[index] / (squares[index].sqrt() + 1e-3) + decay * changes[index];
    }
}

/// How many threads work, the caller's included.
#[derive(Clone, Copy)]
pub(super) struct Workers(pub usize);

impl Workers {
    /// Gives `work` the items, `at_a_time`, with the index of the first.
    pub fn each<T: Send>(self, items: &mut [T], at_a_time: usize, work: &(dyn Fn(usize, &mut [T]) + Sync)) {
        let tasks = Mutex::new(items.chunks_mut(at_a_time).enumerate());
        self.together(&|| {
            while let Some((task, items)) = tasks.lock().ok().and_then(|mut tasks| tasks.next()) {
                work(task * at_a_time, items);
            }
        });
    }

    fn together(self, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            for _ in 1..self.0 {
                // If a thread cannot be had, the others do its part.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}
