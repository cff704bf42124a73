//! Weaker levels: the further off the end of the game is, the less often the player works it out.

use super::{Heaps, theory};
use crate::engine::Level;
use crate::rng::Rng;
use crate::rules::{NimOptions, Take};

/// By level, the chance of noticing a win or a loss that is one move away.
const ALERTNESS: [f64; 10] = [0.5, 0.8, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
/// By level, the distance from the end at which the player works out half of its moves.
const REACH: [f64; 10] = [0.0, 0.5, 1.0, 3.0, 6.0, 11.0, 20.0, 40.0, 100.0, f64::INFINITY];

/// Beyond this many moves from the end, a position gets no harder.
const FAR: u32 = 30;

/// How many moves a player looks at before it settles for a cautious one.
const SECOND_THOUGHTS: usize = 8;

/// The move of a player who does not work this one out, or `None` when it does.
pub(super) fn guess(rules: &NimOptions, heaps: &Heaps, level: Level, rng: &mut Rng) -> Option<Take> {
    if level == Level::FULL {
        return None;
    }
    let distance = f64::from(heaps.longest_game(rules).clamp(1, FAR));
    if rng.chance(level.interpolate(1, &REACH, |reach| 1.0 - distance / (reach + distance))) {
        return None;
    }
    let alert = rng.chance(level.interpolate(1, &ALERTNESS, |&chance| chance));
    if let Some(take) = theory::finishing_move(rules, heaps).filter(|_| alert) {
        return Some(take);
    }
    // Even a careless player does not end the game against itself while it has a choice.
    let looks_bad = |take| match alert {
        true => theory::loses_at_once(rules, heaps, take),
        false => rules.misere && heaps.after(take).is_over(rules),
    };
    let mut ideas = (0..SECOND_THOUGHTS).filter_map(|_| heaps.random_move(rules, rng));
    ideas.find(|&take| !looks_bad(take)).or_else(|| theory::stalling_move(rules, heaps))
}
