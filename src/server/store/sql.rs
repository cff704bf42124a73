//! Statements and rows that mean the same to SQLite and PostgreSQL.

use std::borrow::Cow;

use bytes::Bytes;

use super::{Id, Result, StoreError};

/// SQL with `$1`-style parameters. `{now}` is the database's clock in Unix milliseconds, which replicas share.
pub(super) struct Statement {
    pub(super) text: Cow<'static, str>,
    pub(super) values: Vec<Value>,
    /// Whether the transaction is given up if this statement changes no row.
    pub(super) is_condition: bool,
}

impl Statement {
    pub(super) fn new(text: impl Into<Cow<'static, str>>, values: Vec<Value>) -> Self {
        Self { text: text.into(), values, is_condition: false }
    }

    pub(super) fn or_give_up(self) -> Self {
        Self { is_condition: true, ..self }
    }
}

macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::server::store::sql::Statement::new($text, vec![$($value.into()),*])
    };
}
pub(super) use sql;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Bytes),
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        // PostgreSQL's text cannot hold a zero byte.
        Self::Text(text.replace('\0', "\u{fffd}"))
    }
}

impl From<Bytes> for Value {
    fn from(bytes: Bytes) -> Self {
        Self::Bytes(bytes)
    }
}

impl From<Id> for Value {
    fn from(id: Id) -> Self {
        Self::Bytes(Bytes::copy_from_slice(&id.0))
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Row(pub(super) Vec<Value>);

const WRONG_TYPE: StoreError = StoreError::Damaged("a column of the wrong type");

impl Row {
    pub(super) fn is_null(&self, column: usize) -> bool {
        self.0[column] == Value::Null
    }

    pub(super) fn integer(&self, column: usize) -> Result<i64> {
        match self.0[column] {
            Value::Integer(integer) => Ok(integer),
            _ => Err(WRONG_TYPE),
        }
    }

    pub(super) fn text(&self, column: usize) -> Result<&str> {
        match &self.0[column] {
            Value::Text(text) => Ok(text),
            _ => Err(WRONG_TYPE),
        }
    }

    /// `None` for NULL.
    pub(super) fn string(&self, column: usize) -> Option<String> {
        self.text(column).ok().map(str::to_owned)
    }

    pub(super) fn bytes(&self, column: usize) -> Result<Bytes> {
        match &self.0[column] {
            Value::Bytes(bytes) => Ok(bytes.clone()),
            _ => Err(WRONG_TYPE),
        }
    }

    pub(super) fn id(&self, column: usize) -> Result<Id> {
        self.bytes(column)?[..].try_into().map(Id).map_err(|_| WRONG_TYPE)
    }
}
