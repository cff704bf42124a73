//! A checked request for a Nim model: running it, scoring it, and writing down its games.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::heap_columns;
use super::qlearning::{Learner, Parameters};
use crate::engine::nim::{Heaps, Table, theory};
use crate::game::nim::heap_letter;
use crate::game::{Game, Nim, NimOptions, SetupError};
use crate::learn::curve::{Recorder, Trained, Watch, check_episodes};
use crate::rng::Rng;

/// The most moves that a training could make if every game lasted as long as a game can.
const MAX_MOVES: u64 = 100_000_000;

/// The format's name and version. The options and settings follow.
const HEADER: &[u8] = b"counterplay nim training 1\n";

/// What the caller may choose; `None` takes the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub episodes: Option<u64>,
    pub seed: u64,
    pub learning_rate: Option<f64>,
    pub discount: Option<f64>,
    pub exploration: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Training {
    untrained: Table,
    episodes: u64,
    seed: u64,
    parameters: Parameters,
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

impl Training {
    pub(crate) fn new(options: NimOptions, settings: Settings) -> Result<Self, SetupError> {
        Nim::new(options.clone())?;
        let longest = u64::from(Heaps::new(&options.heaps).longest_game(&options));
        let untrained = Table::new(options)?;
        // Every exploring game finds a new position, so twice as many games as positions see them all.
        let episodes = check_episodes(settings.episodes.unwrap_or((2 * untrained.values.len() as u64).max(200)))?;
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
        let parameters = Parameters {
            learning_rate: fraction("learning_rate", settings.learning_rate, Parameters::DEFAULT.learning_rate)?,
            discount: fraction("discount", settings.discount, Parameters::DEFAULT.discount)?,
            exploration: fraction("exploration", settings.exploration, Parameters::DEFAULT.exploration)?,
        };
        if parameters.learning_rate == 0.0 {
            return Err(SetupError("learning_rate is 0, so nothing would be learned; give more, up to 1".into()));
        }
        Ok(Self { untrained, episodes, seed: settings.seed, parameters })
    }

    pub(crate) fn episodes(&self) -> u64 {
        self.episodes
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// `None` if `watch` cancels it.
    pub(crate) fn run(&self, watch: Watch) -> Option<Trained<Table>> {
        let mut recorder = Recorder::new(watch, self.episodes);
        recorder.report(0, Some(optimal_rate(&self.untrained)))?;
        let learner = self.play_all(|episode, learner, replayed| match replayed {
            true => recorder.report(episode, Some(optimal_rate(&learner.table))).ok_or(()),
            false if episode % 64 == 0 => recorder.report(episode, None).ok_or(()),
            false => Ok(()),
        });
        Some(recorder.finish(learner.ok()?.table))
    }

    /// Writes `log.csv`, one row a move, by playing the same games again.
    pub(crate) fn write_log(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let rules = self.untrained.options();
        let (before, after) = (["episode", "ply", "seat"].map(String::from), ["move", "result"].map(String::from));
        csv.write_record(before.into_iter().chain(heap_columns(rules.heaps.len())).chain(after))?;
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

    /// Plays every game. After each, `then` hears its number and whether everything was just replayed.
    fn play_all<E>(&self, mut then: impl FnMut(u64, &Learner, bool) -> Result<(), E>) -> Result<Learner, E> {
        let mut learner = Learner::new(self.untrained.clone(), self.parameters, self.seed);
        // A replay visits the whole table, so replays thin out: one for each tenth more games.
        let mut next_replay = 1;
        for episode in 1..=self.episodes {
            learner.play();
            let replays = episode == next_replay || episode == self.episodes;
            if replays {
                learner.replay_all();
                next_replay += (episode / 10).max(1);
            }
            then(episode, &learner, replays)?;
        }
        Ok(learner)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let NimOptions { heaps, min_take, max_take, misere } = self.untrained.options().clone();
        let Parameters { learning_rate, discount, exploration } = self.parameters;
        let parameters = [learning_rate, discount, exploration].map(f64::to_bits);
        let stored = Stored { heaps, min_take, max_take, misere, episodes: self.episodes, seed: self.seed, parameters };
        [HEADER, &serde_json::to_vec(&stored).unwrap_or_default()].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        let stored = bytes.strip_prefix(HEADER).and_then(|body| serde_json::from_slice(body).ok());
        let Some(Stored { heaps, min_take, max_take, misere, episodes, seed, parameters }) = stored else {
            return Err(SetupError("the stored Nim training is damaged or from a newer release; train again".into()));
        };
        let [learning_rate, discount, exploration] = parameters.map(|bits| Some(f64::from_bits(bits)));
        let settings = Settings { episodes: Some(episodes), seed, learning_rate, discount, exploration };
        Self::new(NimOptions { heaps, min_take, max_take, misere }, settings)
    }
}

/// The share of the positions that can be won in which the table's choice wins. With none, nothing can be missed.
pub(super) fn optimal_rate(table: &Table) -> f64 {
    let (rules, mut rng) = (table.options(), Rng::new(0));
    let (mut winnable, mut won) = (0u32, 0u32);
    for place in (0..table.values.len()).map(|position| table.at(position)) {
        if let Some(take) = theory::wins(rules, &place.heaps).then(|| place.choice(&mut rng)).flatten() {
            winnable += 1;
            won += u32::from(!theory::wins(rules, &place.heaps.after(take)));
        }
    }
    if winnable == 0 { 1.0 } else { f64::from(won) / f64::from(winnable) }
}
