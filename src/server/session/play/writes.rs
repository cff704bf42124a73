//! Changing a stored game. Each change is one compare-and-swap on the version.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::replies::{Prompt, Written};
use crate::error::{Code, Error};
use crate::games::agents;
use crate::json;
use crate::rules::Seat;
use crate::rules::history::Ending;
use crate::server::pool::Purpose;
use crate::server::session::game::{Ai, Role};
use crate::server::session::thinking::Question;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{GameSummary, Id, StoredGame, Swap};
use crate::server::token::TokenHash;
use crate::server::wire::{NewPlayer, PlayedGame, Tokens, Version};

/// How often a write without `version` starts again after losing a race.
pub(crate) const ATTEMPTS: usize = 8;

/// What a client does to a game.
#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    Move {
        mv: &'a RawValue,
        wants_reply: bool,
    },
    AiMove,
    Undo,
    Abort,
    Resign(Option<Seat>),
    OfferDraw(Option<Seat>),
    OfferTakeback(Option<Seat>),
    /// Gives the seat to another player. If that is a human, `token` becomes the seat's token.
    ChangePlayer {
        seat: Seat,
        asked: &'a NewPlayer,
        token: TokenHash,
    },
}

/// What is left to do once an action has been applied.
enum Next {
    /// Nothing changed, so nothing is stored. A new version would only make the other seat's move stale.
    Nothing,
    Commit,
    Reply(Prompt),
}

impl Action<'_> {
    fn permit(self, role: Role) -> Result<()> {
        match self {
            Self::Undo => role.require_owner("undo"),
            Self::ChangePlayer { .. } => role.require_owner("change a player"),
            Self::Resign(Some(seat)) if role == Role::Seat(seat.other()) => {
                role.require_owner("resign for the other seat")
            }
            Self::OfferDraw(Some(seat)) | Self::OfferTakeback(Some(seat)) if role == Role::Seat(seat.other()) => {
                role.require_owner("speak for the other seat")
            }
            _ => Ok(()),
        }
    }
}

impl Service {
    /// With a `version`, acts only if the game is at that version.
    pub(crate) async fn act(
        self: &Arc<Self>,
        caller: &Caller,
        id: Id,
        version: Option<Version>,
        action: Action<'_>,
    ) -> Result<PlayedGame> {
        let arrived = self.timekeeper.estimate();
        let mut session = self.open(id, self.store.game_for_write(id).await?).await?;
        for _ in 0..ATTEMPTS {
            self.run_clock(&mut session, arrived).await?;
            let role = session.role(caller)?;
            action.permit(role)?;
            self.check_version(caller, &session, version)?;
            let written = match self.apply(caller, &mut session, role, action).await? {
                Next::Reply(prompt) => self.commit_with_reply(caller, session, prompt).await?,
                Next::Commit if self.commit(&mut session).await? == Swap::Stale => None,
                Next::Commit | Next::Nothing => Some(Written { session, replies: Vec::new() }),
            };
            if let Some(Written { session, replies }) = written {
                return Ok(PlayedGame::new(&session, caller, replies, self.language_of(&session)));
            }
            session = Box::pin(self.fetch(id)).await?;
        }
        Err(self.lost_every_race(caller, &session))
    }

    async fn apply(&self, caller: &Caller, session: &mut Session, role: Role, action: Action<'_>) -> Result<Next> {
        let mut has_changed = true;
        match action {
            Action::Move { mv, wants_reply } => {
                let deadline = session.deadline();
                // A person's second move is checked too, because first moves that are sent together cannot see each other.
                let is_early = session.is_rated && session.humans() != [true; 2] && session.game.notes().len() < 4;
                session.play_human(role, mv)?;
                if let Some(person) = caller.person.as_ref().filter(|_| is_early) {
                    Box::pin(self.admit_early_move(person, session)).await?;
                }
                self.spend_allowance(caller, 1)?;
                if wants_reply {
                    return Ok(Next::Reply(Prompt::Change { deadline }));
                }
            }
            Action::AiMove => {
                session.mover()?;
                if session.ai_to_move().is_none() {
                    let detail = "a human is to move, not an AI; post a move, or ask for a hint";
                    return Err(Error::new(Code::NotYourTurn, detail));
                }
                return Ok(Next::Reply(Prompt::Stored));
            }
            Action::ChangePlayer { seat, asked, token } => {
                let deadline = session.deadline();
                Box::pin(self.change_player(caller, session, seat, asked, token)).await?;
                if session.has_human() {
                    return Ok(Next::Reply(Prompt::Change { deadline }));
                }
            }
            Action::Undo => session.undo()?,
            Action::Abort => session.abort(role)?,
            Action::Resign(seat) => session.resign(session.acting_seat(role, seat)?)?,
            Action::OfferDraw(seat) => {
                let seat = session.acting_seat(role, seat)?;
                has_changed = Box::pin(self.apply_draw_offer(caller, session, seat)).await?;
            }
            Action::OfferTakeback(seat) => has_changed = session.offer_takeback(session.acting_seat(role, seat)?)?,
        }
        Ok(if has_changed { Next::Commit } else { Next::Nothing })
    }

    /// An offer to a person stands until it is answered. An AI answers at once, and in a rated game declines.
    /// Returns whether the game changed.
    async fn apply_draw_offer(&self, caller: &Caller, session: &mut Session, seat: Seat) -> Result<bool> {
        let standing = session.game.draw_offer();
        if standing == Some(seat) {
            return Ok(false);
        }
        if standing.is_some() || session.players[seat.other().index()].is_human() {
            session.game.offer_draw(seat)?;
            return Ok(true);
        }
        if session.is_rated {
            return Ok(false);
        }
        let judge = Ai::at_full_strength(session.game.kind().strongest(), None);
        let question = Question { purpose: Purpose::Move, ..Question::new(judge, session.seed) };
        let chances = self.decide_one(caller, &session.game, question).await?.decision.evaluation.win_probability;
        let accepts = agents::accepts_draw(chances, session.mover()? != seat);
        if accepts {
            session.game.end(Ending::Agreement)?;
        }
        Ok(accepts)
    }

    pub(crate) async fn renew_tokens(&self, caller: &Caller, id: Id) -> Result<Tokens> {
        let mut issued = None;
        let renewed = self.amend(id, |session| {
            session.role(caller)?.require_owner("replace the tokens")?;
            self.check_version(caller, session, None)?;
            session.tokens = issued.insert(Tokens::generate(session.humans())).hashes();
            session.spare_tokens = None;
            Ok(())
        });
        renewed.await?;
        Ok(issued.expect("a change that was stored was made"))
    }

    pub(crate) async fn delete(&self, caller: &Caller, id: Id) -> Result<()> {
        loop {
            let session = self.load_to_change(id).await?;
            session.role(caller)?.require_owner("delete the game")?;
            self.check_version(caller, &session, None)?;
            if self.store.delete_game(id, Some(session.version)).await? {
                return Ok(());
            }
        }
    }

    /// Stores a change that leaves the play as it is, such as new tokens. `change` may run more than once.
    pub(crate) async fn amend(
        &self,
        id: Id,
        mut change: impl FnMut(&mut Session) -> Result<()>,
    ) -> Result<Box<Session>> {
        // The retries need no limit: an attempt does no thinking, and it fails only when another write succeeds.
        loop {
            let mut session = self.load_to_change(id).await?;
            change(&mut session)?;
            if self.commit(&mut session).await? == Swap::Done {
                return Ok(session);
            }
        }
    }

    /// Stores the game as its next version. If another write came first, the game must be read again.
    pub(crate) async fn commit(&self, session: &mut Session) -> Result<Swap> {
        let expected = session.advance_version();
        let swap = if session.is_to_be_rated() {
            Box::pin(self.commit_with_ratings(session, expected)).await?
        } else {
            let (id, game, summary) = self.to_row(session).await?;
            self.store.swap_game(id, expected, game, summary).await?
        };
        if swap == Swap::Done {
            self.counters.count_change(session);
            session.was_finished = session.game.turn().is_none();
        }
        Ok(swap)
    }

    /// A new turn's time starts here, at the last moment before the game is stored.
    pub(crate) async fn to_row(&self, session: &mut Session) -> Result<(Id, StoredGame, GameSummary)> {
        if let Some(timer) = session.timer.as_mut().filter(|timer| timer.since.is_none()) {
            timer.since = Some(self.timekeeper.now().await?);
        }
        Ok((session.id, session.encode(), session.summary()))
    }

    /// Checks the game's version against the request's `If-Match`, and against the `version` in its body.
    pub(crate) fn check_version(&self, caller: &Caller, session: &Session, named: Option<Version>) -> Result<()> {
        let version = session.version;
        if caller.if_match.as_ref().is_some_and(|versions| !versions.contains(&version)) {
            let cause = format!("If-Match has no ETag of the game's current version, {version}");
            return Err(self.stale(Code::PreconditionFailed, caller, session, &cause));
        }
        if let Some(named) = named.filter(|named| named.0 != version) {
            let cause = format!("the game is at version {version}, not {}", named.0);
            return Err(self.stale(Code::StaleVersion, caller, session, &cause));
        }
        Ok(())
    }

    pub(crate) fn lost_every_race(&self, caller: &Caller, session: &Session) -> Error {
        self.stale(Code::StaleVersion, caller, session, "other requests kept changing the game")
    }

    fn stale(&self, code: Code, caller: &Caller, session: &Session, cause: &str) -> Error {
        let detail =
            format!("{cause}; see under `game` whether your request already took effect, and go on from there");
        let game = json::raw(&session.view_for(caller, self.language_of(session)));
        Error { game: Some(game), ..Error::new(code, detail) }
    }
}
