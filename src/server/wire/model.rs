//! A model as clients see it.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Time;
use crate::games::training::{Insight, ModelSettings};
use crate::json::schema;
use crate::learn::curve::CurvePoint;
use crate::server::store::{Id, ModelStatus};
use crate::server::token::Token;

/// A model, and how far its training has come.
#[derive(Serialize, ToSchema)]
pub(crate) struct Model {
    /// The value of `model` in games and analysis.
    #[schema(value_type = String, examples("01k9v3x2d4t7bq0zme5hw8ycn1rj6fga"))]
    pub id: Id,
    #[schema(value_type = schema::Name)]
    pub game: String,
    #[schema(value_type = schema::Options)]
    pub options: Box<RawValue>,
    pub seed: u64,
    /// How many games the model learns from. This and `seed` are 0 for an imported file that does not state them.
    #[schema(examples(200))]
    pub episodes: u64,
    /// The settings that the model was trained with. Null for an imported file that does not state them.
    #[schema(required, value_type = Option<ModelSettings>)]
    pub settings: Option<Box<RawValue>>,
    /// Whether the model was imported from a file. Such a model has no log, and its curve is one point.
    pub imported: bool,
    pub status: ModelStatus,
    /// Why the training failed.
    #[schema(required)]
    pub error: Option<String>,
    #[schema(minimum = 0, maximum = 1)]
    pub progress: f64,
    /// The share of positions in which the model's unaided first choice is a best move. Tic-tac-toe counts its 4,520
    /// unfinished positions, and Nim the positions that can be won. Null until it is first measured.
    #[schema(required, minimum = 0, maximum = 1)]
    pub optimal_rate: Option<f64>,
    /// `optimal_rate` as training went on.
    pub curve: Vec<CurvePoint>,
    /// Set for a Nim model that is ready.
    #[schema(required)]
    pub insight: Option<Insight>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    pub updated_at: Time,
}

/// A new model and its token, which is shown only here.
#[derive(Serialize, ToSchema)]
pub(crate) struct CreatedModel {
    #[serde(flatten)]
    pub model: Model,
    /// The token that may delete the model.
    #[schema(value_type = String)]
    pub token: Token,
}
