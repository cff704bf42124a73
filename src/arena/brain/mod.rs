//! The engine's side of the Gomocup protocol, which calls an engine a "brain" and the program that runs it a "manager".

mod clock;
mod frame;
mod info;
mod messages;
mod position;
mod swap;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

pub(super) use clock::within;
use frame::Frame;
use info::Info;
use messages::Messages;
use position::Position;

use super::protocol::{Line, listen, numbers};
use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::{Search, Thought};
use crate::engine::{Agent, Decision, Level, Limits};
use crate::games::agents::AgentSettings;
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Rule, quoted};

/// How long a running search may continue after `END`, so that a piped script still gets its answer. Managers wait
/// about a second for a brain to exit.
const END_GRACE: Duration = Duration::from_millis(500);

/// The most lines that `YXNBEST` searches. Each costs a little time even when the time is up.
const MOST_LINES: usize = 32;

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
pub(crate) fn serve(settings: BrainSettings, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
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
    let output = RefCell::new(output);
    let say = &|lines: String| {
        let mut output = output.borrow_mut();
        output.write_all((lines + "\n").as_bytes()).and_then(|()| output.flush())
    };
    let mut brain = Brain {
        settings,
        lines,
        say,
        stop,
        rng,
        info,
        search: None,
        position: None,
        after_proven_win: None,
        prepared: None,
        ended: false,
    };
    let mut answered = Instant::now();
    while let Some(line) = brain.next_line() {
        // The clock runs from a command's arrival, unless it had to wait for an earlier answer.
        let answer = brain.answer(&line, line.arrived.max(answered)).unwrap_or_else(|cause| format!("ERROR {cause}"));
        if !answer.is_empty() && !brain.ended {
            say(answer)?;
            answered = Instant::now();
        }
    }
    Ok(())
}

/// The lines to send, perhaps none, or the cause of an `ERROR`.
type Reply = Result<String, String>;

struct Brain<'a> {
    settings: BrainSettings,
    lines: Receiver<Line>,
    /// Sends lines to the manager at once.
    say: &'a dyn Fn(String) -> io::Result<()>,
    stop: Arc<AtomicBool>,
    rng: Rng,
    info: Info,
    /// The search, and the memory limit in bytes that it was created with.
    search: Option<(usize, Search)>,
    position: Option<Position>,
    /// The position after this brain's last move, if that move was a proven win.
    after_proven_win: Option<Gomoku>,
    /// The rule whose tables were built last.
    prepared: Option<Rule>,
    ended: bool,
}

impl Brain<'_> {
    fn next_line(&mut self) -> Option<Line> {
        let line = if self.ended { None } else { self.lines.recv().ok().filter(|line| line.keyword != "END") };
        self.ended = line.is_none();
        line
    }

    fn answer(&mut self, line: &Line, asked: Instant) -> Reply {
        let rest = line.after_keyword();
        self.info.is_yixin |= line.keyword.starts_with("YX");
        // Yixin-Board begins with `yxshowinfo`, and writes its extensions in lower case. pygomo does neither.
        if line.keyword == "YXSHOWINFO" || line.text.starts_with("yx") {
            self.info.is_row_first = true;
            self.position.iter_mut().for_each(Position::put_row_first);
        }
        match line.keyword.as_str() {
            "START" | "RECTSTART" => self.start(Position::new(square(rest)?, self.info.is_row_first)?),
            "RESTART" => self.start(self.position()?.cleared()),
            "BEGIN" if !self.position()?.is_empty() => Err("BEGIN needs an empty board; send RESTART first".into()),
            "BEGIN" => self.think(self.position()?.clone(), 0, asked),
            "TURN" => self.think(self.position()?.after(self.frame()?.read(rest)?, self.info.rule()?)?, 0, asked),
            "BOARD" => self.read_board().and_then(|(position, done)| self.think(position, 0, done.max(asked))),
            "YXNBEST" => self.think(self.position()?.clone(), line_count(rest)?, asked),
            "YXBOARD" => self.read_board().and_then(|(position, _)| self.set(position, String::new())),
            "TAKEBACK" => self.set(self.position()?.without(self.frame()?.read(rest)?)?, "OK".into()),
            "PLAY" => {
                let cell = self.frame()?.read(rest)?;
                self.set(self.position()?.after(cell, self.info.rule()?)?, self.frame()?.write(cell))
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
                let frame = self.frame()?;
                let points =
                    self.position()?.game(self.info.rule()?)?.forbidden().into_iter().map(|cell| frame.turn(cell));
                let points: String = points.map(|cell| format!("{:02}{:02}", cell.col, cell.row)).collect();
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

    fn frame(&self) -> Result<Frame, String> {
        Ok(self.position()?.frame)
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
            && let Ok(game) = Gomoku::new(GomokuOptions::new(position.frame.size, rule))
        {
            let limits = Limits { level: self.settings.level, ..Limits::nodes(1) };
            let _ = self.decide(|search, stop, rng| search.decide(&game, &limits, stop, rng));
        }
    }

    /// Parses the lines up to `DONE`, and returns them with the time at which `DONE` arrived. Reading continues after
    /// an error, so that a bad list gets only one answer.
    fn read_list<T>(&mut self, read: impl Fn(Frame, &str) -> Result<T, String>) -> Result<(Vec<T>, Instant), String> {
        let mut list = self.frame().map(|frame| (frame, Vec::new()));
        while let Some(line) = self.next_line() {
            if line.keyword == "DONE" {
                return list.map(|(_, items)| (items, line.arrived));
            }
            list = list.and_then(|(frame, mut items)| {
                if items.len() == frame.size.pow(2) {
                    return Err("there are more stones than cells".into());
                }
                items.push(read(frame, &line.text)?);
                Ok((frame, items))
            });
        }
        Err("the board did not end with DONE".into())
    }

    fn read_board(&mut self) -> Result<(Position, Instant), String> {
        let (stones, done) = self.read_list(|frame, text| match numbers(text) {
            Some([x, y, owner @ (1 | 2)]) => Ok((frame.cell_at([x, y])?, owner)),
            _ => Err(format!("{} is not a stone; write x,y,1 for mine or x,y,2 for the opponent's", quoted(text))),
        })?;
        let owned_by = |wanted| stones.iter().filter(|&&(_, owner)| owner == wanted).map(|&(cell, _)| cell).collect();
        let [own, opponent]: [Vec<Cell>; 2] = [1, 2].map(owned_by);
        Ok((self.position()?.set_up(&own, &opponent)?, done))
    }

    /// Moves in `position`. With `lines`, that many best moves are analysed at full strength, whatever the level.
    fn think(&mut self, position: Position, lines: usize, asked: Instant) -> Reply {
        let game = position.game(self.info.rule()?)?;
        let level = if lines > 0 { Level::FULL } else { self.settings.level };
        let has_proven_win = self
            .after_proven_win
            .take()
            .is_some_and(|won| game.continues(&won) && game.stone_count() == won.stone_count() + 1);
        let limits = Limits { lines, has_proven_win, ..self.limits(&game, level, asked) };
        let messages = Messages { frame: position.frame, began: asked, has_ranks: lines > 1 };
        let say = self.say;
        // An output that has failed is noticed when the move is sent.
        let aloud = |thought: Thought| drop(say(messages.thought(&thought)));
        let decision = self.decide(|search, stop, rng| search.think(&game, &limits, stop, rng, None, Some(&aloud)))?;
        self.info.clock.spend(asked.elapsed());
        let mv = decision.mv;
        let next = position.after(mv, game.rule())?;
        self.after_proven_win = decision.evaluation.is_proven_win().then(|| next.game(game.rule()).ok()).flatten();
        self.set(next, format!("{}\n{}", messages.decision(decision), position.frame.write(mv)))
    }

    fn limits(&self, game: &Gomoku, level: Level, asked: Instant) -> Limits {
        let budget = self.info.clock.budget(game.empty_cells().count());
        let budget = budget.or(self.info.nodes.is_none().then_some(self.settings.time));
        let deadline = budget.and_then(|budget| asked.checked_add(budget));
        let timed = AgentSettings { level, ..AgentSettings::FULL }.limits(deadline, budget);
        Limits {
            nodes: self.info.nodes.into_iter().chain(timed.nodes).min(),
            depth: self.info.depth,
            candidates: 1,
            lines: 0,
            threads: self.info.threads.unwrap_or(self.settings.threads).min(self.settings.most_threads),
            ..timed
        }
    }

    /// Runs `ask` on a search that keeps to the manager's memory limit.
    fn decide<M>(
        &mut self,
        ask: impl FnOnce(&mut Search, &AtomicBool, &mut Rng) -> Option<Decision<M>>,
    ) -> Result<Decision<M>, String> {
        let memory = self.info.search_memory()?;
        self.search.take_if(|(given, _)| *given != memory);
        let new_search = || (memory, Search::with_memory(memory).with_network(self.settings.network.clone()));
        let (_, search) = self.search.get_or_insert_with(new_search);
        ask(search, &self.stop, &mut self.rng).ok_or_else(|| "the game is over; send RESTART".into())
    }
}

fn line_count(text: &str) -> Result<usize, String> {
    match text.parse::<usize>() {
        Ok(count @ 1..) => Ok(count.min(MOST_LINES)),
        _ => Err(format!("{} is not a number of moves; write one from 1, such as YXNBEST 3", quoted(text))),
    }
}

/// The size after `START`, or the equal width and height that `RECTSTART` and Yixin-Board give.
fn square(text: &str) -> Result<i64, String> {
    match numbers(text).map(|[size]| [size; 2]).or_else(|| numbers(text)) {
        Some([width, height]) if width == height => Ok(width),
        Some(_) => Err("the board must be square".into()),
        None => Err(format!("{} is not a size; write a number, such as 15", quoted(text))),
    }
}
