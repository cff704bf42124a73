//! `counterplay arena`.

mod scribe;
mod side;
mod table;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use scribe::Scribe;
use side::{Allowance, Side};

use super::setup::{self, ClockFlags, milliseconds};
use super::{Finish, files};
use crate::arena::openings::{self, Openings};
use crate::arena::{Arena, Entrant, Length, Program, Sprt};
use crate::games::Variant;
use crate::rules::{AnyHistory, Game, Kind, Opening, Tournament, with_history};
use crate::text;

const LARGEST_OPENINGS: usize = 64 << 20;
const MOST_SIDES: usize = 500;

/// A side that hangs must not hold a round robin up for hours.
const TIMEOUTS_BEFORE_WITHDRAWAL: usize = 6;

/// Without `--games`, a rating plays only as many as fit in this time.
const RATING_TIME: Duration = Duration::from_secs(40);
/// The `--balance` that gomoku's levels were rated with.
const RATING_BALANCE: u64 = 500;

const SIDES: &str = "\
A side is an agent's name or a program's file, then settings after commas:
  any side    time-ms=N  nodes=N  threads=N  name=TEXT
  an agent    level=1..10  model=FILE  network=FILE  assist=false  random-opening=true
  weights     own=1:3:5:7:9  opponent=0:2:4:6:8  combine=sum
  a program   arg=TEXT (once for each)  dir=FOLDER  info.KEY=VALUE
For a program on PATH, write program=NAME. Write a comma in a value as two.

Examples:
  counterplay arena mine.py
  counterplay arena search weights
  counterplay arena --sides class.csv --games 20
  counterplay arena search,level=5 search,level=4 --games 400 --concurrency 4
  counterplay arena search ./pbrain-other,info.max_memory=350000000 --openings book.txt
  counterplay arena search,nodes=20000 search,nodes=10000 --sprt 0,20
  counterplay arena search ./pbrain-other --rule standard --opening swap2
  counterplay arena --game nim --heaps 3,5,7 learned,level=6 random";

#[derive(clap::Args)]
#[command(after_help = SIDES)]
pub(super) struct Args {
    /// One side is rated against the levels, two play a match, and more play a round robin
    #[arg(value_name = "SIDE", required_unless_present = "table")]
    sides: Vec<Side>,
    /// A CSV table of sides for a round robin, with the columns `name` and `side`
    #[arg(long = "sides", value_name = "FILE")]
    table: Option<PathBuf>,
    /// Print the rating or the standings as JSON
    #[arg(long)]
    json: bool,
    /// The game to play
    #[arg(long, value_enum, ignore_case = true, default_value = "gomoku")]
    game: Kind,
    /// Games in each match, or in a whole rating, rounded up to pairs [default: 100 a match, or 100000 with --sprt; a
    /// rating takes what fits in 40 s]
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
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with_all = ["table", "json"])]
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
    if let Some(path) = &args.table {
        let listed = table::read(path).map_err(|cause| format!("cannot use the sides in {}: {cause}", path.display()));
        args.sides.extend(listed?);
    }
    match args.sides.len() {
        1 if args.table.is_some() => return Err("a round robin needs two sides or more; add a row".into()),
        count if count > MOST_SIDES => {
            return Err(format!("{count} sides are too many; name up to {MOST_SIDES}").into());
        }
        count if count != 2 && args.sprt.is_some() => return Err("--sprt compares two sides; name two".into()),
        _ => side::tell_apart(&mut args.sides),
    }
    for side in &mut args.sides {
        side.network = side.network.take().or_else(|| args.network.clone());
    }
    args.allowance.has_clock = args.clock.control().is_some();
    match args.options.start(args.game)? {
        AnyHistory::Gomoku(game) => args.play_gomoku(game.start()),
        other => with_history!(other, game => args.play_other(game.start())),
    }
}

impl Args {
    fn play_gomoku(&self, start: &Tournament) -> Finish {
        let options = start.options();
        let suits_programs = !options.passes && matches!(options.opening, Opening::None | Opening::Swap2);
        if !suits_programs && self.sides.iter().any(Side::is_program) {
            return Err("programs play with no pass, and no opening but swap2; use agents".into());
        }
        let has_protocol = options.opening != Opening::None;
        if has_protocol && (self.opening_moves.is_some() || self.balance.is_some()) {
            return Err("under --opening the sides open the game; leave out --opening-moves and --balance".into());
        }
        let plies = self.opening_moves.map_or(if has_protocol { 0 } else { openings::GOMOKU_MOVES }, usize::from);
        let balance = self.balance.map(NonZero::get).or((self.sides.len() == 1 && plies > 0).then_some(RATING_BALANCE));
        let generated = match self.options.balanced {
            true => openings::balanced(start, self.seed),
            false => openings::clustered(start, plies, self.seed, balance),
        };
        self.play(start, self.listed(start, Some(options.size))?.unwrap_or(generated), Entrant::gomoku_program)
    }

    fn play_other<G: Variant>(&self, start: &G) -> Finish {
        if self.sides.iter().any(|side| side.network.is_some()) {
            return Err("a network is for gomoku; leave it out, or name a model with model=FILE".into());
        }
        if self.balance.is_some() {
            return Err("--balance is an option of gomoku; leave it out".into());
        }
        let generated = openings::random(start, self.opening_moves.unwrap_or(0).into(), self.seed);
        self.play(start, self.listed(start, None)?.unwrap_or(generated), Entrant::json_program)
    }

    /// The openings of `--openings`, if that is given. `size` is a gomoku board's.
    fn listed<G: Game>(&self, start: &G, size: Option<usize>) -> Result<Option<Openings<G>>, String> {
        let Some(path) = &self.openings else { return Ok(None) };
        let bytes = files::read(path, LARGEST_OPENINGS).map_err(|cause| cause.to_string());
        let listed = bytes.and_then(|bytes| openings::listed(start, size, &text::decode(&bytes)));
        listed.map(Some).map_err(|cause| format!("cannot use the openings in {}: {cause}", path.display()))
    }

    fn play<G: Variant>(&self, start: &G, openings: Openings<G>, connect: fn(String, Program) -> Entrant<G>) -> Finish {
        let entrant = |side: &Side| {
            side.entrant(start, self.allowance, connect).map_err(|cause| format!("{}: {cause}", side.name))
        };
        let sides = self.sides.iter().map(entrant).collect::<Result<Vec<_>, _>>()?;
        let arena = Arena {
            start: start.clone(),
            openings,
            seed: self.seed,
            concurrency: self.concurrency.get().into(),
            clock: self.clock.control(),
            grace: milliseconds(self.grace_ms),
            sprt: self.sprt.map(|sprt| Sprt { error: self.sprt_error, ..sprt }),
            withdraws_after: (sides.len() > 2).then_some(TIMEOUTS_BEFORE_WITHDRAWAL),
        };
        let result = match &sides[..] {
            [side] => self.rate(&arena, side),
            [first, second] if self.table.is_none() && !self.json => self.play_match(&arena, [first, second]),
            _ => self.round_robin(&arena, &sides),
        };
        Ok(write!(io::stdout(), "{}", result?)?)
    }

    fn pairs_or(&self, usual_games: u32) -> usize {
        self.games.map_or(usual_games, NonZero::get).div_ceil(2) as usize
    }

    fn play_match<G: Variant>(&self, arena: &Arena<G>, sides: [&Entrant<G>; 2]) -> Result<String, Box<dyn Error>> {
        let pairs = self.pairs_or(if self.sprt.is_some() { 100_000 } else { 100 });
        let mut scribe = Scribe::new(2 * pairs, self.save.as_deref())?;
        Ok(arena.play(sides, 0..pairs, move |report, pair| scribe.note(report, pair, &report.standing()))?.to_string())
    }

    fn round_robin<G: Variant>(&self, arena: &Arena<G>, sides: &[Entrant<G>]) -> Result<String, Box<dyn Error>> {
        let pairs = self.pairs_or(100);
        let mut scribe = Scribe::new(pairs * sides.len() * (sides.len() - 1), self.save.as_deref())?;
        scribe.games_a_match = Some(2 * pairs);
        let standings =
            arena.round_robin(sides, pairs, move |report, pair| scribe.note(report, pair, &report.standing()))?;
        Ok(self.shown(&standings, standings.json(), standings.incidents())?)
    }

    fn rate<G: Variant>(&self, arena: &Arena<G>, side: &Entrant<G>) -> Result<String, Box<dyn Error>> {
        let has_own_openings = self.openings.is_some() || self.opening_moves.is_some();
        if *arena.start.options() != G::Options::default() || arena.clock.is_some() || has_own_openings {
            let usual = "the game's default options and openings, and no clock";
            writeln!(io::stderr(), "note: the levels were rated with {usual}, so this rating is only a guide")?;
        }
        // The small games' levels lie closer together, and their games cost next to nothing.
        let pairs = self.pairs_or(if self.game == Kind::Gomoku { 400 } else { 4000 });
        let length = Length { pairs, time: if self.games.is_some() { Duration::MAX } else { RATING_TIME } };
        let mut scribe = Scribe::new(2 * pairs, self.save.as_deref())?;
        let rating = arena.rate(side, length, move |report, pair, so_far| {
            scribe.note(report, pair, &format!("rated about {so_far}"))
        })?;
        Ok(self.shown(&rating, rating.json(), rating.incidents())?)
    }

    /// The result for standard output. The JSON only counts forfeits, so their causes go to standard error.
    fn shown(&self, text: &impl Display, json: serde_json::Value, incidents: String) -> io::Result<String> {
        if !self.json {
            return Ok(text.to_string());
        }
        write!(io::stderr(), "{incidents}")?;
        Ok(format!("{json}\n"))
    }
}
