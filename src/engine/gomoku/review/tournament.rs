//! Reviews a tournament game. Each step of the opening is compared with the engine's own choice, and the rest is
//! reviewed as ordinary play.

use std::sync::atomic::AtomicBool;

use super::judge::TELLING_POINTS;
use super::line::{MISTAKE, loss, severity};
use crate::engine::gomoku::Search;
use crate::engine::gomoku::opening::facts::{OpeningFact, percent};
use crate::engine::review::{Fault, FaultKind, Judgement, Review, ReviewedMove, Verdict};
use crate::engine::{Agent, Decision, Limits};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Phase, Seat, Step, Tournament};

/// The opening, if there is one, gets the review's nodes divided by this number.
const OPENING_SHARE: u64 = 3;
/// An opening should leave a fair game, so a step that leaves less than this is not praised.
const FAIR_CHANCE: f64 = 0.25;

impl Search {
    /// Judges `steps`, played from `start`, up to the first that is not legal. `loser` is who lost, by any means.
    pub(crate) fn review(
        &mut self,
        start: &Tournament,
        steps: &[Step],
        loser: Option<Seat>,
        nodes: u64,
        stop: &AtomicBool,
    ) -> Review<Step> {
        let mut opening = vec![start.clone()];
        let mut game = start.clone();
        for &step in steps {
            if game.phase() == Phase::Play || game.play(step).is_err() {
                break;
            }
            opening.push(game.clone());
        }
        let (opening_steps, play) = steps.split_at(opening.len() - 1);
        let opening_nodes = if opening_steps.is_empty() { 0 } else { nodes / OPENING_SHARE };
        let play: Vec<Cell> = play.iter().map(|step| step.cell().unwrap_or(Cell::PASS)).collect();

        let mut moves = self.judge_opening(&opening, opening_steps, opening_nodes, stop);
        for judged in self.judge_moves(game.position(), &play, nodes - opening_nodes, stop) {
            moves.push(ReviewedMove { seat: game.seat_of(judged.seat.into()), ..judged.map(Step::from_move) });
        }
        Review::new(moves, loser)
    }

    /// `games` holds the game before each of `steps`, and after the last.
    fn judge_opening(
        &mut self,
        games: &[Tournament],
        steps: &[Step],
        nodes: u64,
        stop: &AtomicBool,
    ) -> Vec<ReviewedMove<Step>> {
        if steps.is_empty() {
            return Vec::new();
        }
        let offers = games.iter().filter(|game| game.phase() == Phase::Offer).count();
        let limits = Limits { candidates: 1, ..Limits::nodes(nodes / (games.len() + offers) as u64) };
        let plans: Vec<_> = games.iter().map_while(|game| self.decide(game, &limits, stop, &mut Rng::new(0))).collect();
        let first_offer = games.iter().position(|game| game.phase() == Phase::Offer);
        let mut judged = Vec::with_capacity(steps.len());
        for (&step, (pair, around)) in steps.iter().zip(games.windows(2).zip(plans.windows(2))) {
            let seat = pair[0].turn();
            let kept = if pair[1].turn() == seat { chance_of(&around[1]) } else { 1.0 - chance_of(&around[1]) };
            let weighed = match (step, first_offer) {
                // Rate each offer by itself. The opponent picks the weakest one, so by the game's chance every offer
                // after a bad one would look harmless.
                (Step::Cell(cell), Some(first)) if pair[0].phase() == Phase::Offer => {
                    let answer = self.decide(&super::after(pair[0].position(), cell), &limits, stop, &mut Rng::new(0));
                    [chance_of(&plans[first]), answer.map_or(kept, |answer| 1.0 - chance_of(&answer))]
                }
                _ => [chance_of(&around[0]), kept],
            };
            judged.push(judge(step, &pair[0], around, weighed, kept).on(step, seat, [weighed[0], kept], None));
        }
        judged
    }
}

/// Nothing is called proven in an opening, so the chance is never 0 or 1.
fn chance_of<M>(plan: &Decision<M>) -> f64 {
    plan.evaluation.win_probability.unwrap_or(0.5).clamp(0.001, 0.999)
}

/// Judges one step of the opening. `plans` are the engine's decisions before and after `step`.
///
/// `hoped` is the win probability of the engine's own step, and `worth` that of `step`. `kept` is the seat's win
/// probability in the game afterwards, which differs from `worth` only for an offer.
fn judge(
    step: Step,
    game: &Tournament,
    plans: &[Decision<Step>],
    [hoped, worth]: [f64; 2],
    kept: f64,
) -> Verdict<Step> {
    let better = plans[0].mv;
    let loss = if step == better { 0.0 } else { loss(hoped, worth) };
    let cells = step.cell().map(Step::Cell).into_iter().collect();
    if loss >= MISTAKE {
        let (name, chance, better_chance) = (game.move_name(better), percent(worth), percent(hoped));
        let fact = match game.phase() {
            Phase::Offer => OpeningFact::WeakOffer { chance, better: name },
            _ if better_chance < chance + TELLING_POINTS => OpeningFact::Weaker { better: name },
            _ => OpeningFact::GivesUp { chance, better: name, better_chance },
        };
        let fault = Fault { kind: FaultKind::GaveUpGround, better_line: vec![better], line: plans[1].line.clone() };
        return Verdict { judgement: severity(hoped, worth), loss, fault: Some(fault), why: fact.into(), cells };
    }
    let chance = percent(kept);
    let fact = match step == better {
        _ if kept < FAIR_CHANCE => OpeningFact::Behind { chance },
        true => OpeningFact::Best { chance },
        false => OpeningFact::Sound { chance },
    };
    Verdict { loss, ..Verdict::sound(if step == better { Judgement::Best } else { Judgement::Good }, fact, cells) }
}
