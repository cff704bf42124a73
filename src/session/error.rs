use serde_json::value::RawValue;

use crate::catalog::Refusal;
use crate::game::MoveError;
use crate::pool::Failure;
use crate::store::StoreError;

pub(super) type Result<T> = std::result::Result<T, Error>;

/// Why a request was not carried out. Each text names the cause and the fix.
#[derive(Debug)]
pub(crate) enum Error {
    Refused(Refusal),
    NotFound(String),
    /// The game was there, and has been deleted.
    Deleted,
    Unauthorized(&'static str),
    Forbidden(String),
    /// With the game as it is now.
    Stale(String, Box<RawValue>),
    /// As `Stale`, for `If-Match`.
    PreconditionFailed(String, Box<RawValue>),
    NotYourTurn(String),
    AlreadyStarted,
    NothingToUndo,
    GameActive,
    ModelNotReady(String),
    Busy(&'static str),
    Storage(StoreError),
    StorageFull(String),
    /// A fault of the server's; the text is for its log.
    Internal(String),
}

impl Error {
    pub(super) const GAME_OVER: Self = Self::Refused(Refusal::Move(MoveError::GameOver));

    pub(super) fn invalid(detail: impl Into<String>) -> Self {
        Self::Refused(Refusal::Invalid(detail.into()))
    }

    pub(crate) fn no_game() -> Self {
        Self::NotFound("there is no game with this id; check the id, or start a game with POST /v1/games".into())
    }

    pub(crate) fn no_model() -> Self {
        Self::NotFound("there is no model with this id; check the id, or train one with POST /v1/models".into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Storage(error)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Busy => Self::Busy("every thinking thread is taken and nothing was changed; try again shortly"),
            Failure::Panicked => Self::Internal("a thinking thread panicked".into()),
        }
    }
}
