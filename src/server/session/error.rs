//! What a client is told when storage or a thinking thread fails.

use crate::error::{Code, Error};
use crate::server::pool::Failure;
use crate::server::store::StoreError;

pub(super) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(super) fn of_storage(&self) -> Option<&StoreError> {
        self.cause.as_ref()?.downcast_ref()
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let detail = "the database cannot be used just now; try again shortly, with `version` if this was a write";
        Self { cause: Some(error.into()), ..Self::new(Code::StorageUnavailable, detail) }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Busy => {
                Self::new(Code::Busy, "every thinking thread is taken and nothing was changed; try again shortly")
            }
            Failure::Panicked => Self::internal("a thinking thread panicked"),
        }
    }
}
