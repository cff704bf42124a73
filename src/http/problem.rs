//! Every error as an RFC 9457 problem document, and the one map from errors to statuses.

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::catalog::{Refusal, json};
use crate::game::MoveError;
use crate::session::Error;
use crate::session::view::Game;

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// What went wrong, for programs. It never changes meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    MalformedJson,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    StaleVersion,
    NotYourTurn,
    GameOver,
    GameActive,
    AlreadyStarted,
    NothingToUndo,
    ModelNotReady,
    PreconditionFailed,
    TooLarge,
    InvalidRequest,
    IllegalMove,
    ForbiddenMove,
    InvalidRecord,
    RateLimited,
    Internal,
    Busy,
    StorageUnavailable,
    StorageFull,
}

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
            StaleVersion | NotYourTurn | GameOver | GameActive | AlreadyStarted | NothingToUndo | ModelNotReady => {
                StatusCode::CONFLICT
            }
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

impl Problem {
    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        let status = code.status().as_u16();
        let title = code.status().canonical_reason().unwrap_or("Error");
        Self { status, title, code, detail: detail.into(), game: None, deleted: false }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let media_type = [(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))];
        let mut response = (status, media_type, json::write(&self)).into_response();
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

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Malformed(_) => Code::MalformedJson,
            Refusal::Invalid(_) => Code::InvalidRequest,
            Refusal::Move(MoveError::Illegal(_)) => Code::IllegalMove,
            Refusal::Move(MoveError::Forbidden(_)) => Code::ForbiddenMove,
            Refusal::Move(MoveError::GameOver) => Code::GameOver,
            Refusal::Record(_) => Code::InvalidRecord,
            Refusal::TooLarge(_) => Code::TooLarge,
        };
        Self::new(code, refusal.to_string())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => refusal.into(),
            Error::NotFound(detail) => Self::new(Code::NotFound, detail),
            Error::Deleted => {
                Self { deleted: true, ..Self::new(Code::NotFound, "this game was deleted; start another one") }
            }
            Error::Unauthorized(detail) => Self::new(Code::Unauthorized, detail),
            Error::Forbidden(detail) => Self::new(Code::Forbidden, detail),
            Error::Stale(detail, game) => Self { game: Some(game), ..Self::new(Code::StaleVersion, detail) },
            Error::PreconditionFailed(detail, game) => {
                Self { game: Some(game), ..Self::new(Code::PreconditionFailed, detail) }
            }
            Error::AlreadyStarted => {
                Self::new(Code::AlreadyStarted, "both seats have moved, so the game cannot be aborted; resign instead")
            }
            Error::NotYourTurn(detail) => Self::new(Code::NotYourTurn, detail),
            Error::GameActive => Self::new(Code::GameActive, "the game is not finished; play it out, or resign"),
            Error::NothingToUndo => Self::new(Code::NothingToUndo, "there is no move to take back; play one first"),
            Error::ModelNotReady(detail) => Self::new(Code::ModelNotReady, detail),
            Error::Busy(detail) => Self::new(Code::Busy, detail),
            Error::StorageFull(detail) => Self::new(Code::StorageFull, detail),
            Error::Storage(error) => {
                tracing::warn!(%error, "storage failed");
                let detail =
                    "the database cannot be used just now; try again shortly, with `version` if this was a write";
                Self::new(Code::StorageUnavailable, detail)
            }
            Error::Internal(fault) => {
                tracing::error!(fault, "a request failed");
                Self::new(
                    Code::Internal,
                    "the server made an error and nothing was changed; report it with the request id",
                )
            }
        }
    }
}
