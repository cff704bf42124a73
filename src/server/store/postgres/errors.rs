//! The client library's errors, in words that name the cause.

use std::error::Error;
use std::io;

use deadpool_postgres::PoolError;

use crate::server::store::StoreError;

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        // A server error's detail can quote a row, so only its message is kept.
        if let Some(refusal) = error.as_db_error() {
            return Self::unavailable(refusal.message());
        }
        let Some(cause) = error.source() else { return Self::unavailable(error) };
        let io_error = cause.downcast_ref::<io::Error>();
        let tls_error = io_error.and_then(|error| error.get_ref()?.downcast_ref::<rustls::Error>());
        Self::Unavailable(match (tls_error, io_error) {
            (Some(rustls::Error::General(why)), _) => why.clone(),
            (Some(tls_error), _) => format!(
                "TLS failed ({tls_error}); the server must speak TLS 1.2 or 1.3, with a key that is RSA of 2048 bits \
                 or more, P-256, P-384 or Ed25519, and accept this client's certificate if it asks for one"
            ),
            (None, Some(_)) => format!("{error}: {cause}; check the host and port, and that PostgreSQL is running"),
            (None, None) => format!("{error}: {cause}"),
        })
    }
}

impl From<PoolError> for StoreError {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Backend(error) => error.into(),
            PoolError::Closed => Self::Closed,
            other => Self::unavailable(other),
        }
    }
}
