//! Changing a stored game. Each change is one compare-and-swap on the version.

use std::time::Duration;

use serde_json::value::RawValue;

use super::player::Ai;
use super::question::Question;
use super::requests::{MoveRequest, SeatRequest, Version, VersionRequest};
use super::tokens::Role;
use super::view::{Game, PlayedGame};
use super::{Caller, Error, Result, Service, Session, format};
use crate::catalog::json;
use crate::catalog::view::Decision;
use crate::game::Seat;
use crate::history::Ending;
use crate::pool::Purpose;
use crate::registry::{self, Steps};
use crate::store::{Id, Swap, now_ms};

/// How often a write without `version` starts again after losing a race.
pub(super) const ATTEMPTS: usize = 8;
/// The time that is left for a commit before a clock runs out.
const COMMIT_MS: i64 = 100;

#[derive(Clone, Copy)]
enum Action<'a> {
    Move { mv: &'a RawValue, wants_reply: bool },
    AiMove,
    Undo,
    Resign(Option<Seat>),
    OfferDraw(Option<Seat>),
}

impl Action<'_> {
    fn permit(self, role: Role) -> Result<()> {
        match self {
            Self::Undo => role.require_owner("undo"),
            Self::Resign(Some(seat)) if role != Role::Seat(seat) => role.require_owner("resign for the other seat"),
            Self::OfferDraw(Some(seat)) if role != Role::Seat(seat) => role.require_owner("speak for the other seat"),
            _ => Ok(()),
        }
    }
}

struct Written {
    session: Box<Session>,
    replies: Vec<Decision>,
}

impl Service {
    pub(crate) async fn play(&self, caller: &Caller, id: Id, request: MoveRequest) -> Result<PlayedGame> {
        let wants_reply = request.reply != Some(false);
        let mut written =
            self.write(caller, id, request.version, Action::Move { mv: &request.mv, wants_reply }).await?;
        if wants_reply && written.session.ai_to_move().is_some() {
            // The move was stored alone to beat the clock. It stands even if the reply fails.
            let reply = self.write(caller, id, Some(json::Whole(written.session.version)), Action::AiMove);
            written = Box::pin(reply).await.unwrap_or(written);
        }
        Ok(self.answer(caller, written))
    }

    pub(crate) async fn play_ai(&self, caller: &Caller, id: Id, request: VersionRequest) -> Result<PlayedGame> {
        Ok(self.answer(caller, self.write(caller, id, request.version, Action::AiMove).await?))
    }

    pub(crate) async fn undo(&self, caller: &Caller, id: Id, request: VersionRequest) -> Result<Game> {
        Ok(self.answer(caller, self.write(caller, id, request.version, Action::Undo).await?).game)
    }

    pub(crate) async fn resign(&self, caller: &Caller, id: Id, request: SeatRequest) -> Result<Game> {
        let action = Action::Resign(request.seat.map(Seat::from));
        Ok(self.answer(caller, self.write(caller, id, request.version, action).await?).game)
    }

    pub(crate) async fn offer_draw(&self, caller: &Caller, id: Id, request: SeatRequest) -> Result<Game> {
        let action = Action::OfferDraw(request.seat.map(Seat::from));
        Ok(self.answer(caller, self.write(caller, id, request.version, action).await?).game)
    }

    fn answer(&self, caller: &Caller, Written { session, replies }: Written) -> PlayedGame {
        PlayedGame::new(&session, caller, replies, self.language_of(&session))
    }

    async fn write(&self, caller: &Caller, id: Id, version: Option<Version>, action: Action<'_>) -> Result<Written> {
        let mut session = format::open(id, self.store.game_for_write(id).await?)?;
        for _ in 0..ATTEMPTS {
            let role = session.role(caller)?;
            action.permit(role)?;
            let now = now_ms();
            self.end_if_late(&mut session, now).await?;
            if let Some(named) = version.filter(|named| named.0 != session.version) {
                return Err(self.stale(
                    caller,
                    &session,
                    &format!("the game is at version {}, not {}", session.version, named.0),
                ));
            }
            session.read_clock(now);
            let replies = self.apply(caller, &mut session, role, action, now).await?;
            if self.commit(&mut session).await? == Swap::Done {
                return Ok(Written { session, replies });
            }
            session = format::open(id, Box::pin(self.store.game(id)).await?)?;
        }
        Err(self.lost_every_race(caller, &session))
    }

    /// Stores a change that leaves the play as it is, such as new tokens. `change` may run more than once.
    pub(super) async fn amend(
        &self,
        id: Id,
        mut change: impl FnMut(&mut Session) -> Result<()>,
    ) -> Result<Box<Session>> {
        // Nothing is thought over meanwhile, so each race that it loses is one that another write has won.
        loop {
            let mut session = self.load(id).await?;
            change(&mut session)?;
            if self.commit(&mut session).await? == Swap::Done {
                return Ok(session);
            }
        }
    }

    pub(super) fn lost_every_race(&self, caller: &Caller, session: &Session) -> Error {
        self.stale(caller, session, "other requests kept changing the game")
    }

    /// Stores the game as its next version. If another write came first, the game must be read again.
    pub(super) async fn commit(&self, session: &mut Session) -> Result<Swap> {
        let expected = session.version;
        session.version += 1;
        session.updated_at = now_ms().max(session.updated_at);
        let swap = self.store.swap_game(session.id, expected, session.encode(), session.summary()).await?;
        if swap == Swap::Done {
            self.counters.count_change(session);
            session.was_finished = session.game.turn().is_none();
        }
        Ok(swap)
    }

    fn stale(&self, caller: &Caller, session: &Session, cause: &str) -> Error {
        let detail =
            format!("{cause}; see under `game` whether your request already took effect, and go on from there");
        Error::Stale(detail, json::raw(&session.view_for(caller, self.language_of(session))))
    }

    async fn apply(
        &self,
        caller: &Caller,
        session: &mut Session,
        role: Role,
        action: Action<'_>,
        now: i64,
    ) -> Result<Vec<Decision>> {
        match action {
            Action::Move { mv, wants_reply } => {
                let deadline = session.deadline();
                session.play_human(role, mv, now)?;
                if wants_reply {
                    return self.reply_before(deadline, caller, session).await;
                }
            }
            Action::AiMove => {
                session.mover()?;
                if session.ai_to_move().is_none() {
                    let detail = "a human is to move, not an AI; post a move, or ask for a hint";
                    return Err(Error::NotYourTurn(detail.into()));
                }
                return self.reply_before(None, caller, session).await;
            }
            Action::Undo => session.undo()?,
            Action::Resign(seat) => session.game.end(Ending::Resignation(session.acting_seat(role, seat)?))?,
            Action::OfferDraw(seat) => {
                let seat = session.acting_seat(role, seat)?;
                Box::pin(self.answer_offer(caller, session, seat)).await?;
            }
        }
        Ok(Vec::new())
    }

    /// Until a move is stored, its mover's clock still runs in the database. So a reply that would come too late is
    /// given up, and the move is stored alone.
    async fn reply_before(
        &self,
        deadline: Option<i64>,
        caller: &Caller,
        session: &mut Session,
    ) -> Result<Vec<Decision>> {
        let reply = self.reply(caller, session);
        let Some(deadline) = deadline else { return reply.await };
        let patience = Duration::from_millis((deadline - COMMIT_MS - now_ms()).max(0) as u64);
        tokio::time::timeout(patience, Box::pin(reply)).await.unwrap_or(Ok(Vec::new()))
    }

    /// Plays the AI's turn, if an AI is to move. Between two AIs it plays one step.
    pub(super) async fn reply(&self, caller: &Caller, session: &mut Session) -> Result<Vec<Decision>> {
        let Some(ai) = session.ai_to_move() else { return Ok(Vec::new()) };
        let steps = if session.has_human() { Steps::WholeTurn } else { Steps::One };
        let language = self.language_of(session);
        let question = Question {
            purpose: Purpose::Move,
            steps,
            budget: session.budget(),
            ..Question::new(ai, session.seed, language)
        };
        let decisions = self.decide(caller, &*session.game, question).await?;
        let now = now_ms();
        for decision in &decisions {
            session.play_ai(decision, format::pack_reason(&decision.explained), now)?;
        }
        Ok(decisions)
    }

    /// A person's offer stands until the other seat answers it. An AI answers at once.
    async fn answer_offer(&self, caller: &Caller, session: &mut Session, seat: Seat) -> Result<()> {
        if session.players[seat.other().index()].is_human() || session.game.draw_offer() == Some(seat.other()) {
            return Ok(session.game.offer_draw(seat)?);
        }
        let judge = Ai::at_full_strength(session.game.entry().strongest(), None);
        let question =
            Question { purpose: Purpose::Move, ..Question::new(judge, session.seed, self.languages.english()) };
        let chances = self.decide_one(caller, &*session.game, question).await?.win_probability();
        if registry::accepts_draw(chances, session.mover()? != seat) {
            session.game.end(Ending::Agreement)?;
        }
        Ok(())
    }
}
