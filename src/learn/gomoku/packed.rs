//! Games with their targets, packed into a scratch file that the trainer reads a game at a time.
//!
//! Each move is a [`PackedTurn`], with a 16-bit word for each field.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::games::PlayedGame;
use super::samples::{Boards, choices};
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::{self, DECIDED, PER_LOGIT, Score};
use crate::rules::{GomokuOptions, Rule};

/// One game in this many is held out, to measure the fit.
const HOLD_OUT: u64 = 20;
/// The scale of each rule's scores is fitted anew for every so many of its games.
const CALIBRATION: usize = 2000;
/// The λ of TD(λ): this share of a position's target comes from the next position's, and so in the end from the result.
/// The rest comes from the position's own score.
const LAMBDA: f32 = 0.88;
/// The 16-bit number that stands for 1.0.
const WHOLE: f32 = u16::MAX as f32;

/// Where a game lies in the file.
#[derive(Clone, Copy)]
pub(super) struct PackedGame {
    offset: u64,
    bytes: u32,
    pub options: GomokuOptions,
}

/// The packed games. Their file is removed when this value is dropped.
pub(crate) struct Packed {
    path: PathBuf,
    pub(super) training: Vec<PackedGame>,
    pub(super) held_out: Vec<PackedGame>,
    /// The number of positions to learn from.
    pub positions: u64,
    /// Games that were met twice, as when two machines played with one seed.
    pub repeats: u64,
    pub(super) win_scale: Score,
    /// A hash of all the games.
    pub(super) fingerprint: u64,
}

impl Packed {
    pub fn new(path: &Path, games: &mut dyn Iterator<Item = io::Result<PlayedGame>>) -> io::Result<Self> {
        let unwritten = |cause: io::Error| io::Error::other(format!("cannot write {}: {cause}", path.display()));
        let mut packer = Packer::new(path).map_err(unwritten)?;
        let mut seen = HashSet::new();
        let mut waiting: [Vec<PlayedGame>; Rule::ALL.len()] = Default::default();
        let mut calibrations = [Calibration::EMPTY; Rule::ALL.len()];
        for game in games {
            let game = game?;
            let rule = game.options.rule as usize;
            if !seen.insert(hash(&game)) {
                packer.packed.repeats += 1;
                continue;
            }
            if waiting[rule].len() == CALIBRATION {
                packer.write(&mut waiting[rule], &mut calibrations[rule]).map_err(unwritten)?;
            }
            waiting[rule].push(game);
        }
        let mut all_rules = Calibration::EMPTY;
        for (games, calibration) in waiting.iter_mut().zip(&mut calibrations) {
            packer.write(games, calibration).map_err(unwritten)?;
            all_rules.add(calibration);
        }
        packer.file.flush().map_err(unwritten)?;
        packer.packed.win_scale = all_rules.win_scale();
        Ok(packer.packed)
    }

    pub fn games(&self) -> usize {
        self.training.len() + self.held_out.len()
    }

    pub(super) fn reader(&self) -> io::Result<PackedReader> {
        Ok(PackedReader { file: File::open(&self.path)?, bytes: Vec::new() })
    }
}

impl Drop for Packed {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Hashes a game without its number, so that a game is held out or not wherever it stands in the files.
fn hash(game: &PlayedGame) -> u64 {
    let mut hasher = DefaultHasher::new();
    (game.options, &game.turns).hash(&mut hasher);
    hasher.finish()
}

struct Packer {
    packed: Packed,
    file: BufWriter<File>,
    offset: u64,
    boards: Boards,
}

impl Packer {
    fn new(path: &Path) -> io::Result<Self> {
        let file = BufWriter::new(File::create(path)?);
        let packed = Packed {
            path: path.to_owned(),
            training: Vec::new(),
            held_out: Vec::new(),
            positions: 0,
            repeats: 0,
            win_scale: 0,
            fingerprint: 0,
        };
        Ok(Self { packed, file, offset: 0, boards: Boards::default() })
    }

    fn write(&mut self, games: &mut Vec<PlayedGame>, calibration: &mut Calibration) -> io::Result<()> {
        calibration.learn(games);
        for game in games.drain(..) {
            let turns = self.pack(&game, calibration.win_scale());
            let bytes: Vec<u8> = turns.iter().flat_map(PackedTurn::words).flat_map(u16::to_le_bytes).collect();
            self.file.write_all(&bytes)?;
            let entry = PackedGame { offset: self.offset, bytes: bytes.len() as u32, options: game.options };
            self.offset += bytes.len() as u64;
            let hash = hash(&game);
            self.packed.fingerprint = self.packed.fingerprint.wrapping_mul(31).wrapping_add(hash);
            if hash.is_multiple_of(HOLD_OUT) {
                self.packed.held_out.push(entry);
            } else {
                self.packed.training.push(entry);
                self.packed.positions += turns.iter().filter(|turn| turn.is_learned_from).count() as u64;
            }
        }
        Ok(())
    }

    fn pack(&mut self, game: &PlayedGame, win_scale: Score) -> Vec<PackedTurn> {
        let board = self.boards.empty(game.options);
        let mut turns = Vec::new();
        for (turn, value) in game.turns.iter().zip(values(game, win_scale)) {
            let played = Point::from(turn.played);
            let is_learned_from = turn.choice.is_some() && choices(board).is_some();
            let best = match turn.choice {
                Some((best, score)) if score > -DECIDED => best.into(),
                _ => Point::NONE,
            };
            turns.push(PackedTurn { played, is_learned_from, value, best });
            board.make(played);
        }
        turns
    }
}

/// Each position's value for its mover.
fn values(game: &PlayedGame, win_scale: Score) -> Vec<f32> {
    let mut values = vec![0.0; game.turns.len()];
    let mut next = game.points(game.turns.len());
    for (turn, value) in game.turns.iter().zip(&mut values).rev() {
        let Some((best, score)) = turn.choice else { continue };
        // After a move that was played only for variety, the rest of the game says nothing about this position.
        let lambda = if best == turn.played && score.abs() < DECIDED { LAMBDA } else { 0.0 };
        *value = lambda * (1.0 - next) + (1.0 - lambda) * score::probability(score, win_scale) as f32;
        next = *value;
    }
    values
}

/// One move of a packed game.
pub(super) struct PackedTurn {
    pub played: Point,
    pub is_learned_from: bool,
    /// The mover's chance of winning.
    pub value: f32,
    /// The move to prefer, or `Point::NONE` if every move loses.
    pub best: Point,
}

impl PackedTurn {
    fn words(&self) -> [u16; 4] {
        let value = (self.value * WHOLE).round() as u16;
        [self.played.index() as u16, self.is_learned_from.into(), value, self.best.index() as u16]
    }

    fn from_words([played, is_learned_from, value, best]: [u16; 4]) -> Self {
        Self {
            played: Point::from_index(played.into()),
            is_learned_from: is_learned_from != 0,
            value: f32::from(value) / WHOLE,
            best: Point::from_index(best.into()),
        }
    }
}

/// One thread's handle on the packed file.
pub(super) struct PackedReader {
    file: File,
    bytes: Vec<u8>,
}

impl PackedReader {
    pub fn turns(&mut self, entry: PackedGame) -> io::Result<impl Iterator<Item = PackedTurn>> {
        self.bytes.resize(entry.bytes as usize, 0);
        self.file.seek(SeekFrom::Start(entry.offset))?;
        self.file.read_exact(&mut self.bytes)?;
        let words = self.bytes.as_chunks().0;
        Ok(words.as_chunks().0.iter().map(|turn| PackedTurn::from_words(turn.map(u16::from_le_bytes))))
    }
}

const SCALES: usize = 60;
/// Scores are counted in steps of this, so that each scale is tried on the counts and not on every position.
const STEP: Score = 16;
const STEPS: usize = 256;

/// Finds the scale at which the searches' scores best predict the results of games. It holds the squared error of each
/// scale that is tried.
#[derive(Clone, Copy)]
pub(super) struct Calibration([f64; SCALES]);

fn scale(index: usize) -> Score {
    50 + 10 * index as Score
}

impl Calibration {
    pub const EMPTY: Self = Self([0.0; SCALES]);

    /// Each network's scores have a scale of their own, so earlier games count for much less than these.
    pub fn learn(&mut self, games: &[PlayedGame]) {
        // By the size of the score: how many positions, and the points that the side ahead got from them.
        let mut counts = [(0.0, 0.0); STEPS];
        for game in games {
            // The result says nothing about the positions before a move that was played only for variety.
            for (ply, turn) in game.turns.iter().enumerate().rev() {
                let Some((_, score)) = turn.choice.filter(|(best, _)| *best == turn.played) else { break };
                if score.abs() < DECIDED {
                    let (positions, points) = &mut counts[((score.abs() / STEP) as usize).min(STEPS - 1)];
                    *positions += 1.0;
                    *points += f64::from(game.points(ply + usize::from(score < 0)));
                }
            }
        }
        for (index, error) in self.0.iter_mut().enumerate() {
            *error /= 8.0;
            for (step, (positions, points)) in (0..).zip(counts) {
                let expected = score::probability(step * STEP + STEP / 2, scale(index));
                // The squares of the points are left out, as they are the same for every scale.
                *error += expected * (expected * positions - 2.0 * points);
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (error, other) in self.0.iter_mut().zip(other.0) {
            *error += other;
        }
    }

    /// The score that multiplies the odds of winning by e.
    pub fn win_scale(&self) -> Score {
        let tried = (0..SCALES).filter(|&index| self.0[index] != 0.0);
        tried.min_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).map_or(PER_LOGIT, scale)
    }
}
