//! The one error with which the server refuses a request.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::record::RecordError;
use crate::rules::{MoveError, SetupError};

/// What went wrong, for programs to read. A code never changes its meaning.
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
    AlreadyMatched,
    CursorExpired,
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

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a request was not carried out.
#[derive(Debug)]
pub(crate) struct Error {
    pub code: Code,
    /// The cause and the fix, for the client.
    pub detail: String,
    /// The game as it is now, for a client whose version is stale.
    pub game: Option<Box<RawValue>>,
    /// Whether what was not found has been deleted.
    pub deleted: bool,
    /// The underlying failure, if the server is at fault. It is logged, and never sent to the client.
    pub cause: Option<Cause>,
}

impl Error {
    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), game: None, deleted: false, cause: None }
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub(crate) fn forbidden(detail: impl Into<String>) -> Self {
        Self::new(Code::Forbidden, detail)
    }

    pub(crate) fn internal(cause: impl Into<Cause>) -> Self {
        let detail = "the server made an error and nothing was changed; report it with the request id";
        Self { cause: Some(cause.into()), ..Self::new(Code::Internal, detail) }
    }

    pub(crate) fn signed_out() -> Self {
        Self::new(Code::Unauthorized, "this person's token is unknown, expired or revoked; get a new one from the app")
    }

    pub(crate) fn not_for_a_person() -> Self {
        Self::forbidden("a person's token may not do this; it needs the app's key alone")
    }

    pub(crate) fn no_seek() -> Self {
        Self::new(Code::NotFound, "you have no seek with this id; make one with POST /v1/seeks")
    }

    pub(crate) fn no_game() -> Self {
        Self::new(Code::NotFound, "there is no game with this id; check the id, or start a game with POST /v1/games")
    }

    pub(crate) fn deleted_game() -> Self {
        Self { deleted: true, ..Self::new(Code::NotFound, "this game was deleted; start another one") }
    }

    pub(crate) fn no_model() -> Self {
        Self::new(Code::NotFound, "there is no model with this id; check the id, or train one with POST /v1/models")
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        let code = match error {
            MoveError::Forbidden { .. } => Code::ForbiddenMove,
            MoveError::GameOver => Code::GameOver,
            _ => Code::IllegalMove,
        };
        Self::new(code, error.to_string())
    }
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self::invalid(error.0)
    }
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        Self::new(Code::InvalidRecord, error.to_string())
    }
}
