//! How large a network is, and where each of its weights lies.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::engine::gomoku::board::features::{SIGHTS, View};
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

/// The numbers that the kernels take at a time.
pub(crate) const LANES: usize = 32;
/// Channels come in blocks of this many: half as one colour sees the cell, then half as the other does.
pub(crate) const BLOCK: usize = 2 * LANES;
pub(crate) const HALF: usize = BLOCK / 2;

/// With these limits, the largest network file is 12.5 MB.
pub(crate) const MOST_CHANNELS: usize = 4 * BLOCK;
pub(crate) const MOST_INPUTS: usize = 2 * MOST_CHANNELS;
pub(crate) const MOST_HIDDEN: usize = 2 * LANES;

/// A role is a set of line weights. Each rule has one, except renju, which has one for each colour.
pub(crate) const ROLES: usize = 6;
/// A line is straight or diagonal.
pub(crate) const SLANTS: usize = 2;
/// Row and column distances to a recent move that are told apart; the last stands for "further, or unknown".
pub(crate) const DISTANCES: usize = 7;

pub(crate) fn role(rule: Rule, colour: Colour) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Renju => 1 + colour.index(),
        Rule::Standard => 3,
        Rule::Caro => 4,
        Rule::Caro6 => 5,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NetworkShape {
    /// The number of channels of each cell.
    pub channels: usize,
    pub hidden: usize,
    /// Whether the cells' channels are also summed by region.
    pub has_regions: bool,
    /// How many cells the network sees each way along a line.
    pub sight: usize,
}

/// The sections of a network's weights, in the order of its file.
///
/// The head's inputs are each block's sum over cells and then its sum over regions, with the mover's halves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// `[block][role][slant][view][channel]`: what a side's view of a line adds to a cell, its own half first.
    pub lines: Range<usize>,
    /// `[block][channel of a half]`. Never positive, so that a cell with no stone in sight adds nothing.
    pub cell_bias: Range<usize>,
    /// `[block][channel]`. Never positive either.
    pub region_bias: Range<usize>,
    /// `[block][channel]`: how much a region's channel adds to the worth of the same channel in its cells.
    pub gates: Range<usize>,
    /// `[input][hidden]`.
    pub hidden_weights: Range<usize>,
    /// `[the mover's role][hidden]`.
    pub hidden_bias: Range<usize>,
    pub value_weights: Range<usize>,
    pub value_bias: usize,
    /// `[hidden][input]`: the whole position decides what each channel of a cell is worth as a move.
    pub policy_weights: Range<usize>,
    pub policy_bias: Range<usize>,
    /// `[moves ago][greater distance][lesser distance]`: what being near each of the last two moves adds to a move's
    /// logit.
    pub recency: Range<usize>,
    /// The search score that multiplies the odds of winning a real game by e.
    pub win_scale: usize,
    pub length: usize,
}

impl NetworkShape {
    /// The smallest shape, which every file of format 1 has.
    pub const SMALLEST: Self = Self { channels: BLOCK, hidden: LANES, has_regions: false, sight: 4 };

    /// How many views of a line the network tells apart.
    pub fn views(self) -> usize {
        View::count(self.sight)
    }

    /// The rows of line weights that one role has in one block.
    pub fn role_rows(self) -> usize {
        SLANTS * self.views()
    }

    /// The first of the rows of line weights, one for each view, that a role has along `direction`.
    pub fn first_row(self, block: usize, role: usize, direction: usize) -> usize {
        (block * ROLES + role) * self.role_rows() + direction / 2 * self.views()
    }

    /// One role's line weights in one block.
    pub fn role_lines(self, block: usize, role: usize) -> Range<usize> {
        self.first_row(block, role, 0) * BLOCK..self.first_row(block, role + 1, 0) * BLOCK
    }

    pub fn blocks(self) -> usize {
        self.channels / BLOCK
    }

    /// How many times each block enters the head: summed over cells, and perhaps over regions.
    pub fn poolings(self) -> usize {
        1 + usize::from(self.has_regions)
    }

    pub fn inputs(self) -> usize {
        self.channels * self.poolings()
    }

    pub fn layout(self) -> Layout {
        let mut end = 0;
        let mut section = |length: usize| {
            end += length;
            end - length..end
        };
        let regional = if self.has_regions { self.channels } else { 0 };
        Layout {
            lines: section(ROLES * self.role_rows() * self.channels),
            cell_bias: section(self.channels / 2),
            region_bias: section(regional),
            gates: section(regional),
            hidden_weights: section(self.inputs() * self.hidden),
            hidden_bias: section(ROLES * self.hidden),
            value_weights: section(self.hidden),
            value_bias: section(1).start,
            policy_weights: section(self.hidden * self.inputs()),
            policy_bias: section(self.inputs()),
            recency: section(2 * DISTANCES * DISTANCES),
            win_scale: section(1).start,
            length: end,
        }
    }
}

impl fmt::Display for NetworkShape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { channels, hidden, has_regions, sight } = *self;
        write!(out, "channels={channels},hidden={hidden},regions={},sight={sight}", u8::from(has_regions))
    }
}

impl FromStr for NetworkShape {
    type Err = &'static str;

    /// Parses a shape. A missing item is as in `channels=64,hidden=32,regions=1,sight=5`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut shape = Self { has_regions: true, sight: *SIGHTS.end(), ..Self::SMALLEST };
        for item in text.split(',') {
            let (name, number) = item.split_once('=').unwrap_or_default();
            let is_size = |number: usize, step: usize, most: usize| {
                number.is_multiple_of(step) && (step..=most).contains(&number)
            };
            match (name.trim(), number.trim().parse()) {
                ("channels", Ok(channels)) if is_size(channels, BLOCK, MOST_CHANNELS) => shape.channels = channels,
                ("hidden", Ok(hidden)) if is_size(hidden, LANES, MOST_HIDDEN) => shape.hidden = hidden,
                ("regions", Ok(regions @ (0 | 1))) => shape.has_regions = regions == 1,
                ("sight", Ok(sight)) if SIGHTS.contains(&sight) => shape.sight = sight,
                _ => return Err("a shape is channels=64|128|192|256,hidden=32|64,regions=0|1,sight=4|5"),
            }
        }
        Ok(shape)
    }
}
