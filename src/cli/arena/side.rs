//! One side of a match as the command line gives it: `search,level=7` or `./pbrain-wine,time-ms=500`.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use crate::arena::{Effort, Entrant, LONGEST_MOVE, Program};
use crate::cli::choice::{self, Choice, weights};
use crate::cli::setup::{level, milliseconds};
use crate::engine::gomoku::simple::Combine;
use crate::games::Variant;
use crate::rules::{Kind, SetupError, quoted};

const DEFAULT_TIME: Duration = Duration::from_millis(100);

/// Limits on a move, for one side or for all.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct Allowance {
    /// Milliseconds a move [default: 100, or no limit if nodes or a clock are given]
    #[arg(long)]
    time_ms: Option<NonZero<u32>>,
    /// Nodes a move; on one thread and with no time limit, a seed repeats the match
    #[arg(long)]
    nodes: Option<NonZero<u64>>,
    /// Search threads for each side [default: 1]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    #[arg(skip)]
    pub has_clock: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Side {
    pub name: String,
    /// The program that plays. With none, `choice` names an agent.
    program: Option<Program>,
    choice: Choice,
    allowance: Allowance,
    /// Whether an agent leaves the steps of an opening protocol to chance.
    opens_at_random: bool,
    /// A network file for gomoku's search, in place of the embedded network.
    pub network: Option<PathBuf>,
}

impl FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text, Path::new(""))
    }
}

/// Gives sides that share a name different ones: programs their paths, and otherwise their places in the list.
pub(super) fn tell_apart(sides: &mut [Side]) {
    let shared = |sides: &[Side]| -> Vec<usize> {
        let is_shared = |&index: &usize| sides.iter().filter(|other| other.name == sides[index].name).count() > 1;
        (0..sides.len()).filter(is_shared).collect()
    };
    for index in shared(sides) {
        let Side { name, program, .. } = &mut sides[index];
        if let Some(program) = program.as_ref().filter(|program| program.path.ends_with(&*name)) {
            *name = program.path.display().to_string();
        }
    }
    for index in shared(sides) {
        let place = if sides.len() == 2 { ["first", "second"][index].into() } else { (index + 1).to_string() };
        sides[index].name += &format!(" ({place})");
    }
}

/// The path of the program that a side's first item names, or `None` if that is meant for an agent.
fn program_path(first: &str, folder: &Path) -> Option<PathBuf> {
    if let Some(command) = first.strip_prefix("program=") {
        return Some(if command.contains(['/', '\\']) { locate(command, folder) } else { command.into() });
    }
    let is_agent = Kind::ALL.iter().flat_map(|kind| kind.agents()).any(|agent| agent.name.eq_ignore_ascii_case(first));
    let path = locate(first, folder);
    let is_file = first.contains(['/', '\\', '.']) || path.is_file() && !is_agent;
    // A bare name would be looked up on PATH.
    is_file.then(|| if path.components().count() > 1 { path } else { Path::new(".").join(path) })
}

/// A file that a table names is looked for beside the table first.
fn locate(path: &str, folder: &Path) -> PathBuf {
    Some(folder.join(path)).filter(|beside| beside.exists()).unwrap_or_else(|| path.into())
}

impl Side {
    /// Reads a side whose files may be in `folder`.
    pub(super) fn read(text: &str, folder: &Path) -> Result<Self, String> {
        // A doubled comma stands for a literal comma. NUL can mark it, because no argument holds a NUL.
        let marked = text.replace(",,", "\0");
        let mut items = marked.split(',').map(|item| item.replace('\0', ","));
        let first = items.next().unwrap_or_default();
        let mut side = Self::default();
        if let Some(path) = program_path(first.trim(), folder) {
            side.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let folder = Some(folder.to_owned()).filter(|folder| !folder.as_os_str().is_empty());
            side.program = Some(Program { path, folder, ..Program::default() });
        } else {
            side.name = text.into();
            side.choice.agent = Some(first);
        }
        for item in items {
            let Some((key, value)) = item.split_once('=') else {
                return Err(format!("write {} as key=value, and a comma within a value as two", quoted(&item)));
            };
            side.set(key.trim(), value, folder)?;
        }
        Ok(side)
    }

    fn set(&mut self, key: &str, value: &str, folder: &Path) -> Result<(), String> {
        fn parsed<T: FromStr>(key: &str, value: &str, wanted: &str) -> Result<T, String> {
            value.trim().parse().map_err(|_| format!("{key} is {}; give {wanted}", quoted(value)))
        }
        let five_weights = |value| weights(value).map_err(|cause| format!("{cause}, with colons between them"));
        match (key.to_ascii_lowercase().replace('_', "-").as_str(), &mut self.program) {
            ("name", _) => self.name = value.into(),
            ("time-ms", _) => self.allowance.time_ms = Some(parsed(key, value, "milliseconds, from 1")?),
            ("nodes", _) => self.allowance.nodes = Some(parsed(key, value, "a number from 1")?),
            ("threads", _) => self.allowance.threads = Some(parsed(key, value, "1 to 255")?),
            ("level" | "strength", None) => self.choice.level = Some(level(value)?),
            ("model", None) => self.choice.model = Some(locate(value, folder)),
            ("network", None) => self.network = Some(locate(value, folder)),
            ("assist", None) => self.choice.assist = Some(parsed(key, value, "true or false")?),
            ("random-opening", None) => self.opens_at_random = parsed(key, value, "true or false")?,
            ("own", None) => self.choice.own = Some(five_weights(value)?),
            ("opponent", None) => self.choice.opponent = Some(five_weights(value)?),
            ("combine", None) => self.choice.combine = Some(Combine::named(value)?),
            ("arg", Some(program)) => program.arguments.push(value.into()),
            ("dir", Some(program)) => program.folder = Some(locate(value, folder)),
            (info, Some(program)) if info.starts_with("info.") => {
                program.info.push((key["info.".len()..].into(), value.into()));
            }
            (_, program) => {
                let own = match program {
                    None => "level, strength, model, network, assist, own, opponent, combine, random-opening",
                    Some(_) => "arg, dir, info.KEY",
                };
                return Err(format!(
                    "{} is not a setting here; use {own}, time-ms, nodes, threads or name",
                    quoted(key)
                ));
            }
        }
        Ok(())
    }

    /// If a side sets its own time or nodes, the match's time and nodes are both ignored.
    fn effort(&self, shared: Allowance) -> Effort {
        let own = self.allowance;
        let Allowance { time_ms, nodes, .. } = if own.time_ms.is_some() || own.nodes.is_some() { own } else { shared };
        let is_unlimited = nodes.is_none() && !shared.has_clock;
        let time = time_ms.map(|time| milliseconds(time.get())).or(is_unlimited.then_some(DEFAULT_TIME));
        let threads = own.threads.or(shared.threads).map(|threads| threads.get().into());
        let nodes = nodes.map(NonZero::get);
        Effort { time, nodes, threads, opens_at_random: self.opens_at_random, ..Effort::default() }
    }

    pub(super) fn is_program(&self) -> bool {
        self.program.is_some()
    }

    /// `connect` makes the entrant if this side is a program.
    pub(super) fn entrant<G: Variant>(
        &self,
        start: &G,
        shared: Allowance,
        connect: fn(String, Program) -> Entrant<G>,
    ) -> Result<Entrant<G>, SetupError> {
        if let Some(program) = &self.program {
            return Ok(connect(self.name.clone(), self.limited(program, shared)));
        }
        if self.opens_at_random && !start.is_in_opening() {
            return Err(SetupError("random-opening needs gomoku with an --opening; give one, or leave it out".into()));
        }
        let network = self.network.as_deref().map(choice::network).transpose().map_err(SetupError)?;
        let bot = self.choice.bot(start)?.with_network(network);
        let effort = Effort { settings: bot.settings, ..self.effort(shared) };
        Ok(Entrant::agent(self.name.clone(), effort, move || Box::new(bot.twin())))
    }

    fn limited(&self, program: &Program, shared: Allowance) -> Program {
        let Effort { time, nodes, threads, .. } = self.effort(shared);
        let limits = [("max_node", nodes), ("thread_num", Some(threads.unwrap_or(1) as u64))];
        let limits = limits.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.to_string())));
        let info = limits.chain(program.info.iter().cloned()).collect();
        Program { time: time.unwrap_or(LONGEST_MOVE), info, ..program.clone() }
    }
}
