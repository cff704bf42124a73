use deadpool_postgres::Object;
use tokio_postgres::error::SqlState;

use crate::server::store::{Opener, Result, StoreError, schema};

/// The advisory lock's key, "CPLY" in ASCII. Replicas that start together take the lock in turn, and the later ones
/// find nothing to do.
const LOCK: i64 = 0x4350_4c59;

pub(super) async fn run(client: &mut Object, opener: Opener) -> Result<()> {
    let transaction = client.transaction().await?;
    transaction.batch_execute(&format!("SELECT pg_advisory_xact_lock({LOCK})")).await?;
    const EXISTS: &str = "SELECT EXISTS (SELECT FROM pg_tables \
                          WHERE tablename = 'counterplay_schema' AND schemaname = ANY (current_schemas(false)))";
    if !transaction.query_typed_one(EXISTS, &[]).await?.try_get::<_, bool>(0)? {
        if opener == Opener::Tool {
            return Err(StoreError::unavailable("Counterplay has never used it; name the one that the server uses"));
        }
        const CREATE: &str =
            "CREATE TABLE counterplay_schema (version bigint NOT NULL); INSERT INTO counterplay_schema VALUES (0)";
        transaction.batch_execute(CREATE).await.map_err(cannot_migrate)?;
    }
    let found = transaction.query_typed_one("SELECT version FROM counterplay_schema", &[]).await?.try_get(0)?;
    let pending = schema::pending(found)?;
    // Other replicas' moves queue behind a migration that waits for a table.
    transaction.batch_execute("SET LOCAL lock_timeout = '3s'").await?;
    for migration in pending {
        transaction.batch_execute(migration.postgres).await.map_err(cannot_migrate)?;
    }
    if !pending.is_empty() {
        transaction.batch_execute(&format!("UPDATE counterplay_schema SET version = {}", schema::VERSION)).await?;
    }
    Ok(transaction.commit().await?)
}

fn cannot_migrate(error: tokio_postgres::Error) -> StoreError {
    if error.code() == Some(&SqlState::LOCK_NOT_AVAILABLE) {
        return StoreError::unavailable(
            "it needs a migration, but another program, such as pg_dump, holds its tables; start again after that",
        );
    }
    let cause = StoreError::from(error);
    StoreError::unavailable(format_args!("{cause}; give Counterplay a database of its own, owned by its user"))
}
