//! How a request or a file becomes a tic-tac-toe model.

use std::io::{self, Read};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::json::Options;
use crate::engine::tictactoe::Perceptron;
use crate::engine::tictactoe::network::MAX_HIDDEN;
use crate::error::{Code, Error};
use crate::games::agents::Model;
use crate::games::training::{Episodes, Learned, Outline, Trainer, TrainingJob, Writer, stated_settings, whole};
use crate::json::{self, Digits, MAX_SEED, Object, Seed, Whole, schema};
use crate::learn::curve::{CurvePoint, OnProgress, check_episodes};
use crate::learn::tictactoe::{
    self, Log, LogError, MAX_PASSES, NetworkChoices, NetworkSettings, NetworkTraining, Targets,
};
use crate::model_file::ModelFile;
use crate::rules::{Game, TicTacToe};

/// A network trained on a log of random games.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Request {
    #[serde(rename = "game")]
    #[schema(value_type = schema::Name)]
    _game: IgnoredAny,
    #[serde(rename = "options")]
    #[schema(value_type = Option<schema::Options>)]
    _options: Option<Object<Options>>,
    /// How many games the log holds. Default: 50000.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000000)]
    episodes: Option<Episodes>,
    /// A given seed always gives the same model. Default: 0.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    seed: Option<Seed>,
    /// Default: `backed_up`.
    #[schema(inline)]
    targets: Option<Targets>,
    /// The units in the hidden layer. Default: 96.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 256)]
    hidden: Option<Whole<1, { MAX_HIDDEN as u64 }>>,
    /// How often training goes through the log's positions. Default: 400.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 5000)]
    passes: Option<Whole<1, MAX_PASSES>>,
}

/// The settings for an uploaded log.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct LogQuery {
    /// The seed for training on an uploaded log. Default: 0.
    #[param(value_type = Option<u64>, maximum = 9007199254740991u64)]
    seed: Option<Digits<0, MAX_SEED>>,
    /// For an uploaded log. Default: `backed_up`.
    #[param(inline)]
    targets: Option<Targets>,
    /// For an uploaded log: the units in the hidden layer. Default: 96.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 256)]
    hidden: Option<Digits<1, { MAX_HIDDEN as u64 }>>,
    /// For an uploaded log: how often training goes through its positions. Default: 400.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 5000)]
    passes: Option<Digits<1, MAX_PASSES>>,
}

impl LogQuery {
    /// The name of a setting that the query gives, if any.
    pub(crate) fn first_given(&self) -> Option<&'static str> {
        let given = [
            self.seed.map(|_| "seed"),
            self.targets.map(|_| "targets"),
            self.hidden.map(|_| "hidden"),
            self.passes.map(|_| "passes"),
        ];
        given.into_iter().flatten().next()
    }
}

pub(super) struct TicTacToeTrainer;

impl Trainer for TicTacToeTrainer {
    fn plan(&self, request: &str) -> Result<Box<dyn TrainingJob>, Error> {
        let request: Request = json::read(request, "")?;
        let choices = NetworkChoices {
            targets: request.targets,
            hidden: request.hidden.map(|hidden| hidden.0),
            passes: request.passes.map(|passes| passes.0),
            seed: request.seed.map_or(0, |seed| seed.0),
        };
        Ok(Box::new(NetworkTraining::random(request.episodes.map(|episodes| episodes.0), choices)?))
    }

    fn request_schema(&self) -> RefOr<Schema> {
        Request::schema()
    }

    fn step_label(&self) -> &'static str {
        tictactoe::STEP_LABEL
    }

    fn read_model(&self, bytes: &[u8]) -> Result<Model, Error> {
        Ok(Arc::new(Perceptron::from_bytes(bytes)?))
    }

    fn import(&self, file: &ModelFile<'_>) -> Result<(Outline, Learned), Error> {
        let network = Perceptron::from_bytes(file.model)?;
        let check = |stated: NetworkSettings| {
            let hidden = Some(network.hidden() as u64);
            let choices = NetworkChoices {
                targets: Some(stated.targets),
                hidden,
                passes: Some(stated.passes),
                seed: stated.seed,
            };
            choices.settle(check_episodes(stated.episodes)?)
        };
        let settings = stated_settings(file)?.map(check).transpose()?;
        let step = settings.map_or(0, |settings| settings.passes);
        let curve = vec![CurvePoint { step, optimal_rate: tictactoe::optimal_rate(&network) }];
        Ok((outline(settings), Learned { model: network.to_bytes(), curve, insight: None }))
    }

    fn recover_settings(&self, outline: &Outline, _: &[u8]) -> Result<Box<RawValue>, Error> {
        Ok(json::raw(&NetworkChoices { seed: outline.seed, ..NetworkChoices::default() }.settle(outline.episodes)?))
    }

    fn values_writer(&self) -> Writer {
        |model, out| tictactoe::write_values(&Perceptron::from_bytes(&whole(model)?).map_err(io::Error::other)?, out)
    }

    fn log_writer(&self) -> Writer {
        |job, out| Log::write_stored(job, out)
    }
}

/// Reads a log of games as it arrives.
pub(crate) fn job_from_log(log: impl Read, query: &LogQuery) -> Result<Box<dyn TrainingJob>, Error> {
    let choices = NetworkChoices {
        targets: query.targets,
        hidden: query.hidden.map(|hidden| hidden.0),
        passes: query.passes.map(|passes| passes.0),
        seed: query.seed.map_or(0, |seed| seed.0),
    };
    match NetworkTraining::from_log(log, choices) {
        Ok(training) => Ok(Box::new(training)),
        Err(LogError::Invalid(why)) => Err(Error::new(Code::InvalidRecord, why)),
        Err(LogError::TooLarge(why)) => Err(Error::new(Code::TooLarge, why)),
        Err(LogError::Io(error)) => {
            Err(Error::new(Code::InvalidRecord, format!("the log broke off: {error}; send it again")))
        }
    }
}

impl TrainingJob for NetworkTraining {
    fn outline(&self) -> Outline {
        outline(Some(self.settings()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.log().to_bytes()
    }

    fn run(&self, watch: OnProgress<'_>) -> Option<Learned> {
        let trained = NetworkTraining::run(self, watch)?;
        Some(Learned { model: trained.model.to_bytes(), curve: trained.curve, insight: None })
    }
}

fn outline(settings: Option<NetworkSettings>) -> Outline {
    Outline {
        game: TicTacToe::NAME.into(),
        options: json::raw(&Options {}),
        episodes: settings.map_or(0, |settings| settings.episodes),
        seed: settings.map_or(0, |settings| settings.seed),
        settings: settings.as_ref().map(json::raw),
    }
}
