//! The training targets: the value that the network should give each move, worked out from the log alone.

use std::collections::BTreeMap;

use super::log::{LoggedGame, WEIGHT_SCALE};
use crate::engine::tictactoe::indices;
use crate::engine::tictactoe::network::{Canonical, DRAW, STEP};
use crate::engine::tictactoe::solved::{BOARDS, key};
use crate::engine::tictactoe::threats::Viewpoint;
use crate::rules::{Game, Status, TicTacToe};

/// The weight of a move's `prospects` in its target. Among moves that are equal under best play, this favours traps.
const PROSPECTS_SHARE: f64 = 0.25;
/// Extra worth for attacking and for winning at once: too little to lift a draw above a win.
const ATTACK_BONUS: f64 = 0.002;
const WIN_BONUS: f64 = 0.03;

/// What `logged` targets add to a move's own weight.
const LOGGED_ATTACK: f64 = 0.01;
const LOGGED_WIN: f64 = 0.1;
const LOGGED_FORK: f64 = -0.1;
const LOGGED_LOSS: f64 = -0.1;

/// A board that a move leaves, and the output wanted for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Example {
    pub shape: Canonical,
    pub target: f32,
}

impl Example {
    /// `worth` is on the scale of a log's weights.
    fn new(shape: Canonical, worth: f64) -> Self {
        Self { shape, target: ((worth - DRAW) / STEP) as f32 }
    }
}

/// What the log says of the moves that leave one position.
#[derive(Clone, Copy, Default)]
struct PositionTally {
    position: TicTacToe,
    moves: u64,
    total_weight: u64,
    /// The cells that were played next.
    replies: u16,
}

fn tally(games: impl Iterator<Item = LoggedGame>) -> Vec<PositionTally> {
    let mut tallies = vec![PositionTally::default(); BOARDS];
    for game in games {
        for mv in game.moves() {
            tallies[key(&mv.before)].replies |= 1 << mv.index;
            let position = mv.before.after(mv.index);
            let tally = &mut tallies[key(&position)];
            tally.position = position;
            tally.moves += 1;
            tally.total_weight += u64::from(mv.weight);
        }
    }
    tallies.retain(|tally| tally.moves > 0);
    tallies
}

/// What a move is worth to its player, backed up from the ends of games.
#[derive(Clone, Copy)]
struct MoveWorth {
    /// The value against the best replies in the log.
    value: f64,
    /// The expected value against an opponent who picks uniformly among the replies in the log.
    prospects: f64,
    /// The opponent's `prospects` after its best reply.
    opponent_prospects: f64,
}

impl MoveWorth {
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

/// One example for each position in the log, with values backed up from the ends of games. Symmetric positions are
/// merged.
pub(super) fn backed_up(games: impl Iterator<Item = LoggedGame>) -> Vec<Example> {
    // Fullest boards first, so that every reply is valued before the move that it answers.
    let mut alike: BTreeMap<(u32, Canonical), Vec<PositionTally>> = BTreeMap::new();
    for tally in tally(games) {
        alike.entry((tally.position.empty().count_ones(), Canonical::of(&tally.position))).or_default().push(tally);
    }
    let mut worths: BTreeMap<Canonical, MoveWorth> = BTreeMap::new();
    let example = |((_, shape), tallies): ((u32, Canonical), Vec<PositionTally>)| {
        let sum = |part: fn(&PositionTally) -> u64| tallies.iter().map(part).sum::<u64>() as f64;
        let weight = sum(|tally| tally.total_weight) / sum(|tally| tally.moves) / WEIGHT_SCALE;
        let replies = tallies.iter().flat_map(|tally| indices(tally.replies).map(|index| tally.position.after(index)));
        let replies: Vec<MoveWorth> = replies.map(|reply| worths[&Canonical::of(&reply)]).collect();
        let worth @ MoveWorth { value, prospects, .. } = MoveWorth::backed_up(weight, &replies);
        worths.insert(shape, worth);
        let target =
            value + PROSPECTS_SHARE * (prospects - value) + bonus(&tallies[0].position, ATTACK_BONUS, WIN_BONUS);
        Example::new(shape, target)
    };
    alike.into_iter().map(example).collect()
}

/// One example for each position in the log: the mean worth that the log gives the moves that leave it.
pub(super) fn logged(games: impl Iterator<Item = LoggedGame>) -> Vec<Example> {
    let mut sums: BTreeMap<Canonical, (f64, u32)> = BTreeMap::new();
    for game in games {
        let fork_marks = game.fork_marks();
        let ends_in_a_line = matches!(game.end.status(), Status::Won(_));
        for (ply, mv) in game.moves().enumerate() {
            let after = mv.before.after(mv.index);
            let mut worth = f64::from(mv.weight) / WEIGHT_SCALE + bonus(&after, LOGGED_ATTACK, LOGGED_WIN);
            if fork_marks >> ply & 1 == 1 {
                worth += LOGGED_FORK;
            }
            if ends_in_a_line && ply + 2 == game.len() {
                worth += LOGGED_LOSS;
            }
            let (total, moves) = sums.entry(Canonical::of(&after)).or_default();
            *total += worth;
            *moves += 1;
        }
    }
    sums.into_iter().map(|(shape, (total, moves))| Example::new(shape, total / f64::from(moves))).collect()
}

fn bonus(after: &TicTacToe, for_attack: f64, for_win: f64) -> f64 {
    match after.status() {
        Status::Won(_) => for_win,
        Status::Active if Viewpoint::of(after, after.turn().other()).wins() != 0 => for_attack,
        _ => 0.0,
    }
}
