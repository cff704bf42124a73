//! Asking an agent for its decision in a position.

use std::time::{Duration, Instant};

use crate::engine::{Level, Limits, Pacing};
use crate::error::Error;
use crate::games::agents::{Context, Decided, Model, SearchMemory, Steps, Timed};
use crate::games::{Variant, agents};
use crate::rules::history::History;
use crate::rules::{AnyHistory, AnyMove, with_history};
use crate::server::pool::{Purpose, Turn};
use crate::server::session::game::Ai;
use crate::server::session::{Caller, Result, Service};
use crate::server::wire::{DEFAULT_CANDIDATES, DEFAULT_TIME_MS};

/// More than a level below 10 needs for its turn in an opening protocol.
const OPENING_STEP: Duration = Duration::from_millis(500);
/// The most time for finding a proven win again. That usually takes a few milliseconds.
const RECOVERY: Duration = Duration::from_secs(1);

/// Receives a search's interim decisions, on the thread that searches.
pub(crate) type Listener = Box<dyn Fn(Decided) + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Advice,
    /// The AI's own move in a game.
    Turn,
    /// A second try at a turn, with more time, because the first missed a win that was proven before.
    Recovery,
}

pub(crate) struct Question {
    pub purpose: Purpose,
    pub ai: Ai,
    pub seed: u64,
    pub steps: Steps,
    pub occasion: Occasion,
    /// The most thinking time that the game's clock allows.
    pub budget: Option<Duration>,
    /// Whether the search must play at its rating, so that neither load nor thrift may shorten it.
    pub is_unhurried: bool,
    /// Limits a level 10 search by nodes instead of time, so that its answer is repeatable.
    pub nodes: Option<u64>,
    pub candidates: u64,
    /// How many of the candidates are searched in full.
    pub lines: u64,
    pub threads: u64,
    pub listener: Option<Listener>,
}

impl Question {
    /// A question for advice: one step, on one thread, with no clock.
    pub(crate) fn new(ai: Ai, seed: u64) -> Self {
        Self {
            purpose: Purpose::Advice,
            ai,
            seed,
            steps: Steps::One,
            occasion: Occasion::Advice,
            budget: None,
            is_unhurried: false,
            nodes: None,
            candidates: DEFAULT_CANDIDATES,
            lines: 0,
            threads: 1,
            listener: None,
        }
    }

    /// How long to search. `None` below level 10, where the level's node limit ends the search.
    fn time(&self) -> Option<Duration> {
        if self.occasion == Occasion::Recovery {
            return Some(RECOVERY);
        }
        let time = Duration::from_millis(self.ai.time_ms.unwrap_or(DEFAULT_TIME_MS));
        (self.ai.settings.level == Level::FULL).then_some(self.budget.map_or(time, |budget| budget.min(time)))
    }

    /// Whether this is the turn of a search that proved a win at its last move.
    pub(crate) fn owes_win(&self, game: &AnyHistory) -> bool {
        self.occasion != Occasion::Advice
            && self.ai.agent.timed
            && with_history!(game, history => history.mover_has_proven_win())
    }

    /// The request's node limit, which applies only at level 10. Lower levels have their own.
    fn counted_nodes(&self) -> Option<u64> {
        self.nodes.filter(|_| self.ai.settings.level == Level::FULL)
    }

    fn answer(
        self,
        game: &AnyHistory,
        model: Option<Model>,
        memory: &mut SearchMemory,
        turn: &Turn<'_>,
    ) -> Vec<Decided> {
        let Ai { agent, settings, .. } = self.ai;
        let own_deadline = self.time().filter(|_| self.is_unhurried).map(|time| Instant::now() + time);
        let usual = settings.limits(turn.deadline.or(own_deadline), self.budget);
        let limits = Limits {
            nodes: self.counted_nodes().or(usual.nodes),
            candidates: self.candidates.max(self.lines) as usize,
            lines: self.lines as usize,
            threads: (self.threads as usize).min(1 + turn.idle),
            pacing: match self.occasion {
                Occasion::Advice => Pacing::WholeTime,
                // The levels were rated in the arena, which is patient.
                _ if self.is_unhurried => Pacing::Patient,
                _ => Pacing::Thrifty,
            },
            // Below level 10, only a recovery has the time to look for the win.
            has_proven_win: usual.deadline.is_some() && self.owes_win(game),
            ..usual
        };
        let context = Context { settings, model, limits, stop: turn.stop, memory };
        let decided = |Timed { decision, time }, shortened| {
            let mut decided = Decided { decision, agent: agent.name, time, limits, shortened };
            if !self.ai.explains {
                decided.drop_reason(game);
            }
            decided
        };
        let hear = self.listener.as_ref().map(|listener| |timed| listener(decided(timed, false)));
        let decisions = with_history!(game, history => self.ask(history, context, hear));
        decisions.into_iter().map(|timed| decided(timed, turn.was_shortened())).collect()
    }

    fn ask<G: Variant>(
        &self,
        history: &History<G>,
        context: Context<'_>,
        hear: Option<impl Fn(Timed<AnyMove>)>,
    ) -> Vec<Timed<AnyMove>> {
        let agent = self.ai.agent;
        let decisions = match hear {
            Some(hear) => {
                Vec::from_iter(agents::analyse(agent, history, context, self.seed, |timed| hear(timed.map(G::to_any))))
            }
            None => agents::decide(agent, history, context, self.seed, self.steps),
        };
        decisions.into_iter().map(|timed| timed.map(G::to_any)).collect()
    }
}

impl Service {
    /// Returns at least one decision. `game` must not be over.
    pub(crate) async fn decide(&self, caller: &Caller, game: &AnyHistory, question: Question) -> Result<Vec<Decided>> {
        let Ai { agent, model, .. } = question.ai;
        // These futures are boxed: most moves need no model, and every request's future would grow by their size.
        let model = match model {
            Some(id) => Some(Box::pin(self.trained_model(id, game.kind())).await?),
            None if agent.self_taught => Some(Box::pin(self.self_taught_model(caller, question.purpose, game)).await?),
            None => None,
        };
        let decisions = if agent.timed {
            let game = game.clone();
            let most_threads = if question.time().is_some() { self.thinker.search_threads } else { 1 };
            let question = Question { threads: question.threads.min(most_threads as u64), ..question };
            let purpose = question.purpose;
            // An opening's step can be a long search at any level, so it must not hold up the levels' brief moves.
            let is_opening = with_history!(&game, history => history.position().is_in_opening());
            let time = question.time().or(is_opening.then_some(OPENING_STEP));
            let is_counted = question.counted_nodes().is_some();
            let whole_time = time.filter(|_| question.is_unhurried);
            let answer = move |memory: &mut _, turn: &Turn<'_>| question.answer(&game, model, memory, turn);
            if is_counted {
                Box::pin(self.thinker.search_to_the_end(caller, answer)).await?
            } else if let Some(time) = whole_time {
                Box::pin(self.thinker.search_in_full(caller, time, answer)).await?
            } else {
                Box::pin(self.thinker.search(caller, purpose, time, answer)).await?
            }
        } else {
            question.answer(game, model, &mut SearchMemory::default(), &Turn::unhurried())
        };
        if decisions.is_empty() {
            return Err(Error::internal(format!("agent {} found no move", agent.name)));
        }
        let labels = [("game", game.kind().name()), ("agent", agent.name)];
        for decision in &decisions {
            self.thinker.record_time(labels, decision.time);
        }
        Ok(decisions)
    }

    pub(crate) async fn decide_one(&self, caller: &Caller, game: &AnyHistory, question: Question) -> Result<Decided> {
        Ok(self.decide(caller, game, question).await?.swap_remove(0))
    }
}
