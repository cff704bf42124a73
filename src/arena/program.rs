//! Another program as a running process: starting it, exchanging lines with it, and ending it.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::player::Forfeit;
use super::protocol::{Line, listen};
use crate::rules::quoted;

/// How long a program may take to start, and to exit.
pub(super) const START_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// How much of the end of a program's error output is kept, and how much of that is shown.
const ERROR_BYTES: usize = 4096;
const ERROR_LINES: usize = 20;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// How to run a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    /// The limit on a move.
    pub time: Duration,
    /// Sent as `INFO key value` at the start of each Gomocup game, after the usual ones.
    pub info: Vec<(String, String)>,
}

impl Program {
    fn spawn(&self) -> io::Result<Child> {
        // Make a relative path absolute, since the program may run in another folder.
        let is_path = self.path.components().nth(1).is_some();
        let path = if is_path { std::path::absolute(&self.path)? } else { self.path.clone() };
        let spawn = |command: &mut Command| {
            // Python would hold an answer back until its buffer is full.
            command.args(&self.arguments).env("PYTHONUNBUFFERED", "1");
            command.current_dir(self.folder.as_deref().unwrap_or(Path::new(".")));
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
        };
        if !path.is_file() || !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("py")) {
            return spawn(&mut Command::new(&path));
        }
        // A script's own `#!` line comes first, but it cannot work in a file with Windows line ends.
        let has_unix_lines = !std::fs::read(&path)?.contains(&b'\r');
        if has_unix_lines && let Ok(child) = spawn(&mut Command::new(&path)) {
            return Ok(child);
        }
        spawn(Command::new(PYTHON).arg(&path)).map_err(|error| io::Error::other(format!("{PYTHON}: {error}")))
    }
}

pub(super) struct Process {
    child: Child,
    /// A thread writes the input, so that a program which does not read cannot block the referee.
    input: Sender<String>,
    lines: Receiver<Line>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
    /// The last output line that was not an answer. It is quoted if the program times out.
    pub last_skipped: Option<String>,
    /// Whether the program has ever answered the Gomocup protocol's `ABOUT`.
    pub answers_about: bool,
    /// Whether the program asked for JSON lines. Its keywords must then be in capitals, so that it may print anything else.
    pub speaks_json: bool,
}

impl Process {
    pub(super) fn start(program: &Program) -> io::Result<Self> {
        let mut child = program.spawn().map_err(|error| {
            let fix = match error.kind() {
                io::ErrorKind::PermissionDenied => "make it executable, or run it with program=INTERPRETER,arg=FILE",
                _ => "check its path and folder",
            };
            io::Error::other(format!("cannot run {}: {error}; {fix}", program.path.display()))
        })?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, unsent) = mpsc::channel::<String>();
        thread::spawn(move || unsent.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        let errors = Arc::default();
        let kept = Arc::clone(&errors);
        let error_reader = thread::spawn(move || keep_end(stderr, &kept));
        let lines = listen(stdout, |_| ());
        Ok(Self {
            child,
            input,
            lines,
            errors,
            error_reader,
            last_skipped: None,
            answers_about: false,
            speaks_json: false,
        })
    }

    /// Ignores write errors: a program that has exited is noticed when its answer is awaited.
    pub(super) fn send(&self, lines: &[String]) {
        let _ = self.input.send(lines.join("\r\n") + "\r\n");
    }

    /// Waits for a line that `read` accepts, and skips other output.
    pub(super) fn expect<T>(
        &mut self,
        within: Duration,
        mut read: impl FnMut(&Line) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let began = Instant::now();
        loop {
            let mut line = match self.lines.recv_timeout(within.saturating_sub(began.elapsed())) {
                Ok(line) if line.arrived.saturating_duration_since(began) <= within => line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                _ => {
                    let said = self.last_skipped.as_ref().map_or_else(String::new, |text| format!("; it said {text}"));
                    let cause = format!("no answer in {} ms{said}{}", within.as_millis(), self.error_output());
                    return Err(Forfeit::OutOfTime(cause));
                }
            };
            if self.speaks_json && !line.text.starts_with(&line.keyword) {
                line.keyword.clear();
            }
            self.answers_about |= line.is_about();
            match (line.keyword.as_str(), read(&line)) {
                ("MESSAGE" | "DEBUG", _) => {}
                (_, Some(answer)) => return Ok(answer),
                ("ERROR" | "UNKNOWN", None) => return Err(Forfeit::Refused(quoted(&line.text))),
                (_, None) if line.is_about() => {}
                (_, None) => self.last_skipped = Some(quoted(&line.text)),
            }
        }
    }

    fn crash(&mut self) -> Forfeit {
        let cause = match self.exit_status() {
            Some(status) if status.success() => {
                "it ended without an answer; a program must read its input and reply, as examples/my_player.py does"
                    .into()
            }
            Some(status) => status.to_string(),
            None => "it closed its output".into(),
        };
        Forfeit::Crashed(cause + &self.error_output())
    }

    /// The last lines of the error output, each after a line end, with nothing that could steer a terminal.
    fn error_output(&self) -> String {
        let mut bytes = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(bytes.make_contiguous());
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(ERROR_LINES)..];
        last.iter().flat_map(|line| ["\n".into(), line.replace(char::is_control, " ")]).collect()
    }

    /// Waits a moment for the program to exit, and for the rest of its error output.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() && self.error_reader.is_finished() || began.elapsed() >= EXIT_TIMEOUT {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Reads `source` to its end, and keeps the last [`ERROR_BYTES`] of it.
fn keep_end(mut source: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; ERROR_BYTES];
    while let Ok(length @ 1..) = source.read(&mut buffer) {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&buffer[..length]);
        let excess = kept.len().saturating_sub(ERROR_BYTES);
        kept.drain(..excess);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Keep the program's input open until it exits, because some programs loop forever at end of file.
        self.send(&["END".into()]);
        if self.exit_status().is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
