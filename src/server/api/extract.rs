//! Extractors for paths and query strings, whose rejections are problem documents.

use std::error::Error as _;

use axum::extract::{FromRequestParts, Path};
use axum::http::Uri;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::json::in_plain_words;
use crate::server::store::Id;

/// Declares an extractor of the `id` in a path. Text that is no id is refused as an id that does not exist.
macro_rules! id_extractor {
    ($name:ident, $not_found:path) => {
        pub(super) struct $name(pub Id);

        impl<S: Sync> FromRequestParts<S> for $name {
            type Rejection = Error;

            async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
                let text = Path::<String>::from_request_parts(parts, &()).await.ok();
                text.and_then(|text| text.parse().ok()).map(Self).ok_or_else($not_found)
            }
        }
    };
}

id_extractor!(GameId, Error::no_game);
id_extractor!(ModelId, Error::no_model);
id_extractor!(SeekId, Error::no_seek);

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
