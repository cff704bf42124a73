//! `counterplay arena`.

mod side;

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use side::{Allowance, Side};

use super::setup::{self, ClockFlags, milliseconds};
use super::{Finish, files, progress};
use crate::arena::openings::{self, Openings};
use crate::arena::{Arena, Entrant, Played, Report, Sprt};
use crate::games::Variant;
use crate::rules::{AnyHistory, Game, Kind, Opening, SetupError, Tournament, with_history};
use crate::text;

/// How often progress is written where no bar can be drawn.
const PLAIN_PROGRESS: Duration = Duration::from_secs(30);

const LARGEST_OPENINGS: usize = 64 << 20;

const SIDES: &str = "\
A side is an agent's name or a Gomocup program's path, then settings after commas:
  any side    time-ms=N  nodes=N  threads=N  name=TEXT
  an agent    level=1..10  model=FILE  network=FILE  assist=false  random-opening=true
  a program   arg=TEXT (once for each)  dir=FOLDER  info.KEY=VALUE
A path holds a slash, or starts with program=. Write a comma in a value as two.

Examples:
  counterplay arena search weights
  counterplay arena search,level=5 search,level=4 --games 400 --concurrency 4
  counterplay arena search ./pbrain-other,info.max_memory=350000000 --openings book.txt
  counterplay arena search,nodes=20000 search,nodes=10000 --sprt 0,20
  counterplay arena search ./pbrain-other --rule standard --opening swap2
  counterplay arena --game nim --heaps 3,5,7 learned,level=6 random";

#[derive(clap::Args)]
#[command(after_help = SIDES)]
pub(super) struct Args {
    /// The side whose score is reported
    first: Side,
    /// The opposing side
    second: Side,
    /// The game to play
    #[arg(long, value_enum, ignore_case = true, default_value = "gomoku")]
    game: Kind,
    /// Games to play, rounded up to whole pairs [default: 100, or 100000 with --sprt]
    #[arg(long)]
    games: Option<NonZero<u32>>,
    #[command(flatten)]
    allowance: Allowance,
    /// A network from `improve` or `fit`, for each gomoku search at level 10 that names none of its own
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Milliseconds that a move may be late before the game is forfeited
    #[arg(long, default_value_t = 1000)]
    grace_ms: u32,
    /// Games to play at once
    #[arg(long, default_value = "1")]
    concurrency: NonZero<u8>,
    /// A file of openings, used in turn: on each line a list of moves, or Gomocup's offsets from the centre
    #[arg(long, value_name = "FILE", conflicts_with_all = ["opening_moves", "balance", "balanced"])]
    openings: Option<PathBuf>,
    /// Random moves in each generated opening [default: 4 in gomoku, else 0]
    #[arg(long, conflicts_with = "balanced")]
    opening_moves: Option<u8>,
    /// Keep only the generated gomoku openings that a search of this many nodes finds even
    #[arg(long, value_name = "NODES", conflicts_with = "balanced")]
    balance: Option<NonZero<u64>>,
    /// Seed for the openings and the agents
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop as soon as the first side is shown to be LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The chance that the sequential test picks the wrong one of LOW and HIGH
    #[arg(long, default_value_t = 0.05, value_parser = chance, requires = "sprt")]
    sprt_error: f64,
    /// Write each game to this file as a list of moves
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    options: setup::Options,
    #[command(flatten)]
    clock: ClockFlags,
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&chance| chance > 0.0 && chance < 0.5).ok_or("give a chance between 0 and 0.5")
}

pub(super) fn run(mut args: Args) -> Finish {
    if args.first.name == args.second.name {
        args.first.name += " (first)";
        args.second.name += " (second)";
    }
    for side in [&mut args.first, &mut args.second] {
        side.network = side.network.take().or_else(|| args.network.clone());
    }
    args.allowance.has_clock = args.clock.control().is_some();
    match args.options.start(args.game)? {
        AnyHistory::Gomoku(game) => {
            let start = game.start();
            let [first, second] = [&args.first, &args.second].map(|side| side.agent_or_program(start, args.allowance));
            args.play(start, args.gomoku_openings(start)?, [first?, second?])
        }
        other => with_history!(other, game => args.between_agents(game.start())),
    }
}

impl Args {
    fn gomoku_openings(&self, start: &Tournament) -> Result<Openings<Tournament>, SetupError> {
        if self.options.balanced {
            return Ok(openings::balanced(start, self.seed));
        }
        let has_protocol = start.options().opening != Opening::None;
        if has_protocol && (self.opening_moves.is_some() || self.balance.is_some()) {
            return Err(SetupError(
                "under --opening the sides open the game; leave out --opening-moves and --balance".into(),
            ));
        }
        let plies = self.opening_moves.map_or(if has_protocol { 0 } else { openings::GOMOKU_MOVES }, usize::from);
        Ok(openings::clustered(start, plies, self.seed, self.balance.map(NonZero::get)))
    }

    fn between_agents<G: Variant>(&self, start: &G) -> Finish {
        if self.first.network.is_some() || self.second.network.is_some() {
            return Err("a network is for gomoku; leave it out, or name a model with model=FILE".into());
        }
        if self.balance.is_some() {
            return Err("--balance is an option of gomoku; leave it out".into());
        }
        let sides = [self.first.agent(start, self.allowance)?, self.second.agent(start, self.allowance)?];
        let generated = openings::random(start, self.opening_moves.unwrap_or(0).into(), self.seed);
        self.play(start, generated, sides)
    }

    fn play<G: Variant>(&self, start: &G, generated: Openings<G>, sides: [Entrant<G>; 2]) -> Finish {
        let size = (self.game == Kind::Gomoku).then(|| self.options.gomoku().size);
        let listed = self.openings.as_deref().map(|path| {
            read_openings(start, size, path)
                .map_err(|cause| format!("cannot use the openings in {}: {cause}", path.display()))
        });
        let games = self.games.map_or(if self.sprt.is_some() { 100_000 } else { 100 }, NonZero::get);
        let pairs = games.div_ceil(2) as usize;
        let arena = Arena {
            start: start.clone(),
            openings: listed.transpose()?.unwrap_or(generated),
            seed: self.seed,
            concurrency: self.concurrency.get().into(),
            clock: self.clock.control(),
            grace: milliseconds(self.grace_ms),
            sprt: self.sprt.map(|sprt| Sprt { error: self.sprt_error, ..sprt }),
        };
        let create =
            |path| File::create(path).map_err(|error| format!("cannot write {}: {error}", Path::display(path)));
        let mut saved = self.save.as_deref().map(create).transpose()?;
        let bar = progress::bar(2 * pairs as u64);
        let mut shown = Instant::now();
        bar.tick();
        let report = arena.play(sides.each_ref(), 0..pairs, |report, pair| {
            bar.set_message(report.standing());
            bar.inc(2);
            if bar.is_hidden() && shown.elapsed() >= PLAIN_PROGRESS {
                let _ = writeln!(io::stderr(), "{} of {} games: {}", report.games(), 2 * pairs, report.standing());
                shown = Instant::now();
            }
            let Some(file) = &mut saved else { return Ok(()) };
            let numbered = pair.iter().zip(report.games() - 1..);
            let lines: String = numbered.map(|(game, number)| move_list(game, number, report)).collect();
            file.write_all(lines.as_bytes()).map_err(|error| io::Error::other(format!("cannot save games: {error}")))
        });
        bar.finish_and_clear();
        Ok(write!(io::stdout(), "{}", report?)?)
    }
}

fn read_openings<G: Game>(start: &G, size: Option<usize>, path: &Path) -> Result<Openings<G>, Box<dyn Error>> {
    Ok(openings::listed(start, size, &text::decode(&files::read(path, LARGEST_OPENINGS)?))?)
}

/// The moves, then a comment with the result from the first seat's side.
fn move_list<G: Game>(game: &Played<G>, number: usize, report: &Report) -> String {
    let moves = game.history.move_names();
    let result = ["0-1", "1/2-1/2", "1-0"][game.outcome(game.first) as usize];
    let forfeit = game.forfeit.as_ref().map_or_else(String::new, |cause| format!(" (the loser {cause})"));
    let [first, second] = [game.first, 1 - game.first].map(|side| report.name(side));
    format!("{} # game {number}: {first} {result} {second}{forfeit}\n", moves.join(" "))
}
