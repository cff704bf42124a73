//! Who may act in a game: its tokens, and the role that each gives.

use crate::error::{Code, Error};
use crate::rules::Seat;
use crate::server::session::{Caller, Result, Session};
use crate::server::token::{Token, TokenHash};
use crate::server::wire::Tokens;

impl Tokens {
    pub(crate) fn generate(is_human: [bool; 2]) -> Self {
        Self { token: Token::generate(), seat_tokens: is_human.map(|is_human| is_human.then(Token::generate)) }
    }

    /// `secret` must return at least 16 bytes. Its argument is 0 or 1 for a seat, and 2 for the owner.
    pub(crate) fn derive<S: AsRef<[u8]>>(is_human: [bool; 2], secret: impl Fn(u8) -> S) -> Self {
        let token = |holder: u8| Token::from_secret(secret(holder).as_ref());
        Self { token: token(2), seat_tokens: [0, 1].map(|seat| is_human[usize::from(seat)].then(|| token(seat))) }
    }

    pub(crate) fn hashes(&self) -> TokenHashes {
        let seats = self.seat_tokens.each_ref().map(|seat| seat.as_ref().map(Token::hash));
        TokenHashes { owner: self.token.hash(), seats }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Owner,
    Seat(Seat),
    /// A person whose ref is in both seats.
    BothSeats,
}

impl Role {
    pub(crate) fn require_owner(self, action: &str) -> Result<()> {
        let refusal = || Error::forbidden(format!("a player's token may not {action}; that is for the game's owner"));
        (self == Self::Owner).then_some(()).ok_or_else(refusal)
    }
}

/// The hashes of a game's tokens. An AI's seat has none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TokenHashes {
    pub owner: TokenHash,
    pub seats: [Option<TokenHash>; 2],
}

impl TokenHashes {
    pub(crate) fn role(&self, token: Option<TokenHash>) -> Result<Role> {
        let token = token.ok_or_else(|| {
            Error::new(
                Code::Unauthorized,
                "no token was sent; send the game's token or a seat's as `Authorization: Bearer TOKEN`",
            )
        })?;
        let seat = || Seat::BOTH.into_iter().find(|seat| self.seats[seat.index()] == Some(token)).map(Role::Seat);
        (self.owner == token).then_some(Role::Owner).or_else(seat).ok_or_else(|| {
            Error::new(
                Code::Unauthorized,
                "the token is not one of this game's; use a token from the answer that created the game",
            )
        })
    }
}

impl Session {
    /// The app that made the game is its owner, unless it passes on a seat's token to act as that seat.
    pub(crate) fn role(&self, caller: &Caller) -> Result<Role> {
        if let Some(person) = &caller.person {
            let holds = |seat| self.app.as_ref() == Some(&person.app) && self.ref_of(seat) == Some(&person.app_ref);
            return match Seat::BOTH.map(holds) {
                [true, true] => Ok(Role::BothSeats),
                [true, false] => Ok(Role::Seat(Seat::First)),
                [false, true] => Ok(Role::Seat(Seat::Second)),
                [false, false] => Err(Error::forbidden("this person has no seat in the game")),
            };
        }
        let by_token = self.tokens.role(caller.token);
        let by_token = by_token.or_else(|error| self.spare_tokens.ok_or(error)?.role(caller.token));
        match (&caller.app, caller.token) {
            (Some(_), None) if self.belongs_to(caller) => Ok(Role::Owner),
            (Some(_), None) => Err(Error::forbidden("this app did not make the game; send one of its tokens")),
            _ => by_token,
        }
    }

    pub(crate) fn token_sets(&mut self) -> impl Iterator<Item = &mut TokenHashes> {
        std::iter::once(&mut self.tokens).chain(&mut self.spare_tokens)
    }

    pub(crate) fn belongs_to(&self, caller: &Caller) -> bool {
        self.app.is_some() && self.app.as_deref() == caller.app.as_deref()
    }

    /// The seat that a resignation or an offer comes from. Fails if the game is over.
    pub(crate) fn acting_seat(&self, role: Role, named: Option<Seat>) -> Result<Seat> {
        let mover = self.mover()?;
        match (named, role, self.humans()) {
            (Some(seat), ..) | (None, Role::Seat(seat), _) => Ok(seat),
            (None, _, [true, false]) => Ok(Seat::First),
            (None, _, [false, true]) => Ok(Seat::Second),
            (None, _, [false, false]) => Ok(mover),
            (None, _, [true, true]) => {
                Err(Error::invalid("both seats are people, so say who this is for; add \"seat\": 0 or 1"))
            }
        }
    }
}
