//! Fitting a network to packed games, a batch at a time on every thread.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use super::model::FloatNetwork;
use super::optimiser::{Optimiser, WeightRow, Workers};
use super::packed::{Packed, PackedGame, PackedReader};
use super::samples::{Boards, Sample};
use crate::engine::gomoku::eval::shape::{BLOCK, NetworkShape, ROLES, role};
use crate::engine::gomoku::eval::weights::NetworkWeights;
use crate::rng::Rng;
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

/// Each epoch passes over a game this many times, and each pass takes every fifth position. Those positions are far
/// enough apart to differ, and have both colours to move.
const STRIDE: usize = 5;
/// At the root of a search the order of the moves is unknown. So one sample in this many hides both recent moves, and
/// another hides all but the last.
const RECENCY_DROPOUT_CYCLE: usize = 11;
const WARM_UP_STEPS: f32 = 50.0;

/// The passes in a batch, of about seven positions each. A step costs more with more views, so the batch grows with
/// them, if there are games enough to leave a hundred steps an epoch.
fn batch_size(shape: NetworkShape, games: usize) -> usize {
    (games * STRIDE / 100).min(shape.views() / 5).max(96)
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub epochs: u32,
    /// The learning rate at the start, which falls linearly to zero.
    pub rate: f32,
    pub seed: u64,
}

/// Cross-entropies in nats, summed over positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub positions: u64,
    pub(super) value: f64,
    pub(super) choice: f64,
}

impl Losses {
    pub fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.choice += other.choice;
    }

    pub fn value(self) -> f64 {
        self.value / self.positions as f64
    }

    pub fn choice(self) -> f64 {
        self.choice / self.positions as f64
    }
}

/// The losses of each rule.
pub(crate) type RuleLosses = [Losses; Rule::ALL.len()];

pub(crate) struct Fit<'a> {
    games: &'a Packed,
    schedule: Schedule,
    /// A hash of the games, the starting weights and the schedule, which shows whether a checkpoint belongs to this
    /// fit.
    fingerprint: u64,
    pub epochs_done: u32,
    batch_size: usize,
    optimiser: Optimiser,
    workers: Workers,
    /// One for each thread. Each takes a fixed part of every batch, so a fit does not depend on timing.
    shards: Vec<Shard>,
}

impl<'a> Fit<'a> {
    pub fn new(games: &'a Packed, start: &NetworkWeights, schedule: Schedule, threads: usize) -> io::Result<Self> {
        let mut has_games = [false; ROLES];
        for entry in &games.training {
            for colour in Colour::BOTH {
                has_games[role(entry.options.rule, colour)] = true;
            }
        }
        let optimiser = Optimiser::new(start, has_games);
        let shard = |_| {
            Ok(Shard {
                reader: games.reader()?,
                boards: Boards::default(),
                sample: Sample::new(start.shape),
                model: FloatNetwork::new(start.shape),
                gradient: vec![[0.0; BLOCK]; optimiser.rows.len()],
                outcome: Ok(RuleLosses::default()),
            })
        };
        let batch_size = batch_size(start.shape, games.training.len());
        let threads = threads.min(batch_size);
        let shards = (0..threads).map(shard).collect::<io::Result<_>>()?;
        let mut hasher = DefaultHasher::new();
        (games.fingerprint, start, schedule.epochs, schedule.rate.to_bits(), schedule.seed).hash(&mut hasher);
        let workers = Workers(threads);
        let fingerprint = hasher.finish();
        Ok(Self { games, schedule, fingerprint, epochs_done: 0, batch_size, optimiser, workers, shards })
    }

    /// Trains the next epoch. `progress` is told the positions of each batch.
    pub fn epoch(&mut self, progress: &(dyn Fn(u64) + Sync)) -> io::Result<()> {
        let entries = &self.games.training;
        let mut passes: Vec<u32> = (0..(entries.len() * STRIDE) as u32).collect();
        Rng::stream(self.schedule.seed, self.epochs_done.into()).shuffle(&mut passes);
        let batches = passes.len().div_ceil(self.batch_size);
        let steps = batches * self.schedule.epochs as usize;
        for (step, batch) in (self.epochs_done as usize * batches + 1..).zip(passes.chunks_mut(self.batch_size)) {
            // The passes are grouped by rule, because only one rule's weights fit the processor's cache at a time.
            batch.sort_by_key(|&pass| entries[pass as usize / STRIDE].options.rule as usize);
            let weights = self.optimiser.rows.as_flattened();
            let report = run_batch(self.workers, &mut self.shards, entries, batch, weights, true)?;
            let gradients: Vec<&[WeightRow]> = self.shards.iter().map(|shard| &shard.gradient[..]).collect();
            let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
            let remaining = 1.0 - step as f32 / (steps + 1) as f32;
            self.optimiser.descend(self.workers, &gradients, self.schedule.rate * warm_up * remaining, step);
            progress(report.iter().map(|losses| losses.positions).sum());
        }
        self.epochs_done += 1;
        Ok(())
    }

    /// The losses on the games that are held out.
    pub fn report(&mut self) -> io::Result<RuleLosses> {
        let entries = &self.games.held_out;
        let passes: Vec<u32> = (0..(entries.len() * STRIDE) as u32).collect();
        run_batch(self.workers, &mut self.shards, entries, &passes, self.optimiser.rows.as_flattened(), false)
    }

    pub fn weights(&self) -> NetworkWeights {
        let mut weights = self.optimiser.weights();
        weights.numbers[weights.shape.layout().win_scale] = self.games.win_scale as i16;
        weights
    }

    /// All that a stopped fit needs to go on exactly as it would have.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = Vec::from(self.fingerprint.to_le_bytes());
        bytes.extend(self.epochs_done.to_le_bytes());
        bytes.extend(self.optimiser.state.as_flattened().as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        bytes
    }

    /// Continues from `checkpoint`. Returns `None` and changes nothing if the checkpoint is another fit's.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Option<()> {
        let state = self.optimiser.state.as_flattened_mut().as_flattened_mut();
        let rest = checkpoint.strip_prefix(&self.fingerprint.to_le_bytes())?;
        let (&epochs_done, saved) = rest.split_first_chunk().filter(|(_, saved)| saved.len() == size_of_val(state))?;
        for (number, &bytes) in state.iter_mut().zip(saved.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        self.epochs_done = u32::from_le_bytes(epochs_done);
        self.optimiser.compose(self.workers);
        Some(())
    }
}

/// Shares the passes among the threads. A pass is numbered `STRIDE` times its game's index in `entries`, plus its first
/// ply.
fn run_batch(
    workers: Workers,
    shards: &mut [Shard],
    entries: &[PackedGame],
    passes: &[u32],
    weights: &[f32],
    learns: bool,
) -> io::Result<RuleLosses> {
    let count = shards.len();
    workers.each(shards, 1, &|index, shards| {
        let own = &passes[passes.len() * index / count..passes.len() * (index + 1) / count];
        shards[0].outcome = shards[0].run_batch(entries, own, weights, learns);
    });
    let mut report = RuleLosses::default();
    for shard in shards {
        let own = std::mem::replace(&mut shard.outcome, Ok(RuleLosses::default()))?;
        for (total, losses) in report.iter_mut().zip(own) {
            total.add(losses);
        }
    }
    Ok(report)
}

/// What one thread works with.
struct Shard {
    reader: PackedReader,
    boards: Boards,
    sample: Sample,
    model: FloatNetwork,
    gradient: Vec<WeightRow>,
    outcome: io::Result<RuleLosses>,
}

impl Shard {
    /// Returns the losses of these passes. If `learns` is set, their gradient is left in `self.gradient`.
    fn run_batch(
        &mut self,
        entries: &[PackedGame],
        passes: &[u32],
        weights: &[f32],
        learns: bool,
    ) -> io::Result<RuleLosses> {
        let gradient = self.gradient.as_flattened_mut();
        gradient.fill(0.0);
        let mut report = RuleLosses::default();
        for &pass in passes {
            let pass = pass as usize;
            let entry = entries[pass / STRIDE];
            let board = self.boards.empty(entry.options);
            for (ply, turn) in self.reader.turns(entry)?.enumerate() {
                if ply % STRIDE == pass % STRIDE && turn.is_learned_from {
                    self.sample.set_position(board, turn.value);
                    self.sample.set_moves(board, turn.best, (pass / STRIDE + ply) % RECENCY_DROPOUT_CYCLE);
                    report[entry.options.rule as usize].add(self.model.loss(weights, &self.sample));
                    if learns {
                        self.model.add_gradient(weights, &self.sample, gradient);
                    }
                }
                board.make(turn.played);
            }
        }
        Ok(report)
    }
}
