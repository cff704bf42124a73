//! Extractors for paths and query strings, whose rejections are problem documents.

use std::error::Error as _;

use axum::extract::{FromRequestParts, Path};
use axum::http::Uri;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::json::in_plain_words;
use crate::server::store::Id;

pub(super) struct GameId(pub Id);
pub(super) struct ModelId(pub Id);

async fn id(parts: &mut Parts) -> Option<Id> {
    Path::<String>::from_request_parts(parts, &()).await.ok()?.parse().ok()
}

impl<S: Sync> FromRequestParts<S> for GameId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        Ok(Self(id(parts).await.ok_or_else(Error::no_game)?))
    }
}

impl<S: Sync> FromRequestParts<S> for ModelId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        Ok(Self(id(parts).await.ok_or_else(Error::no_model)?))
    }
}

pub(super) struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        Self::read(&parts.uri)
    }
}

impl<T: DeserializeOwned> Query<T> {
    pub(super) fn read(uri: &Uri) -> Result<Self, Error> {
        axum::extract::Query::try_from_uri(uri).map(|query| Self(query.0)).map_err(|rejection| {
            let cause = rejection.source().map_or_else(|| rejection.body_text(), ToString::to_string);
            Error::invalid(format!("in the query, {}", in_plain_words(&cause)))
        })
    }
}
