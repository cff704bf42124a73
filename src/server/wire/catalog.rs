//! What `/v1/catalog` says of a game.

use serde::Serialize;
use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::agents::AgentInfo;
use crate::games::json::Json;
use crate::games::{BASELINE_RATING, LEVEL_NAMES};
use crate::rules::{Kind, with_kind};

/// A game, with its options and agents.
#[derive(Serialize, ToSchema)]
pub(crate) struct GameInfo {
    /// The value of `game` in requests.
    name: &'static str,
    title: &'static str,
    description: &'static str,
    options: Vec<OptionInfo>,
    default_agent: &'static str,
    /// The default agent comes first.
    #[schema(value_type = Vec<AgentInfo>)]
    agents: Vec<&'static AgentInfo>,
    /// Levels 1 to 10 of the default agent, under the default options.
    levels: Vec<LevelInfo>,
    rating_baseline: RatingBaseline,
    /// The values of `format` that its records take.
    #[schema(value_type = Vec<String>)]
    record_formats: Vec<&'static str>,
    /// Whether `POST /v1/models` can train a model for this game.
    trainable: bool,
}

/// A level, with its measured strength.
#[derive(Serialize, ToSchema)]
struct LevelInfo {
    level: u8,
    name: &'static str,
    /// The Elo rating, from matches against the level below. Ratings of different games cannot be compared.
    rating: i32,
}

/// The agent that a game's ratings are anchored to.
#[derive(Serialize, ToSchema)]
struct RatingBaseline {
    agent: &'static str,
    rating: i32,
}

/// One of a game's options.
#[derive(Serialize, ToSchema)]
struct OptionInfo {
    name: String,
    /// `integer`, `boolean`, `string` or `integer_list`.
    #[serde(rename = "type")]
    kind: String,
    description: String,
    default: Value,
    /// Whether it may be null.
    nullable: bool,
    /// The least value of the number, or of each number in the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum: Option<u64>,
    /// The most items in the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_items: Option<u64>,
    /// The strings to choose from.
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<String>>,
}

impl GameInfo {
    pub(crate) fn of(kind: Kind) -> Self {
        with_kind!(kind, G => Self::of_game::<G>())
    }

    fn of_game<G: Json>() -> Self {
        let defaults = json!(G::OptionsJson::default());
        let options = match G::OptionsJson::schema() {
            RefOr::T(Schema::Object(object)) => object.properties,
            _ => Default::default(),
        };
        let rated = (1..).zip(LEVEL_NAMES.into_iter().zip(G::RATINGS));
        Self {
            name: G::NAME,
            title: G::TITLE,
            description: G::DESCRIPTION,
            options: options.iter().map(|(name, schema)| OptionInfo::of(name, &json!(schema), &defaults)).collect(),
            default_agent: G::AGENTS[0].info.name,
            agents: G::AGENTS.iter().map(|agent| &agent.info).collect(),
            levels: rated.map(|(level, (name, rating))| LevelInfo { level, name, rating }).collect(),
            rating_baseline: RatingBaseline { agent: G::BASELINE, rating: BASELINE_RATING },
            record_formats: G::FORMATS.iter().map(|format| format.name()).collect(),
            trainable: G::TRAINER.is_some(),
        }
    }
}

impl OptionInfo {
    /// Reads the option's JSON Schema, so that the catalog and the OpenAPI document agree.
    fn of(name: &str, schema: &Value, defaults: &Value) -> Self {
        let item = schema.get("items").unwrap_or(schema);
        let kind = item["type"].as_str().or(item["type"][0].as_str()).unwrap_or_default();
        Self {
            name: name.into(),
            kind: if schema["type"] == "array" { format!("{kind}_list") } else { kind.into() },
            description: schema["description"].as_str().unwrap_or_default().into(),
            default: defaults.get(name).unwrap_or(&schema["default"]).clone(),
            nullable: schema["type"][1] == "null",
            minimum: item["minimum"].as_u64(),
            maximum: item["maximum"].as_u64(),
            max_items: schema["maxItems"].as_u64(),
            values: serde_json::from_value(schema["enum"].clone()).ok(),
        }
    }
}
