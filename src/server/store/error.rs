pub(crate) type Result<T> = std::result::Result<T, StoreError>;

/// Why the database did not do what was asked. No message holds a password.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{0}")]
    Unavailable(String),
    #[error("the database holds something unreadable: {0}")]
    Damaged(&'static str),
    #[error(
        "a newer release of Counterplay wrote it (schema {found}; this one knows up to {known}), so it was left \
         untouched; run that release, or restore a backup made by this one"
    )]
    Newer { found: usize, known: usize },
    #[error("a game with that id is already stored")]
    IdTaken,
    #[error("the database is closed")]
    Closed,
}

impl StoreError {
    pub(super) fn unavailable(cause: impl ToString) -> Self {
        Self::Unavailable(cause.to_string())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open the database {location}: {cause}")]
pub(crate) struct OpenError {
    pub(super) location: String,
    pub(super) cause: StoreError,
}
