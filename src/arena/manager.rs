//! The manager's end of the Gomocup protocol: another program as a gomoku player.

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::json_lines;
use super::player::{Answer, Entrant, Forfeit, MatchPlayer, Turn};
use super::program::{EXIT_TIMEOUT, Process, Program, START_TIMEOUT};
use super::protocol::{UNLIMITED, cell_at, number_list, numbers, write_cell};
use crate::rng::Rng;
use crate::rules::clock::{Clock, TimeControl};
use crate::rules::{Cell, Colour, Game, Phase, Rule, Step, Tournament};

/// The interval and the number of attempts when polling a program with `ABOUT`.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const MAX_POLLS: usize = 100;

impl Entrant<Tournament> {
    /// A program that speaks the Gomocup protocol, unless it answers `START` by asking for JSON lines.
    pub(crate) fn gomoku_program(name: String, program: Program) -> Self {
        Self::new(name, Some(program.time), move || Ok(Box::new(GomokuProgram::launch(&program)?)))
    }
}

struct GomokuProgram {
    program: Program,
    process: Process,
    speaks_json: bool,
    has_played: bool,
    /// Whether the program said nothing at all to its settings and `ABOUT`, so that waiting again would gain nothing.
    is_silent: bool,
    /// Whether the program has been asked for a move in this game.
    has_answered: bool,
    knows_position: bool,
    /// The steps of the last answer that are not yet played. A swap2 answer may hold several.
    steps: VecDeque<Step>,
}

impl GomokuProgram {
    fn launch(program: &Program) -> io::Result<Self> {
        Ok(Self {
            program: program.clone(),
            process: Process::start(program)?,
            speaks_json: false,
            has_played: false,
            is_silent: false,
            has_answered: false,
            knows_position: false,
            steps: VecDeque::new(),
        })
    }

    /// Some programs drop input that arrives just after their move, so send `ABOUT` until they answer.
    fn wait_until_it_listens(&mut self) {
        if !self.process.answers_about {
            return thread::sleep(POLL_INTERVAL);
        }
        for _ in 0..MAX_POLLS {
            self.process.send(&["ABOUT".into()]);
            if !matches!(
                self.process.expect(POLL_INTERVAL, |line| line.is_about().then_some(())),
                Err(Forfeit::OutOfTime(_))
            ) {
                return;
            }
        }
    }

    /// Waits for an answer to `ABOUT`, which shows that the settings have been processed. Otherwise they would use up
    /// the first move's time, and an error about them would be taken as its answer.
    fn wait_for_settings(&mut self) {
        self.process.send(&["ABOUT".into()]);
        let mut patience = if self.process.answers_about { START_TIMEOUT } else { 2 * EXIT_TIMEOUT };
        for poll in 0..MAX_POLLS {
            let heard = self.process.expect(patience, |line| Some(line.is_about()));
            if heard != Ok(false) {
                self.is_silent = poll == 0 && heard.is_err() && !self.process.answers_about;
                return;
            }
            patience = patience.min(if self.process.answers_about { START_TIMEOUT } else { EXIT_TIMEOUT / 2 });
        }
    }
}

impl MatchPlayer<Tournament> for GomokuProgram {
    fn new_game(&mut self, start: &Tournament, clock: Option<Clock>) -> Result<(), Forfeit> {
        if self.has_played && !self.speaks_json {
            self.wait_until_it_listens();
            // RESTART is optional, so relaunch a program that does not support it.
            self.process.send(&["RESTART".into()]);
            if self.process.expect(START_TIMEOUT, |line| (line.keyword == "OK").then_some(())).is_err() {
                *self = Self::launch(&self.program).map_err(|error| Forfeit::Crashed(error.to_string()))?;
            }
        }
        if !std::mem::replace(&mut self.has_played, true) {
            self.speaks_json = json_lines::greet(&mut self.process, start.options().size)?;
        }
        if self.speaks_json {
            return Ok(());
        }
        let rule = match start.options().rule {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro6 => 8,
            Rule::Caro => 9,
        };
        let (each_move, whole_game) = match clock.map(|clock| clock.control) {
            Some(TimeControl::Game { initial, .. }) => (self.program.time, initial),
            Some(TimeControl::Move(limit)) => (self.program.time.min(limit), Duration::ZERO),
            None => (self.program.time, Duration::ZERO),
        };
        let usual =
            [("rule", rule), ("timeout_turn", each_move.as_millis()), ("timeout_match", whole_game.as_millis())];
        let usual = usual.map(|(key, value)| format!("INFO {key} {value}")).into_iter();
        let extra = self.program.info.iter().map(|(key, value)| format!("INFO {key} {value}"));
        self.process.send(&usual.chain(extra).collect::<Vec<_>>());
        if !self.is_silent {
            self.wait_for_settings();
        }
        self.has_answered = false;
        self.knows_position = false;
        self.steps.clear();
        self.process.last_skipped = None;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, Tournament>, _: &mut Rng) -> Result<Answer<Step>, Forfeit> {
        if self.speaks_json {
            return json_lines::ask(&mut self.process, self.program.time, turn);
        }
        if let Some(mv) = self.steps.pop_front() {
            return Ok(Answer::new(mv, Duration::ZERO));
        }
        let told = turn.time_left().map_or(UNLIMITED.to_string(), |time| time.as_millis().to_string());
        let stones: Vec<Cell> = turn.moves.iter().filter_map(|step| step.cell()).collect();
        let is_opening = turn.game.phase() != Phase::Play;
        let mut commands = vec![format!("INFO time_left {told}")];
        commands.extend(self.question(&stones, is_opening));
        let began = Instant::now();
        let within = turn.time_within(self.program.time).saturating_add(turn.grace);
        self.process.send(&commands);
        let size = turn.game.options().size;
        let (mv, arrived) = match is_opening {
            true => self.await_swap2(stones.len(), size, within)?,
            false => self.await_move(size, within)?,
        };
        Ok(Answer::new(mv, arrived.saturating_duration_since(began)))
    }
}

impl GomokuProgram {
    /// The commands that ask for the step after `stones`.
    fn question(&mut self, stones: &[Cell], is_opening: bool) -> Vec<String> {
        if self.has_answered {
            self.wait_until_it_listens();
        }
        self.has_answered = true;
        let listing = |command: &str, lines: Vec<String>| [vec![command.into()], lines, vec!["DONE".into()]].concat();
        if is_opening {
            return listing("SWAP2BOARD", stones.iter().map(|&cell| write_cell(cell)).collect());
        }
        let knew_position = std::mem::replace(&mut self.knows_position, true);
        match stones.last() {
            None => vec!["BEGIN".into()],
            Some(&last) if knew_position => vec![format!("TURN {}", write_cell(last))],
            Some(_) => {
                let stone = |(ply, &cell)| format!("{},{}", write_cell(cell), 1 + (stones.len() - ply) % 2);
                listing("BOARD", stones.iter().enumerate().map(stone).collect())
            }
        }
    }

    fn await_move(&mut self, size: usize, within: Duration) -> Result<(Step, Instant), Forfeit> {
        let (place, arrived, is_suggestion) = self.process.expect(within, |line| {
            let is_suggestion = line.keyword == "SUGGEST";
            Some((numbers(if is_suggestion { line.after_keyword() } else { &line.text })?, line.arrived, is_suggestion))
        })?;
        let cell = cell_at(place, size).map_err(Forfeit::Illegal)?;
        if is_suggestion {
            self.process.send(&[format!("PLAY {}", write_cell(cell))]);
            self.process.expect(within, |line| numbers::<2>(&line.text))?;
        }
        Ok((Step::Cell(cell), arrived))
    }

    /// Reads the answer to `SWAP2BOARD` with this many `stones`. Returns its first step and queues the rest.
    fn await_swap2(&mut self, stones: usize, size: usize, within: Duration) -> Result<(Step, Instant), Forfeit> {
        let (numbers, arrived) = self.process.expect(within, |line| {
            let numbers = if line.keyword == "SWAP" { Vec::new() } else { number_list(&line.text)? };
            Some((numbers, line.arrived))
        })?;
        let word = match (stones, numbers.len()) {
            (0, 6) => None,
            (3 | 5, 0) => Some(Step::Choose(Colour::Black)),
            (3 | 5, 2) => Some(Step::Choose(Colour::White)),
            (3, 4) => Some(Step::PlaceTwo),
            (_, count) => {
                return Err(Forfeit::Illegal(format!("{count} numbers do not answer swap2 after {stones} stones")));
            }
        };
        self.steps.extend(word);
        for &place in numbers.as_chunks().0 {
            self.steps.push_back(Step::Cell(cell_at(place, size).map_err(Forfeit::Illegal)?));
        }
        Ok((self.steps.pop_front().expect("every answer holds a step"), arrived))
    }
}
