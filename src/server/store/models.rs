use bytes::Bytes;
use serde::Serialize;

use super::sql::{Row, sql};
use super::training::INTERRUPTED;
use super::{Id, Result, Store, StoreError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::EnumString, strum::IntoStaticStr, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = TrainingStatus)]
pub(crate) enum ModelStatus {
    Queued,
    Running,
    Ready,
    Failed,
}

impl ModelStatus {
    pub(crate) fn as_str(self) -> &'static str {
        self.into()
    }

    fn parse(text: &str) -> Result<Self> {
        text.parse().map_err(|_| StoreError::Damaged("an unknown model status"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredModel {
    pub(crate) status: ModelStatus,
    /// What was asked for. The spec never changes.
    pub(crate) spec: Bytes,
    /// How far training has come.
    pub(crate) report: Bytes,
    /// Why the training failed.
    pub(crate) error: Option<String>,
    /// A deleted model stays available only to the games that already use it.
    pub(crate) deleted: bool,
    /// Unix milliseconds.
    pub(crate) created_at: i64,
    pub(crate) updated_at: i64,
}

impl Store {
    pub(crate) async fn model(&self, id: Id) -> Result<Option<StoredModel>> {
        const SELECT: &str = "SELECT status, spec, report, error, deleted_at, created_at, updated_at, \
                              lease_until - {now} FROM models WHERE id = $1";
        let Some(mut row) = self.backend().query_one(sql!(SELECT, id)).await? else { return Ok(None) };
        let has_lapsed = |row: &Row| row.integer(7).is_ok_and(|lease_left| lease_left < 0);
        // A lapsed lease is stored as a failure, to make that final. The read goes on if the database refuses the
        // write.
        if has_lapsed(&row) && self.fail_unleased().await.is_ok() {
            row = self.backend().query_one(sql!(SELECT, id)).await?.unwrap_or(row);
        }
        Ok(Some(StoredModel {
            status: if has_lapsed(&row) { ModelStatus::Failed } else { ModelStatus::parse(row.text(0)?)? },
            spec: row.bytes(1)?,
            report: row.bytes(2)?,
            error: row.text(3).ok().or(has_lapsed(&row).then_some(INTERRUPTED)).map(str::to_owned),
            deleted: !row.is_null(4),
            created_at: row.integer(5)?,
            updated_at: row.integer(6)?,
        }))
    }

    /// The bytes that models and their logs take up, including deleted ones that are not freed yet.
    pub(crate) async fn model_bytes(&self) -> Result<u64> {
        const SELECT: &str = "SELECT CAST(COALESCE(sum(bytes), 0) AS bigint) FROM ( \
                              SELECT length(spec) + length(report) + COALESCE(length(artefact), 0) AS bytes FROM models \
                              UNION ALL SELECT length(data) FROM log_chunks) AS stored";
        Ok(self.backend().query_one(sql!(SELECT)).await?.map_or(Ok(0), |row| row.integer(0))? as u64)
    }

    /// The trained model's bytes. They never change, and are kept after deletion while a game uses them.
    pub(crate) async fn model_artefact(&self, id: Id) -> Result<Option<Bytes>> {
        let select = sql!("SELECT artefact FROM models WHERE id = $1 AND status = 'ready'", id);
        self.backend().query_one(select).await?.map(|row| row.bytes(0)).transpose()
    }

    /// Marks the model as deleted, and returns whether it existed. [`Store::sweep`] frees its space.
    pub(crate) async fn delete_model(&self, id: Id) -> Result<bool> {
        let mark = sql!("UPDATE models SET deleted_at = {now} WHERE id = $1 AND deleted_at IS NULL", id);
        Ok(self.backend().execute(mark).await? > 0)
    }
}
