//! The interface between the referee and the two sides of a match, and its implementation for built-in agents.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::engine::{Agent, Level, Limits, Outcome};
use crate::games::Variant;
use crate::games::agents::AgentSettings;
use crate::rng::Rng;
use crate::rules::Game;
use crate::rules::clock::Clock;

/// Why a player lost without the game being played out. Any lines after a cause's first are a program's error output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Forfeit {
    #[error("crashed: {0}")]
    Crashed(String),
    #[error("ran out of time: {0}")]
    OutOfTime(String),
    #[error("moved illegally: {0}")]
    Illegal(String),
    #[error("refused to play: {0}")]
    Refused(String),
    #[error("was withdrawn from the match, after {0} games in a row lost on time")]
    Withdrawn(usize),
}

pub(super) struct Answer<M> {
    pub mv: M,
    pub time: Duration,
    pub proof: Option<Outcome>,
    /// What a program asked to have counted during this move.
    pub counts: Vec<String>,
}

impl<M> Answer<M> {
    pub(super) fn new(mv: M, time: Duration) -> Self {
        Self { mv, time, proof: None, counts: Vec::new() }
    }
}

/// What a player is shown when it is to move.
pub(super) struct Turn<'a, G: Game> {
    pub game: &'a G,
    pub moves: &'a [G::Move],
    /// Whether the same seat took the last step too.
    pub goes_on: bool,
    pub clock: Option<Clock>,
    pub grace: Duration,
    pub stop: &'a AtomicBool,
}

impl<G: Game> Turn<'_, G> {
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.clock.map(|clock| clock.remaining(self.game.turn()))
    }

    /// The time for this move: `limit`, or less if the clock runs out sooner.
    pub(super) fn time_within(&self, limit: Duration) -> Duration {
        self.time_left().map_or(limit, |left| left.min(limit))
    }
}

pub(super) trait MatchPlayer<G: Game> {
    fn new_game(&mut self, _start: &G, _clock: Option<Clock>) -> Result<(), Forfeit> {
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, G>, rng: &mut Rng) -> Result<Answer<G::Move>, Forfeit>;
}

type Launched<G> = io::Result<Box<dyn MatchPlayer<G>>>;

/// One side of a match. Each thread launches its own player, and another after a forfeit.
pub(crate) struct Entrant<G: Game> {
    pub(super) name: String,
    pub(super) time_limit: Option<Duration>,
    pub(super) launch: Box<dyn Fn() -> Launched<G> + Sync>,
}

impl<G: Game> Entrant<G> {
    pub(super) fn new(
        name: String,
        time_limit: Option<Duration>,
        launch: impl Fn() -> Launched<G> + Sync + 'static,
    ) -> Self {
        Self { name, time_limit, launch: Box::new(launch) }
    }
}

/// How an agent plays in a match. The default is full strength on one thread, with no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub settings: AgentSettings,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub threads: Option<usize>,
    /// Whether the steps of an opening protocol are left to chance, to measure what the agent's own are worth.
    pub opens_at_random: bool,
}

impl<G: Variant> Entrant<G> {
    pub(crate) fn agent(name: String, effort: Effort, make: impl Fn() -> Box<dyn Agent<G>> + Sync + 'static) -> Self {
        // Lower levels are bounded by nodes and have no clock to keep.
        let time_limit = effort.time.filter(|_| effort.settings.level == Level::FULL);
        Self::new(name, time_limit, move || {
            Ok(Box::new(AgentPlayer { agent: make(), effort, spent: Duration::ZERO, has_proven_win: false }))
        })
    }
}

struct AgentPlayer<G> {
    agent: Box<dyn Agent<G>>,
    effort: Effort,
    /// The time spent on the earlier steps of this turn.
    spent: Duration,
    has_proven_win: bool,
}

impl<G: Variant> MatchPlayer<G> for AgentPlayer<G> {
    fn new_game(&mut self, _: &G, _: Option<Clock>) -> Result<(), Forfeit> {
        self.has_proven_win = false;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, G>, rng: &mut Rng) -> Result<Answer<G::Move>, Forfeit> {
        let Effort { settings, time, nodes, threads, opens_at_random } = self.effort;
        if opens_at_random && turn.game.is_in_opening() {
            let steps = turn.game.legal_moves();
            return Ok(Answer::new(steps[rng.below(steps.len())], Duration::ZERO));
        }
        let threads = threads.unwrap_or(1);
        let began = Instant::now();
        let budget = turn.clock.map(|clock| clock.budget(turn.game.turn()));
        if !turn.goes_on {
            self.spent = Duration::ZERO;
        }
        let time = time.map(|time| super::brain::within(time).saturating_sub(self.spent));
        let time = time.into_iter().chain(budget).min().map(|time| time / turn.game.shares_of_turn());
        let limits = settings.limits(time.and_then(|time| began.checked_add(time)), budget);
        let nodes = limits.nodes.into_iter().chain(nodes).min();
        let limits = Limits { nodes, candidates: 1, threads, has_proven_win: self.has_proven_win, ..limits };
        let decision = catch_unwind(AssertUnwindSafe(|| self.agent.decide(turn.game, &limits, turn.stop, rng)))
            .map_err(|_| Forfeit::Crashed("the agent panicked".into()))?
            .ok_or_else(|| Forfeit::Refused("the agent gave no move".into()))?;
        self.spent += began.elapsed();
        self.has_proven_win = decision.evaluation.is_proven_win();
        Ok(Answer { proof: decision.evaluation.outcome, ..Answer::new(decision.mv, began.elapsed()) })
    }
}
