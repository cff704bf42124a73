//! The manager's end of the Gomocup protocol: another program as a player.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::player::{Answer, Entrant, Forfeit, MatchPlayer, Turn};
use super::protocol::{Line, UNLIMITED, cell_at, listen, number_list, numbers, write_cell};
use crate::rng::Rng;
use crate::rules::clock::{Clock, TimeControl};
use crate::rules::{Cell, Colour, Game, Phase, Rule, Step, Tournament, quoted};

/// How long a program may take to start, and to exit.
const START_TIMEOUT: Duration = Duration::from_secs(10);
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// The interval and the number of attempts when polling a program with `ABOUT`.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const MAX_POLLS: usize = 100;

/// How to run a Gomocup program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    pub time: Duration,
    /// Sent as `INFO key value` at the start of each game, after the usual ones.
    pub info: Vec<(String, String)>,
}

impl Entrant<Tournament> {
    pub(crate) fn program(name: String, program: Program) -> Self {
        let time_limit = Some(program.time);
        Self { name, time_limit, launch: Box::new(move || Ok(Box::new(ProgramPlayer::launch(&program)?))) }
    }
}

struct ProgramPlayer {
    program: Program,
    child: Child,
    lines: Receiver<Line>,
    /// The last output line that was not an answer. It is quoted if the program times out.
    last_skipped: Option<String>,
    answers_about: bool,
    has_played: bool,
    /// Whether the program has been asked for a move in this game.
    has_answered: bool,
    knows_position: bool,
    /// The steps of the last answer that are not yet played. A swap2 answer may hold several.
    steps: VecDeque<Step>,
}

impl ProgramPlayer {
    fn launch(program: &Program) -> io::Result<Self> {
        // Make a relative path absolute, since the program may run in another folder.
        let is_path = program.path.components().nth(1).is_some();
        let mut command =
            Command::new(if is_path { std::path::absolute(&program.path)? } else { program.path.clone() });
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let mut child = command.spawn().map_err(|error| {
            io::Error::other(format!("cannot run {}: {error}; check its path and folder", program.path.display()))
        })?;
        let lines = listen(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?, |_| ());
        let program = program.clone();
        Ok(Self {
            program,
            child,
            lines,
            last_skipped: None,
            answers_about: false,
            has_played: false,
            has_answered: false,
            knows_position: false,
            steps: VecDeque::new(),
        })
    }

    /// Ignores write errors: a program that has exited is noticed when its answer is awaited.
    fn send(&mut self, commands: &[String]) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all((commands.join("\r\n") + "\r\n").as_bytes());
        }
    }

    /// Waits for a line that `read` accepts, and skips other output.
    fn expect<T>(&mut self, within: Duration, read: impl Fn(&Line) -> Option<T>) -> Result<T, Forfeit> {
        let began = Instant::now();
        loop {
            let line = match self.lines.recv_timeout(within.saturating_sub(began.elapsed())) {
                Ok(line) if line.arrived.saturating_duration_since(began) <= within => line,
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.exit_status().map_or("it closed its output".into(), |status| status.to_string());
                    return Err(Forfeit::Crashed(status));
                }
                _ => {
                    let said = self.last_skipped.as_ref().map_or_else(String::new, |text| format!("; it said {text}"));
                    return Err(Forfeit::OutOfTime(format!("no answer in {} ms{said}", within.as_millis())));
                }
            };
            self.answers_about |= is_about(&line);
            match (line.keyword.as_str(), read(&line)) {
                ("MESSAGE" | "DEBUG", _) => {}
                (_, Some(answer)) => return Ok(answer),
                ("ERROR" | "UNKNOWN", None) => return Err(Forfeit::Refused(quoted(&line.text))),
                (_, None) if is_about(&line) => {}
                (_, None) => self.last_skipped = Some(quoted(&line.text)),
            }
        }
    }

    fn expect_ok(&mut self, command: String) -> Result<(), Forfeit> {
        self.send(&[command]);
        self.expect(START_TIMEOUT, |line| (line.keyword == "OK").then_some(()))
    }

    /// Some programs drop input that arrives just after their move, so send `ABOUT` until they answer.
    fn wait_until_it_listens(&mut self) {
        if !self.answers_about {
            return thread::sleep(POLL_INTERVAL);
        }
        for _ in 0..MAX_POLLS {
            self.send(&["ABOUT".into()]);
            if !matches!(self.expect(POLL_INTERVAL, |line| is_about(line).then_some(())), Err(Forfeit::OutOfTime(_))) {
                return;
            }
        }
    }

    /// Waits for an answer to `ABOUT`, which shows that the settings have been processed. Otherwise they would use up
    /// the first move's time, and an error about them would be taken as its answer.
    fn wait_for_settings(&mut self) {
        self.send(&["ABOUT".into()]);
        let mut patience = if self.answers_about { START_TIMEOUT } else { 2 * EXIT_TIMEOUT };
        for _ in 0..MAX_POLLS {
            if self.expect(patience, |line| Some(is_about(line))) != Ok(false) {
                return;
            }
            patience = patience.min(if self.answers_about { START_TIMEOUT } else { EXIT_TIMEOUT / 2 });
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < EXIT_TIMEOUT => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

fn is_about(line: &Line) -> bool {
    line.text.contains("name=")
}

impl MatchPlayer<Tournament> for ProgramPlayer {
    fn new_game(&mut self, start: &Tournament, clock: Option<Clock>) -> Result<(), Forfeit> {
        if self.has_played {
            self.wait_until_it_listens();
            // RESTART is optional, so relaunch a program that does not support it.
            if self.expect_ok("RESTART".into()).is_err() {
                *self = Self::launch(&self.program).map_err(|error| Forfeit::Crashed(error.to_string()))?;
            }
        }
        if !self.has_played {
            self.expect_ok(format!("START {}", start.options().size))?;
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
        self.send(&usual.chain(extra).collect::<Vec<_>>());
        self.wait_for_settings();
        self.has_played = true;
        self.has_answered = false;
        self.knows_position = false;
        self.steps.clear();
        self.last_skipped = None;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, Tournament>, _: &mut Rng) -> Result<Answer<Step>, Forfeit> {
        if let Some(mv) = self.steps.pop_front() {
            return Ok(Answer { mv, time: Duration::ZERO, proof: None });
        }
        let time_left = turn.clock.map(|clock| clock.remaining(turn.game.turn()));
        let told = time_left.map_or(UNLIMITED.to_string(), |time| time.as_millis().to_string());
        let stones: Vec<Cell> = turn.moves.iter().filter_map(|step| step.cell()).collect();
        let is_opening = turn.game.phase() != Phase::Play;
        let mut commands = vec![format!("INFO time_left {told}")];
        commands.extend(self.question(&stones, is_opening));
        let began = Instant::now();
        let within = self.program.time.min(time_left.unwrap_or(Duration::MAX)).saturating_add(turn.grace);
        self.send(&commands);
        let size = turn.game.options().size;
        let (mv, arrived) = match is_opening {
            true => self.await_swap2(stones.len(), size, within)?,
            false => self.await_move(size, within)?,
        };
        Ok(Answer { mv, time: arrived.saturating_duration_since(began), proof: None })
    }
}

impl ProgramPlayer {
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
        let (place, arrived, is_suggestion) = self.expect(within, |line| {
            let is_suggestion = line.keyword == "SUGGEST";
            Some((numbers(if is_suggestion { line.after_keyword() } else { &line.text })?, line.arrived, is_suggestion))
        })?;
        let cell = cell_at(place, size).map_err(Forfeit::Illegal)?;
        if is_suggestion {
            self.send(&[format!("PLAY {}", write_cell(cell))]);
            self.expect(within, |line| numbers::<2>(&line.text))?;
        }
        Ok((Step::Cell(cell), arrived))
    }

    /// Reads the answer to `SWAP2BOARD` with this many `stones`. Returns its first step and queues the rest.
    fn await_swap2(&mut self, stones: usize, size: usize, within: Duration) -> Result<(Step, Instant), Forfeit> {
        let (numbers, arrived) = self.expect(within, |line| {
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

impl Drop for ProgramPlayer {
    fn drop(&mut self) {
        // Keep the program's input open until it exits, because some programs loop forever at end of file.
        self.send(&["END".into()]);
        if self.exit_status().is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
