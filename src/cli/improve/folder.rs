//! What `improve` keeps on disk, so that it can be stopped at any moment and resumed.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::arena::Pairs;
use crate::cli::files::{read_json, replace, replace_json};
use crate::engine::gomoku::eval::weights::NetworkWeights;

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub seed: u64,
    /// The generation under way, counted from 1.
    pub generation: u32,
    /// The generation that made the champion, or 0 for the first.
    pub champion: u32,
    /// The candidate's results in the test so far, by board.
    pub pairs: BTreeMap<String, Pairs>,
}

pub(super) struct Folder {
    path: PathBuf,
    /// The log file is locked, so that two runs cannot share the folder.
    log: File,
    /// Whether the folder held no progress when it was opened.
    is_new: bool,
    pub progress: Progress,
}

impl Folder {
    /// Opens or creates the folder. `seed` is used only if the folder is new.
    pub fn open(path: &Path, seed: u64) -> Result<Self, String> {
        let unusable = |cause: io::Error| format!("cannot use {}: {cause}", path.display());
        for part in ["games", "joined", "networks"] {
            fs::create_dir_all(path.join(part)).map_err(unusable)?;
        }
        let log = File::options().read(true).append(true).create(true).open(path.join("log.txt")).map_err(unusable)?;
        match log.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(format!("another run is using {}", path.display())),
            Err(TryLockError::Error(cause)) => return Err(unusable(cause)),
        }
        let progress = Progress { seed, generation: 1, champion: 0, pairs: BTreeMap::new() };
        let mut folder = Self { path: path.to_owned(), log, is_new: false, progress };
        let saved = folder.progress_file();
        match read_json(&saved, "the progress")? {
            Some(progress) => folder.progress = progress,
            None if folder.has_candidates().map_err(unusable)? => {
                return Err(format!("{} is missing; name a new folder, and --from the champion", saved.display()));
            }
            None => folder.is_new = true,
        }
        Ok(folder)
    }

    /// The network that the folder began from. A new one takes `asked`, or else the embedded network.
    pub fn first_champion(&self, asked: Option<NetworkWeights>) -> Result<NetworkWeights, String> {
        if self.is_new {
            return Ok(asked.unwrap_or_else(NetworkWeights::champion));
        }
        let first = NetworkWeights::read(&self.network(0))?;
        if asked.is_some_and(|asked| asked != first) {
            return Err(format!("{} began from another network; leave out --from", self.path.display()));
        }
        Ok(first)
    }

    /// Binds a new folder to its first champion and its seed.
    pub fn begin(&self, first: &NetworkWeights) -> Result<(), String> {
        if !self.is_new {
            return Ok(());
        }
        let copies = [self.champion(), self.network(0)];
        for copy in &copies {
            if copy.exists() && NetworkWeights::read(copy)? != *first {
                return Err(format!("{} would be replaced; move it, or start --from it", copy.display()));
            }
        }
        for copy in &copies {
            replace(copy, &first.to_bytes())?;
        }
        self.save()
    }

    fn has_candidates(&self) -> io::Result<bool> {
        for entry in fs::read_dir(self.path.join("networks"))? {
            let name = entry?.file_name();
            let generation = name.to_str().and_then(|name| name.strip_suffix(".bin")?.parse::<u32>().ok());
            if generation.is_some_and(|generation| generation > 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn progress_file(&self) -> PathBuf {
        self.path.join("progress.json")
    }

    pub fn champion(&self) -> PathBuf {
        self.path.join("champion.bin")
    }

    pub fn network(&self, generation: u32) -> PathBuf {
        self.path.join("networks").join(format!("{generation}.bin"))
    }

    pub fn games(&self, generation: u32) -> PathBuf {
        self.path.join("games").join(format!("{generation}.txt"))
    }

    /// The files of games from elsewhere.
    pub fn joined(&self) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path.join("joined"))? {
            let entry = entry?;
            // Hidden files are a file manager's, or copies that are still under way.
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                files.push(entry.path());
            }
        }
        files.sort();
        Ok(files)
    }

    /// The joined files, and then those of the last `generations` that have not been deleted.
    pub fn latest_games(&self, generations: u32) -> io::Result<Vec<PathBuf>> {
        let mut files = self.joined()?;
        let last = self.progress.generation;
        let own = (last.saturating_sub(generations) + 1..=last).map(|generation| self.games(generation));
        files.extend(own.filter(|path| path.exists()));
        Ok(files)
    }

    pub fn save(&self) -> Result<(), String> {
        replace_json(&self.progress_file(), &self.progress)
    }

    pub fn log(&self, line: &str) -> io::Result<()> {
        writeln!(&self.log, "{line}")?;
        writeln!(io::stdout(), "{line}")
    }

    /// Publishes the champion and moves on. A stop between the two writes leaves the test's games, so the next run
    /// decides again.
    pub fn end_generation(&mut self, promotes: bool) -> Result<(), String> {
        if promotes {
            self.progress.champion = self.progress.generation;
        }
        replace(&self.champion(), &NetworkWeights::read(&self.network(self.progress.champion))?.to_bytes())?;
        self.progress.generation += 1;
        self.progress.pairs.clear();
        self.save()
    }
}
