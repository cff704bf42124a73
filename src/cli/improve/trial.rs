//! The candidate against the champion: one sequential test over the games on every board.

use std::error::Error;
use std::fmt::Write;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use super::folder::Folder;
use crate::arena::{Effort, Entrant, Match, Pairs, Sprt, elo, openings};
use crate::cli::arena::hypotheses;
use crate::cli::progress;
use crate::engine::gomoku::Search;
use crate::engine::gomoku::eval::Network;
use crate::games::agents::AgentSettings;
use crate::rng::Rng;
use crate::rules::{Game, GomokuOptions, Rule, Tournament};

/// Each board gets up to this many pairs for each thread in its turn: enough that few threads wait for the last.
const PAIRS_A_THREAD: usize = 2;
const OPENING_MOVES: usize = 4;
const BALANCING_NODES: u64 = 3000;
/// A busy machine must not decide a game.
const GRACE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, clap::Args)]
pub(super) struct TrialFlags {
    /// Milliseconds a move for both networks, so that a slower one must make up for it
    #[arg(long, default_value = "20")]
    test_ms: NonZero<u32>,
    /// Nodes a move, in place of time. The test then repeats exactly, but is fair only between networks of one shape
    #[arg(long, conflicts_with = "test_ms")]
    test_nodes: Option<NonZero<u64>>,
    /// The candidate is promoted once it is shown to be HIGH Elo stronger rather than LOW
    #[arg(long, value_name = "LOW,HIGH", default_value = "0,40", value_parser = hypotheses, allow_hyphen_values = true)]
    sprt: (f64, f64),
    /// Games after which an undecided test keeps the champion, once every board has been played on
    #[arg(long, default_value = "600")]
    test_games: NonZero<u32>,
}

pub(super) struct Trial {
    pub flags: TrialFlags,
    pub boards: Vec<GomokuOptions>,
    pub candidate: Arc<Network>,
    pub champion: Arc<Network>,
    pub seed: u64,
    pub threads: usize,
}

impl Trial {
    /// Whether the candidate is accepted, and the result in words.
    pub fn run(&self, folder: &mut Folder) -> Result<(bool, String), Box<dyn Error>> {
        let (low, high) = self.flags.sprt;
        let sprt = Sprt { low, high, error: 0.05 };
        let most_pairs = self.flags.test_games.get().div_ceil(2) as usize;
        // Turns are short enough to go round the boards twice, so that the test can end early.
        let turn = (PAIRS_A_THREAD * self.threads).min(most_pairs / (2 * self.boards.len())).max(1);
        // The flags may have changed since these games were played.
        folder.progress.pairs.retain(|name, _| self.boards.iter().any(|&board| label(board) == *name));
        let bar = progress::bar(most_pairs as u64);
        let mut total = sum(folder);
        loop {
            let played = total.count() as usize;
            let has_every_board = self.boards.iter().all(|&board| pairs_on(board, folder) > 0);
            if has_every_board && (played >= most_pairs || sprt.verdict(total).is_some()) {
                break;
            }
            let options = self.next_board(turn, folder);
            // Each board counts its own openings, so none comes twice when another board is dropped.
            let board_number = options.size * Rule::ALL.len() + options.rule as usize;
            let board_seed = Rng::stream(self.seed, board_number as u64).bits();
            let seed = Rng::stream(board_seed, pairs_on(options, folder).into()).bits();
            let pairs = self.play(options, most_pairs.saturating_sub(played).clamp(1, turn), seed)?;
            let so_far = folder.progress.pairs.entry(label(options)).or_default();
            *so_far = Pairs(*so_far).plus(pairs).0;
            folder.save()?;
            total = sum(folder);
            bar.set_position(total.count().into());
            bar.set_message(format!("Elo {:+.0}, LLR {:+.2}", elo(total.score()), sprt.ratio(total)));
        }
        bar.finish_and_clear();

        let verdict = sprt.verdict(total);
        let word = verdict.map_or("undecided", |is_accepted| if is_accepted { "promoted" } else { "rejected" });
        let [least, most] = total.interval().map(elo);
        let games = 2 * total.count();
        let mut result = format!("{word}: Elo {:+.0} ({least:+.0} to {most:+.0}) in {games} games", elo(total.score()));
        for (board, &pairs) in &folder.progress.pairs {
            write!(result, "\n  {board:<12} {:3.0}% of {}", 100.0 * Pairs(pairs).score(), 2 * Pairs(pairs).count())?;
        }
        Ok((verdict == Some(true), result))
    }

    /// The board that would be furthest below its share halfway through a turn of so many pairs.
    fn next_board(&self, turn: usize, folder: &Folder) -> GomokuOptions {
        let fullness = |board: GomokuOptions| {
            let share = self.boards.iter().filter(|&&other| other == board).count();
            (f64::from(pairs_on(board, folder)) + turn as f64 / 2.0) / share as f64
        };
        let boards = self.boards.iter().copied();
        boards.min_by(|&a, &b| fullness(a).total_cmp(&fullness(b))).expect("the flags name a rule and a size")
    }

    fn play(&self, options: GomokuOptions, pairs: usize, seed: u64) -> Result<Pairs, Box<dyn Error>> {
        let start = Tournament::new(options.into())?;
        let rules = Match {
            sides: [self.side("candidate", &self.candidate), self.side("champion", &self.champion)],
            openings: openings::clustered(&start, OPENING_MOVES, seed, Some(BALANCING_NODES)),
            start,
            pairs,
            seed,
            concurrency: self.threads,
            clock: None,
            grace: GRACE,
            sprt: None,
            black_seat: None,
        };
        Ok(rules.run(|_, _| Ok(()))?.pairs)
    }

    fn side(&self, name: &str, network: &Arc<Network>) -> Entrant<Tournament> {
        let nodes = self.flags.test_nodes.map(NonZero::get);
        let time = nodes.is_none().then(|| Duration::from_millis(self.flags.test_ms.get().into()));
        let effort = Effort { settings: AgentSettings::FULL, time, nodes, threads: 1 };
        let network = Some(Arc::clone(network));
        Entrant::agent(name.into(), effort, move || Box::new(Search::new().with_network(network.clone())))
    }
}

fn label(board: GomokuOptions) -> String {
    format!("{} {}", board.rule, board.size)
}

fn pairs_on(board: GomokuOptions, folder: &Folder) -> u32 {
    folder.progress.pairs.get(&label(board)).map_or(0, |&pairs| Pairs(pairs).count())
}

fn sum(folder: &Folder) -> Pairs {
    folder.progress.pairs.values().fold(Pairs::default(), |total, &pairs| total.plus(Pairs(pairs)))
}
