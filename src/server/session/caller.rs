//! Who a request comes from.

use std::sync::Arc;

use super::Result;
use crate::error::{Code, Error};
use crate::server::pool::Client;
use crate::server::store::Person;
use crate::server::token::TokenHash;
use crate::server::wire::{MAX_REF_CHARACTERS, View};

#[derive(Clone)]
pub(crate) struct Caller {
    /// The bearer token's hash. Each game or model decides what the token may do.
    pub token: Option<TokenHash>,
    /// The client whose share of the threads this request's work counts against.
    pub client: Client,
    /// The app whose key the request has, unless it also has a person's token.
    pub app: Option<Arc<str>>,
    /// The hash of that key.
    pub key: Option<TokenHash>,
    /// The person whose token the request has.
    pub person: Option<Arc<Person>>,
    /// The versions of a game that the request's `If-Match` names, if it sets a condition.
    pub if_match: Option<Vec<u64>>,
    pub view: View,
}

impl Caller {
    pub(crate) fn anonymous(client: Client) -> Self {
        Self { token: None, client, app: None, key: None, person: None, if_match: None, view: View::Full }
    }

    /// The app that the caller is, or is a person of.
    pub(super) fn app_name(&self) -> Option<&str> {
        self.app.as_deref().or(self.person.as_ref().map(|person| &*person.app))
    }

    pub(super) fn require_app(&self, refusal: &'static str) -> Result<&str> {
        if self.person.is_some() {
            return Err(Error::not_for_a_person());
        }
        self.app.as_deref().ok_or_else(|| Error::new(Code::Unauthorized, refusal))
    }

    /// The app that the caller may ask about. A person may ask only about the ref that is returned with it.
    pub(super) fn scope(&self) -> Result<(&str, Option<&str>)> {
        let refusal = "this needs an app's key as X-Api-Key, or a person's token as `Authorization: Bearer TOKEN`";
        let app = self.app_name().ok_or_else(|| Error::new(Code::Unauthorized, refusal))?;
        Ok((app, self.person.as_ref().map(|person| &*person.app_ref)))
    }

    /// Whether the caller may know and act for this ref of its app.
    pub(super) fn may_see(&self, player: &str) -> bool {
        self.person.as_ref().is_none_or(|person| person.app_ref == player)
    }

    /// Checks a ref that the request names.
    pub(super) fn check_ref(&self, player: &str) -> Result<()> {
        let length = player.chars().count();
        if !(1..=MAX_REF_CHARACTERS).contains(&length) {
            return Err(Error::invalid(format!("a ref has {length} characters; give 1 to {MAX_REF_CHARACTERS}")));
        }
        if player.contains('\0') {
            return Err(Error::invalid("a ref holds a NUL character; leave it out"));
        }
        self.may_see(player).then_some(()).ok_or_else(|| Error::forbidden("a person's token may name only its own ref"))
    }

    /// The hash of the caller's token, if it is a person's.
    pub(super) fn persons_token(&self) -> Option<&[u8]> {
        self.person.as_ref().and(self.token.as_ref()).map(|token| &token.0[..])
    }
}
