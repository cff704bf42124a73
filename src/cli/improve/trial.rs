//! The candidate against the champion: one sequential test over the games on every board.

use std::error::Error;
use std::fmt::Write;
use std::num::NonZero;
use std::sync::Arc;

use super::folder::Folder;
use crate::arena::{Arena, Effort, Entrant, Pairs, Sprt, elo};
use crate::cli::progress;
use crate::cli::setup::milliseconds;
use crate::engine::gomoku::Search;
use crate::engine::gomoku::eval::Network;
use crate::rng::Rng;
use crate::rules::{GomokuOptions, Rule, Tournament};

/// Each board gets up to this many pairs for each thread in its turn: enough that few threads wait for the last.
const PAIRS_A_THREAD: usize = 2;
const BALANCING_NODES: u64 = 3000;

#[derive(clap::Args)]
pub(super) struct Trial {
    /// Milliseconds a move for both networks, so that a slower one must make up for it
    #[arg(long, default_value = "20")]
    test_ms: NonZero<u32>,
    /// Nodes a move, in place of time. The test then repeats exactly, but is fair only between networks of one shape
    #[arg(long, conflicts_with = "test_ms")]
    test_nodes: Option<NonZero<u64>>,
    /// The candidate is promoted once it is shown to be HIGH Elo stronger rather than LOW
    #[arg(long, value_name = "LOW,HIGH", default_value = "0,40", allow_hyphen_values = true)]
    sprt: Sprt,
    /// Games after which an undecided test keeps the champion, once every board has been played on
    #[arg(long, default_value = "600")]
    test_games: NonZero<u32>,
}

impl Trial {
    /// Plays the candidate, which is the first of `networks`, against the champion. Returns whether the candidate is
    /// accepted, and the result in words.
    pub fn run(
        &self,
        networks: [Arc<Network>; 2],
        boards: &[GomokuOptions],
        seed: u64,
        threads: usize,
        folder: &mut Folder,
    ) -> Result<(bool, String), Box<dyn Error>> {
        let sprt = self.sprt;
        let sides = networks.map(|network| self.side(network));
        let most_pairs = self.test_games.get().div_ceil(2) as usize;
        // Turns are short enough to go round the boards twice, so that the test can end early.
        let turn = (PAIRS_A_THREAD * threads).min(most_pairs / (2 * boards.len())).max(1);
        // The flags may have changed since these games were played.
        folder.progress.pairs.retain(|name, _| boards.iter().any(|&board| label(board) == *name));
        let bar = progress::bar(most_pairs as u64);
        let mut total = sum(folder);
        loop {
            let played = total.count() as usize;
            let has_every_board = boards.iter().all(|&board| pairs_on(board, folder) > 0);
            if has_every_board && (played >= most_pairs || sprt.verdict(total).is_some()) {
                break;
            }
            let board = next_board(boards, turn, folder);
            // Each board counts its own openings, so none comes twice when another board is dropped.
            let board_number = board.size * Rule::ALL.len() + board.rule as usize;
            let arena = Arena::even(board, BALANCING_NODES, Rng::stream(seed, board_number as u64).bits(), threads)?;
            let so_far = folder.progress.pairs.entry(label(board)).or_default();
            let first = so_far.count() as usize;
            let numbers = first..first + most_pairs.saturating_sub(played).clamp(1, turn);
            *so_far = so_far.plus(arena.play(sides.each_ref(), numbers, |_, _| Ok(()))?.pairs);
            folder.save()?;
            total = sum(folder);
            bar.set_position(total.count().into());
            bar.set_message(format!("Elo {:+.0}, LLR {:+.2}", elo(total.score()), sprt.ratio(total)));
        }

        let verdict = sprt.verdict(total);
        let word = verdict.map_or("undecided", |is_accepted| if is_accepted { "promoted" } else { "rejected" });
        let [least, most] = total.interval().map(elo);
        let games = 2 * total.count();
        let mut result = format!("{word}: Elo {:+.0} ({least:+.0} to {most:+.0}) in {games} games", elo(total.score()));
        for (board, &pairs) in &folder.progress.pairs {
            write!(result, "\n  {board:<12} {:3.0}% of {}", 100.0 * pairs.score(), 2 * pairs.count())?;
        }
        Ok((verdict == Some(true), result))
    }

    fn side(&self, network: Arc<Network>) -> Entrant<Tournament> {
        let nodes = self.test_nodes.map(NonZero::get);
        let time = nodes.is_none().then(|| milliseconds(self.test_ms.get()));
        let search = move || Box::new(Search::new().with_network(Some(Arc::clone(&network)))) as _;
        Entrant::agent(String::new(), Effort { time, nodes, ..Effort::default() }, search)
    }
}

/// The board that would be furthest below its share halfway through a turn of so many pairs.
fn next_board(boards: &[GomokuOptions], turn: usize, folder: &Folder) -> GomokuOptions {
    let fullness = |board: GomokuOptions| {
        let share = boards.iter().filter(|&&other| other == board).count();
        (f64::from(pairs_on(board, folder)) + turn as f64 / 2.0) / share as f64
    };
    boards.iter().copied().min_by(|&a, &b| fullness(a).total_cmp(&fullness(b))).expect("the flags name a board")
}

fn label(board: GomokuOptions) -> String {
    format!("{} {}", board.rule, board.size)
}

fn pairs_on(board: GomokuOptions, folder: &Folder) -> u32 {
    folder.progress.pairs.get(&label(board)).map_or(0, |&pairs| pairs.count())
}

fn sum(folder: &Folder) -> Pairs {
    folder.progress.pairs.values().fold(Pairs::default(), |total, &pairs| total.plus(pairs))
}
