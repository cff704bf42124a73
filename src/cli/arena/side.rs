//! One side of a match as the command line gives it: `search,level=7` or `./pbrain-wine,time-ms=500`.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::arena::openings::RandomOpener;
use crate::arena::{Effort, Entrant, Program};
use crate::cli::choice::Choice;
use crate::cli::networks;
use crate::cli::setup::{level, milliseconds, weights};
use crate::engine::Agent;
use crate::games::Variant;
use crate::games::agents::Bot;
use crate::rules::{Game, Opening, SetupError, Tournament, either, quoted};

const DEFAULT_TIME: Duration = Duration::from_millis(100);

/// A program that is limited by nodes or a clock still needs a time after which it counts as hung.
const LONGEST_MOVE: Duration = Duration::from_secs(60);

/// Limits on a move, for one side or for both.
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

#[derive(Clone, Debug)]
enum Kind {
    Agent(Choice),
    Program(Program),
}

#[derive(Clone, Debug)]
pub(super) struct Side {
    pub name: String,
    kind: Kind,
    allowance: Allowance,
    /// Whether an agent leaves the steps of an opening protocol to chance.
    opens_at_random: bool,
    /// A network file for gomoku's search, in place of the embedded network.
    pub network: Option<PathBuf>,
}

impl FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A doubled comma stands for a literal comma. NUL can mark it, because no argument holds a NUL.
        let marked = text.replace(",,", "\0");
        let mut items = marked.split(',').map(|item| item.replace('\0', ","));
        let first = items.next().unwrap_or_default();
        let mut side = match first.strip_prefix("program=").or(first.contains(['/', '\\']).then_some(&first)) {
            Some(path) => {
                let path = PathBuf::from(path);
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let program =
                    Program { path, arguments: Vec::new(), folder: None, time: DEFAULT_TIME, info: Vec::new() };
                Self {
                    name,
                    kind: Kind::Program(program),
                    allowance: Allowance::default(),
                    opens_at_random: false,
                    network: None,
                }
            }
            None => Self {
                name: text.into(),
                kind: Kind::Agent(Choice { name: Some(first), ..Choice::default() }),
                allowance: Allowance::default(),
                opens_at_random: false,
                network: None,
            },
        };
        for item in items {
            let (key, value) = item.split_once('=').ok_or_else(|| format!("write {} as key=value", quoted(&item)))?;
            side.set(key.trim(), value)?;
        }
        Ok(side)
    }
}

impl Side {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        fn parsed<T: FromStr>(key: &str, value: &str, wanted: &str) -> Result<T, String> {
            value.trim().parse().map_err(|_| format!("{key} is {}; give {wanted}", quoted(value)))
        }
        match (key.to_ascii_lowercase().replace('_', "-").as_str(), &mut self.kind) {
            ("name", _) => self.name = value.into(),
            ("time-ms", _) => self.allowance.time_ms = Some(parsed(key, value, "milliseconds, from 1")?),
            ("nodes", _) => self.allowance.nodes = Some(parsed(key, value, "a number from 1")?),
            ("threads", _) => self.allowance.threads = Some(parsed(key, value, "1 to 255")?),
            ("level" | "strength", Kind::Agent(choice)) => choice.settings.level = level(value)?,
            ("model", Kind::Agent(choice)) => choice.model = Some(value.into()),
            ("network", Kind::Agent(_)) => self.network = Some(value.into()),
            ("assist", Kind::Agent(choice)) => choice.settings.assist = Some(parsed(key, value, "true or false")?),
            ("random-opening", Kind::Agent(_)) => self.opens_at_random = parsed(key, value, "true or false")?,
            ("own", Kind::Agent(choice)) => choice.settings.weights.get_or_insert_default().own = weights(value)?,
            ("opponent", Kind::Agent(choice)) => {
                choice.settings.weights.get_or_insert_default().opponent = weights(value)?
            }
            ("arg", Kind::Program(program)) => program.arguments.push(value.into()),
            ("dir", Kind::Program(program)) => program.folder = Some(value.into()),
            (info, Kind::Program(program)) if info.starts_with("info.") => {
                program.info.push((key["info.".len()..].into(), value.into()));
            }
            (_, kind) => {
                let own = if matches!(kind, Kind::Agent(_)) {
                    "level, strength, model, network, assist, own, opponent, random-opening"
                } else {
                    "arg, dir, info.KEY"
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
        let threads = own.threads.or(shared.threads).map_or(1, |threads| threads.get().into());
        Effort { settings: Default::default(), time, nodes: nodes.map(NonZero::get), threads }
    }

    pub(super) fn agent<G: Variant>(&self, start: &G, shared: Allowance) -> Result<Entrant<G>, SetupError> {
        if self.opens_at_random {
            return Err(SetupError("random-opening needs gomoku with an --opening; give one, or leave it out".into()));
        }
        self.entrant(start, shared, |bot| Box::new(bot))
    }

    fn entrant<G: Variant>(
        &self,
        start: &G,
        shared: Allowance,
        seat: fn(Bot) -> Box<dyn Agent<G>>,
    ) -> Result<Entrant<G>, SetupError> {
        let Kind::Agent(choice) = &self.kind else {
            let agents = either(G::AGENTS.iter().map(|agent| agent.info.name));
            return Err(SetupError(format!("programs play gomoku only; for {} use {agents}", G::NAME)));
        };
        let network = self.network.as_deref().map(networks::ready).transpose().map_err(SetupError)?;
        let bot = choice.bot(start)?.with_network(network);
        let effort = Effort { settings: bot.settings, ..self.effort(shared) };
        Ok(Entrant::agent(self.name.clone(), effort, move || seat(bot.twin())))
    }

    pub(super) fn agent_or_program(
        &self,
        start: &Tournament,
        shared: Allowance,
    ) -> Result<Entrant<Tournament>, SetupError> {
        let options = start.options();
        if self.opens_at_random && options.opening != Opening::None {
            return self.entrant(start, shared, |bot| Box::new(RandomOpener(bot)));
        }
        let Kind::Program(program) = &self.kind else { return self.agent(start, shared) };
        if options.passes || !matches!(options.opening, Opening::None | Opening::Swap2) {
            return Err(SetupError("the Gomocup protocol has no pass, and no opening but swap2; use agents".into()));
        }
        let Effort { time, nodes, threads, .. } = self.effort(shared);
        let limits = [("max_node", nodes), ("thread_num", Some(threads as u64))];
        let limits = limits.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.to_string())));
        let info = limits.chain(program.info.iter().cloned()).collect();
        Ok(Entrant::program(self.name.clone(), Program { time: time.unwrap_or(LONGEST_MOVE), info, ..program.clone() }))
    }
}
