//! What the network is told about a line through a cell.
//!
//! A *view* is one colour's picture of the line: an unordered pair of rays. A *feature* is the pair of black's view and
//! white's. A network's *sight* is how many cells of each ray it looks at.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::halves::{HALVES, REACH};
use super::shape::{Ray, Window, ray_length};

pub(crate) const SIGHTS: RangeInclusive<usize> = 4..=REACH;
/// A power of two above the number of features, so that masking a feature replaces its bounds check.
pub(crate) const FEATURE_LIMIT: usize = 1 << 13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct View {
    low: Ray,
    high: Ray,
}

impl View {
    fn new(one: Ray, other: Ray) -> Self {
        Self { low: one.min(other), high: one.max(other) }
    }

    /// How many views there are with this sight.
    pub const fn count(sight: usize) -> usize {
        ((2 << sight) - 1) << sight
    }

    /// Every view with this sight, in the order of its number.
    pub fn all(sight: usize) -> impl Iterator<Item = Self> {
        (1..2 << sight).flat_map(|high| (1..=high).map(move |low| Self { low, high }))
    }

    pub fn number(self) -> usize {
        let high = usize::from(self.high);
        high * (high - 1) / 2 + usize::from(self.low) - 1
    }

    /// The view as a shorter sight has it.
    pub fn within(self, sight: usize) -> Self {
        let cut = |ray: Ray| if ray_length(ray) as usize > sight { ray % (1 << sight) + (1 << sight) } else { ray };
        Self::new(cut(self.low), cut(self.high))
    }

    pub fn window(self) -> Window {
        Window::new(self.low, self.high)
    }

    fn has_stone(self) -> bool {
        !self.low.is_power_of_two() || !self.high.is_power_of_two()
    }
}

/// The feature of each line, by the line's key.
pub(crate) type FeatureTable = [u16; 1 << 16];

struct Features {
    by_key: Box<FeatureTable>,
    /// Black's and white's view, by feature.
    views: Vec<[View; 2]>,
}

static FEATURES: LazyLock<Features> = LazyLock::new(|| {
    let mut by_key = vec![0; 1 << 16];
    let mut views = Vec::new();
    let mut numbers = HashMap::new();
    for (key, behind, ahead) in HALVES.lines() {
        let pair = [0, 1].map(|colour| View::new(behind[colour].ray, ahead[colour].ray));
        // Every line with no stone is feature 0, which key 0 creates. One shared row is kinder to the cache.
        if key == 0 || pair.into_iter().any(View::has_stone) {
            by_key[key] = *numbers.entry(pair).or_insert_with(|| {
                views.push(pair);
                views.len() as u16 - 1
            });
        }
    }
    Features { by_key: by_key.try_into().expect("the table was made with this length"), views }
});

pub(crate) fn feature_table() -> &'static FeatureTable {
    &FEATURES.by_key
}

/// For each feature, the numbers of black's and white's view, or `None` if no stone is in sight.
pub(crate) fn feature_views(sight: usize) -> Vec<Option<[u16; 2]>> {
    let numbers = |pair: &[View; 2]| {
        let pair = pair.map(|view| view.within(sight));
        pair.into_iter().any(View::has_stone).then(|| pair.map(|view| view.number() as u16))
    };
    FEATURES.views.iter().map(numbers).collect()
}
