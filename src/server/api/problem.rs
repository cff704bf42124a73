//! Every error as an RFC 9457 problem document, and the one map from errors to statuses.

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::error::{Code, Error};
use crate::json;
use crate::server::wire::Game;

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

impl Code {
    fn status(self) -> StatusCode {
        use Code::*;
        match self {
            MalformedJson => StatusCode::BAD_REQUEST,
            Unauthorized => StatusCode::UNAUTHORIZED,
            Forbidden => StatusCode::FORBIDDEN,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            StaleVersion | NotYourTurn | GameOver | GameActive | AlreadyStarted | NothingToUndo | AlreadyMatched
            | CursorExpired | ModelNotReady => StatusCode::CONFLICT,
            PreconditionFailed => StatusCode::PRECONDITION_FAILED,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            InvalidRequest | IllegalMove | ForbiddenMove | InvalidRecord => StatusCode::UNPROCESSABLE_ENTITY,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Busy | StorageUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            StorageFull => StatusCode::INSUFFICIENT_STORAGE,
        }
    }
}

/// Why a request was refused (RFC 9457). A refused request changes nothing.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    #[schema(examples(422))]
    status: u16,
    /// The name of the HTTP status.
    #[schema(examples("Unprocessable Entity"))]
    title: &'static str,
    code: Code,
    /// The cause and the fix, for people.
    #[schema(examples("b2 is taken; choose an empty cell"))]
    detail: String,
    /// With `stale_version` and `precondition_failed`: the game as it is now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Game>, nullable = false)]
    game: Option<Box<RawValue>>,
    /// With `not_found`: true if the game was deleted in the last 30 days.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    deleted: bool,
}

impl Error {
    /// Logs the underlying failure, if the server is at fault.
    pub(super) fn log(&self) {
        match (&self.cause, self.code) {
            (None, _) => {}
            (Some(error), Code::StorageUnavailable) => tracing::warn!(%error, "storage failed"),
            (Some(fault), _) => tracing::error!(%fault, "a request failed"),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        error.log();
        let Error { code, detail, game, deleted, .. } = error;
        let title = code.status().canonical_reason().unwrap_or("Error");
        Self { status: code.status().as_u16(), title, code, detail, game, deleted }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let media_type = [(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))];
        let mut response = (status, media_type, json::write(&Problem::from(self))).into_response();
        let header = match status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((RETRY_AFTER, HeaderValue::from_static("1")))
            }
            StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            _ => None,
        };
        response.headers_mut().extend(header);
        response
    }
}
