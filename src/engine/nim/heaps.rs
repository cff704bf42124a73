//! A Nim position that is copied without allocating.

use std::ops::Deref;

use crate::rng::Rng;
use crate::rules::nim::MAX_HEAPS;
use crate::rules::{NimOptions, Take};

/// The stones in each heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heaps {
    stones: [u32; MAX_HEAPS],
    len: usize,
}

impl Deref for Heaps {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.stones[..self.len]
    }
}

impl Heaps {
    /// `heaps` must come from a valid game, so that there are at most `MAX_HEAPS`.
    pub(crate) fn new(heaps: &[u32]) -> Self {
        let mut stones = [0; MAX_HEAPS];
        stones[..heaps.len()].copy_from_slice(heaps);
        Self { stones, len: heaps.len() }
    }

    /// The position after a legal move.
    pub(crate) fn after(mut self, take: Take) -> Self {
        self.stones[take.heap] -= take.count;
        self
    }

    /// The heaps that a move can still take from, as (heap, stones).
    pub(crate) fn live(&self, rules: &NimOptions) -> impl Iterator<Item = (usize, u32)> {
        self.iter().copied().enumerate().filter(|&(_, stones)| stones >= rules.min_take)
    }

    pub(crate) fn is_over(&self, rules: &NimOptions) -> bool {
        self.live(rules).next().is_none()
    }

    /// The most moves that the game can still last.
    pub(crate) fn longest_game(&self, rules: &NimOptions) -> u32 {
        self.iter().map(|stones| stones / rules.min_take).sum()
    }

    /// The legal moves, by heap and then by count.
    pub(crate) fn moves(&self, rules: &NimOptions) -> impl Iterator<Item = Take> {
        self.live(rules).flat_map(|(heap, stones)| rules.takes(stones).map(move |count| Take { heap, count }))
    }

    /// Picks a legal move uniformly at random, without listing them all.
    pub(crate) fn random_move(&self, rules: &NimOptions, rng: &mut Rng) -> Option<Take> {
        let choices = |stones| rules.takes(stones).count();
        let mut drawn = rng.below(self.iter().map(|&stones| choices(stones)).sum());
        for (heap, &stones) in self.iter().enumerate() {
            match drawn.checked_sub(choices(stones)) {
                Some(rest) => drawn = rest,
                None => return Some(Take { heap, count: rules.min_take + drawn as u32 }),
            }
        }
        None
    }
}
