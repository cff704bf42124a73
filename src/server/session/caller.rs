use std::sync::Arc;

use super::Result;
use crate::error::{Code, Error};
use crate::server::pool::Client;
use crate::server::token::TokenHash;
use crate::server::wire::View;

/// Who a request comes from.
#[derive(Clone)]
pub(crate) struct Caller {
    /// The bearer token's hash. Each game or model decides what the token may do.
    pub token: Option<TokenHash>,
    /// The client whose share of the threads this request's work counts against.
    pub client: Client,
    pub app: Option<AppKey>,
    /// The versions of a game that the request's `If-Match` names, if it sets a condition.
    pub if_match: Option<Vec<u64>>,
    pub view: View,
}

/// One of an app's keys.
#[derive(Clone)]
pub(crate) struct AppKey {
    pub name: Arc<str>,
    pub hash: TokenHash,
}

impl Caller {
    pub(super) fn anonymous(client: Client) -> Self {
        Self { token: None, client, app: None, if_match: None, view: View::Full }
    }

    pub(super) fn app_name(&self) -> Option<&str> {
        self.app.as_ref().map(|app| &*app.name)
    }

    pub(super) fn require_app(&self, refusal: &'static str) -> Result<&AppKey> {
        self.app.as_ref().ok_or_else(|| Error::new(Code::Unauthorized, refusal))
    }
}
