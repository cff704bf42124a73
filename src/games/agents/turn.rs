//! Asking an agent for its turn, which in an opening protocol may be several steps.

use std::time::{Duration, Instant};

use super::AgentInfo;
use super::context::Context;
use crate::engine::Decision;
use crate::games::Variant;
use crate::rng::Rng;
use crate::rules::Status;
use crate::rules::history::History;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Steps {
    One,
    /// Every step until the other seat is to act.
    WholeTurn,
}

/// A decision, and how long it took.
pub(crate) struct Timed<M> {
    pub decision: Decision<M>,
    pub time: Duration,
}

impl<M> Timed<M> {
    pub(crate) fn map<N>(self, convert: fn(M) -> N) -> Timed<N> {
        Timed { decision: self.decision.map(convert), time: self.time }
    }
}

/// What `agent` would play next, within one deadline for all its steps. Empty if the game is over.
pub(crate) fn decide<G: Variant>(
    agent: &AgentInfo,
    history: &History<G>,
    mut context: Context<'_>,
    seed: u64,
    steps: Steps,
) -> Vec<Timed<G::Move>> {
    let mut position = history.position().clone();
    let seat = position.turn();
    let whole_turn = context.limits;
    let mut decided = Vec::new();
    loop {
        let began = Instant::now();
        context.limits = whole_turn.shared_by(if steps == Steps::One { 1 } else { position.shares_of_turn() });
        let mut rng = Rng::stream(seed, (history.moves().len() + decided.len()) as u64);
        let Some(decision) = decide_step(agent, &position, &mut context, &mut rng) else { return decided };
        let mv = decision.mv;
        decided.push(Timed { decision, time: began.elapsed() });
        let goes_on = steps == Steps::WholeTurn
            && position.play(mv).is_ok()
            && position.status() == Status::Active
            && position.turn() == seat;
        if !goes_on {
            return decided;
        }
    }
}

/// Like [`decide`] for one step. A timed agent passes each improved decision to `progress`.
pub(crate) fn analyse<G: Variant>(
    agent: &AgentInfo,
    history: &History<G>,
    mut context: Context<'_>,
    seed: u64,
    mut progress: impl FnMut(Timed<G::Move>),
) -> Option<Timed<G::Move>> {
    let began = Instant::now();
    let timed = |decision| Timed { decision, time: began.elapsed() };
    let position = history.position();
    let mut rng = Rng::stream(seed, history.moves().len() as u64);
    let decision = if agent.timed {
        position.search_aloud(&mut context, &mut rng, &mut |decision| progress(timed(decision)))
    } else {
        decide_step(agent, position, &mut context, &mut rng)
    };
    decision.map(timed)
}

pub(super) fn decide_step<G: Variant>(
    agent: &AgentInfo,
    position: &G,
    context: &mut Context<'_>,
    rng: &mut Rng,
) -> Option<Decision<G::Move>> {
    let registered = G::AGENTS.iter().find(|registered| registered.info.name == agent.name)?;
    (registered.decide)(position, context, rng)
}

/// An AI accepts a draw only if its position is not the better one. `mover_chances` is the strongest agent's estimate
/// for the side to move.
pub(crate) fn accepts_draw(mover_chances: Option<f64>, is_mover: bool) -> bool {
    mover_chances.is_some_and(|chances| if is_mover { chances <= 0.5 } else { chances >= 0.5 })
}
