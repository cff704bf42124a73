//! A person's token: issuing, checking and revoking it, and what its holder may start.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;

use super::read_name;
use crate::error::{Code, Error};
use crate::rules::Kind;
use crate::server::pool::Client;
use crate::server::session::game::Identity;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Person, now_ms};
use crate::server::token::{Token, TokenHash};
use crate::server::wire::{
    DEFAULT_TOKEN_SECONDS, MAX_PERSON_TOKENS, NEW_GAME_COST, NewGame, NewPersonToken, PERSON_BURST_MOVES,
    PERSON_MOVES_A_SECOND, PersonToken, Time, Tokens,
};

/// How long a replica trusts a token without asking the database whether another replica has revoked it.
const TRUSTED_FOR: Duration = Duration::from_secs(2);
const TOKENS_REMEMBERED: usize = 50_000;

/// The tokens that this replica has seen lately.
pub(crate) struct KnownPeople(Mutex<Known>);

struct Known {
    /// By a token's hash: its holder, and when the database was asked.
    tokens: LruCache<[u8; 16], (Arc<Person>, Instant)>,
    /// Every token that was checked before this replica's last revocation is checked again.
    revoked_at: Instant,
}

impl Default for KnownPeople {
    fn default() -> Self {
        Self(Mutex::new(Known { tokens: LruCache::unbounded(), revoked_at: Instant::now() }))
    }
}

impl KnownPeople {
    /// Whose limits a request with this token counts against. This does not say that the token is still valid.
    pub(crate) fn client_of(&self, token: TokenHash) -> Option<Client> {
        self.0.lock().tokens.get(&token.0).map(|(person, _)| person.client())
    }

    fn trusted(&self, token: TokenHash) -> Option<Arc<Person>> {
        let known = self.0.lock();
        let (person, checked_at) = known.tokens.peek(&token.0)?;
        (*checked_at > known.revoked_at && checked_at.elapsed() < TRUSTED_FOR).then(|| Arc::clone(person))
    }

    fn remember(&self, token: TokenHash, person: Arc<Person>, checked_at: Instant) {
        let tokens = &mut self.0.lock().tokens;
        tokens.put(token.0, (person, checked_at));
        if tokens.len() > TOKENS_REMEMBERED {
            tokens.pop_lru();
        }
    }
}

impl Person {
    /// All of a person's tokens count as one client.
    pub(crate) fn client(&self) -> Client {
        Client::named((&self.app, &self.app_ref))
    }
}

impl Service {
    pub(crate) async fn issue_token(
        &self,
        caller: &Caller,
        player: String,
        request: NewPersonToken,
    ) -> Result<PersonToken> {
        let app = caller.require_app("a person's token comes from an app; send its key as X-Api-Key")?.into();
        caller.check_ref(&player)?;
        let expires_at = now_ms() + 1000 * request.ttl_s.map_or(DEFAULT_TOKEN_SECONDS, |ttl| ttl.0) as i64;
        let person = Person { app, app_ref: player, name: read_name(request.name.as_deref())?, expires_at };
        let (token, began) = (Token::for_person(), Instant::now());
        self.store.insert_token(&token.hash().0, &person, MAX_PERSON_TOKENS).await?;
        self.people.remember(token.hash(), Arc::new(person), began);
        Ok(PersonToken { token, expires_at: Time(expires_at) })
    }

    pub(crate) async fn revoke_tokens(&self, caller: &Caller, player: &str) -> Result<()> {
        let app = caller.require_app("players belong to an app; send its key as X-Api-Key")?;
        caller.check_ref(player)?;
        self.store.delete_tokens(app, player).await?;
        self.people.0.lock().revoked_at = Instant::now();
        self.waiters.wake(app, Some(player));
        Ok(())
    }

    /// The holder of a token that is valid.
    pub(crate) async fn person(&self, token: TokenHash) -> Result<Arc<Person>> {
        let mut person = self.people.trusted(token);
        if person.is_none() {
            let began = Instant::now();
            person = self.store.person(&token.0).await?.map(Arc::new);
            person.iter().for_each(|person| self.people.remember(token, Arc::clone(person), began));
        }
        person.filter(|person| person.expires_at > now_ms()).ok_or_else(|| {
            // Otherwise whoever holds a revoked token could still use up the person's rate limit.
            self.people.0.lock().tokens.pop(&token.0);
            Error::signed_out()
        })
    }

    /// Keeps a person's token from filling the disk faster than a player could. Other callers spend nothing.
    pub(crate) fn spend_allowance(&self, caller: &Caller, moves: u32) -> Result<()> {
        if caller.person.is_none() || self.allowances.admits(caller.client, moves) {
            return Ok(());
        }
        let detail = format!(
            "a person may store {PERSON_BURST_MOVES} moves at once and then {PERSON_MOVES_A_SECOND} a second, and a new \
             game or seek counts as {NEW_GAME_COST}; wait ten seconds"
        );
        Err(Error::new(Code::RateLimited, detail))
    }

    /// As [`Service::draft`], for a game that a person's token starts.
    pub(crate) async fn draft_for_person(&self, caller: &Caller, request: &NewGame) -> Result<(Box<Session>, Tokens)> {
        // A seed names a balanced start as well as a board would.
        if request.start().is_given() || request.balanced == Some(true) && request.seed.is_some() {
            self.refuse_help_beside_rated_game(caller, Kind::find(&request.game)?).await?;
        }
        let (mut session, tokens) = self.draft(caller, request).await?;
        self.spend_allowance(caller, NEW_GAME_COST + session.game.notes().len() as u32)?;
        if session.is_rated {
            self.draw_seats(&mut session).await?;
        }
        Ok((session, tokens))
    }
}

impl Session {
    /// Gives the one human seat of a new game to the person who starts it.
    pub(crate) fn seat_person(&mut self, person: &Person) -> Result<()> {
        let [is_first, is_second] = self.humans();
        if is_first == is_second {
            let detail = "a person's token starts only games against an AI; to play a person, use POST /v1/seeks";
            return Err(Error::forbidden(detail));
        }
        self.identities[usize::from(is_second)] =
            Identity { name: person.name.clone(), app_ref: Some(person.app_ref.clone()) };
        Ok(())
    }
}
