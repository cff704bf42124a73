//! The one secret that a model needs to play a game.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::server::store::Id;
use crate::server::token::TokenHash;

/// A game's id and the token of the model's seat, as `ID-TOKEN`. The stored game holds all that is needed to check a
/// handle, so it outlasts a restart. A handle has no `Debug`, so that it cannot be logged by accident.
pub(super) struct Handle {
    pub id: Id,
    token: String,
}

impl Handle {
    pub(super) fn new(id: Id, token: &str) -> Self {
        Self { id, token: token.into() }
    }

    pub(super) fn token(&self) -> TokenHash {
        TokenHash::of(self.token.as_bytes())
    }
}

impl FromStr for Handle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (id, token) = text.trim().split_once('-').ok_or_else(Error::no_game)?;
        Ok(Self::new(id.parse().map_err(|()| Error::no_game())?, token))
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{}", self.id, self.token)
    }
}
