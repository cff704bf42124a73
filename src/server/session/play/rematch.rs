//! Rematches. A game gets one rematch, however many clients ask and on whichever replicas.

use super::writes::ATTEMPTS;
use crate::error::{Code, Error};
use crate::rules::Seat;
use crate::server::session::game::{Participant, Timer};
use crate::server::session::{Caller, Repeat, Result, Service, Session};
use crate::server::store::{Id, Swap, now_ms};
use crate::server::wire::{NEW_GAME_COST, PlayedGame, RematchOf, RematchRequest};

impl Service {
    /// One compare-and-swap stores the new game and links the old game to it. A rematch therefore never starts from a
    /// game that has since been undone, or whose player has since been erased.
    pub(crate) async fn rematch(
        &self,
        caller: &Caller,
        id: Id,
        request: RematchRequest,
        repeat: Option<Repeat>,
    ) -> Result<PlayedGame> {
        self.spend_allowance(caller, NEW_GAME_COST)?;
        for _ in 0..ATTEMPTS {
            let mut old = self.load_to_change(id).await?;
            let role = old.role(caller)?;
            if old.is_aborted() {
                role.require_owner("ask for a rematch of an aborted game")?;
            }
            if old.is_rated && request.swap == Some(false) {
                return Err(Error::invalid(
                    "the players of a rated game exchange seats in its rematch; leave swap out",
                ));
            }
            self.check_version(caller, &old, None)?;
            let existing = self.rematch_of(&old).await?;
            if existing.is_none() && old.game.turn().is_some() {
                return Err(Error::new(Code::GameActive, "the game is not finished; play it out, or resign"));
            }
            let mut new_id = existing.as_ref().map_or_else(Id::generate, |session| session.id);
            if let Some(repeat) = &repeat {
                new_id = self.reserve(repeat, new_id).await?;
            }
            if let Some(session) = existing {
                return Ok(PlayedGame::new(&session, caller, Vec::new(), self.language_of(&session)));
            }

            let mut session = old.again(new_id, request.swap != Some(false));
            if caller.person.is_some() && self.is_first_too_often(&session).await? {
                return Err(Error::forbidden(
                    "you have had the first seat too often for this rematch; start a new game",
                ));
            }
            for seat in Seat::BOTH {
                self.adapt(&mut session, seat).await?;
            }
            let replies = if session.has_human() { self.reply(caller, &mut session).await? } else { Vec::new() };
            old.rematch = Some(new_id);
            let expected = old.advance_version();
            let rows = (self.to_row(&mut old).await?, self.to_row(&mut session).await?);
            if self.store.swap_and_insert_game(expected, rows.0, rows.1).await? == Swap::Done {
                self.counters.count_new(&session);
                return Ok(PlayedGame::new(&session, caller, replies, self.language_of(&session)));
            }
        }
        Err(self.lost_every_race(caller, &*self.load(id).await?))
    }

    /// The game's rematch, or `None` if it has none or the rematch was deleted.
    async fn rematch_of(&self, old: &Session) -> Result<Option<Box<Session>>> {
        let Some(id) = old.rematch else { return Ok(None) };
        match self.load(id).await {
            Err(Error { code: Code::NotFound, .. }) => Ok(None),
            loaded => loaded.map(Some),
        }
    }
}

impl Session {
    /// A new game with this one's settings, players and tokens, and another seed.
    fn again(&self, id: Id, swapped: bool) -> Self {
        let mut game = self.game.clone();
        game.rewind(0);
        let mut session = Self {
            id,
            identities: self.identities.clone(),
            spare_tokens: self.spare_tokens,
            app: self.app.clone(),
            metadata: self.metadata.clone(),
            rematch_of: Some(RematchOf { id: self.id, swapped }),
            allows_hints: self.allows_hints,
            allows_undo: self.allows_undo,
            is_rated: self.is_rated && self.has_all_refs(),
            timer: self.timer.map(|timer| Timer::new(timer.clock.control, Some(timer.first_move))),
            ..Self::new(game, self.players, self.tokens, &self.lang, now_ms())
        };
        for seat in Seat::BOTH {
            // An opponent who was erased has no results to follow.
            let has_ref = session.identities[seat.other().index()].app_ref.is_some();
            if let Participant::Ai(ai) = &mut session.players[seat.index()] {
                ai.is_adaptive &= has_ref;
            }
        }
        if swapped {
            session.swap_seats();
        }
        session
    }
}
