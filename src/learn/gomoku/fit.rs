//! Fitting a network to packed games, a batch at a time on every thread.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use super::model::Model;
use super::optimiser::{Optimiser, Row};
use super::packed::{Entry, Packed, Reader};
use super::samples::{Boards, Sample};
use super::workers::Workers;
use crate::engine::gomoku::eval::shape::{BLOCK, ROLES, role};
use crate::engine::gomoku::eval::weights::Weights;
use crate::rng::Rng;
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

/// One reading of a game takes every fifth position: far enough apart to differ, and of both colours.
const STRIDE: usize = 5;
/// At the root of a search the order of moves is unknown. So one sample in this many is told of no recent move,
/// and another of the last alone.
const FORGETTING_CYCLE: usize = 11;
/// The readings in a batch, which come to about 700 positions.
const BATCH: usize = 96;
const WARM_UP_STEPS: f32 = 50.0;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub epochs: u32,
    /// The size of the first steps. It falls evenly to zero.
    pub rate: f32,
    pub seed: u64,
}

/// Cross-entropies in nats, summed over positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub positions: u64,
    value: f64,
    choice: f64,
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

/// By rule.
pub(crate) type Report = [Losses; Rule::ALL.len()];

pub(crate) struct Fit<'a> {
    games: &'a Packed,
    schedule: Schedule,
    /// Tells one fit's games, start and schedule from another's.
    fingerprint: u64,
    pub epochs_done: u32,
    optimiser: Optimiser,
    workers: Workers,
    /// One for each thread. Each takes a fixed part of every batch, so a fit does not depend on timing.
    students: Vec<Student>,
}

impl<'a> Fit<'a> {
    pub fn new(games: &'a Packed, start: &Weights, schedule: Schedule, threads: usize) -> io::Result<Self> {
        let mut has_games = [false; ROLES];
        for entry in &games.training {
            for colour in Colour::BOTH {
                has_games[role(entry.options.rule, colour)] = true;
            }
        }
        let optimiser = Optimiser::new(start, has_games);
        let student = |_| {
            Ok(Student {
                reader: games.reader()?,
                boards: Boards::default(),
                sample: Sample::default(),
                model: Model::new(start.shape),
                gradient: vec![[0.0; BLOCK]; optimiser.rows.len()],
                outcome: Ok(Report::default()),
            })
        };
        let threads = threads.min(BATCH);
        let students = (0..threads).map(student).collect::<io::Result<_>>()?;
        let mut hasher = DefaultHasher::new();
        (games.fingerprint, start, schedule.epochs, schedule.rate.to_bits(), schedule.seed).hash(&mut hasher);
        let workers = Workers(threads);
        Ok(Self { games, schedule, fingerprint: hasher.finish(), epochs_done: 0, optimiser, workers, students })
    }

    /// Trains the next epoch. `progress` is told the positions of each batch.
    pub fn epoch(&mut self, progress: &(dyn Fn(u64) + Sync)) -> io::Result<()> {
        let entries = &self.games.training;
        let mut readings: Vec<u32> = (0..(entries.len() * STRIDE) as u32).collect();
        Rng::stream(self.schedule.seed, self.epochs_done.into()).shuffle(&mut readings);
        let batches = readings.len().div_ceil(BATCH);
        let steps = batches * self.schedule.epochs as usize;
        for (step, batch) in (self.epochs_done as usize * batches + 1..).zip(readings.chunks_mut(BATCH)) {
            // One rule's weights fit the cache, and all rules' do not.
            batch.sort_by_key(|&reading| entries[reading as usize / STRIDE].options.rule as usize);
            let weights = self.optimiser.rows.as_flattened();
            let report = study(self.workers, &mut self.students, entries, batch, weights, true)?;
            let gradients: Vec<&[Row]> = self.students.iter().map(|student| &student.gradient[..]).collect();
            let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
            let remaining = 1.0 - step as f32 / (steps + 1) as f32;
            self.optimiser.descend(self.workers, &gradients, self.schedule.rate * warm_up * remaining, step);
            progress(report.iter().map(|losses| losses.positions).sum());
        }
        self.epochs_done += 1;
        Ok(())
    }

    /// The losses on the games that are held out.
    pub fn report(&mut self) -> io::Result<Report> {
        let entries = &self.games.held_out;
        let readings: Vec<u32> = (0..(entries.len() * STRIDE) as u32).collect();
        study(self.workers, &mut self.students, entries, &readings, self.optimiser.rows.as_flattened(), false)
    }

    pub fn weights(&self) -> Weights {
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

    /// `None`, with nothing changed, if the checkpoint is another fit's.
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

/// Shares the readings out. A reading is `STRIDE` times a game's place among `entries`, plus its first ply.
fn study(
    workers: Workers,
    students: &mut [Student],
    entries: &[Entry],
    readings: &[u32],
    weights: &[f32],
    learns: bool,
) -> io::Result<Report> {
    let count = students.len();
    workers.each(students, 1, &|index, students| {
        let own = &readings[readings.len() * index / count..readings.len() * (index + 1) / count];
        students[0].outcome = students[0].study(entries, own, weights, learns);
    });
    let mut report = Report::default();
    for student in students {
        let own = std::mem::replace(&mut student.outcome, Ok(Report::default()))?;
        for (total, losses) in report.iter_mut().zip(own) {
            total.add(losses);
        }
    }
    Ok(report)
}

/// What one thread works with.
struct Student {
    reader: Reader,
    boards: Boards,
    sample: Sample,
    model: Model,
    gradient: Vec<Row>,
    outcome: io::Result<Report>,
}

impl Student {
    /// If it `learns`, it leaves the gradient of these readings.
    fn study(&mut self, entries: &[Entry], readings: &[u32], weights: &[f32], learns: bool) -> io::Result<Report> {
        let gradient = self.gradient.as_flattened_mut();
        gradient.fill(0.0);
        let mut report = Report::default();
        for &reading in readings {
            let reading = reading as usize;
            let entry = entries[reading / STRIDE];
            let board = self.boards.empty(entry.options);
            for (ply, turn) in self.reader.turns(entry)?.enumerate() {
                if ply % STRIDE == reading % STRIDE && turn.is_learned_from {
                    self.sample.set_position(board, turn.value);
                    self.sample.set_moves(board, turn.best, (reading / STRIDE + ply) % FORGETTING_CYCLE);
                    let loss = self.model.loss(weights, &self.sample);
                    if learns {
                        self.model.add_gradient(weights, &self.sample, gradient);
                    }
                    let losses = Losses { positions: 1, value: loss.value.into(), choice: loss.choice.into() };
                    report[entry.options.rule as usize].add(losses);
                }
                board.make(turn.played);
            }
        }
        Ok(report)
    }
}
