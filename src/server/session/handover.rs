//! Passing a game or a seat to someone else: new tokens, and changing a player.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::error::Result;
use super::replies::{Prompt, Written};
use super::requests::NewPlayer;
use super::tokens::{Token, Tokens};
use super::view::PlayedGame;
use super::writes::ATTEMPTS;
use super::{Caller, Service, Session, seating};
use crate::error::Error;
use crate::rules::Seat;
use crate::server::store::{Id, Swap};

/// A game with a new player in one seat.
#[derive(Serialize, ToSchema)]
pub(crate) struct ReseatedGame {
    #[serde(flatten)]
    played: PlayedGame,
    /// The new player's token, if a human has the seat. Null for the other seat, whose token stays as it was.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    seat_tokens: [Option<Token>; 2],
}

impl Service {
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

    pub(crate) async fn change_player(
        self: &Arc<Self>,
        caller: &Caller,
        id: Id,
        seat: Seat,
        asked: NewPlayer,
    ) -> Result<ReseatedGame> {
        for _ in 0..ATTEMPTS {
            let mut session = self.load_to_change(id).await?;
            session.role(caller)?.require_owner("change a player")?;
            self.check_version(caller, &session, None)?;
            session.mover()?;
            let prompt = Prompt::Change { deadline: session.deadline() };
            let token = self.reseat(caller, &mut session, seat, &asked).await?;
            let written = if session.has_human() {
                self.commit_with_reply(caller, session, prompt).await?
            } else {
                (self.commit(&mut session).await? == Swap::Done).then(|| Written { session, replies: Vec::new() })
            };
            if let Some(Written { session, replies }) = written {
                let mut seat_tokens = [None, None];
                seat_tokens[seat.index()] = token;
                let played = PlayedGame::new(&session, caller, replies, self.language_of(&session));
                return Ok(ReseatedGame { played, seat_tokens });
            }
        }
        Err(self.lost_every_race(caller, &*self.load(id).await?))
    }

    async fn reseat(
        &self,
        caller: &Caller,
        session: &mut Session,
        seat: Seat,
        asked: &NewPlayer,
    ) -> Result<Option<Token>> {
        let player = self.player(&session.game, asked).await?;
        let identity = seating::identity(caller, asked)?;
        if identity.app_ref.is_some() && !session.belongs_to(caller) {
            return Err(Error::forbidden("only the app that made a game may give it a ref; leave ref out"));
        }
        let token = player.is_human().then(Token::generate);
        session.players[seat.index()] = player;
        session.identities[seat.index()] = identity;
        for tokens in session.token_sets() {
            tokens.seats[seat.index()] = token.as_ref().map(Token::hash);
        }
        session.game.withdraw_offer();
        session.takeback_offer = None;
        session.has_moved[seat.index()] = session.has_started();
        session.begin_turn();
        self.adapt(session, seat).await?;
        Ok(token)
    }
}
