//! Numbered migrations. Never change one that has been released: add another.

use super::{Result, StoreError};

pub(super) struct Migration {
    pub(super) sqlite: &'static str,
    pub(super) postgres: &'static str,
}

const MIGRATIONS: &[Migration] = &[
    Migration {
        sqlite: include_str!("migrations/0001.sqlite.sql"),
        postgres: include_str!("migrations/0001.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("migrations/0002.sqlite.sql"),
        postgres: include_str!("migrations/0002.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("migrations/0003.sqlite.sql"),
        postgres: include_str!("migrations/0003.postgres.sql"),
    },
];

pub(super) const VERSION: usize = MIGRATIONS.len();

/// What a database at schema `found` still needs.
pub(super) fn pending(found: i64) -> Result<&'static [Migration]> {
    let found = usize::try_from(found).map_err(|_| StoreError::Damaged("a negative schema version"))?;
    MIGRATIONS.get(found..).ok_or(StoreError::Newer { found, known: VERSION })
}
