//! `counterplay play`.

mod boards;
mod table;

use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use boards::Board;
use table::{Opponent, Table};

use super::Finish;
use super::arena::roster::{Choice, Roster};
use super::arena::setup::{self, Name, Start, level, seed_or_random};
use crate::engine::{Level, nim};
use crate::game::Seat;

#[derive(clap::Args)]
#[command(after_help = table::HELP)]
pub(super) struct Args {
    /// The game to play
    #[arg(value_enum, ignore_case = true, default_value = "tictactoe")]
    game: Name,
    /// The AI's strength, 1 to 10
    #[arg(long, default_value = "10", value_parser = level)]
    level: Level,
    /// Let the AI move first
    #[arg(long)]
    second: bool,
    /// Play against a second person at this keyboard
    #[arg(long, conflicts_with_all = ["level", "second", "agent", "model", "no_assist"])]
    two_players: bool,
    /// Which agent plays [default: neural, search or learned]
    #[arg(long)]
    agent: Option<String>,
    /// Milliseconds that gomoku's search takes for a move or a hint
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    time_ms: u32,
    /// A file written by `counterplay train --model`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Let tic-tac-toe's network play with no help from the fork analysis
    #[arg(long)]
    no_assist: bool,
    /// Seed for the AI's choices [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    options: setup::Options,
}

pub(super) fn run(args: Args) -> Finish {
    match args.options.start(args.game)? {
        Start::TicTacToe(start) => args.play(start, "neural", "perfect"),
        Start::Gomoku(start) => args.play(start, "search", "search"),
        Start::Nim(start) => {
            let can_learn = args.model.is_some() || nim::check_learnable(start.heaps()).is_ok();
            args.play(start, if can_learn { "learned" } else { "perfect" }, "perfect")
        }
    }
}

impl Args {
    fn play<G: Roster + Board>(&self, start: G, usual: &str, adviser: &str) -> Finish {
        let choice = Choice {
            level: self.level,
            model: self.model.clone(),
            assist: !self.no_assist,
            ..Choice::named(self.agent.as_deref().unwrap_or(usual))
        };
        let seat = if self.second { Seat::First } else { Seat::Second };
        let opponent = match self.two_players {
            true => None,
            false => Some(Opponent { agent: choice.maker(&start)?(), choice, seat }),
        };
        let table = Table {
            adviser: Choice::named(adviser).maker(&start)?(),
            game: start.clone(),
            start,
            moves: Vec::new(),
            opponent,
            time: Duration::from_millis(self.time_ms.into()),
            seed: seed_or_random(self.seed),
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            echoes: io::stdin().is_terminal() && io::stdout().is_terminal(),
        };
        match table.run(&mut io::stdin().lock(), &mut anstream::stdout().lock()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}
