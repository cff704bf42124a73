//! Reading and writing the files that commands are given.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a whole file of up to `most` bytes, which is a whole number of MiB.
pub(super) fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)? > most {
        return Err(io::Error::other(format!("the file is over {} MiB", most >> 20)));
    }
    Ok(bytes)
}

/// Reads what [`replace_json`] wrote, or returns `None` if there is no such file. `what` names the contents in an error.
pub(super) fn read_json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<Option<T>, String> {
    match fs::read(path).and_then(|bytes| Ok(serde_json::from_str(&crate::text::decode(&bytes))?)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|cause| format!("cannot read {what} in {}: {cause}", path.display())),
    }
}

pub(super) fn replace_json(path: &Path, value: &impl Serialize) -> Result<(), String> {
    let json = serde_json::to_string_pretty(value).map_err(|cause| cause.to_string())?;
    replace(path, (json + "\n").as_bytes())
}

/// Writes beside the file and renames, so that a stop never leaves half of one.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let partial = path.with_added_extension("partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
