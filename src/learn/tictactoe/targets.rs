//! What the network should say of each move, worked out from the log alone.

use std::collections::BTreeMap;

use super::games::{Record, WEIGHT_SCALE};
use crate::engine::tictactoe::indices;
use crate::engine::tictactoe::network::{DRAW, STEP};
use crate::engine::tictactoe::solved::{BOARDS, key};
use crate::engine::tictactoe::symmetry::Shape;
use crate::engine::tictactoe::threats::Side;
use crate::game::{Game, Status, TicTacToe};

/// How much of a target is the move's average weight, which favours moves that random opponents answer badly.
const AVERAGE_SHARE: f64 = 0.2;
/// Extra worth for attacking and for winning at once. With the average, too little to lift a draw above a win.
const ATTACK_BONUS: f64 = 0.005;
const WIN_BONUS: f64 = 0.03;

/// A board that a move leaves, and the output wanted for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Example {
    pub shape: Shape,
    pub target: f32,
}

/// What the log says of the moves that leave one position.
#[derive(Clone, Copy, Default)]
struct Tally {
    position: TicTacToe,
    moves: u64,
    total_weight: u64,
    /// The cells that were played next.
    replies: u16,
}

fn tally(games: impl Iterator<Item = Record>) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); BOARDS];
    for record in games {
        for (before, index, weight) in record.moves() {
            tallies[key(&before)].replies |= 1 << index;
            let position = before.after(index);
            let tally = &mut tallies[key(&position)];
            (tally.position, tally.moves) = (position, tally.moves + 1);
            tally.total_weight += u64::from(weight);
        }
    }
    tallies.retain(|tally| tally.moves > 0);
    tallies
}

/// One example for each position in the log, turned and flipped ones taken together.
pub(super) fn examples(games: impl Iterator<Item = Record>) -> Vec<Example> {
    // Fullest boards first, so that every reply is valued before the move that it answers.
    let mut alike: BTreeMap<(u32, Shape), Vec<Tally>> = BTreeMap::new();
    for tally in tally(games) {
        alike.entry((tally.position.empty().count_ones(), Shape::of(&tally.position))).or_default().push(tally);
    }
    let mut backed_up: BTreeMap<Shape, f64> = BTreeMap::new();
    let example = |((_, shape), tallies): ((u32, Shape), Vec<Tally>)| {
        let sum = |part: fn(&Tally) -> u64| tallies.iter().map(part).sum::<u64>() as f64;
        let average = sum(|tally| tally.total_weight) / sum(|tally| tally.moves) / WEIGHT_SCALE;
        let replies = tallies.iter().flat_map(|tally| indices(tally.replies).map(|index| tally.position.after(index)));
        let best_reply = replies.filter_map(|reply| backed_up.get(&Shape::of(&reply)).copied()).reduce(f64::max);
        // A last move is worth its weight; any other, the opposite of the best reply that the log holds.
        let value = best_reply.map_or(average, |reply| 2.0 * DRAW - reply);
        backed_up.insert(shape, value);
        let worth = value + AVERAGE_SHARE * (average - value) + bonus(&tallies[0].position);
        Example { shape, target: ((worth - DRAW) / STEP) as f32 }
    };
    alike.into_iter().map(example).collect()
}

fn bonus(after: &TicTacToe) -> f64 {
    match after.status() {
        Status::Won(_) => WIN_BONUS,
        Status::Active if Side::of(after, after.turn().other()).wins() != 0 => ATTACK_BONUS,
        _ => 0.0,
    }
}
