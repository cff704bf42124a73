//! Why a log was refused.

use std::io;

use crate::text::table::TableError;

pub(crate) const MAX_LOG_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LogError {
    /// The message names the line, the cause and the fix.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the log could not be read: {0}")]
    Io(#[from] io::Error),
}

impl From<TableError> for LogError {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Io(error) => Self::Io(error),
            _ => Self::Invalid(error.to_string()),
        }
    }
}

impl LogError {
    pub(crate) fn too_many_bytes() -> Self {
        Self::TooLarge(format!("the log is larger than {} MiB; leave some games out", MAX_LOG_BYTES >> 20))
    }

    pub(super) fn at(line: u64, cause: &str) -> Self {
        Self::Invalid(format!("line {line}: {cause}"))
    }
}
