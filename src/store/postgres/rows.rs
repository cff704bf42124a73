//! Runs the shared SQL on PostgreSQL.

use std::error::Error;

use bytes::{Bytes, BytesMut};
use deadpool_postgres::{Object, PoolError};
use futures_util::TryStreamExt;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::store::sql::{Row, Value};
use crate::store::{Result, StoreError};

type Converted<T> = std::result::Result<T, Box<dyn Error + Sync + Send>>;

pub(super) fn dialect(text: &str) -> String {
    text.replace("{now}", "CAST(extract(epoch FROM now()) * 1000 AS bigint)")
}

pub(super) async fn query(client: &Object, text: &str, values: &[Value]) -> Result<Vec<Row>> {
    let prepared = client.prepare_cached(text).await?;
    let rows: Vec<_> = client.query_raw(&prepared, values).await?.try_collect().await?;
    rows.iter()
        .map(|row| (0..row.len()).map(|column| Ok(row.try_get(column)?)).collect::<Result<_>>().map(Row))
        .collect()
}

impl ToSql for Value {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(integer) => integer.to_sql_checked(kind, out),
            Self::Text(text) => text.to_sql_checked(kind, out),
            Self::Bytes(bytes) => (&bytes[..]).to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Value {
    fn from_sql(kind: &Type, raw: &[u8]) -> Converted<Self> {
        Ok(match *kind {
            Type::INT8 => Self::Integer(i64::from_sql(kind, raw)?),
            Type::TEXT => Self::Text(String::from_sql(kind, raw)?),
            _ => Self::Bytes(Bytes::copy_from_slice(raw)),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(kind: &Type) -> bool {
        matches!(*kind, Type::INT8 | Type::TEXT | Type::BYTEA)
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        // A server error's detail can quote a row, so only its message is kept.
        match (error.as_db_error(), error.source()) {
            (Some(refusal), _) => Self::unavailable(refusal.message()),
            (None, Some(cause)) => Self::unavailable(format_args!("{error}: {cause}")),
            (None, None) => Self::unavailable(error),
        }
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
