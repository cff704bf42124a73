//! `counterplay train`: learn a model, say how it went, and write its files.

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::setup::NimFlags;
use super::{Finish, progress};
use crate::learn::curve::{self, CurvePoint, OnProgress, Trained, TrainingProgress, percentage};
use crate::learn::{nim, tictactoe};
use crate::model_file::ModelFile;
use crate::rules::{Game as _, Nim, TicTacToe};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Learn Nim by self-play, and say what was found
    Nim(NimArgs),
    /// Train the network on random games, or on a log of your own
    #[command(alias = "tic-tac-toe")]
    Tictactoe(TicTacToeArgs),
}

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    mut_arg("heaps", |heaps| heaps.num_args(1..)),
    mut_arg("misere", |misere| misere.num_args(0..=1).default_missing_value("true")),
)]
struct NimArgs {
    #[command(flatten)]
    rules: NimFlags,
    /// The learning method [default: replay]
    #[arg(long)]
    method: Option<nim::Method>,
    /// How many games to play [default: 200, or twice the number of positions if that is more]
    #[arg(long)]
    episodes: Option<u64>,
    /// How far each update moves a value, above 0 and up to 1 [default: 1, or 0.5 with plain]
    #[arg(long)]
    learning_rate: Option<f64>,
    /// The factor that discounts a result for each move that it lies further off, 0 to 1 [default: 0.95]
    #[arg(long)]
    discount: Option<f64>,
    /// The chance of trying another move than the best, 0 to 1 [default: 0.8]
    #[arg(long)]
    exploration: Option<f64>,
    /// Write every value at each point of the learning curve, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    snapshots: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct TicTacToeArgs {
    /// How many random games to learn from [default: 50000]
    #[arg(long, conflicts_with = "log")]
    episodes: Option<u64>,
    /// Learn from this CSV log, or these joined CSV records, instead of random games; - reads standard input
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Where the training target for each move comes from [default: backed_up]
    #[arg(long)]
    targets: Option<tictactoe::Targets>,
    /// The units in the hidden layer, 1 to 256 [default: 96]
    #[arg(long)]
    hidden: Option<u64>,
    /// How often to go through the log's positions, 1 to 5000 [default: 400]
    #[arg(long)]
    passes: Option<u64>,
    /// Write the log and train nothing
    #[arg(long, requires = "write_log", conflicts_with_all = ["model", "values", "curve"])]
    log_only: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// A given seed always gives the same model
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write the model, for `counterplay play --model` and POST /v1/models/import
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    model: Option<PathBuf>,
    /// Write the learned values, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    values: Option<PathBuf>,
    /// Write the games that the model learned from, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    write_log: Option<PathBuf>,
    /// Write the learning curve, as SVG
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    curve: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Finish {
    match args.game {
        Game::Nim(args) => train_nim(args),
        Game::Tictactoe(args) => train_tictactoe(args),
    }
}

fn train_nim(args: NimArgs) -> Finish {
    let NimArgs { rules, snapshots, common, .. } = args;
    let choices = nim::TableChoices {
        method: args.method,
        episodes: args.episodes,
        seed: common.seed,
        learning_rate: args.learning_rate,
        discount: args.discount,
        exploration: args.exploration,
    };
    let training = nim::TableTraining::new(rules.options(), choices)?;
    let settings = training.settings();
    common.check_paths(None, &snapshots)?;
    let trained = with_progress(|watch| training.run(watch))?;
    save(&common.write_log, |file| training.write_log(file))?;
    save(&snapshots, |file| training.write_snapshots(file))?;
    save(&common.values, |file| nim::write_values(&trained.model, file))?;
    common.save_model(Nim::NAME, &settings, &trained.model.to_bytes())?;
    common.save_curve(&trained.curve, nim::STEP_LABEL)?;
    summarise(settings.episodes, trained.optimal_rate(), "the positions that can be won")?;
    Ok(writeln!(io::stdout(), "{}", nim::insight(&trained.model, Some(&settings)).text)?)
}

fn train_tictactoe(args: TicTacToeArgs) -> Finish {
    let TicTacToeArgs { episodes, log, targets, hidden, passes, log_only, common } = args;
    let choices = tictactoe::NetworkChoices { targets, hidden, passes, seed: common.seed };
    common.check_paths(log.as_deref(), &None)?;
    let training = match log {
        Some(path) => read_log(&path, choices).map_err(|error| format!("{}: {error}", path.display()))?,
        None => tictactoe::NetworkTraining::random(episodes, choices)?,
    };
    let settings = training.settings();
    save(&common.write_log, |file| training.log().write(file))?;
    if log_only {
        return Ok(writeln!(io::stdout(), "Games: {}", settings.episodes)?);
    }
    let trained = with_progress(|watch| training.run(watch))?;
    save(&common.values, |file| tictactoe::write_values(&trained.model, file))?;
    common.save_model(TicTacToe::NAME, &settings, &trained.model.to_bytes())?;
    common.save_curve(&trained.curve, tictactoe::STEP_LABEL)?;
    summarise(settings.episodes, trained.optimal_rate(), "the 4,520 open positions")
}

fn read_log(
    path: &Path,
    choices: tictactoe::NetworkChoices,
) -> Result<tictactoe::NetworkTraining, tictactoe::LogError> {
    if path == "-" {
        return tictactoe::NetworkTraining::from_log(io::stdin().lock(), choices);
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > tictactoe::MAX_LOG_BYTES {
        return Err(tictactoe::LogError::too_many_bytes());
    }
    let bar = progress::bar(size).with_message("reading the log");
    tictactoe::NetworkTraining::from_log(bar.wrap_read(file), choices)
}

fn with_progress<M>(train: impl FnOnce(OnProgress) -> Option<Trained<M>>) -> Result<Trained<M>, &'static str> {
    const STEPS: f64 = 1000.0;
    let bar = progress::bar(STEPS as u64);
    let trained = train(&mut |TrainingProgress { done, point }| {
        bar.set_position((done * STEPS) as u64);
        if let Some(point) = point {
            bar.set_message(format!("optimal rate {}", percentage(point.optimal_rate)));
        }
        ControlFlow::Continue(())
    });
    trained.ok_or("the training was cancelled")
}

fn summarise(episodes: u64, optimal_rate: f64, positions: &str) -> Finish {
    Ok(writeln!(io::stdout(), "Games: {episodes}\nOptimal rate: {} of {positions}", percentage(optimal_rate))?)
}

impl Common {
    /// Checks the output paths before any work. Refuses one whose folder is missing, or that would overwrite another
    /// file of this run.
    fn check_paths(&self, input: Option<&Path>, snapshots: &Option<PathBuf>) -> Finish {
        let mut taken: Vec<PathBuf> = input.and_then(|path| path.canonicalize().ok()).into_iter().collect();
        for path in [&self.model, &self.values, &self.write_log, &self.curve, snapshots].into_iter().flatten() {
            let folder = path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
            let full = path
                .canonicalize()
                .or_else(|_| folder.canonicalize().map(|full| full.join(path.file_name().unwrap_or_default())));
            let name = path.display();
            let folder = folder.display();
            match full.map_err(|error| format!("cannot write {name}: {error}; create the folder {folder} first"))? {
                full if full.is_dir() => return Err(format!("{name} is a folder; name a file").into()),
                full if taken.contains(&full) => {
                    return Err(format!("{name} is named twice; give each file its own name").into());
                }
                full => taken.push(full),
            }
        }
        Ok(())
    }

    fn save_model(&self, game: &str, settings: &impl serde::Serialize, model: &[u8]) -> Finish {
        let settings = serde_json::to_string(settings)?;
        let bytes = ModelFile { game, settings: Some(&settings), model }.to_bytes();
        save(&self.model, |file| file.write_all(&bytes))
    }

    fn save_curve(&self, points: &[CurvePoint], step_label: &'static str) -> Finish {
        save(&self.curve, |file| file.write_all(curve::svg(points, step_label).as_bytes()))
    }
}

fn save(path: &Option<PathBuf>, write: impl FnOnce(&mut File) -> io::Result<()>) -> Finish {
    let Some(path) = path else { return Ok(()) };
    let written = File::create(path).and_then(|mut file| write(&mut file));
    Ok(written.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
