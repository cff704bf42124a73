//! Successful answers.

use axum::body::Body;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, LOCATION, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::Problem;
use crate::catalog;

pub(super) type Answer = Result<Response, Problem>;

pub(super) const CSV: &str = "text/csv; charset=utf-8";

pub(super) fn typed(media_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

pub(super) fn json(view: &impl Serialize) -> Response {
    typed("application/json", catalog::json::write(view))
}

/// A new resource and where it is.
pub(super) fn located(status: StatusCode, location: String, view: &impl Serialize) -> Response {
    (status, [(LOCATION, location)], json(view)).into_response()
}

/// `name` must hold no text of a user's.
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
