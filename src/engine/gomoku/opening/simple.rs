//! How the agents that do not search get through an opening.

use std::sync::atomic::AtomicBool;

use super::facts::OpeningFact;
use crate::engine::gomoku::explain::explain;
use crate::engine::gomoku::simple::{CellWeights, Random, Weights};
use crate::engine::{Agent, Candidate, Decision, Explanation, Limits, Reason};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Phase, Step, Tournament};

impl Agent<Tournament> for Random {
    fn decide(
        &mut self,
        game: &Tournament,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
    ) -> Option<Decision<Step>> {
        if game.phase() == Phase::Play {
            return Some(self.decide(game.position(), limits, stop, rng)?.map(Step::from_move));
        }
        by_chance(game, limits, rng)
    }
}

impl Agent<Tournament> for Weights {
    fn decide(
        &mut self,
        game: &Tournament,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
    ) -> Option<Decision<Step>> {
        { CellWeights::DEFAULT }.decide(game, limits, stop, rng)
    }
}

/// Weights rank cells and say nothing of colours, so those are left to chance.
impl Agent<Tournament> for CellWeights {
    fn decide(
        &mut self,
        game: &Tournament,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
    ) -> Option<Decision<Step>> {
        let position = game.position();
        match game.phase() {
            Phase::Play if position.must_pass() => {
                let explanation = explain(position, Cell::PASS, None, Reason::Positional);
                return Some(Decision::new(Cell::PASS, explanation).map(Step::from_move));
            }
            Phase::Play => return Some(self.decide(position, limits, stop, rng)?.map(Step::from_move)),
            Phase::Choose | Phase::Declare => return by_chance(game, limits, rng),
            Phase::Place | Phase::Offer | Phase::Pick => {}
        }
        let legal = game.legal_moves();
        let every_cell = Limits { candidates: usize::MAX, ..*limits };
        let mut candidates = self.decide(position, &every_cell, stop, rng)?.candidates;
        candidates.retain(|candidate| legal.contains(&Step::Cell(candidate.mv)));
        if game.phase() == Phase::Pick {
            candidates.reverse();
            candidates.iter_mut().for_each(|candidate| candidate.score = -candidate.score);
        }
        let mv = candidates.first()?.mv;
        let cell = position.move_name(mv);
        let explanation = match game.phase() {
            Phase::Offer => Explanation::of(Reason::Positional, OpeningFact::OffersHeaviest { cell }, vec![mv]),
            Phase::Pick => Explanation::of(Reason::Positional, OpeningFact::PicksLightest { cell }, vec![mv]),
            _ => explain(position, mv, None, Reason::Positional),
        };
        candidates.truncate(limits.candidates);
        Some(Decision { candidates, ..Decision::new(mv, explanation) }.map(Step::Cell))
    }
}

fn by_chance(game: &Tournament, limits: &Limits, rng: &mut Rng) -> Option<Decision<Step>> {
    let mut steps = game.legal_moves();
    rng.shuffle(&mut steps);
    let step = *steps.first()?;
    let fact = match step {
        Step::Choose(colour) => OpeningFact::TakesByChance { colour },
        _ => OpeningFact::Chance { step: game.move_name(step) },
    };
    let cells = step.cell().map(Step::Cell).into_iter().collect();
    let mut decision = Decision::new(step, Explanation::of(Reason::Random, fact, cells));
    let chance = 1.0 / steps.len() as f64;
    decision.candidates = steps.into_iter().take(limits.candidates).map(|step| Candidate::new(step, chance)).collect();
    Some(decision)
}
