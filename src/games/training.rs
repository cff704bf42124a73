//! What a game supplies to have models trained, imported and written as files.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::agents::Model;
use super::json::Json;
pub(crate) use super::tictactoe::training::{LogQuery, job_from_log};
pub(crate) use crate::engine::nim::MAX_POSITIONS as MAX_LEARNED_POSITIONS;
use crate::error::Error;
use crate::json::{self, Whole, schema};
use crate::language::{Language, Why};
use crate::learn::curve::{CurvePoint, MAX_EPISODES, OnProgress};
use crate::learn::nim::Method;
pub(crate) use crate::learn::tictactoe::MAX_LOG_BYTES;
use crate::learn::tictactoe::Targets;
use crate::model_file::ModelFile;
use crate::rules::{Kind, either, with_kind};

pub(super) type Episodes = Whole<1, MAX_EPISODES>;

/// Writes a CSV file from stored bytes.
pub(crate) type Writer = fn(&mut dyn BufRead, &mut dyn Write) -> io::Result<()>;

/// Reads all of `stored` into memory. Use this only for data that is always small.
pub(super) fn whole(stored: &mut dyn BufRead) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stored.read_to_end(&mut bytes).map(|_| bytes)
}

/// How one game's models are trained and read.
pub(crate) trait Trainer: Sync {
    /// Checks a request, which is JSON.
    fn plan(&self, request: &str) -> Result<Box<dyn TrainingJob>, Error>;
    fn request_schema(&self) -> RefOr<Schema>;
    /// What the steps of the learning curve count.
    fn step_label(&self) -> &'static str;
    /// Reads [`Learned::model`].
    fn read_model(&self, bytes: &[u8]) -> Result<Model, Error>;
    /// Checks and scores a model that was trained elsewhere.
    fn import(&self, file: &ModelFile<'_>) -> Result<(Outline, Learned), Error>;
    /// Recovers the settings for an outline that was stored without them, from the start of [`TrainingJob::to_bytes`].
    fn recover_settings(&self, outline: &Outline, job: &[u8]) -> Result<Box<RawValue>, Error>;
    /// `values.csv`, from [`Learned::model`].
    fn values_writer(&self) -> Writer;
    /// `log.csv`, from [`TrainingJob::to_bytes`].
    fn log_writer(&self) -> Writer;
    /// `snapshots.csv`, from [`TrainingJob::to_bytes`], if the game has one.
    fn snapshots_writer(&self) -> Option<Writer> {
        None
    }
}

/// A training that is ready to run.
pub(crate) trait TrainingJob: Send {
    fn outline(&self) -> Outline;
    /// The training in its stored form, which is far smaller than the log that can be written from it.
    fn to_bytes(&self) -> Vec<u8>;
    /// Returns `None` if `watch` cancels the training.
    fn run(&self, watch: OnProgress<'_>) -> Option<Learned>;
}

/// What is known of a model before it is trained.
#[derive(Serialize, Deserialize)]
pub(crate) struct Outline {
    pub game: String,
    pub options: Box<RawValue>,
    pub episodes: u64,
    pub seed: u64,
    pub settings: Option<Box<RawValue>>,
}

/// The fields of the request that trained the model, with defaults filled in. Fields of other games are absent.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the trainers' types")]
pub(crate) struct ModelSettings {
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

pub(crate) struct Learned {
    pub model: Vec<u8>,
    pub curve: Vec<CurvePoint>,
    pub insight: Option<Insight>,
}

/// What a Nim model found, read from its learned values alone.
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Insight {
    /// The positions that the model believes are lost for the side to move, each as a list of heaps.
    pub(super) losing_positions: Vec<Vec<u32>>,
    /// The facts behind `text`, as data. For an insight that was stored as text alone, they hold that text.
    #[schema(value_type = schema::Facts)]
    pub(super) why: Option<Why>,
    pub(super) text: String,
}

impl Insight {
    pub(crate) fn translate(&mut self, language: &Language) {
        let why = self.why.get_or_insert_with(|| Why::verbatim(&self.text));
        self.text = language.render(why);
    }
}

impl Kind {
    pub(crate) fn trainer(self) -> Option<&'static dyn Trainer> {
        with_kind!(self, G => G::TRAINER)
    }

    pub(crate) fn require_trainer(self) -> Result<&'static dyn Trainer, Error> {
        self.trainer().ok_or_else(|| {
            let trainable = either(Kind::ALL.iter().filter(|game| game.trainer().is_some()).map(|game| game.name()));
            Error::invalid(format!("game {} has no models; they are for {trainable}", self.name()))
        })
    }
}

/// Checks a request to train any game.
pub(crate) fn plan(request: &str) -> Result<Box<dyn TrainingJob>, Error> {
    #[derive(Deserialize)]
    struct Named {
        game: String,
    }

    Kind::find(&json::read::<Named>(request, "")?.game)?.require_trainer()?.plan(request)
}

/// Checks and scores a model file of any game.
pub(crate) fn import(bytes: &[u8]) -> Result<(Outline, Learned), Error> {
    let file = ModelFile::read(bytes)?;
    Kind::find(file.game)?.require_trainer()?.import(&file)
}

pub(super) fn stated_settings<T: DeserializeOwned>(file: &ModelFile<'_>) -> Result<Option<T>, Error> {
    let unreadable = |_| Error::invalid("the settings in the model file are damaged or from a newer release");
    file.settings.map(serde_json::from_str).transpose().map_err(unreadable)
}
