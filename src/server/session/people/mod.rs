//! An app's games and people, so that the app needs no tables of its own.

mod adaptive;
mod feed;
mod listing;
mod locks;
mod matching;
mod players;
mod rated;
mod ratings;
mod seeks;
mod tokens;
mod waiters;

use std::sync::Arc;

use serde_json::Value;
use serde_json::value::RawValue;

pub(super) use self::locks::Locks;
pub(crate) use self::tokens::KnownPeople;
pub(super) use self::waiters::Waiters;
use super::{Caller, Result, Service};
use crate::error::Error;
use crate::json;
use crate::record::MAX_NAME_CHARACTERS;
use crate::server::wire::MAX_METADATA_BYTES;

impl Service {
    /// Wakes the requests that wait for changes, and matches seeks. Runs until the service closes.
    pub(crate) async fn serve_people(self: Arc<Self>) {
        self.closing.run_until_cancelled(async { tokio::join!(self.follow_feeds(), self.watch_seeks()) }).await;
    }
}

/// An empty name is no name.
pub(crate) fn read_name(name: Option<&str>) -> Result<Option<String>> {
    match name.map_or(0, |name| name.chars().count()) {
        0 => Ok(None),
        1..=MAX_NAME_CHARACTERS => Ok(name.map(String::from)),
        length => Err(Error::invalid(format!("a name has {length} characters; give {MAX_NAME_CHARACTERS} at most"))),
    }
}

/// The cursors of the feed and the leaderboard are a few numbers, which say nothing of any player.
fn write_cursor<const N: usize>(numbers: [i64; N]) -> String {
    numbers.map(|number| number.to_string()).join("_")
}

/// `field` names the query parameter. An empty cursor is none.
fn read_cursor<const N: usize>(field: &str, cursor: Option<&str>) -> Result<Option<[i64; N]>> {
    let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) else { return Ok(None) };
    let numbers: Option<Vec<i64>> = cursor.split('_').map(|number| number.parse().ok()).collect();
    let wrong = || Error::invalid(format!("{field} is not the `next` of an answer; copy that, or leave it out"));
    numbers.and_then(|numbers| numbers.try_into().ok()).map(Some).ok_or_else(wrong)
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
