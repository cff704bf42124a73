//! An AI's turn in a stored game.
//!
//! Without a clock, a move and its reply are stored together or not at all. With a clock the move may be stored first,
//! because the mover's time runs in the database until the move is there.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use crate::error::Error;
use crate::games::agents::{Decided, Steps};
use crate::rules::{AnyHistory, MoveError};
use crate::server::pool::{Client, Purpose};
use crate::server::session::game::AI_WAIT_MS;
use crate::server::session::thinking::{Occasion, Question};
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Id, Swap};
use crate::server::wire::DEFAULT_TIME_MS;

/// On a clock, a move waits this long for its reply before it is stored alone.
const PATIENCE_MS: i64 = 500;
/// The thinking limit for a turn that no client asked for, so that the turn is played within five seconds.
const UNASKED_THINKING: Duration = Duration::from_secs(2);
/// How long a replica's claim on such a turn lasts. After that, any replica may try again.
const CLAIM_MS: i64 = 3000;
pub(crate) const UNASKED_TURNS_AT_ONCE: usize = 64;

/// A game as it was stored, and what the AI did in that request.
pub(crate) struct Written {
    pub session: Box<Session>,
    pub replies: Vec<Decided>,
}

/// What the AI is to reply to.
#[derive(Clone, Copy)]
pub(crate) enum Prompt {
    /// The game as it is stored.
    Stored,
    /// A change that is not stored yet. The stored game's clock runs out at the `deadline`, if it has one.
    Change { deadline: Option<i64> },
}

impl Service {
    /// Plays the AI's turn, if an AI is to move, and stores the game. `None` means that another write came first.
    pub(crate) async fn commit_with_reply(
        self: &Arc<Self>,
        caller: &Caller,
        mut session: Box<Session>,
        prompt: Prompt,
    ) -> Result<Option<Written>> {
        if session.timer.is_some() && session.has_human() && session.ai_to_move().is_some_and(|ai| ai.may_take_time()) {
            // The reply runs in its own task, so that it goes on if the client hangs up.
            let (service, caller) = (Arc::clone(self), caller.clone());
            let task = tokio::spawn(async move { service.reply_on_clock(&caller, session, prompt).await });
            return task.await.map_err(Error::internal)?;
        }
        let replies = self.reply(caller, &mut session).await?;
        Ok((self.commit(&mut session).await? == Swap::Done).then_some(Written { session, replies }))
    }

    /// Plays the AI's turn in memory, if an AI is to move. Between two AIs it plays one step.
    pub(crate) async fn reply(&self, caller: &Caller, session: &mut Session) -> Result<Vec<Decided>> {
        let Some(question) = self.question_for_ai(session) else { return Ok(Vec::new()) };
        let decisions = self.decide_turn(caller, &session.game, question).await?;
        session.play_ai(&decisions)?;
        Ok(decisions)
    }

    fn question_for_ai(&self, session: &Session) -> Option<Question> {
        Some(Question {
            purpose: Purpose::Move,
            steps: if session.has_human() { Steps::WholeTurn } else { Steps::One },
            occasion: Occasion::Turn,
            budget: session.budget(),
            is_unhurried: session.is_rated,
            ..Question::new(session.ai_to_move()?, session.seed)
        })
    }

    /// An AI never loses on time, so it takes longer than it should rather than let a proven win slip.
    async fn decide_turn(&self, caller: &Caller, game: &AnyHistory, question: Question) -> Result<Vec<Decided>> {
        let recovery =
            question.owes_win(game).then_some(Question { occasion: Occasion::Recovery, listener: None, ..question });
        let decisions = self.decide(caller, game, question).await?;
        let wins = |decisions: &[Decided]| decisions.iter().any(|decided| decided.decision.evaluation.is_proven_win());
        let Some(recovery) = recovery.filter(|_| !wins(&decisions)) else { return Ok(decisions) };
        let Ok(again) = Box::pin(self.decide(caller, game, recovery)).await else { return Ok(decisions) };
        let (mut kept, dropped) = if wins(&again) { (again, decisions) } else { (decisions, again) };
        kept[0].time += dropped[0].time;
        Ok(kept)
    }

    async fn reply_on_clock(
        &self,
        caller: &Caller,
        mut session: Box<Session>,
        prompt: Prompt,
    ) -> Result<Option<Written>> {
        let question = self.question_for_ai(&session).ok_or(MoveError::GameOver)?;
        let thinking_ms = question.ai.time_ms.unwrap_or(DEFAULT_TIME_MS) as i64;
        let game = session.game.clone();
        let mut thinking = pin!(self.decide_turn(caller, &game, question));
        let (has_change, spare_ms) = match prompt {
            Prompt::Stored => (false, PATIENCE_MS),
            Prompt::Change { deadline: None } => (true, PATIENCE_MS),
            Prompt::Change { deadline: Some(deadline) } => (true, deadline - self.timekeeper.now().await?),
        };
        let patience = Duration::from_millis(spare_ms.clamp(0, PATIENCE_MS) as u64);

        let early = tokio::time::timeout(patience, &mut thinking).await.ok();
        let is_stored_alone = has_change && !matches!(early, Some(Ok(_)));
        if is_stored_alone && self.commit(&mut session).await? == Swap::Stale {
            return Ok(None);
        }
        let decided = match early {
            Some(decided) => decided,
            None => {
                self.put_off_ai_turn(session.id, thinking_ms + AI_WAIT_MS).await;
                let decided = thinking.await;
                if decided.is_err() {
                    self.put_off_ai_turn(session.id, 0).await;
                }
                decided
            }
        };
        let id = session.id;
        let written = async {
            let replies = decided?;
            session.play_ai(&replies)?;
            Ok((self.commit(&mut session).await? == Swap::Done).then_some(Written { session, replies }))
        };
        match written.await {
            Ok(None) | Err(_) if is_stored_alone => {
                Ok(Some(Written { session: self.load(id).await?, replies: vec![] }))
            }
            written => written,
        }
    }

    /// Keeps the server from playing the AI's turn unasked for `ms`. If this fails, at worst two replicas think about
    /// one turn.
    async fn put_off_ai_turn(&self, id: Id, ms: i64) {
        if let Some(now) = self.timekeeper.estimate() {
            let _ = self.store.claim_ai_turn(id, i64::MAX, now + ms).await;
        }
    }

    /// Starts the AI turns that are due at `now`, as many as there is room for.
    pub(crate) async fn start_due_ai_turns(self: &Arc<Self>, now: i64) -> Result<()> {
        for id in self.store.due_ai_turns(now, self.unasked_turns.available_permits() as u32).await? {
            let Ok(place) = Arc::clone(&self.unasked_turns).try_acquire_owned() else { break };
            let service = Arc::clone(self);
            tokio::spawn(async move {
                if let Err(error) = service.play_due_ai_turn(id, now).await {
                    tracing::debug!(?error, "an AI's turn was not played, and will be tried again");
                }
                drop(place);
            });
        }
        Ok(())
    }

    async fn play_due_ai_turn(&self, id: Id, now: i64) -> Result<()> {
        if !self.store.claim_ai_turn(id, now, now + CLAIM_MS).await? {
            return Ok(());
        }
        let mut session = self.fetch(id).await?;
        let Some(question) = self.question_for_ai(&session) else { return Ok(()) };
        let question = Question { budget: question.budget.map(|time| time.min(UNASKED_THINKING)), ..question };
        let caller = Caller::anonymous(Client::named(("unasked turns", &session.app)));
        let decisions = self.decide_turn(&caller, &session.game, question).await?;
        session.play_ai(&decisions)?;
        // A write that came first has either played the turn or left it due.
        self.commit(&mut session).await.map(drop)
    }
}
