//! Each game's agents by name, shared by `arena` and `play`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::gomoku::{Search, simple};
use crate::engine::{Agent, Level, nim, tictactoe};
use crate::game::{Game, Gomoku, Nim, SetupError, TicTacToe, quoted};
use crate::learn;

/// Far more than any model holds.
const LARGEST_MODEL: u64 = 16 << 20;

pub(in crate::cli) type Maker<G> = Box<dyn Fn() -> Box<dyn Agent<G>> + Sync>;

/// An agent as a user asks for it.
#[derive(Clone, Debug)]
pub(in crate::cli) struct Choice {
    pub name: String,
    pub level: Level,
    pub model: Option<PathBuf>,
    pub assist: bool,
}

impl Choice {
    pub(in crate::cli) fn named(name: &str) -> Self {
        Self { name: name.trim().to_ascii_lowercase(), level: Level::FULL, model: None, assist: true }
    }

    pub(in crate::cli) fn has_levels(&self) -> bool {
        !matches!(self.name.as_str(), "forks" | "weights" | "random")
    }

    pub(in crate::cli) fn maker<G: Roster>(&self, start: &G) -> Result<Maker<G>, SetupError> {
        let name = self.name.as_str();
        let fault = if !G::AGENTS.contains(&name) {
            format!("{} has no agent {}; use {}", G::NAME, quoted(name), G::AGENTS.join(", "))
        } else if self.level < Level::FULL && !self.has_levels() {
            format!("{name} has no levels; leave the level out, or use {}", G::AGENTS[0])
        } else if self.model.is_some() && !matches!(name, "neural" | "learned") {
            format!("{name} takes no model; only tic-tac-toe's neural and Nim's learned do")
        } else if !self.assist && name != "neural" {
            format!("{name} has no assistance to turn off; only tic-tac-toe's neural does")
        } else {
            return start.maker(self);
        };
        Err(SetupError(fault))
    }
}

pub(in crate::cli) trait Roster: Game {
    /// The default first.
    const AGENTS: &[&str];

    /// `choice` has been checked.
    fn maker(&self, choice: &Choice) -> Result<Maker<Self>, SetupError>;
}

fn maker<G: Game, A: Agent<G> + 'static>(make: impl Fn() -> A + Sync + 'static) -> Maker<G> {
    Box::new(move || Box::new(make()))
}

fn load<M>(path: &Path, read: fn(&[u8]) -> Result<M, SetupError>) -> Result<Arc<M>, SetupError> {
    let mut bytes = Vec::new();
    let opened = File::open(path).and_then(|file| file.take(LARGEST_MODEL).read_to_end(&mut bytes));
    let model = opened.map_err(|error| error.to_string()).and_then(|_| read(&bytes).map_err(|error| error.to_string()));
    model.map(Arc::new).map_err(|cause| SetupError(format!("cannot read the model {}: {cause}", path.display())))
}

impl Roster for TicTacToe {
    const AGENTS: &[&str] = &["neural", "forks", "perfect", "random"];

    fn maker(&self, choice: &Choice) -> Result<Maker<Self>, SetupError> {
        use tictactoe::{Forks, Network, Neural, Perfect, Random};
        Ok(match choice.name.as_str() {
            "neural" => {
                let network = choice.model.as_deref().map(|path| load(path, Network::from_bytes)).transpose()?;
                let agent = Neural::new(network.unwrap_or_else(Network::embedded), choice.assist);
                maker(move || agent.clone())
            }
            "forks" => maker(|| Forks),
            "perfect" => maker(|| Perfect),
            _ => maker(|| Random),
        })
    }
}

impl Roster for Gomoku {
    const AGENTS: &[&str] = &["search", "weights", "random"];

    fn maker(&self, choice: &Choice) -> Result<Maker<Self>, SetupError> {
        Ok(match choice.name.as_str() {
            "search" => maker(Search::new),
            "weights" => maker(|| simple::Weights),
            _ => maker(|| simple::Random),
        })
    }
}

impl Roster for Nim {
    const AGENTS: &[&str] = &["learned", "perfect", "random"];

    fn maker(&self, choice: &Choice) -> Result<Maker<Self>, SetupError> {
        Ok(match choice.name.as_str() {
            "learned" => {
                let table = match &choice.model {
                    Some(path) => load(path, nim::Table::from_bytes)?,
                    None => Arc::new(learn::nim::master(self)?),
                };
                table.check_plays(self)?;
                maker(move || nim::Learned::new(Arc::clone(&table)))
            }
            "perfect" => maker(|| nim::Perfect),
            _ => maker(|| nim::Random),
        })
    }
}
