//! Tokens. Each is shown once, and only its hash is stored.

use std::cell::RefCell;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use utoipa::ToSchema;

use super::Result;
use crate::error::{Code, Error};
use crate::json::MAX_SEED;
use crate::rules::Seat;

/// Random bits from the operating system. They are fetched in bulk, because a system call costs more than a move.
fn random_bits() -> u128 {
    thread_local!(static SPARE: RefCell<Vec<u128>> = const { RefCell::new(Vec::new()) });
    SPARE.with_borrow_mut(|spare| {
        loop {
            if let Some(bits) = spare.pop() {
                return bits;
            }
            let mut bytes = [[0; 16]; 64];
            getrandom::fill(bytes.as_flattened_mut()).expect("the operating system provides random bytes");
            spare.extend(bytes.map(u128::from_le_bytes));
        }
    })
}

pub(super) fn draw_seed() -> u64 {
    random_bits() as u64 & MAX_SEED
}

/// 128 random bits in hexadecimal. It has no `Debug`, so that it cannot be logged.
pub(crate) struct Token(String);

impl Token {
    pub(super) fn generate() -> Self {
        Self(format!("{:032x}", random_bits()))
    }

    pub(super) fn hash(&self) -> TokenHash {
        TokenHash::of(self.0.as_bytes())
    }
}

impl Serialize for Token {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// A game's tokens, which are shown only once.
#[derive(Serialize, ToSchema)]
pub(crate) struct Tokens {
    /// The owner's token, which may do everything.
    #[schema(value_type = String)]
    pub(super) token: Token,
    /// The token of each seat. Null for an AI's seat.
    #[schema(value_type = Vec<Option<String>>, min_items = 2, max_items = 2)]
    pub(super) seat_tokens: [Option<Token>; 2],
}

impl Tokens {
    pub(super) fn generate(is_human: [bool; 2]) -> Self {
        Self { token: Token::generate(), seat_tokens: is_human.map(|is_human| is_human.then(Token::generate)) }
    }

    /// `secret` must return at least 16 bytes. Its argument is 0 or 1 for a seat, and 2 for the owner.
    pub(super) fn derive<S: AsRef<[u8]>>(is_human: [bool; 2], secret: impl Fn(u8) -> S) -> Self {
        let token = |holder: u8| Token(data_encoding::HEXLOWER.encode(&secret(holder).as_ref()[..16]));
        Self { token: token(2), seat_tokens: [0, 1].map(|seat| is_human[usize::from(seat)].then(|| token(seat))) }
    }

    pub(super) fn hashes(&self) -> TokenHashes {
        let seats = self.seat_tokens.each_ref().map(|seat| seat.as_ref().map(Token::hash));
        TokenHashes { owner: self.token.hash(), seats }
    }
}

/// The hash of a secret. Hashes are compared in constant time.
#[derive(Clone, Copy, Serialize, serde::Deserialize)]
pub(crate) struct TokenHash(pub(super) [u8; 16]);

impl TokenHash {
    pub(crate) fn of(secret: &[u8]) -> Self {
        Self(*Sha256::digest(secret).first_chunk().expect("SHA-256 has 32 bytes"))
    }
}

impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Owner,
    Seat(Seat),
}

impl Role {
    pub(super) fn require_owner(self, action: &str) -> Result<()> {
        match self {
            Self::Owner => Ok(()),
            Self::Seat(_) => Err(Error::forbidden(format!("a seat's token may not {action}; use the owner's token"))),
        }
    }
}

/// The hashes of a game's tokens. An AI's seat has none.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TokenHashes {
    pub owner: TokenHash,
    pub seats: [Option<TokenHash>; 2],
}

impl TokenHashes {
    pub(super) fn role(&self, token: Option<TokenHash>) -> Result<Role> {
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
