//! A request to train a Nim model: its settings, and the code to run it, score it and write its logs.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::heap_columns;
use super::learner::Learner;
use crate::engine::nim::{Heaps, Table, Verdicts, theory};
use crate::learn::curve::{OnProgress, Recorder, Trained, check_episodes};
use crate::rules::nim::heap_letter;
use crate::rules::{Game, Nim, NimOptions, SetupError, Take};

/// The format's name and version. The options and settings follow.
const HEADER: &[u8] = b"counterplay nim training 1\n";
/// The header for the `plain` method. It differs so that a release that knows only `replay` refuses to replay it.
const PLAIN_HEADER: &[u8] = b"counterplay nim plain training 1\n";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableTraining {
    untrained: Table,
    settings: TableSettings,
}

/// The parameters are stored as their bits, since decimal text need not read back exactly.
#[derive(Serialize, Deserialize)]
struct Stored {
    heaps: Vec<u32>,
    min_take: u32,
    max_take: Option<u32>,
    misere: bool,
    episodes: u64,
    seed: u64,
    parameters: [u64; 3],
}

impl TableTraining {
    pub(crate) fn new(options: NimOptions, choices: TableChoices) -> Result<Self, SetupError> {
        Nim::new(options.clone())?;
        let untrained = Table::new(options)?;
        Ok(Self { settings: choices.settle(&untrained)?, untrained })
    }

    pub(crate) fn options(&self) -> &NimOptions {
        self.untrained.options()
    }

    pub(crate) fn settings(&self) -> TableSettings {
        self.settings
    }

    /// Runs the training. Returns `None` if `watch` cancels it.
    pub(crate) fn run(&self, watch: OnProgress) -> Option<Trained<Table>> {
        let mut recorder = Recorder::new(watch, self.settings.episodes);
        recorder.report(0, Some(optimal_rate(&self.untrained)))?;
        let learner = self.play_all(|episode, learner, is_on_curve| match is_on_curve {
            true => recorder.report(episode, Some(optimal_rate(&learner.table))).ok_or(()),
            false if episode % 64 == 0 => recorder.report(episode, None).ok_or(()),
            false => Ok(()),
        });
        Some(recorder.finish(learner.ok()?.table))
    }

    /// Writes `log.csv`, one row a move, by playing the same games again.
    pub(crate) fn write_log(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let rules = self.options();
        csv.write_record(heap_columns(&["episode", "ply", "seat"], rules, &["move", "result"]))?;
        self.play_all(|episode, learner, _| {
            learner.game.iter().enumerate().try_for_each(|(ply, &(position, take))| {
                let moves_last = (learner.game.len() - ply) % 2 == 1;
                let result = if moves_last == rules.misere { "loss" } else { "win" };
                let name = format!("{}{}", heap_letter(take.heap), take.count);
                csv.serialize((episode, ply, ply % 2, &*learner.table.heaps(position), name, result))
            })
        })?;
        csv.flush()
    }

    /// Writes `snapshots.csv`, every position's value at each point of the curve, by playing the same games again.
    pub(crate) fn write_snapshots(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(heap_columns(&["step"], self.options(), &["value_of_leaving", "settled"]))?;
        let mut write = |step: u64, table: &Table| {
            let verdicts = Verdicts::of(table);
            for (position, &value) in table.values.iter().enumerate() {
                let is_settled = verdicts.is_lost(position).is_some() && value != 0.0;
                csv.serialize((step, &*table.heaps(position), value, is_settled))?;
            }
            csv::Result::Ok(())
        };
        write(0, &self.untrained)?;
        self.play_all(
            |episode, learner, is_on_curve| if is_on_curve { write(episode, &learner.table) } else { Ok(()) },
        )?;
        csv.flush()
    }

    /// Plays every game. After each one, calls `then` with its number and whether the curve has a point there.
    fn play_all<E>(&self, mut then: impl FnMut(u64, &Learner, bool) -> Result<(), E>) -> Result<Learner, E> {
        let mut learner = Learner::new(self.untrained.clone(), self.settings);
        // A point costs a pass over the whole table, so points thin out: one each time the games grow by a tenth.
        let mut next_point = 1;
        for episode in 1..=self.settings.episodes {
            learner.play();
            let is_on_curve = episode == next_point || episode == self.settings.episodes;
            if is_on_curve {
                learner.catch_up();
                next_point += (episode / 10).max(1);
            }
            then(episode, &learner, is_on_curve)?;
        }
        Ok(learner)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let NimOptions { heaps, min_take, max_take, misere } = self.options().clone();
        let TableSettings { method, learning_rate, discount, exploration, episodes, seed } = self.settings;
        let parameters = [learning_rate, discount, exploration].map(f64::to_bits);
        let stored = Stored { heaps, min_take, max_take, misere, episodes, seed, parameters };
        let header = if method == Method::Plain { PLAIN_HEADER } else { HEADER };
        [header, &serde_json::to_vec(&stored).unwrap_or_default()].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        let method = if bytes.starts_with(PLAIN_HEADER) { Method::Plain } else { Method::Replay };
        let body = bytes.strip_prefix(HEADER).or(bytes.strip_prefix(PLAIN_HEADER));
        let stored = body.and_then(|body| serde_json::from_slice(body).ok());
        let Some(Stored { heaps, min_take, max_take, misere, episodes, seed, parameters }) = stored else {
            return Err(SetupError("the stored Nim training is damaged or from a newer release; train again".into()));
        };
        let [learning_rate, discount, exploration] = parameters.map(f64::from_bits);
        let settings = TableSettings { method, learning_rate, discount, exploration, episodes, seed };
        Self::new(NimOptions { heaps, min_take, max_take, misere }, settings.into())
    }
}

/// The chance that the table picks a winning move, averaged over the winnable positions. The rate is 1 if there are
/// none.
pub(crate) fn optimal_rate(table: &Table) -> f64 {
    let rules = table.options();
    let mut winnable = 0u32;
    let mut won = 0.0;
    for here in (0..table.values.len()).map(|position| table.at(position)) {
        if here.heaps.is_over(rules) || !theory::wins(rules, &here.heaps) {
            continue;
        }
        let best = here.best_value();
        let is_best = |&take: &Take| here.value(take) == best;
        let winning = theory::winning_moves(rules, &here.heaps).filter(is_best).count();
        if winning > 0 {
            won += winning as f64 / here.moves().filter(is_best).count() as f64;
        }
        winnable += 1;
    }
    if winnable == 0 { 1.0 } else { won / f64::from(winnable) }
}

/// The most moves that a training could make if every game lasted as long as a game can.
const MAX_MOVES: u64 = 100_000_000;

pub(super) const DEFAULT_DISCOUNT: f64 = 0.95;
const DEFAULT_EXPLORATION: f64 = 0.8;

/// How Nim is learned: by quick `replay`, or by `plain` one-step Q-learning with random exploration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Method {
    /// Try what was tried least, and learn from each game backwards
    #[default]
    Replay,
    /// Textbook one-step Q-learning with random exploration
    Plain,
}

/// What the caller chose; `None` takes the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TableChoices {
    pub method: Option<Method>,
    pub episodes: Option<u64>,
    pub seed: u64,
    pub learning_rate: Option<f64>,
    pub discount: Option<f64>,
    pub exploration: Option<f64>,
}

/// The settings that a table was trained with, apart from the game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableSettings {
    pub method: Method,
    /// How far each update moves a value towards its target.
    pub learning_rate: f64,
    /// The factor by which a result's value shrinks for each move that it is further away.
    pub discount: f64,
    /// The chance of exploring instead of playing the move that looks best.
    pub exploration: f64,
    pub episodes: u64,
    pub seed: u64,
}

impl TableChoices {
    /// Validates the choices and fills in the defaults, for a training of `table`.
    pub(crate) fn settle(self, table: &Table) -> Result<TableSettings, SetupError> {
        // Every exploring game of `replay` finds a new position, so twice as many games as positions see them all.
        let episodes = check_episodes(self.episodes.unwrap_or((2 * table.values.len() as u64).max(200)))?;
        let longest = u64::from(Heaps::new(&table.options().heaps).longest_game(table.options()));
        if episodes * longest > MAX_MOVES {
            return Err(SetupError(format!(
                "episodes is {episodes}, and games of up to {longest} moves would pass the limit of {MAX_MOVES} moves; \
                 ask for at most {}",
                MAX_MOVES / longest
            )));
        }
        let fraction = |name: &str, given: Option<f64>, default: f64| match given.unwrap_or(default) {
            number @ 0.0..=1.0 => Ok(number),
            number => Err(SetupError(format!("{name} is {number}; give a number from 0 to 1, such as {default}"))),
        };
        let method = self.method.unwrap_or_default();
        let usual_rate = if method == Method::Plain { 0.5 } else { 1.0 };
        let learning_rate = fraction("learning_rate", self.learning_rate, usual_rate)?;
        if learning_rate == 0.0 {
            return Err(SetupError("learning_rate is 0, so nothing would be learned; give more, up to 1".into()));
        }
        Ok(TableSettings {
            method,
            learning_rate,
            discount: fraction("discount", self.discount, DEFAULT_DISCOUNT)?,
            exploration: fraction("exploration", self.exploration, DEFAULT_EXPLORATION)?,
            episodes,
            seed: self.seed,
        })
    }
}

impl From<TableSettings> for TableChoices {
    fn from(settings: TableSettings) -> Self {
        Self {
            method: Some(settings.method),
            episodes: Some(settings.episodes),
            seed: settings.seed,
            learning_rate: Some(settings.learning_rate),
            discount: Some(settings.discount),
            exploration: Some(settings.exploration),
        }
    }
}
