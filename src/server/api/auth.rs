//! Extractors that check a request's key and bearer token. Both are hashed on arrival and compared in constant time.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use super::Shared;
use super::keys::{Public, SentKey};
use super::respond::ETag;
use crate::error::{Code, Error};
use crate::server::pool::Client;
use crate::server::session::Caller;
use crate::server::token::TokenHash;

/// Proof that the request has the API key or an app's, or that the server has no keys.
pub(super) struct ApiKey;

impl FromRequestParts<Arc<Shared>> for ApiKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        let detail = match parts.extensions.get::<SentKey>() {
            _ if shared.keys.is_empty() => return Ok(Self),
            Some(SentKey::Api | SentKey::App(_)) => return Ok(Self),
            Some(SentKey::Wrong) => "the API key is wrong; send one that this server was started with as X-Api-Key",
            None => "this server needs its API key; send it as X-Api-Key",
        };
        Err(Error::new(Code::Unauthorized, detail))
    }
}

/// Like [`ApiKey`], but with `--public play` the request may have no key. A wrong key is always refused, so that an app
/// that mistypes its key does not create games that belong to no app.
pub(super) struct MayPlay;

impl FromRequestParts<Arc<Shared>> for MayPlay {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        if shared.keys.public != Public::Play || parts.extensions.get::<SentKey>().is_some() {
            ApiKey::from_request_parts(parts, shared).await?;
        }
        Ok(Self)
    }
}

/// As [`ApiKey`], but the key may also be a bearer token, which is what Prometheus can send.
pub(super) struct ScraperKey;

impl FromRequestParts<Arc<Shared>> for ScraperKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        if bearer_token(parts).is_none_or(|token| matches!(shared.keys.identify(token), SentKey::Wrong)) {
            ApiKey::from_request_parts(parts, shared).await?;
        }
        Ok(Self)
    }
}

fn bearer_token(parts: &Parts) -> Option<TokenHash> {
    let (scheme, token) = parts.headers.get(AUTHORIZATION)?.as_bytes().split_at_checked(7)?;
    scheme.eq_ignore_ascii_case(b"bearer ").then(|| TokenHash::of(token.trim_ascii()))
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        let client = *parts.extensions.get::<Client>().expect("the server names each request's client");
        let app = parts.extensions.get::<SentKey>().and_then(SentKey::app).cloned();
        let if_match = ETag::versions_to_match(&parts.headers);
        Ok(Self { token: bearer_token(parts), client, app, if_match, view: super::compact::view_of(&parts.uri)? })
    }
}
