//! Putting a position to an agent.

use std::time::Duration;

use super::player::{Ai, DEFAULT_TIME_MS};
use super::requests::DEFAULT_CANDIDATES;
use super::{Caller, Error, Result, Service};
use crate::catalog::Match;
use crate::catalog::view::Decision;
use crate::engine::{Level, Limits};
use crate::language::Language;
use crate::pool::{Purpose, Turn};
use crate::registry::{Context, Model, SearchMemory, Steps};

/// Hears a search's decision so far, on the thread that searches.
pub(super) type Listener = Box<dyn Fn(Decision) + Send + Sync>;

pub(super) struct Question {
    pub purpose: Purpose,
    pub ai: Ai,
    pub seed: u64,
    pub language: &'static Language,
    pub steps: Steps,
    /// What a game's clock can afford.
    pub budget: Option<Duration>,
    /// Bounds a search at level 10 in place of time, so that its answer repeats.
    pub nodes: Option<u64>,
    pub candidates: u64,
    /// How many of the candidates are searched in full.
    pub lines: u64,
    pub threads: u64,
    pub listener: Option<Listener>,
}

impl Question {
    /// For advice.
    pub(super) fn new(ai: Ai, seed: u64, language: &'static Language) -> Self {
        Self {
            purpose: Purpose::Advice,
            ai,
            seed,
            language,
            steps: Steps::One,
            budget: None,
            nodes: None,
            candidates: DEFAULT_CANDIDATES,
            lines: 0,
            threads: 1,
            listener: None,
        }
    }

    /// How long it is to search, unless its level bounds it.
    fn time(&self) -> Option<Duration> {
        let time = Duration::from_millis(self.ai.time_ms.unwrap_or(DEFAULT_TIME_MS));
        (self.ai.settings.level == Level::FULL).then_some(self.budget.map_or(time, |budget| budget.min(time)))
    }

    /// A lower level has nodes of its own.
    fn counted_nodes(&self) -> Option<u64> {
        self.nodes.filter(|_| self.ai.settings.level == Level::FULL)
    }

    fn answer(
        self,
        game: &dyn Match,
        model: Option<Model>,
        memory: &mut SearchMemory,
        turn: &Turn<'_>,
    ) -> Vec<Decision> {
        let Ai { agent, settings, .. } = self.ai;
        let usual = settings.limits(turn.deadline, self.budget);
        let limits = Limits {
            nodes: self.counted_nodes().or(usual.nodes),
            candidates: self.candidates.max(self.lines) as usize,
            lines: self.lines as usize,
            threads: (self.threads as usize).min(1 + turn.idle),
            ..usual
        };
        let context = Context { settings, model, limits, stop: turn.stop, memory };
        let mut decisions = match &self.listener {
            Some(listener) => {
                let progress = |decision| listener(self.present(decision));
                Vec::from_iter(game.analyse(agent, context, self.seed, &progress))
            }
            None => game.decide(agent, context, self.seed, self.steps),
        };
        if turn.was_shortened() {
            decisions.iter_mut().for_each(Decision::mark_shortened);
        }
        decisions.into_iter().map(|decision| self.present(decision)).collect()
    }

    /// Says as much as the AI may, in the language that was asked for.
    fn present(&self, mut decision: Decision) -> Decision {
        if !self.ai.explains {
            decision.keep_secret(self.language);
        } else if !self.language.is_built_in_english() {
            decision.translate(self.language);
        }
        decision
    }
}

impl Service {
    /// At least one decision. `game` must not be over.
    pub(super) async fn decide(&self, caller: &Caller, game: &dyn Match, question: Question) -> Result<Vec<Decision>> {
        let Ai { agent, model, .. } = question.ai;
        // The waits are boxed, as most moves have none and every request's future would hold them.
        let model = match model {
            Some(id) => Some(Box::pin(self.trained_model(id, game.entry())).await?),
            None if agent.self_taught => Some(Box::pin(self.self_taught_model(caller, question.purpose, game)).await?),
            None => None,
        };
        let decisions = if agent.timed {
            let game = game.duplicate();
            let most_threads = if question.time().is_some() { self.thinker.search_threads } else { 1 };
            let question = Question { threads: question.threads.min(most_threads as u64), ..question };
            let purpose = question.purpose;
            let time = question.time();
            let is_counted = question.counted_nodes().is_some();
            let answer = move |memory: &mut _, turn: &Turn<'_>| question.answer(&*game, model, memory, turn);
            if is_counted {
                Box::pin(self.thinker.search_to_the_end(caller, answer)).await?
            } else {
                Box::pin(self.thinker.search(caller, purpose, time, answer)).await?
            }
        } else {
            question.answer(game, model, &mut SearchMemory::default(), &Turn::unhurried())
        };
        if decisions.is_empty() {
            return Err(Error::Internal(format!("agent {} found no move", agent.name)));
        }
        let labels = [("game", game.entry().name()), ("agent", agent.name)];
        for decision in &decisions {
            self.thinker.record_time(labels, decision.time());
        }
        Ok(decisions)
    }

    pub(super) async fn decide_one(&self, caller: &Caller, game: &dyn Match, question: Question) -> Result<Decision> {
        Ok(self.decide(caller, game, question).await?.swap_remove(0))
    }
}
