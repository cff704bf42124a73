//! An app's games, players and results, so that the app needs no tables of its own.

mod adaptive;
mod listing;
mod players;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Caller, Result};
use crate::error::Error;
use crate::json;
use crate::server::wire::{MAX_METADATA_BYTES, MAX_REF_CHARACTERS};

pub(crate) fn check_ref(player: &str) -> Result<()> {
    let length = player.chars().count();
    if !(1..=MAX_REF_CHARACTERS).contains(&length) {
        return Err(Error::invalid(format!("a ref has {length} characters; give 1 to {MAX_REF_CHARACTERS}")));
    }
    if player.contains('\0') {
        return Err(Error::invalid("a ref holds a NUL character; leave it out"));
    }
    Ok(())
}

/// Metadata is stored as it was written. It is minified only if that is needed to fit the limit.
pub(crate) fn read_metadata(caller: &Caller, metadata: Box<RawValue>) -> Result<Box<RawValue>> {
    caller.require_app("`metadata` needs an app's key; send one as X-Api-Key, or leave it out")?;
    if !metadata.get().starts_with('{') {
        return Err(Error::invalid("metadata is not a JSON object; put it in one"));
    }
    if metadata.get().len() <= MAX_METADATA_BYTES {
        return Ok(metadata);
    }
    let compact = serde_json::from_str::<Value>(metadata.get()).ok().map(|value| json::raw(&value));
    let too_long = || Error::invalid(format!("metadata is over {MAX_METADATA_BYTES} bytes; keep less in it"));
    compact.filter(|compact| compact.get().len() <= MAX_METADATA_BYTES).ok_or_else(too_long)
}
