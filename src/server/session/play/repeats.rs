//! `Idempotency-Key`: however often a client sends a request, it makes one game.
//!
//! The request first reserves the game's id. Whichever copy then stores the game wins, and the others answer with it.

use bytes::Bytes;
use sha2::{Digest, Sha256};

use crate::error::{Code, Error};
use crate::games::agents::Decided;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Id, Reservation, StoreError};
use crate::server::token::Token;
use crate::server::wire::{CreatedGame, PlayedGame, Tokens};

/// A request that may have been sent before.
pub(crate) struct Repeat {
    name: Bytes,
    fingerprint: Bytes,
    /// The game's tokens are derived from this secret, so every answer has the same tokens though none is stored.
    secret: Bytes,
}

impl Repeat {
    /// Two requests are the same if their `request` parts are. From a caller with no app, the key alone is the secret.
    pub(crate) fn new(caller: &Caller, key: &[u8], request: &[&[u8]]) -> Self {
        let app = caller.app_name().unwrap_or_default().as_bytes();
        let (name, secret) = match &caller.person {
            // A person is given no tokens, and must not be able to work them out.
            Some(person) => (digest(&[b"key", app, key, person.app_ref.as_bytes()]), Some(Token::generate().hash())),
            None => (digest(&[b"key", app, key]), caller.key),
        };
        let secret = secret.as_ref().map_or(&[][..], |secret| &secret.0);
        Self { name, fingerprint: digest(request), secret: digest(&[b"tokens", secret, key]) }
    }

    /// The request's name, and a reservation of `id` to store under it.
    pub(crate) fn reservation(&self, id: Id) -> (&Bytes, Reservation) {
        (&self.name, Reservation { fingerprint: self.fingerprint.clone(), game: id })
    }

    fn game(&self, reservation: Reservation) -> Result<Id> {
        if reservation.fingerprint == self.fingerprint {
            return Ok(reservation.game);
        }
        Err(Error::invalid("this Idempotency-Key was used for another request in the last 24 hours; use a new key"))
    }

    fn tokens(&self, session: &Session) -> Tokens {
        let id = session.id.to_string();
        Tokens::derive(session.humans(), |holder| digest(&[&self.secret, id.as_bytes(), &[holder]]))
    }
}

/// Each part is hashed with its length, so that no two lists give the same bytes.
fn digest(parts: &[&[u8]]) -> Bytes {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }
    Bytes::copy_from_slice(&hash.finalize())
}

impl Service {
    /// The id that an earlier copy of the request reserved.
    pub(crate) async fn reserved(&self, repeat: &Repeat) -> Result<Option<Id>> {
        self.store.reservation(&repeat.name).await?.map(|reservation| repeat.game(reservation)).transpose()
    }

    /// The answer to a request that has already made its game.
    pub(crate) async fn earlier_answer(&self, caller: &Caller, repeat: &Repeat) -> Result<Option<CreatedGame>> {
        let Some(id) = self.reserved(repeat).await? else { return Ok(None) };
        match self.answer_again(caller, repeat, id).await {
            Err(Error { code: Code::NotFound, deleted: false, .. }) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Reserves the id `wanted` for the request's game. If the request came before, returns the id reserved then.
    pub(crate) async fn reserve(&self, repeat: &Repeat, wanted: Id) -> Result<Id> {
        let (request, reservation) = repeat.reservation(wanted);
        let id = repeat.game(self.store.reserve(request, reservation).await?)?;
        if id != wanted && self.store.was_deleted(id).await? { Err(Error::deleted_game()) } else { Ok(id) }
    }

    pub(crate) async fn insert_once(
        &self,
        caller: &Caller,
        session: &mut Session,
        replies: Vec<Decided>,
        repeat: &Repeat,
    ) -> Result<CreatedGame> {
        let id = self.reserve(repeat, session.id).await?;
        session.id = id;
        let tokens = repeat.tokens(session);
        session.tokens = tokens.hashes();
        match self.insert(caller, session, replies, tokens).await {
            Err(error) if matches!(error.of_storage(), Some(StoreError::IdTaken)) => {
                self.answer_again(caller, repeat, id).await
            }
            created => created,
        }
    }

    async fn answer_again(&self, caller: &Caller, repeat: &Repeat, id: Id) -> Result<CreatedGame> {
        let answer = |session: &Session, tokens| {
            CreatedGame::new(PlayedGame::new(session, caller, Vec::new(), self.language_of(session)), tokens)
        };
        let session = self.load(id).await?;
        if caller.person.is_some() {
            return Ok(answer(&session, None));
        }
        let tokens = repeat.tokens(&session);
        if tokens.hashes() == session.tokens {
            return Ok(answer(&session, Some(tokens)));
        }
        // The app's secret or the game's tokens have changed since. The tokens in use must keep working, so this answer
        // gets a spare set.
        let spare = Tokens::generate(session.humans());
        let session = self.amend(id, |session| {
            session.spare_tokens = Some(spare.hashes());
            Ok(())
        });
        Ok(answer(&*session.await?, Some(spare)))
    }
}
