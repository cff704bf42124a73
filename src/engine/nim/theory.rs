//! Nim solved by Grundy values. This drives the `perfect` agent, explains moves and scores models. No model learns from
//! it.

use std::ops::RangeInclusive;

use super::Heaps;
use crate::rules::{NimOptions, Take};

/// The period of the Grundy values: the least plus the greatest take, or `u32::MAX` if takes have no upper limit.
pub(super) fn period(rules: &NimOptions) -> u32 {
    rules.max_take.map_or(u32::MAX, |most| most.saturating_add(rules.min_take))
}

pub(super) fn grundy(rules: &NimOptions, stones: u32) -> u32 {
    stones % period(rules) / rules.min_take
}

/// The nim-sum of the heaps' Grundy values, and whether its meaning is reversed. In misère play it is reversed when no
/// value is above 1.
fn balance(rules: &NimOptions, heaps: impl Iterator<Item = u32>) -> (u32, bool) {
    let mut sum = 0;
    let mut largest = 0;
    for value in heaps.map(|stones| grundy(rules, stones)) {
        sum ^= value;
        largest = largest.max(value);
    }
    (sum, rules.misere && largest <= 1)
}

/// Whether the side to move wins under best play, or has already won.
pub(crate) fn wins(rules: &NimOptions, heaps: &Heaps) -> bool {
    let (sum, is_reversed) = balance(rules, heaps.iter().copied());
    (sum == 0) == is_reversed
}

/// The counts that win when taken from `heap`.
fn winning_counts(rules: &NimOptions, heaps: &Heaps, heap: usize) -> RangeInclusive<u32> {
    let others = heaps[..heap].iter().chain(&heaps[heap + 1..]).copied();
    let (sum, is_reversed) = balance(rules, others);
    let wanted = sum ^ u32::from(is_reversed);

    let stones = i64::from(heaps[heap]);
    let period = i64::from(period(rules));
    let least = i64::from(rules.min_take);
    let most = i64::from(*rules.takes(heaps[heap]).end());

    // The heap sizes with the wanted Grundy value form one run in each period. The range of takes is narrower than the
    // gap between runs, so at most one run can be reached.
    let offset = i64::from(wanted) * least;
    let cycle = (stones - least - offset).div_euclid(period) * period;
    let run_start = cycle + offset;
    let run_end = cycle + (offset + least).min(period) - 1;
    let first = (stones - run_end).max(least);
    let last = (stones - run_start).min(most);
    let reachable = offset < period && cycle >= 0 && first <= last;
    if reachable { first as u32..=last as u32 } else { RangeInclusive::new(1, 0) }
}

/// Every winning move, by heap and then by count.
pub(crate) fn winning_moves(rules: &NimOptions, heaps: &Heaps) -> impl Iterator<Item = Take> {
    heaps.live(rules).flat_map(|(heap, _)| winning_counts(rules, heaps, heap).map(move |count| Take { heap, count }))
}

/// The number of moves left under best play, or `None` if more than one heap is in play.
pub(super) fn plies_left(rules: &NimOptions, heaps: &Heaps) -> Option<u32> {
    let mut live = heaps.live(rules);
    let Some((_, stones)) = live.next() else { return Some(0) };
    let last = u32::from(rules.misere);
    let rounds = (stones - last * rules.min_take) / period(rules);
    live.next().is_none().then(|| 2 * rounds + last + u32::from(wins(rules, heaps)))
}

/// A move that decides the game now, by making the last move or, in misère, by leaving only that move.
pub(super) fn finishing_move(rules: &NimOptions, heaps: &Heaps) -> Option<Take> {
    let left = u32::from(rules.misere);
    if heaps.live(rules).count() as u32 > left + 1 {
        return None;
    }
    heaps.live(rules).find_map(|(heap, _)| {
        let take = Take { heap, count: winning_counts(rules, heaps, heap).next_back()? };
        (heaps.after(take).longest_game(rules) == left).then_some(take)
    })
}

/// Whether a move ends the game as a loss, or lets the opponent decide it with the next move.
pub(super) fn loses_at_once(rules: &NimOptions, heaps: &Heaps, take: Take) -> bool {
    let after = heaps.after(take);
    if after.is_over(rules) { rules.misere } else { finishing_move(rules, &after).is_some() }
}

/// The move that gives the opponent most chances to go wrong: the least take from the largest heap.
pub(super) fn stalling_move(rules: &NimOptions, heaps: &Heaps) -> Option<Take> {
    let smallest_takes = heaps.live(rules).map(|(heap, _)| Take { heap, count: rules.min_take });
    smallest_takes.max_by_key(|&take| (!loses_at_once(rules, heaps, take), heaps[take.heap]))
}

/// Best play for both sides: a winning move where there is one, and otherwise a stalling move.
pub(super) fn best_play(rules: &NimOptions, mut heaps: Heaps) -> impl Iterator<Item = Take> {
    std::iter::from_fn(move || {
        let take = finishing_move(rules, &heaps)
            .or_else(|| winning_moves(rules, &heaps).next())
            .or_else(|| stalling_move(rules, &heaps))?;
        heaps = heaps.after(take);
        Some(take)
    })
}
