//! The weaker levels. The further away the end of the game is, the less often the agent works out the best move.

use super::{Heaps, theory};
use crate::engine::Level;
use crate::rng::Rng;
use crate::rules::{NimOptions, Take};

/// By level, the chance of noticing a win or a loss that is one move away.
const ALERTNESS: [f64; 10] = [0.5, 0.8, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
/// By level, the number of moves from the end at which the agent works out half of its moves.
const REACH: [f64; 10] = [0.0, 0.5, 1.0, 3.0, 6.0, 11.0, 20.0, 40.0, 100.0, f64::INFINITY];

/// Beyond this many moves from the end, a position gets no harder.
const FAR: u32 = 30;

/// How many random moves the agent tries before it falls back on a stalling move.
const MAX_TRIES: usize = 8;

/// A careless move for a weak level, or `None` if the agent should play its best move this time.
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
    // Even a careless agent avoids a move that ends the game as a loss, while it has a choice.
    let looks_bad = |take| match alert {
        true => theory::loses_at_once(rules, heaps, take),
        false => rules.misere && heaps.after(take).is_over(rules),
    };
    let mut ideas = (0..MAX_TRIES).filter_map(|_| heaps.random_move(rules, rng));
    ideas.find(|&take| !looks_bad(take)).or_else(|| theory::stalling_move(rules, heaps))
}
