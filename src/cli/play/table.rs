//! The conversation of a game in the terminal.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use super::boards::Board;
use crate::cli::arena::roster::Choice;
use crate::cli::arena::setup::level;
use crate::engine::{Agent, Decision, Level, Limits};
use crate::game::{Seat, Status};
use crate::rng::Rng;

pub(super) const HELP: &str = "\
Type a move, or one of:
  hint      the best move, and why
  undo      take back your last move
  level N   change the AI's strength, 1 to 10
  moves     list the moves so far
  new       start again
  help      show this
  quit      leave, as Ctrl-D does";

const LONGEST_LINE: u64 = 1024;

const STRONG: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Red.on_default();

pub(super) struct Opponent<G> {
    pub agent: Box<dyn Agent<G>>,
    pub choice: Choice,
    pub seat: Seat,
}

pub(super) struct Table<G: Board> {
    pub start: G,
    pub game: G,
    pub moves: Vec<G::Move>,
    /// `None` between two people.
    pub opponent: Option<Opponent<G>>,
    /// Gives the hints.
    pub adviser: Box<dyn Agent<G>>,
    pub time: Duration,
    pub seed: u64,
    pub has_colour: bool,
    /// Whether a terminal shows the end of each line that is typed.
    pub echoes: bool,
}

/// What follows a line of input.
enum Next {
    Show,
    Say(String),
    Refuse(String),
    Leave,
}

impl<G: Board> Table<G> {
    pub(super) fn run(mut self, input: &mut impl BufRead, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n{} Type help for hint, undo and the rest.", self.start.rules(), self.seating())?;
        let mut next = Next::Show;
        loop {
            match next {
                Next::Show => self.show(out)?,
                Next::Say(text) => writeln!(out, "{text}")?,
                Next::Refuse(cause) => writeln!(out, "{WARNING}{cause}{WARNING:#}")?,
                Next::Leave => return Ok(()),
            }
            let is_active = self.game.status() == Status::Active;
            let prompt = if is_active { G::SEATS[self.game.turn().index()] } else { "new, undo or quit" };
            write!(out, "{STRONG}{prompt}>{STRONG:#} ")?;
            out.flush()?;
            let line = read_line(input)?;
            if line.is_none() || !self.echoes {
                writeln!(out)?;
            }
            next = line.map_or(Next::Leave, |line| self.obey(&line));
        }
    }

    fn seating(&self) -> String {
        let Some(Opponent { choice, seat, .. }) = &self.opponent else { return "Two people take turns.".into() };
        let level = if choice.has_levels() { format!(" at level {}", choice.level.get()) } else { String::new() };
        format!("You are {}, against {}{level}.", G::SEATS[seat.other().index()], choice.name)
    }

    /// Lets the AI move if it is due, and draws the board with its reason under it.
    fn show(&mut self, out: &mut impl Write) -> io::Result<()> {
        let mut reply = None;
        if let Some(opponent) = self.opponent.as_mut().filter(|opponent| opponent.seat == self.game.turn()) {
            let rng = Rng::stream(self.seed, self.moves.len() as u64);
            reply = decide(&mut *opponent.agent, &self.game, opponent.choice.level, self.time, rng);
        }
        if let Some(Decision { mv, .. }) = reply {
            self.game.play(mv).map_err(io::Error::other)?;
            self.moves.push(mv);
        }
        writeln!(out, "\n{}", self.game.draw(self.moves.last().copied(), self.has_colour))?;
        if let Some(decision) = reply {
            writeln!(out, "The AI plays {}", self.describe(&decision))?;
        }
        let ending = match (self.game.status(), &self.opponent) {
            (Status::Active, _) => return Ok(()),
            (Status::Drawn, _) => "The game is drawn.".to_owned(),
            (Status::Won(winner), None) => format!("The winner is {}.", G::SEATS[winner.index()]),
            (Status::Won(winner), Some(ai)) => if winner == ai.seat { "The AI wins." } else { "You win." }.to_owned(),
        };
        writeln!(out, "{STRONG}{ending}{STRONG:#}")
    }

    fn describe(&self, decision: &Decision<G::Move>) -> String {
        format!("{STRONG}{}{STRONG:#}. {}", self.game.move_name(decision.mv), decision.explanation.text)
    }

    fn obey(&mut self, line: &str) -> Next {
        let line = line.trim_start_matches('\u{feff}').to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Next::Show,
            ["quit" | "exit" | "q"] => Next::Leave,
            ["help" | "?"] => Next::Say(format!("{}\n{HELP}", self.start.rules())),
            ["hint"] => self.hint(),
            ["undo" | "u"] => self.undo(),
            ["level", ref number @ ..] => self.set_level(&number.concat()),
            ["moves"] if self.moves.is_empty() => Next::Say("No moves yet.".into()),
            ["moves"] => Next::Say(self.moves.iter().map(|&mv| self.game.move_name(mv)).collect::<Vec<_>>().join(" ")),
            ["new"] => {
                self.seed = self.seed.wrapping_add(1);
                self.rewind(0)
            }
            [letter, number] if letter.len() == 1 && letter.starts_with(char::is_alphabetic) => {
                self.play(&[letter, number].concat())
            }
            _ => self.play(line.trim()),
        }
    }

    fn play(&mut self, name: &str) -> Next {
        let mv = match self.game.parse_move(name) {
            Ok(mv) => mv,
            Err(typo) => return Next::Refuse(format!("{typo}, or type help")),
        };
        match self.game.play(mv).map(|()| self.moves.push(mv)) {
            Ok(()) => Next::Show,
            Err(refusal) => Next::Refuse(refusal.to_string()),
        }
    }

    fn hint(&mut self) -> Next {
        match decide(&mut *self.adviser, &self.game, Level::FULL, self.time, Rng::new(self.seed)) {
            Some(decision) => Next::Say(format!("Hint: {}", self.describe(&decision))),
            None => Next::Refuse("the game is over; undo a move to see what was better".into()),
        }
    }

    fn undo(&mut self) -> Next {
        let ai = self.opponent.as_ref().map(|opponent| opponent.seat);
        match (0..self.moves.len()).rfind(|&ply| Some(Seat::after(ply)) != ai) {
            Some(ply) => self.rewind(ply),
            None => Next::Refuse("you have made no move to take back".into()),
        }
    }

    fn rewind(&mut self, plies: usize) -> Next {
        self.moves.truncate(plies);
        self.game = self.start.clone();
        let replayed = self.moves.iter().try_for_each(|&mv| self.game.play(mv));
        replayed.map_or_else(|refusal| Next::Refuse(refusal.to_string()), |()| Next::Show)
    }

    fn set_level(&mut self, number: &str) -> Next {
        let Some(opponent) = self.opponent.as_mut().filter(|opponent| opponent.choice.has_levels()) else {
            return Next::Refuse("your opponent has no levels".into());
        };
        match level(number) {
            Ok(level) => opponent.choice.level = level,
            Err(cause) if !number.is_empty() => return Next::Refuse(cause.into()),
            Err(_) => {}
        }
        Next::Say(self.seating())
    }
}

fn decide<G: Board>(
    agent: &mut dyn Agent<G>,
    game: &G,
    level: Level,
    time: Duration,
    mut rng: Rng,
) -> Option<Decision<G::Move>> {
    agent.decide(game, &Limits { level, ..Limits::time(time) }, &AtomicBool::new(false), &mut rng)
}

/// `None` at the end of input. Bytes that are not text make a typo like any other.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_LINE
        && !bytes.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}
