//! Look-up tables that map the stones around a cell to its shapes and its evaluation feature.
//!
//! A line's key is `behind * halves + ahead`. Each half-line encodes its cells as base-3 digits, nearest first, plus an
//! offset for how many cells fit before the edge. A new stone therefore adds a constant to the key.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use super::Point;
use super::shape::{Ray, Shapes, Threat, Window, ray_length};
use crate::rules::Rule;
use crate::rules::gomoku::Colour;

/// How far the evaluation sees along a line, and how far a five reaches.
const SIGHT: usize = 4;
/// The number of views. A view is one colour's picture of a line: an unordered pair of rays of up to [`SIGHT`] cells.
/// Such rays are the numbers 1 to 31.
pub(crate) const VIEWS: usize = 31 * 32 / 2;
/// Features fit the 13 bits that an entry has for them.
pub(crate) const FEATURE_LIMIT: usize = 1 << 13;

/// Every view, in the order of its number.
pub(crate) fn views() -> impl Iterator<Item = Window> {
    (1..32).flat_map(|high| (1..=high).map(move |low| Window::new(low, high)))
}

fn view(behind: Ray, ahead: Ray) -> u16 {
    let low = u16::from(behind.min(ahead));
    let high = u16::from(behind.max(ahead));
    high * (high - 1) / 2 + low - 1
}

/// The half of a line on one side of a cell, as one colour sees it.
#[derive(Clone, Copy)]
struct Half {
    ray: Ray,
    ends_at_enemy: bool,
}

impl Half {
    const KINDS: usize = 128;

    /// Decodes `length` cells from the base-3 digits of `cells`.
    fn read(cells: u32, length: u32, colour: Colour) -> Self {
        let enemy = colour.other().index() as u32 + 1;
        let mut own = 0;
        for place in 0..length {
            let digit = cells / 3u32.pow(place) % 3;
            if digit == enemy {
                return Self { ray: own | 1 << place, ends_at_enemy: true };
            }
            own |= Ray::from(digit != 0) << place;
        }
        Self { ray: own | 1 << length, ends_at_enemy: false }
    }

    fn kind(self) -> usize {
        2 * usize::from(self.ray) + usize::from(self.ends_at_enemy)
    }
}

/// Every half-line as black and white see it, in key order.
fn halves(reach: usize) -> Vec<[Half; 2]> {
    let both = |length, cells| Colour::BOTH.map(|colour| Half::read(cells, length, colour));
    (0..=reach as u32).flat_map(|length| (0..3u32.pow(length)).map(move |cells| both(length, cells))).collect()
}

fn window(behind: Half, ahead: Half) -> Window {
    let shut = |window: Window, half: Half, side| if half.ends_at_enemy { window.shut_on(side) } else { window };
    shut(shut(Window::new(behind.ray, ahead.ray), behind, -1), ahead, 1)
}

fn within_sight(Half { ray, .. }: Half) -> Ray {
    if ray_length(ray) as usize > SIGHT { ray & 0b1111 | 0b10000 } else { ray }
}

/// A feature is the index of a pair of views, black's and white's. Feature 0 is any line with no stone in sight.
struct Features {
    views: Vec<[u16; 2]>,
    by_rays: HashMap<[[Ray; 2]; 2], u16>,
}

static FEATURES: LazyLock<Features> = LazyLock::new(|| {
    let mut features = Features { views: vec![[0, 0]], by_rays: HashMap::new() };
    let mut halves: Vec<[Ray; 2]> = halves(SIGHT).into_iter().map(|half| half.map(within_sight)).collect();
    halves.sort_unstable();
    halves.dedup();
    let mut numbers = HashMap::new();
    for (&behind, &ahead) in halves.iter().flat_map(|behind| halves.iter().map(move |ahead| (behind, ahead))) {
        let pair = [0, 1].map(|colour| view(behind[colour], ahead[colour]));
        let stoneless = behind.iter().chain(&ahead).all(|ray| ray.is_power_of_two());
        let number = || {
            features.views.push(pair);
            features.views.len() as u16 - 1
        };
        let feature = if stoneless { 0 } else { *numbers.entry(pair).or_insert_with(number) };
        features.by_rays.insert([behind, ahead], feature);
    }
    features
});

/// Black's and white's view for each feature.
pub(crate) fn feature_views() -> &'static [[u16; 2]] {
    &FEATURES.views
}

/// Black's shape in bits 0 to 2, the feature in bits 3 to 15, white's shape in bits 16 to 18.
#[derive(Clone, Copy)]
pub(super) struct Entry(u32);

impl Entry {
    const SHAPES: u32 = 0x0007_0007;

    pub fn feature(self) -> u16 {
        self.0 as u16 >> 3
    }

    /// Returns `shapes` with this entry's shapes written in for the neighbour's direction. Black's shapes are in the
    /// low 16 bits and white's in the high.
    #[inline(always)]
    pub fn replace(self, shapes: u32, neighbour: &Neighbour) -> u32 {
        shapes & neighbour.other_shapes | (self.0 & Self::SHAPES).wrapping_shl(neighbour.shape_shift.into())
    }
}

/// A cell in line with a new stone, and what the stone does to it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// What the stone adds to the cell's key.
    pub addition: u32,
    other_shapes: u32,
    pub offset: i16,
    pub direction: u8,
    shape_shift: u8,
}

pub(super) struct Patterns {
    /// How many cells each way affect a shape. A fifth cell matters if six in a line does not win, or if a five that is
    /// blocked at both ends does not.
    pub reach: usize,
    halves: u32,
    entries: Vec<Entry>,
    /// Indexed by the stone's colour, then by `16 * direction + reach + steps`, with `steps` from stone to cell.
    pub neighbours: [[Neighbour; 64]; 2],
    threats: [[Threat; Shapes::COMBINATIONS]; 2],
}

impl Patterns {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Patterns>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Self {
        let reach = if rule == Rule::Freestyle { SIGHT } else { SIGHT + 1 };
        let halves = halves(reach);
        // Many half-lines look alike to a colour, so each shape is worked out once.
        let mut shapes = vec![[None; 2]; Half::KINDS * Half::KINDS];
        let mut entry = |behind: [Half; 2], ahead: [Half; 2]| {
            let [black, white] = Colour::BOTH.map(|colour| {
                let side = colour.index();
                let known = &mut shapes[behind[side].kind() * Half::KINDS + ahead[side].kind()][side];
                *known.get_or_insert_with(|| window(behind[side], ahead[side]).shape(rule, colour)) as u32
            });
            let feature = FEATURES.by_rays[&[behind.map(within_sight), ahead.map(within_sight)]];
            Entry(black | u32::from(feature) << 3 | white << 16)
        };
        let mut entries = Vec::with_capacity(halves.len() * halves.len());
        for &behind in &halves {
            entries.extend(halves.iter().map(|&ahead| entry(behind, ahead)));
        }
        let neighbour = |colour: Colour, index: usize| {
            let direction = index / 16;
            let steps = (index % 16) as i32 - reach as i32;
            let digit = (colour.index() as u32 + 1) * 3u32.pow(steps.unsigned_abs()) / 3 * u32::from(steps != 0);
            Neighbour {
                addition: if steps > 0 { digit * halves.len() as u32 } else { digit },
                other_shapes: !(Entry::SHAPES << (3 * direction)),
                offset: Point::offset(direction, steps),
                direction: direction as u8,
                shape_shift: 3 * direction as u8,
            }
        };
        Self {
            reach,
            halves: halves.len() as u32,
            entries,
            neighbours: Colour::BOTH.map(|colour| std::array::from_fn(|index| neighbour(colour, index))),
            threats: Colour::BOTH
                .map(|colour| std::array::from_fn(|shapes| Shapes(shapes as u32).threat(rule.restricts(colour)))),
        }
    }

    /// The key of a line with no stones and this many cells on each side before the edge.
    pub fn empty_key(&self, behind: u32, ahead: u32) -> u32 {
        let offset = |cells: u32| (3u32.pow(cells.min(self.reach as u32)) - 1) / 2;
        offset(behind) * self.halves + offset(ahead)
    }

    #[inline(always)]
    pub fn entry(&self, key: u32) -> Entry {
        self.entries[key as usize]
    }

    #[inline(always)]
    pub fn threat(&self, shapes: u32, colour: Colour) -> Threat {
        self.threats[colour.index()][(shapes >> (16 * colour.index())) as usize % Shapes::COMBINATIONS]
    }
}
