//! Extractors that check a request's key and bearer token. Both are hashed on arrival.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;

use super::Shared;
use super::keys::{Public, SentKey};
use super::respond::ETag;
use crate::error::{Code, Error};
use crate::server::pool::Client;
use crate::server::session::Caller;
use crate::server::store::Person;
use crate::server::token::{PERSON_PREFIX, TokenHash};

/// Proof that the request has the API key or an app's, or that the server has no keys.
pub(super) struct ApiKey;

impl FromRequestParts<Arc<Shared>> for ApiKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        refuse_person(parts, shared).await?;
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
pub(super) struct MayAnalyse;

impl FromRequestParts<Arc<Shared>> for MayAnalyse {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        if shared.keys.public == Public::Play && parts.extensions.get::<SentKey>().is_none() {
            refuse_person(parts, shared).await?;
        } else {
            ApiKey::from_request_parts(parts, shared).await?;
        }
        Ok(Self)
    }
}

/// Like [`MayAnalyse`], but a person's token passes too.
pub(super) struct MayPlay;

impl FromRequestParts<Arc<Shared>> for MayPlay {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        if person(parts, shared).await?.is_none() {
            MayAnalyse::from_request_parts(parts, shared).await?;
        }
        Ok(Self)
    }
}

/// As [`ApiKey`], but the key may also be a bearer token, which is what Prometheus can send.
pub(super) struct ScraperKey;

impl FromRequestParts<Arc<Shared>> for ScraperKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        let token = bearer_token(&parts.headers).map(TokenHash::of);
        if token.is_none_or(|token| matches!(shared.keys.identify(token), SentKey::Wrong)) {
            ApiKey::from_request_parts(parts, shared).await?;
        }
        Ok(Self)
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.as_bytes().split_at_checked(7)?;
    scheme.eq_ignore_ascii_case(b"bearer ").then(|| token.trim_ascii())
}

/// The request's bearer token, if it has the form of a person's.
pub(crate) fn person_token(headers: &HeaderMap) -> Option<TokenHash> {
    bearer_token(headers).filter(|token| token.starts_with(PERSON_PREFIX.as_bytes())).map(TokenHash::of)
}

/// The person whose token the request has. An app's tokens stop working with its last key.
async fn person(parts: &Parts, shared: &Shared) -> Result<Option<Arc<Person>>, Error> {
    let Some(token) = person_token(&parts.headers) else { return Ok(None) };
    // Boxed, as every request's future would hold it.
    let person = Box::pin(shared.service.person(token)).await?;
    shared.keys.apps().any(|app| app == person.app).then_some(Some(person)).ok_or_else(Error::signed_out)
}

async fn refuse_person(parts: &Parts, shared: &Shared) -> Result<(), Error> {
    person(parts, shared).await?.map_or(Ok(()), |_| Err(Error::not_for_a_person()))
}

impl FromRequestParts<Arc<Shared>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Error> {
        let person = person(parts, shared).await?;
        let client = *parts.extensions.get::<Client>().expect("the server names each request's client");
        // An app that passes on a person's token acts as that person.
        let key = parts.extensions.get::<SentKey>().and_then(SentKey::app).filter(|_| person.is_none());
        Ok(Self {
            token: bearer_token(&parts.headers).map(TokenHash::of),
            client: person.as_deref().map_or(client, Person::client),
            app: key.map(|key| Arc::clone(&key.name)),
            key: key.map(|key| key.hash),
            person,
            if_match: ETag::versions_to_match(&parts.headers),
            view: super::compact::view_of(&parts.uri)?,
        })
    }
}
