//! What the terminal prints and reads.

use std::io::{self, BufRead, Read, Write};

use anstyle::{AnsiColor, Style};

use super::puzzle::SetPuzzle;
use super::sitting::Sitting;
use crate::cli::setup::level;
use crate::engine::Decision;
use crate::games::Variant;
use crate::language::Language;
use crate::rules::history::Ending;
use crate::rules::{Seat, Status};
use crate::text;

pub(super) const HELP: &str = "\
Type a move, or one of:
  hint      the best move, and why
  undo      take back your last move
  level N   change the AI's strength, 1 to 10 in tenths
  moves     list the moves so far
  draw      offer a draw, or accept one
  resign    give up this game
  new       start again
  help      show this
  quit      leave, as Ctrl-D does";

const LONGEST_LINE: u64 = 1024;

const STRONG: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Red.on_default();

pub(super) struct Conversation<'a, G: Variant> {
    pub sitting: Sitting<G>,
    pub puzzle: Option<SetPuzzle<G>>,
    /// The language of the AI's reasons.
    pub language: &'a Language,
    /// Whether the AI says why it moved.
    pub explains: bool,
    pub has_colour: bool,
    /// Whether the terminal echoes the newline of each line that is typed.
    pub echoes: bool,
}

/// What follows a line of input.
enum Next {
    Show,
    Say(String),
    Leave,
}

impl<G: Variant> Conversation<'_, G> {
    pub(super) fn run(mut self, input: &mut impl BufRead, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}\n{} Type help for hint, undo and the rest.", self.rules(), self.seating())?;
        if let Some(puzzle) = &self.puzzle {
            writeln!(out, "{}", puzzle.task())?;
        }
        self.show(out)?;
        loop {
            write!(out, "{STRONG}{}>{STRONG:#} ", self.prompt())?;
            out.flush()?;
            let line = read_line(input)?;
            if line.is_none() || !self.echoes {
                writeln!(out)?;
            }
            match line.map_or(Ok(Next::Leave), |line| self.obey(&line)) {
                Ok(Next::Show) => self.show(out)?,
                Ok(Next::Say(text)) => writeln!(out, "{text}")?,
                Ok(Next::Leave) => return Ok(()),
                Err(cause) => writeln!(out, "{WARNING}{cause}{WARNING:#}")?,
            }
        }
    }

    fn rules(&self) -> String {
        self.sitting.history.start().how_to_play()
    }

    fn name(&self, seat: Seat) -> String {
        self.sitting.history.position().seat_name(seat)
    }

    fn prompt(&self) -> String {
        let Some(seat) = self.sitting.history.turn() else { return "new, undo or quit".into() };
        let Some(clock) = self.sitting.clock else { return self.name(seat) };
        let shown = |seat| {
            let seconds = clock.remaining(seat).as_secs();
            format!("{}:{:02}", seconds / 60, seconds % 60)
        };
        format!("{} {} (against {})", self.name(seat), shown(seat), shown(seat.other()))
    }

    fn seating(&self) -> String {
        let Some((seat, bot)) = &self.sitting.opponent else { return "Two people take turns.".into() };
        let level = if bot.agent.levels { format!(" at level {}", bot.settings.level) } else { String::new() };
        format!("You are {}, against {}{level}.", self.name(seat.other()), bot.agent.name)
    }

    /// Lets the AI move if it is due, and draws the board with its reasons under it.
    fn show(&mut self, out: &mut impl Write) -> io::Result<()> {
        let replies = self.sitting.reply().map_err(io::Error::other)?;
        let history = &self.sitting.history;
        writeln!(out)?;
        let board = G::board(history, &[]).bare_text();
        // Lines of one width give a coloured background a straight edge.
        let width = board.lines().map(str::len).max().unwrap_or(0);
        for line in board.lines() {
            writeln!(out, "{}", if self.has_colour { G::paint(&format!("{line:width$}")) } else { line.into() })?;
        }
        writeln!(out, "{}", history.position().step_due().map_or_else(String::new, |step| step + "\n"))?;
        for decision in &replies {
            writeln!(out, "The AI plays {}", self.describe(decision, self.explains))?;
        }
        if let Some(verdict) = self.puzzle.as_ref().and_then(|puzzle| puzzle.verdict(history.moves())) {
            writeln!(out, "{verdict}")?;
        }
        match self.result() {
            Some(result) => writeln!(out, "{STRONG}{result}{STRONG:#}"),
            None => Ok(()),
        }
    }

    fn result(&self) -> Option<String> {
        let cause = match self.sitting.history.ending() {
            Some(Ending::Timeout(seat)) => format!("Time is up for {}. ", self.name(seat)),
            _ => String::new(),
        };
        let result = match (self.sitting.history.status(), &self.sitting.opponent) {
            (Status::Active, _) => return None,
            (Status::Drawn, _) => "The game is drawn.".to_owned(),
            (Status::Won(winner), None) => format!("The winner is {}.", self.name(winner)),
            (Status::Won(winner), Some((ai, _))) if winner == *ai => "The AI wins.".to_owned(),
            (Status::Won(_), Some(_)) => "You win.".to_owned(),
        };
        Some(cause + &result)
    }

    fn describe(&self, decision: &Decision<G::Move>, with_reason: bool) -> String {
        let mv = format!("{STRONG}{}{STRONG:#}.", self.sitting.history.position().move_name(decision.mv));
        if with_reason { format!("{mv} {}", self.language.render(&decision.explanation.why)) } else { mv }
    }

    fn obey(&mut self, line: &str) -> Result<Next, String> {
        let line = line.to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_late = self.sitting.run_clock();
        match words[..] {
            ["quit" | "exit" | "q"] => return Ok(Next::Leave),
            _ if is_late => {}
            [] => {}
            ["help" | "?"] => return Ok(Next::Say(format!("{}\n{HELP}", self.rules()))),
            ["hint"] => return self.hint(),
            ["level", ref number @ ..] => return self.set_level(&number.concat()),
            ["solution"] => return self.solution(),
            ["moves"] => return Ok(self.list_moves()),
            ["draw"] => return self.offer_draw(),
            ["undo" | "u"] => self.sitting.undo()?,
            ["resign"] => self.sitting.resign()?,
            ["new"] => self.sitting.start_again(),
            [letter, number] if letter.len() == 1 && letter.starts_with(char::is_alphabetic) => {
                self.play(&[letter, number].concat())?;
            }
            _ => self.play(line.trim())?,
        }
        Ok(Next::Show)
    }

    fn play(&mut self, name: &str) -> Result<(), String> {
        let mv = self.sitting.history.position().parse_move(name).map_err(|typo| format!("{typo}, or type help"))?;
        self.sitting.play(mv).map_err(|refusal| refusal.to_string())
    }

    fn hint(&mut self) -> Result<Next, String> {
        let decision = self.sitting.hint()?;
        Ok(Next::Say(format!("Hint: {}", self.describe(&decision, true))))
    }

    fn solution(&self) -> Result<Next, String> {
        let puzzle = self.puzzle.as_ref().ok_or("this is no puzzle; start one with --puzzle, or type hint")?;
        Ok(Next::Say(puzzle.solution(self.language)))
    }

    fn list_moves(&self) -> Next {
        let names = self.sitting.history.move_names();
        Next::Say(if names.is_empty() { "No moves yet.".into() } else { names.join(" ") })
    }

    fn offer_draw(&mut self) -> Result<Next, String> {
        let is_agreed = self.sitting.offer_draw().map_err(|refusal| refusal.to_string())?;
        Ok(match (is_agreed, &self.sitting.opponent) {
            (true, _) => Next::Show,
            (false, Some(_)) => Next::Say("The AI declines.".into()),
            (false, None) => Next::Say("Make your move; your opponent can then type draw to accept.".into()),
        })
    }

    fn set_level(&mut self, number: &str) -> Result<Next, String> {
        let Some((_, bot)) = self.sitting.opponent.as_mut().filter(|(_, bot)| bot.agent.levels) else {
            return Err("your opponent has no levels".into());
        };
        if !number.is_empty() {
            bot.settings.level = level(number)?;
        }
        Ok(Next::Say(self.seating()))
    }
}

/// Returns `None` at the end of input. Invalid bytes are treated like any other typo.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| text::decode(&bytes).into_owned()))
}
