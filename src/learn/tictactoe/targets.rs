//! What the network should say of each move, worked out from the log alone.

use std::collections::BTreeMap;

use super::games::{Record, WEIGHT_SCALE};
use crate::engine::tictactoe::indices;
use crate::engine::tictactoe::network::{DRAW, STEP};
use crate::engine::tictactoe::solved::{BOARDS, key};
use crate::engine::tictactoe::symmetry::Shape;
use crate::engine::tictactoe::threats::Side;
use crate::game::{Game, Status, TicTacToe};

/// How much of a target is the move's prospects, which favour traps among moves that are equal under best play.
const PROSPECTS_SHARE: f64 = 0.25;
/// Extra worth for attacking and for winning at once: too little to lift a draw above a win.
const ATTACK_BONUS: f64 = 0.002;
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

/// What a move is worth to its player, backed up from the ends of games.
#[derive(Clone, Copy)]
struct Worth {
    /// Against the best replies in the log.
    value: f64,
    /// Against any of the replies in the log, each as likely.
    prospects: f64,
    /// The opponent's prospects, when it then plays its best.
    opponent_prospects: f64,
}

impl Worth {
    /// A last move is worth its weight, and any other move follows from its `replies`.
    fn backed_up(weight: f64, replies: &[Self]) -> Self {
        let opposite = |worth: f64| 2.0 * DRAW - worth;
        if replies.is_empty() {
            return Self { value: weight, prospects: weight, opponent_prospects: opposite(weight) };
        }
        let best = |part: fn(&Self) -> f64| replies.iter().map(part).fold(f64::NEG_INFINITY, f64::max);
        Self {
            value: opposite(best(|reply| reply.value)),
            prospects: replies.iter().map(|reply| reply.opponent_prospects).sum::<f64>() / replies.len() as f64,
            opponent_prospects: best(|reply| reply.prospects),
        }
    }
}

/// One example for each position in the log, turned and flipped ones taken together.
pub(super) fn examples(games: impl Iterator<Item = Record>) -> Vec<Example> {
    // Fullest boards first, so that every reply is valued before the move that it answers.
    let mut alike: BTreeMap<(u32, Shape), Vec<Tally>> = BTreeMap::new();
    for tally in tally(games) {
        alike.entry((tally.position.empty().count_ones(), Shape::of(&tally.position))).or_default().push(tally);
    }
    let mut worths: BTreeMap<Shape, Worth> = BTreeMap::new();
    let example = |((_, shape), tallies): ((u32, Shape), Vec<Tally>)| {
        let sum = |part: fn(&Tally) -> u64| tallies.iter().map(part).sum::<u64>() as f64;
        let weight = sum(|tally| tally.total_weight) / sum(|tally| tally.moves) / WEIGHT_SCALE;
        let replies = tallies.iter().flat_map(|tally| indices(tally.replies).map(|index| tally.position.after(index)));
        let replies: Vec<Worth> = replies.map(|reply| worths[&Shape::of(&reply)]).collect();
        let worth @ Worth { value, prospects, .. } = Worth::backed_up(weight, &replies);
        worths.insert(shape, worth);
        let target = value + PROSPECTS_SHARE * (prospects - value) + bonus(&tallies[0].position);
        Example { shape, target: ((target - DRAW) / STEP) as f32 }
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
