//! The engine's side of the Gomocup protocol, which calls an engine a "brain" and the program that runs it a "manager".

mod clock;
mod info;
mod position;
mod swap;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

pub(super) use clock::within;
use info::Info;
use position::Position;

use super::protocol::{Line, cell_at, listen, numbers, read_cell, write_cell};
use crate::engine::gomoku::Search;
use crate::engine::gomoku::eval::Network;
use crate::engine::{Agent, Decision, Level, Limits};
use crate::games::agents::AgentSettings;
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Rule, quoted};

/// How long a running search may continue after `END`, so that a piped script still gets its answer. Managers wait
/// about a second for a brain to exit.
const END_GRACE: Duration = Duration::from_millis(500);

/// What the operator chooses; the manager chooses the rest.
pub(crate) struct BrainSettings {
    pub level: Level,
    /// The time for a move when the manager sets no limit.
    pub time: Duration,
    /// The number of search threads, unless the manager asks for another.
    pub threads: usize,
    pub most_threads: usize,
    pub seed: u64,
    /// A network to use instead of the embedded one.
    pub network: Option<Arc<Network>>,
}

/// Answers a manager's commands until `END` or the end of `input`.
pub(crate) fn serve(
    settings: BrainSettings,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let stop = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&stop);
    let lines = listen(input, move |keyword| match keyword {
        "STOP" | "YXSTOP" => raised.store(true, Relaxed),
        "END" => {
            let raised = Arc::clone(&raised);
            thread::spawn(move || {
                thread::sleep(END_GRACE);
                raised.store(true, Relaxed);
            });
        }
        _ => {}
    });
    let rng = Rng::new(settings.seed);
    let info = Info::default();
    let mut brain =
        Brain { settings, lines, stop, rng, info, search: None, position: None, prepared: None, ended: false };
    let mut answered = Instant::now();
    while let Some(line) = brain.next_line() {
        // The clock runs from a command's arrival, unless it had to wait for an earlier answer.
        let answer = brain.answer(&line, line.arrived.max(answered)).unwrap_or_else(|cause| format!("ERROR {cause}"));
        if !answer.is_empty() && !brain.ended {
            output.write_all((answer + "\n").as_bytes())?;
            output.flush()?;
            answered = Instant::now();
        }
    }
    Ok(())
}

/// The lines to send, perhaps none, or the cause of an `ERROR`.
type Reply = Result<String, String>;

struct Brain {
    settings: BrainSettings,
    lines: Receiver<Line>,
    stop: Arc<AtomicBool>,
    rng: Rng,
    info: Info,
    /// The search, and the memory limit in bytes that it was created with.
    search: Option<(usize, Search)>,
    position: Option<Position>,
    /// The rule whose tables were built last.
    prepared: Option<Rule>,
    ended: bool,
}

impl Brain {
    fn next_line(&mut self) -> Option<Line> {
        let line = if self.ended { None } else { self.lines.recv().ok().filter(|line| line.keyword != "END") };
        self.ended = line.is_none();
        line
    }

    fn answer(&mut self, line: &Line, asked: Instant) -> Reply {
        let rest = line.after_keyword();
        self.info.is_yixin |= line.keyword.starts_with("YX");
        match line.keyword.as_str() {
            "START" | "RECTSTART" => self.start(Position::new(square(rest)?)?),
            "RESTART" => self.start(self.position()?.cleared()),
            "BEGIN" if !self.position()?.is_empty() => Err("BEGIN needs an empty board; send RESTART first".into()),
            "BEGIN" => self.think(self.position()?.clone(), asked),
            "TURN" => self.think(self.position()?.after(self.cell(rest)?, self.info.rule()?)?, asked),
            "BOARD" => self.read_board().and_then(|(position, done)| self.think(position, done.max(asked))),
            "YXBOARD" => self.read_board().and_then(|(position, _)| self.set(position, String::new())),
            "TAKEBACK" => self.set(self.position()?.without(self.cell(rest)?)?, "OK".into()),
            "PLAY" => {
                let cell = self.cell(rest)?;
                self.set(self.position()?.after(cell, self.info.rule()?)?, write_cell(cell))
            }
            "INFO" => {
                self.info.set(rest);
                self.prepare();
                Ok(String::new())
            }
            "ABOUT" => Ok(format!(r#"name="Counterplay", version="{}""#, env!("CARGO_PKG_VERSION"))),
            "STOP" | "YXSTOP" => {
                self.stop.store(false, Relaxed);
                Ok(String::new())
            }
            "SWAP2BOARD" => self.swap2_board(asked),
            "YXSHOWINFO" => Ok(format!("MESSAGE INFO MAX_THREAD_NUM {}", self.settings.most_threads)),
            "YXHASHCLEAR" => Ok(String::new()),
            "YXSHOWFORBID" => {
                let points = self.position()?.game(self.info.rule()?)?.forbidden();
                let points: String = points.iter().map(|cell| format!("{:02}{:02}", cell.col, cell.row)).collect();
                Ok(format!("FORBID {points}."))
            }
            keyword if let Some(step) = keyword.strip_prefix("YXSWAP2STEP") => self.yixin_swap2(step, asked),
            keyword if let Some(step) = keyword.strip_prefix("YXSOOSORVSTEP") => self.yixin_soosyrv(step, rest, asked),
            keyword => Ok(format!("UNKNOWN {} is not a command of this brain", quoted(keyword))),
        }
    }

    fn position(&self) -> Result<&Position, String> {
        self.position.as_ref().ok_or_else(|| "there is no board yet; send START and a size".into())
    }

    fn cell(&self, text: &str) -> Result<Cell, String> {
        read_cell(text, self.position()?.size)
    }

    fn set(&mut self, position: Position, answer: String) -> Reply {
        self.position = Some(position);
        Ok(answer)
    }

    fn start(&mut self, position: Position) -> Reply {
        self.info.clock.restart();
        self.position = Some(position);
        self.prepare();
        Ok("OK".into())
    }

    /// Makes the search build its tables before the first move. Errors are ignored here, since that move reports them.
    /// Nothing is built until the manager names the rule: two rules' tables would not fit the smallest memory limit.
    fn prepare(&mut self) {
        let Some((position, rule)) = self.position.as_ref().zip(self.info.named_rule()) else { return };
        if self.prepared.replace(rule) != Some(rule)
            && let Ok(game) = Gomoku::new(GomokuOptions::new(position.size, rule))
        {
            let _ = self.decide(&game, &Limits { level: self.settings.level, ..Limits::nodes(1) });
        }
    }

    /// Parses the lines up to `DONE`, and returns them with the time at which `DONE` arrived. Reading continues after
    /// an error, so that a bad list gets only one answer.
    fn read_list<T>(&mut self, read: impl Fn(&str, usize) -> Result<T, String>) -> Result<(Vec<T>, Instant), String> {
        let size = self.position().map(|position| position.size);
        let mut list = size.map(|size| (size, Vec::new()));
        while let Some(line) = self.next_line() {
            if line.keyword == "DONE" {
                return list.map(|(_, items)| (items, line.arrived));
            }
            list = list.and_then(|(size, mut items)| {
                if items.len() == size * size {
                    return Err("there are more stones than cells".into());
                }
                items.push(read(&line.text, size)?);
                Ok((size, items))
            });
        }
        Err("the board did not end with DONE".into())
    }

    fn read_board(&mut self) -> Result<(Position, Instant), String> {
        let (stones, done) = self.read_list(|text, size| match numbers(text) {
            Some([x, y, owner @ (1 | 2)]) => Ok((cell_at([x, y], size)?, owner)),
            _ => Err(format!("{} is not a stone; write x,y,1 for mine or x,y,2 for the opponent's", quoted(text))),
        })?;
        let owned_by = |wanted| stones.iter().filter(|&&(_, owner)| owner == wanted).map(|&(cell, _)| cell).collect();
        let [own, opponent]: [Vec<Cell>; 2] = [1, 2].map(owned_by);
        Ok((self.position()?.set_up(&own, &opponent)?, done))
    }

    fn think(&mut self, position: Position, asked: Instant) -> Reply {
        let game = position.game(self.info.rule()?)?;
        let decision = self.decide(&game, &self.limits(&game, asked))?;
        self.info.clock.spend(asked.elapsed());
        let answer = format!("{}\n{}", message(&decision), write_cell(decision.mv));
        self.set(position.after(decision.mv, game.rule())?, answer)
    }

    fn limits(&self, game: &Gomoku, asked: Instant) -> Limits {
        let budget = self.info.clock.budget(game.empty_cells().count());
        let budget = budget.or(self.info.nodes.is_none().then_some(self.settings.time));
        let deadline = budget.and_then(|budget| asked.checked_add(budget));
        let timed = AgentSettings { level: self.settings.level, ..AgentSettings::FULL }.limits(deadline, budget);
        Limits {
            nodes: self.info.nodes.into_iter().chain(timed.nodes).min(),
            depth: self.info.depth,
            candidates: 1,
            lines: 0,
            threads: self.info.threads.unwrap_or(self.settings.threads).min(self.settings.most_threads),
            ..timed
        }
    }

    fn decide<G: Game>(&mut self, game: &G, limits: &Limits) -> Result<Decision<G::Move>, String>
    where
        Search: Agent<G>,
    {
        let memory = self.info.search_memory()?;
        self.search.take_if(|(given, _)| *given != memory);
        let new_search = || (memory, Search::with_memory(memory).with_network(self.settings.network.clone()));
        let (_, search) = self.search.get_or_insert_with(new_search);
        let decision = search.decide(game, limits, &self.stop, &mut self.rng);
        decision.ok_or_else(|| "the game is over; send RESTART".into())
    }
}

fn message<M>(decision: &Decision<M>) -> String {
    format!("MESSAGE depth {}, {} nodes: {}", decision.stats.depth, decision.stats.nodes, decision.explanation.text)
}

/// The size after `START`, or the equal width and height that `RECTSTART` and Yixin-Board give.
fn square(text: &str) -> Result<i64, String> {
    match numbers(text).map(|[size]| [size; 2]).or_else(|| numbers(text)) {
        Some([width, height]) if width == height => Ok(width),
        Some(_) => Err("the board must be square".into()),
        None => Err(format!("{} is not a size; write a number, such as 15", quoted(text))),
    }
}
