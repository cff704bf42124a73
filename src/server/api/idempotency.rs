//! The `Idempotency-Key` header.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Uri};
use serde_json::Value;
use utoipa::IntoParams;

use crate::error::Error;
use crate::json;
use crate::server::session::{Caller, Repeat};

/// Repeating a request returns its game's tokens again. So an anonymous client's key must be too long to guess.
const SHORTEST_SECRET_KEY: usize = 32;

#[derive(IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
#[expect(dead_code, reason = "it only describes the header")]
pub(super) struct IdempotencyHeader(
    /// For 24 hours, repeating the request with this key gives the same game or seek, and a different request with it gets 422.
    /// Without an app's key or a person's token it must be a secret of at least 32 characters, such as a random UUID.
    Option<String>,
);

/// The header's value, if it was sent, and the request's URI.
pub(super) struct IdempotencyKey(Option<(HeaderValue, Uri)>);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Self::Rejection> {
        Ok(Self(parts.headers.get("idempotency-key").map(|key| (key.clone(), parts.uri.clone()))))
    }
}

impl IdempotencyKey {
    pub(super) fn of_file(&self, caller: &Caller, body: &[u8]) -> Result<Option<Repeat>, Error> {
        let Some((key, uri)) = &self.0 else { return Ok(None) };
        if key.is_empty() {
            return Err(Error::invalid("Idempotency-Key is empty; send a value, or leave it out"));
        }
        if caller.app.is_none()
            && caller.person.is_none()
            && String::from_utf8_lossy(key.as_bytes()).chars().count() < SHORTEST_SECRET_KEY
        {
            let detail = format!(
                "Idempotency-Key has under {SHORTEST_SECRET_KEY} characters, and whoever guessed it would get the \
                 game's tokens; send a random UUID"
            );
            return Err(Error::invalid(detail));
        }
        let mut query: Vec<&str> = uri.query().unwrap_or_default().split('&').collect();
        query.retain(|pair| !pair.is_empty() && !pair.starts_with("view="));
        query.sort_unstable();
        Ok(Some(Repeat::new(caller, key.as_bytes(), &[uri.path().as_bytes(), query.join("&").as_bytes(), body])))
    }

    /// Bodies that differ only in white space or in the order of fields count as the same request.
    pub(super) fn of_json(&self, caller: &Caller, body: &str) -> Result<Option<Repeat>, Error> {
        if self.0.is_none() {
            return Ok(None);
        }
        let Ok(mut value) = serde_json::from_str::<Value>(body) else { return self.of_file(caller, body.as_bytes()) };
        value.sort_all_objects();
        self.of_file(caller, &json::write(&value))
    }
}
