//! Format 2 is these types, serialised with postcard. Format 3 begins with them too.
//!
//! Postcard writes no field names, so any change to them is a new format. Games, agents, moves and reasons are
//! stored by name, which unlike an index means the same in every release.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

use crate::language::Why;
use crate::server::token::TokenHash;

#[derive(Serialize, Deserialize)]
pub(super) struct Game<'a> {
    pub name: &'a str,
    /// JSON of the game's `Stored::StoredOptions`.
    #[serde(borrow)]
    pub options: Cow<'a, str>,
    #[serde(borrow)]
    pub setup: Option<Setup<'a>>,
    pub seed: u64,
    pub lang: &'a str,
    pub owner: TokenHash,
    #[serde(borrow)]
    pub players: [StoredPlayer<'a>; 2],
    #[serde(borrow)]
    pub moves: Vec<Move<'a>>,
    pub ending: Option<Ending>,
    pub was_undone: bool,
    pub clock: Option<Clock>,
    pub draw_offer: Option<u8>,
    pub allows_hints: bool,
    pub allows_undo: bool,
    /// The hashes of the owner's spare token and of each seat's.
    pub spare_tokens: Option<(TokenHash, [Option<TokenHash>; 2])>,
    pub app: Option<&'a str>,
    /// JSON.
    pub metadata: Option<&'a str>,
    pub rematch: Option<String>,
    /// The earlier game's id, and whether the seats were exchanged.
    pub rematch_of: Option<(String, bool)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Setup<'a> {
    /// JSON of the game's `Stored::StoredBoard`.
    #[serde(borrow)]
    pub board: Cow<'a, str>,
    pub turn: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlayer<'a> {
    pub token: Option<TokenHash>,
    /// `None` for a human.
    #[serde(borrow)]
    pub ai: Option<Ai<'a>>,
    pub name: Option<&'a str>,
    pub app_ref: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ai<'a> {
    pub agent: &'a str,
    /// The level in tenths.
    pub strength: u8,
    pub time_ms: Option<u64>,
    pub assist: Option<bool>,
    /// The weights for the AI's own stones, and then for the opponent's.
    pub weights: Option<[[f64; 5]; 2]>,
    pub model: Option<String>,
    pub explains: bool,
    /// Nothing reads this field, but it holds its place in the format.
    pub shows_strength: bool,
    pub is_adaptive: bool,
}

/// A move's seat is not stored, because it follows from the position.
#[derive(Serialize, Deserialize)]
pub(super) struct Move<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    /// Milliseconds since the game was created.
    pub after_ms: Option<i64>,
    /// A serialised [`Reason`], or empty.
    #[serde(borrow, serialize_with = "all_at_once")]
    pub reason: Cow<'a, [u8]>,
}

fn all_at_once<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(bytes)
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reason<'a> {
    pub kind: &'a str,
    pub why: Cow<'a, Why>,
    pub cells: Cow<'a, [Cow<'static, str>]>,
}

/// Serialises a game or a reason after the prefix `start`.
pub(super) fn write(start: &[u8], value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    bytes.extend(start);
    postcard::to_extend(value, bytes).expect("a vector takes anything")
}

/// `Resignation` and `Timeout` hold the seat that lost.
#[derive(Serialize, Deserialize)]
pub(super) enum Ending {
    Resignation(u8),
    Timeout(u8),
    Agreement,
    /// Added in format 3.
    Aborted,
    /// Added in format 3. Holds the seat that won, or `None` for a draw.
    Recorded(Option<u8>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Clock {
    pub control: TimeControl,
    pub remaining_ms: [u64; 2],
    /// When the clock was last read, in play time. Format 2 stored Unix time, and `None` until the clock began to run.
    pub read_at: Option<i64>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum TimeControl {
    Game { initial_ms: u64, increment_ms: u64 },
    Move { limit_ms: u64 },
}
