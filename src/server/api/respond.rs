//! Successful answers.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_MATCH, IF_NONE_MATCH, LOCATION,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use data_encoding::BASE64URL_NOPAD;
use futures_util::{Stream, StreamExt};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::error::Error;
use crate::json;
use crate::server::wire::Game;

pub(super) type Answer = Result<Response, Error>;

pub(super) const CSV: &str = "text/csv; charset=utf-8";
pub(crate) const EVENTS: &str = "text/event-stream";

pub(super) fn typed(media_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

pub(super) fn json(view: &impl Serialize) -> Response {
    typed("application/json", json::write(view))
}

/// Answers with the game, or with 304. Caches must revalidate it, and may not share it, because what it shows can
/// depend on who asks.
pub(super) fn game_unless_cached(game: &Game, request: &HeaderMap) -> Response {
    let body = json::write(game);
    ETag::of_game(game.version, &body).unless_cached(request, "private, no-cache", || typed("application/json", body))
}

/// For an answer that depends on `X-Api-Key`, which a shared cache would ignore.
pub(super) fn private_json(view: &impl Serialize) -> Response {
    ([(CACHE_CONTROL, "private, no-cache")], json(view)).into_response()
}

/// A new resource and where it is.
pub(super) fn located(status: StatusCode, location: String, view: &impl Serialize) -> Response {
    (status, [(LOCATION, location)], json(view)).into_response()
}

/// A file to download. `name` is not escaped, so it must hold no text from a user.
pub(super) fn file(media_type: &'static str, name: &str, body: impl Into<Body>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    let headers = [(CONTENT_DISPOSITION, disposition.as_str()), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (headers, typed(media_type, body)).into_response()
}

pub(super) fn svg(picture: String) -> Response {
    let headers =
        [(CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'"), (CACHE_CONTROL, "no-cache")];
    (headers, typed("image/svg+xml", picture)).into_response()
}

/// Server-sent events, with headers that ask proxies not to buffer them.
pub(super) fn events(chunks: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    let unbuffered = [("cache-control", "no-cache, no-transform"), ("x-accel-buffering", "no")];
    (unbuffered, typed(EVENTS, Body::from_stream(chunks.map(Ok::<_, Infallible>)))).into_response()
}

/// An entity tag made from the body's hash. The tag is weak, because the body may also be sent compressed.
pub(super) struct ETag(String);

impl ETag {
    pub(super) fn of(body: &[u8]) -> Self {
        Self(format!("W/\"{}\"", digest(body)))
    }

    /// A game's tag begins with its version, which is all that `If-Match` compares.
    fn of_game(version: u64, body: &[u8]) -> Self {
        Self(format!("W/\"{version}.{}\"", digest(body)))
    }

    /// The versions in a request's `If-Match`. `None` if the header is absent or is `*`.
    pub(super) fn versions_to_match(request: &HeaderMap) -> Option<Vec<u64>> {
        request.get(IF_MATCH).filter(|tags| *tags != "*")?;
        let lists = request.get_all(IF_MATCH).iter().flat_map(HeaderValue::to_str);
        let version = |tag: &str| tag.trim().trim_start_matches("W/").trim_matches('"').split('.').next()?.parse().ok();
        Some(lists.flat_map(|tags| tags.split(',')).filter_map(version).collect())
    }

    /// The `whole` answer, or 304 if the client's `If-None-Match` has this tag.
    pub(super) fn unless_cached(
        &self,
        request: &HeaderMap,
        cache_control: &str,
        whole: impl FnOnce() -> Response,
    ) -> Response {
        let mut held = request.get_all(IF_NONE_MATCH).iter().flat_map(HeaderValue::to_str);
        let is_cached = held.any(|tags| tags == "*" || tags.contains(self.0.trim_start_matches("W/")));
        let response = if is_cached { StatusCode::NOT_MODIFIED.into_response() } else { whole() };
        ([(ETAG, self.0.as_str()), (CACHE_CONTROL, cache_control)], response).into_response()
    }
}

fn digest(body: &[u8]) -> String {
    BASE64URL_NOPAD.encode(&Sha256::digest(body)[..12])
}
