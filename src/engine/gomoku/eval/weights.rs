//! A network's file: a line that names the format, a line with the shape, then the weights as little-endian 16-bit integers.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::shape::{BLOCK, Layout, NetworkShape, ROLES};
use crate::model_file::first_line;

/// The integer that stands for 1.0 in a cell's channels.
pub(crate) const CELL_ONE: i32 = 256;
/// A channel's ceiling. The 41 cells that a move can touch must sum within 16 bits.
pub(crate) const CELL_MAX: i16 = 767;
/// The sum over cells is divided by this on its way into the head.
pub(crate) const POOLING: i32 = 16;
/// The sum of a region's cells is divided by this to make its channels, which have a ceiling of their own.
pub(crate) const REGION_SCALE: i32 = 4;
pub(crate) const REGION_MAX: i16 = 2047;
/// The divisor of the sum over regions. Only the sum over cells is halved on its way into the head, so this is half of
/// `POOLING`.
pub(crate) const REGION_POOLING: i32 = POOLING / 2;
/// The integer that stands for 1.0 in a gate. It is small, as a gate's product must fit 16 bits.
pub(crate) const GATE_ONE: i32 = 64;
pub(crate) const GATE_MAX: f32 = 255.0 / GATE_ONE as f32;
/// The integer that stands for 1.0 in the head.
pub(crate) const HEAD_ONE: i32 = 512;
pub(crate) const HIDDEN_MAX: i32 = 16 * HEAD_ONE - 1;

static CHAMPION_FILE: &[u8] = include_bytes!("champion.bin");

const NAME: &str = "counterplay gomoku network ";
/// No shape needs more.
const MOST_BYTES: u64 = 13_000_000;

/// Weights as a file holds them, in the order of a shape's layout.
pub(super) type Stored<'a> = Cow<'a, [[u8; 2]]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NetworkWeights {
    pub shape: NetworkShape,
    /// In the order of the shape's layout.
    pub numbers: Vec<i16>,
}

impl NetworkWeights {
    pub fn champion() -> Self {
        Self::from_bytes(CHAMPION_FILE).expect("a test reads the embedded network")
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        Self::from_bytes(&bytes).map_err(|cause| format!("{} {cause}", path.display()))
    }

    /// The error completes a sentence that starts with the file's name.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let (shape, stored) = parse(bytes)?;
        Ok(Self { shape, numbers: stored.iter().map(|&pair| i16::from_le_bytes(pair)).collect() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = format!("{NAME}2\n{}\n", self.shape).into_bytes();
        bytes.extend(self.numbers.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes
    }

    /// Rounds real-valued weights in the same layout.
    pub fn quantised(shape: NetworkShape, real: &[f32]) -> Self {
        let layout = shape.layout();
        let numbers = (0..layout.length).map(|index| (real[index] * one(&layout, index)).round() as i16).collect();
        Self { shape, numbers }
    }

    pub fn real(&self) -> Vec<f32> {
        let layout = self.shape.layout();
        (0..layout.length).map(|index| f32::from(self.numbers[index]) / one(&layout, index)).collect()
    }
}

/// The embedded network's shape, and its weights where they lie in the program.
pub(super) fn champion_in_place() -> (NetworkShape, Stored<'static>) {
    parse(CHAMPION_FILE).expect("a test reads the embedded network")
}

fn parse(bytes: &[u8]) -> Result<(NetworkShape, Stored<'_>), &'static str> {
    const DAMAGED: &str = "is damaged or cut short; copy it again, as binary data and not as text";
    const NEWER: &str = "is a network of a newer release; upgrade Counterplay to use it";
    let rest = bytes.strip_prefix(NAME.as_bytes()).ok_or("is not a network written by `counterplay fit`")?;
    let (format, rest) = first_line(rest).ok_or(DAMAGED)?;
    let (shape, stored): (NetworkShape, Stored<'_>) = match format.parse::<u32>().map_err(|_| DAMAGED)? {
        1 => (NetworkShape::SMALLEST, pairs(rest).and_then(with_every_role).ok_or(DAMAGED)?.into()),
        2 => {
            let (shape, rest) = first_line(rest).ok_or(DAMAGED)?;
            // A file that names no sight has a sight of four. If it names one, that comes later and overrides the four.
            (format!("sight=4,{shape}").parse().map_err(|_| NEWER)?, pairs(rest).ok_or(DAMAGED)?.into())
        }
        _ => return Err(NEWER),
    };
    if stored.len() == shape.layout().length { Ok((shape, stored)) } else { Err(DAMAGED) }
}

/// Format 1 has weights for freestyle and for each colour in renju. The other rules get a copy of freestyle's.
fn with_every_role(format_1: &[[u8; 2]]) -> Option<Vec<[u8; 2]>> {
    const ROLES_OF_FORMAT_1: usize = 3;
    let shape = NetworkShape::SMALLEST;
    let layout = shape.layout();
    let mut numbers = format_1.to_vec();
    for (start, length) in [(layout.lines.start, shape.role_rows() * BLOCK), (layout.hidden_bias.start, shape.hidden)] {
        let stored = numbers.get(start..start + ROLES_OF_FORMAT_1 * length)?;
        let end = start + stored.len();
        let borrowed = stored[..length].repeat(ROLES - ROLES_OF_FORMAT_1);
        numbers.splice(end..end, borrowed);
    }
    Some(numbers)
}

/// The integer that stands for 1.0 at `index`.
fn one(layout: &Layout, index: usize) -> f32 {
    match index {
        _ if layout.gates.contains(&index) => GATE_ONE as f32,
        _ if index < layout.hidden_weights.start => CELL_ONE as f32,
        _ if index == layout.win_scale => 1.0,
        _ => HEAD_ONE as f32,
    }
}

fn pairs(bytes: &[u8]) -> Option<&[[u8; 2]]> {
    let (pairs, odd) = bytes.as_chunks();
    odd.is_empty().then_some(pairs)
}
