//! A model as it is stored.

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::games::training::{Insight, Outline};
use crate::json;
use crate::language::Language;
use crate::learn::curve;
use crate::rules::Kind;
use crate::server::session::{Caller, Result};
use crate::server::store::{Id, StoreError, StoredModel};
use crate::server::token::TokenHash;
use crate::server::wire::{Model, Time};

const FORMAT: u32 = 1;
const UNREADABLE: StoreError = StoreError::Damaged("a model that is damaged, or that a newer release wrote");

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(serde_json::from_slice(bytes).map_err(|_| UNREADABLE)?)
}

/// The part of a stored model that never changes. `format` also gives the format of its [`TrainingReport`].
#[derive(Serialize, Deserialize)]
pub(super) struct Spec {
    format: u32,
    pub outline: Outline,
    /// An imported model came as a file, and has no log.
    #[serde(default)]
    pub imported: bool,
    lock: TokenHash,
    /// The app that made the model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    app: Option<String>,
}

impl Spec {
    pub(super) fn new(outline: Outline, lock: TokenHash, app: Option<&str>) -> Self {
        Self { format: FORMAT, outline, imported: false, lock, app: app.map(String::from) }
    }

    pub(super) fn is_owned_by(&self, caller: &Caller) -> bool {
        caller.token == Some(self.lock) || (self.app.is_some() && self.app.as_deref() == caller.app.as_deref())
    }

    pub(super) fn read(stored: &StoredModel) -> Result<Self> {
        Ok(Some(read::<Self>(&stored.spec)?).filter(|spec| spec.format == FORMAT).ok_or(UNREADABLE)?)
    }

    pub(super) fn to_bytes(&self) -> Bytes {
        json::write(self).into()
    }

    pub(super) fn game(&self) -> Result<Kind> {
        Ok(Kind::find(&self.outline.game).map_err(|_| UNREADABLE)?)
    }
}

/// How far training has come.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct TrainingReport {
    pub progress: f64,
    pub curve: Vec<curve::CurvePoint>,
    pub insight: Option<Insight>,
}

impl TrainingReport {
    pub(super) fn read(stored: &StoredModel) -> Result<Self> {
        read(&stored.report)
    }

    pub(super) fn to_bytes(&self) -> Bytes {
        json::write(self).into()
    }
}

impl Model {
    pub(super) fn of(id: Id, spec: Spec, stored: StoredModel, language: &Language) -> Result<Self> {
        let Outline { game, options, episodes, seed, settings } = spec.outline;
        let TrainingReport { progress, curve, mut insight } = TrainingReport::read(&stored)?;
        if let Some(insight) = &mut insight {
            insight.translate(language);
        }
        let StoredModel { status, error, created_at, updated_at, .. } = stored;
        let optimal_rate = curve.last().map(|point| point.optimal_rate);
        Ok(Self {
            id,
            game,
            options,
            seed,
            episodes,
            settings,
            imported: spec.imported,
            status,
            error,
            progress,
            optimal_rate,
            curve,
            insight,
            created_at: Time(created_at),
            updated_at: Time(updated_at),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::server::store::ModelStatus;

    /// Models stored in this form must open in every later release.
    const SPEC_1: &str = r#"{"format":1,"outline":{"game":"nim","options":{"heaps":[4],"min_take":1,"max_take":null,
        "misere":true},"episodes":20,"seed":3},"lock":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15]}"#;
    const REPORT_1: &str =
        r#"{"progress":1.0,"curve":[{"step":20,"optimal_rate":0.5}],"insight":{"losing_positions":[[1]],"text":"1."}}"#;

    fn open(spec: String) -> Result<Model> {
        let stored = StoredModel {
            status: ModelStatus::Ready,
            spec: spec.into(),
            report: REPORT_1.into(),
            error: None,
            deleted: false,
            created_at: 0,
            updated_at: 0,
        };
        Model::of(Id::generate(), Spec::read(&stored)?, stored, crate::language::Languages::default().english())
    }

    #[test]
    fn format_1_opens_and_a_later_one_is_refused() {
        let model = json!(open(SPEC_1.into()).unwrap());
        let read =
            json!([model["options"]["heaps"], model["episodes"], model["optimal_rate"], model["insight"]["text"]]);
        assert_eq!(read, json!([[4], 20, 0.5, "1."]));
        assert!(open(SPEC_1.replace(r#""format":1"#, r#""format":2"#)).is_err());
    }
}
