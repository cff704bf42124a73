//! The three Nim agents: learned, perfect and random.

use std::iter::once;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::explain::{evaluation, explain, explain_by_values};
use super::levels::guess;
use super::table::TablePosition;
use super::{Heaps, Table, theory};
use crate::engine::{Agent, Candidate, Decision, Evaluation, Limits, Outcome, Reason, Stats, Variation};
use crate::rng::Rng;
use crate::rules::{Game, Nim, Take};

/// Reported lines are cut at this length, because a game can last thousands of moves.
const LONGEST_LINE: usize = 40;

/// Builds the decision that plays the first move of `ranked`.
fn decide(
    game: &Nim,
    limits: &Limits,
    fallback: Reason,
    ranked: impl IntoIterator<Item = (Take, f64)>,
) -> Option<Decision<Take>> {
    let mut ranked = ranked.into_iter().peekable();
    let &(take, _) = ranked.peek()?;
    let rules = game.options();
    let heaps = Heaps::new(game.heaps());
    let mut candidates: Vec<_> = ranked.take(listed(limits)).map(|(take, score)| Candidate::new(take, score)).collect();
    // At a low level the chosen move may not have the best score.
    candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
    let variation = |candidate: &Candidate<Take>| Variation {
        evaluation: evaluation(rules, &heaps, candidate.mv),
        line: once(candidate.mv)
            .chain(theory::best_play(rules, heaps.after(candidate.mv)))
            .take(LONGEST_LINE)
            .collect(),
    };
    Some(Decision {
        evaluation: evaluation(rules, &heaps, take),
        variations: candidates.iter().take(limits.lines).map(variation).collect(),
        candidates,
        stats: Stats { nodes: 1, depth: 1 },
        ..Decision::new(take, explain(rules, &heaps, take, fallback))
    })
}

fn listed(limits: &Limits) -> usize {
    limits.candidates.max(limits.lines)
}

/// Plays Nim from a table of values that it learned by playing itself.
///
/// The agent has no move in a position outside its table.
#[derive(Clone, Debug)]
pub struct Learned {
    table: Arc<Table>,
}

impl Learned {
    /// The agent that plays by `table`.
    pub fn new(table: Arc<Table>) -> Self {
        Self { table }
    }
}

impl Agent<Nim> for Learned {
    fn decide(&mut self, game: &Nim, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Take>> {
        let here = self.table.find(game)?;
        let careless = guess(game.options(), &here.heaps, limits.level, rng);
        let take = careless.or_else(|| here.choice(rng))?;
        let is_guess = careless.is_some() || here.value(take) == 0.0;
        let weighs_others = careless.is_none() || limits.lines > 1;
        let others = if weighs_others { runners_up(&here, take, listed(limits).saturating_sub(1)) } else { Vec::new() };
        let ranked = [(take, here.value(take))].into_iter().chain(others);
        let mut decision = decide(game, limits, if is_guess { Reason::Random } else { Reason::Learned }, ranked)?;

        // Keep the explanation from Nim theory only if the learned values have settled every position. Otherwise say
        // just what the values show.
        let verdicts = self.table.verdicts();
        let opponent_loses = verdicts.is_lost(here.after(take));
        let left = here.heaps.after(take);
        if (verdicts.undecided > 0 || opponent_loses.is_none()) && !left.is_over(game.options()) {
            decision.explanation = explain_by_values(&left, take, opponent_loses, is_guess);
            decision.evaluation = evaluation_by_values(opponent_loses);
        }
        for (variation, candidate) in decision.variations.iter_mut().zip(&decision.candidates) {
            if verdicts.undecided > 0 && !here.heaps.after(candidate.mv).is_over(game.options()) {
                variation.evaluation = evaluation_by_values(verdicts.is_lost(here.after(candidate.mv)));
                variation.line.truncate(1);
            }
        }
        Some(decision)
    }
}

/// An evaluation that claims only what the table shows about the position after the move.
fn evaluation_by_values(opponent_loses: Option<bool>) -> Evaluation {
    match opponent_loses {
        Some(true) => Evaluation::proven(Outcome::Win, None),
        Some(false) => Evaluation::proven(Outcome::Loss, None),
        None => Evaluation::default(),
    }
}

/// The `count` moves other than `chosen` with the highest values, best first.
fn runners_up(here: &TablePosition, chosen: Take, count: usize) -> Vec<(Take, f64)> {
    let mut best: Vec<_> = here.moves().filter(|&take| take != chosen).map(|take| (take, here.value(take))).collect();
    best.sort_by(|(_, one), (_, other)| other.partial_cmp(one).expect("a table holds no NaN"));
    best.truncate(count);
    best
}

/// Plays Nim of any size by its Grundy values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Perfect;

impl Agent<Nim> for Perfect {
    fn decide(&mut self, game: &Nim, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Take>> {
        let rules = game.options();
        let heaps = Heaps::new(game.heaps());
        let scored = |take| (take, if theory::wins(rules, &heaps.after(take)) { -1.0 } else { 1.0 });
        let careless = guess(rules, &heaps, limits.level, rng);
        if let Some(take) = careless.filter(|_| limits.lines <= 1) {
            return decide(game, limits, Reason::Random, [scored(take)]);
        }
        let winning = || theory::winning_moves(rules, &heaps);
        let chosen = careless
            .or_else(|| theory::finishing_move(rules, &heaps))
            .or_else(|| winning().nth(rng.below(winning().count())))
            .or_else(|| theory::stalling_move(rules, &heaps))?;
        let losing = heaps.moves(rules).filter(|&take| theory::wins(rules, &heaps.after(take)));
        let others = winning().chain(losing).filter(|&take| take != chosen);
        let fallback = if careless.is_some() { Reason::Random } else { Reason::Positional };
        decide(game, limits, fallback, [chosen].into_iter().chain(others).map(scored))
    }
}

/// Plays any legal Nim move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Agent<Nim> for Random {
    fn decide(&mut self, game: &Nim, limits: &Limits, _: &AtomicBool, rng: &mut Rng) -> Option<Decision<Take>> {
        let rules = game.options();
        let heaps = Heaps::new(game.heaps());
        let chosen = heaps.random_move(rules, rng)?;
        let ranked = [chosen].into_iter().chain(heaps.moves(rules).filter(|&take| take != chosen));
        decide(game, limits, Reason::Random, ranked.map(|take| (take, 0.0)))
    }
}
