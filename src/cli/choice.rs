//! An agent as the command line asks for it, in `arena` and `play`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::games::Variant;
use crate::games::agents::{AgentSettings, Bot, Model};
use crate::rules::SetupError;

/// Far more than any model holds.
const LARGEST_MODEL: u64 = 16 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    /// `None` for the game's default.
    pub name: Option<String>,
    pub settings: AgentSettings,
    pub model: Option<PathBuf>,
}

impl Choice {
    pub(super) fn bot<G: Variant>(&self, start: &G) -> Result<Bot, SetupError> {
        let read = self.model.as_deref().map(|path| move || read_model::<G>(path));
        Bot::new(start, self.name.as_deref(), self.settings, read)
    }
}

fn read_model<G: Variant>(path: &Path) -> Result<Model, SetupError> {
    let refuse = |cause: String| SetupError(format!("cannot read the model {}: {cause}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_MODEL).read_to_end(&mut bytes))
        .map_err(|error| refuse(error.to_string()))?;
    G::read_model(&bytes).map_err(|error| refuse(error.to_string()))
}
