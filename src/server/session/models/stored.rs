//! A model as it is stored, and as clients see it.

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::games::training::{Insight, Outline};
use crate::json;
use crate::json::schema;
use crate::language::Language;
use crate::learn::curve;
use crate::learn::nim::Method;
use crate::learn::tictactoe::Targets;
use crate::rules::Kind;
use crate::server::session::tokens::{Token, TokenHash};
use crate::server::session::view::Time;
use crate::server::session::{Caller, Result};
use crate::server::store::{Id, ModelStatus, StoreError, StoredModel};

const FORMAT: u32 = 1;
const UNREADABLE: StoreError = StoreError::Damaged("a model that is damaged, or that a newer release wrote");

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(serde_json::from_slice(bytes).map_err(|_| UNREADABLE)?)
}

/// The part of a stored model that never changes. `format` also gives the format of its [`Report`].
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
        caller.token == Some(self.lock) || (self.app.is_some() && self.app.as_deref() == caller.app_name())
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
pub(super) struct Report {
    pub progress: f64,
    pub curve: Vec<curve::Point>,
    pub insight: Option<Insight>,
}

impl Report {
    pub(super) fn read(stored: &StoredModel) -> Result<Self> {
        read(&stored.report)
    }

    pub(super) fn to_bytes(&self) -> Bytes {
        json::write(self).into()
    }
}

/// A model, and how far its training has come.
#[derive(Serialize, ToSchema)]
pub(crate) struct Model {
    /// The value of `model` in games and analysis.
    #[schema(value_type = String, examples("01k9v3x2d4t7bq0zme5hw8ycn1rj6fga"))]
    pub id: Id,
    #[schema(value_type = schema::Name)]
    game: String,
    #[schema(value_type = schema::Options)]
    options: Box<RawValue>,
    seed: u64,
    /// How many games the model learns from. This and `seed` are 0 for an imported file that does not state them.
    #[schema(examples(200))]
    episodes: u64,
    /// The settings that the model was trained with. Null for an imported file that does not state them.
    #[schema(required, value_type = Option<ModelSettings>)]
    settings: Option<Box<RawValue>>,
    /// Whether the model was imported from a file. Such a model has no log, and its curve is one point.
    imported: bool,
    #[schema(value_type = TrainingStatus)]
    status: ModelStatus,
    /// Why the training failed.
    #[schema(required)]
    error: Option<String>,
    #[schema(minimum = 0, maximum = 1)]
    progress: f64,
    /// The share of positions in which the model's unaided first choice is a best move. Tic-tac-toe counts its 4,520
    /// unfinished positions, and Nim the positions that can be won. Null until it is first measured.
    #[schema(required, minimum = 0, maximum = 1)]
    optimal_rate: Option<f64>,
    /// `optimal_rate` as training went on.
    #[schema(value_type = Vec<CurvePoint>)]
    curve: Vec<curve::Point>,
    /// Set for a Nim model that is ready.
    #[schema(required)]
    insight: Option<Insight>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the store's type")]
#[schema(rename_all = "lowercase")]
enum TrainingStatus {
    Queued,
    Running,
    Ready,
    Failed,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the trainer's type")]
struct CurvePoint {
    #[schema(examples(10))]
    step: u64,
    #[schema(examples(0.62))]
    optimal_rate: f64,
}

/// The fields of the request that trained the model, with defaults filled in. Fields of other games are absent.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the trainers' types")]
struct ModelSettings {
    #[schema(inline, nullable = false)]
    targets: Option<Targets>,
    #[schema(nullable = false)]
    hidden: Option<u32>,
    #[schema(nullable = false)]
    passes: Option<u32>,
    #[schema(inline, nullable = false)]
    method: Option<Method>,
    #[schema(nullable = false)]
    learning_rate: Option<f64>,
    #[schema(nullable = false)]
    discount: Option<f64>,
    #[schema(nullable = false)]
    exploration: Option<f64>,
    episodes: u64,
    seed: u64,
}

impl Model {
    pub(super) fn of(id: Id, spec: Spec, stored: StoredModel, language: &Language) -> Result<Self> {
        let Outline { game, options, episodes, seed, settings } = spec.outline;
        let Report { progress, curve, mut insight } = Report::read(&stored)?;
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

/// A new model and its token, which is shown only here.
#[derive(Serialize, ToSchema)]
pub(crate) struct CreatedModel {
    #[serde(flatten)]
    pub model: Model,
    /// The token that may delete the model.
    #[schema(value_type = String)]
    pub(super) token: Token,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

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
