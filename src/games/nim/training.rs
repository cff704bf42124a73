//! How a request or a file becomes a Nim model.

use std::io;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::json::Options;
use crate::engine::nim::Table;
use crate::error::Error;
use crate::games::agents::Model;
use crate::games::json::Json;
use crate::games::training::{
    Episodes, Insight, Learned, Outline, Trainer, TrainingJob, Writer, stated_settings, whole,
};
use crate::json::{self, Object, Seed, schema};
use crate::learn::curve::{CurvePoint, OnProgress, Trained};
use crate::learn::nim::{self, Method, TableChoices, TableSettings, TableTraining};
use crate::model_file::ModelFile;
use crate::rules::{Game, Nim, NimOptions};

/// Q-learning by self-play.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Request {
    #[serde(rename = "game")]
    #[schema(value_type = schema::Name)]
    _game: IgnoredAny,
    #[schema(value_type = Option<schema::Options>)]
    options: Option<Object<Options>>,
    /// Default: `replay`.
    #[schema(inline)]
    method: Option<Method>,
    /// How many games to play. Long games allow fewer, and a refusal says how many.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000000)]
    episodes: Option<Episodes>,
    /// A given seed always gives the same model. Default: 0.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    seed: Option<Seed>,
    /// How far a value moves towards each new estimate. Default: 1, or 0.5 with `plain`.
    #[schema(exclusive_minimum = 0, maximum = 1)]
    learning_rate: Option<f64>,
    /// The factor that discounts a result for each move that it lies further off. Default: 0.95.
    #[schema(minimum = 0, maximum = 1)]
    discount: Option<f64>,
    /// The chance of exploring instead of playing the best move. Default: 0.8.
    #[schema(minimum = 0, maximum = 1)]
    exploration: Option<f64>,
}

pub(super) struct NimTrainer;

impl Trainer for NimTrainer {
    fn plan(&self, request: &str) -> Result<Box<dyn TrainingJob>, Error> {
        let request: Request = json::read(request, "")?;
        let options = Nim::read_options(request.options.map(|options| options.0).unwrap_or_default())?;
        let choices = TableChoices {
            method: request.method,
            episodes: request.episodes.map(|episodes| episodes.0),
            seed: request.seed.map_or(0, |seed| seed.0),
            learning_rate: request.learning_rate,
            discount: request.discount,
            exploration: request.exploration,
        };
        Ok(Box::new(TableTraining::new(options, choices)?))
    }

    fn request_schema(&self) -> RefOr<Schema> {
        Request::schema()
    }

    fn step_label(&self) -> &'static str {
        nim::STEP_LABEL
    }

    fn read_model(&self, bytes: &[u8]) -> Result<Model, Error> {
        Ok(Arc::new(Table::from_bytes(bytes)?))
    }

    fn import(&self, file: &ModelFile<'_>) -> Result<(Outline, Learned), Error> {
        let model = Table::from_bytes(file.model)?;
        Nim::new(model.options().clone())?;
        let stated = stated_settings::<TableSettings>(file)?;
        let settings = stated.map(|stated| TableChoices::from(stated).settle(&model)).transpose()?;
        let outline = outline(model.options(), settings);
        let curve = vec![CurvePoint { step: outline.episodes, optimal_rate: nim::optimal_rate(&model) }];
        Ok((outline, learned(Trained { model, curve }, settings)))
    }

    fn recover_settings(&self, _: &Outline, job: &[u8]) -> Result<Box<RawValue>, Error> {
        Ok(json::raw(&TableTraining::from_bytes(job)?.settings()))
    }

    fn values_writer(&self) -> Writer {
        |model, out| nim::write_values(&Table::from_bytes(&whole(model)?).map_err(io::Error::other)?, out)
    }

    fn log_writer(&self) -> Writer {
        |job, out| TableTraining::from_bytes(&whole(job)?).map_err(io::Error::other)?.write_log(out)
    }

    fn snapshots_writer(&self) -> Option<Writer> {
        Some(|job, out| TableTraining::from_bytes(&whole(job)?).map_err(io::Error::other)?.write_snapshots(out))
    }
}

impl TrainingJob for TableTraining {
    fn outline(&self) -> Outline {
        outline(self.options(), Some(self.settings()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        TableTraining::to_bytes(self)
    }

    fn run(&self, watch: OnProgress<'_>) -> Option<Learned> {
        Some(learned(TableTraining::run(self, watch)?, Some(self.settings())))
    }
}

fn outline(options: &NimOptions, settings: Option<TableSettings>) -> Outline {
    Outline {
        game: Nim::NAME.into(),
        options: json::raw(&Nim::write_options(options)),
        episodes: settings.map_or(0, |settings| settings.episodes),
        seed: settings.map_or(0, |settings| settings.seed),
        settings: settings.as_ref().map(json::raw),
    }
}

fn learned(trained: Trained<Table>, settings: Option<TableSettings>) -> Learned {
    let found = nim::insight(&trained.model, settings.as_ref());
    let insight = Insight { losing_positions: found.losing_positions, why: Some(found.why), text: found.text };
    Learned { model: trained.model.to_bytes(), curve: trained.curve, insight: Some(insight) }
}
