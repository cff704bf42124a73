//! Format 2, which is also how format 3 begins: these types, in postcard.
//!
//! Postcard writes no field names, so any change to them is a new format. Games, agents, moves and reasons are
//! stored by name, which unlike an index means the same in every release.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

use crate::language::Why;
use crate::server::session::tokens::TokenHash;

#[derive(Serialize, Deserialize)]
pub(super) struct Game<'a> {
    pub name: &'a str,
    /// JSON.
    #[serde(borrow)]
    pub options: Cow<'a, str>,
    #[serde(borrow)]
    pub setup: Option<Setup<'a>>,
    pub seed: u64,
    pub lang: &'a str,
    pub owner: TokenHash,
    #[serde(borrow)]
    pub players: [Player<'a>; 2],
    #[serde(borrow)]
    pub moves: Vec<Move<'a>>,
    pub ending: Option<Ending>,
    pub was_undone: bool,
    pub clock: Option<Clock>,
    pub draw_offer: Option<u8>,
    pub allows_hints: bool,
    pub allows_undo: bool,
    /// The owner's and the seats'.
    pub spare_tokens: Option<(TokenHash, [Option<TokenHash>; 2])>,
    pub app: Option<&'a str>,
    /// JSON.
    pub metadata: Option<&'a str>,
    pub rematch: Option<String>,
    /// Its id, and whether the seats were exchanged.
    pub rematch_of: Option<(String, bool)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Setup<'a> {
    /// JSON.
    #[serde(borrow)]
    pub board: Cow<'a, str>,
    pub turn: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Player<'a> {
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
    /// In tenths.
    pub strength: u8,
    pub time_ms: Option<u64>,
    pub assist: Option<bool>,
    /// Its own, then the opponent's.
    pub weights: Option<[[f64; 5]; 2]>,
    pub model: Option<String>,
    pub explains: bool,
    /// Format 2 has a flag here, which no longer means anything.
    pub unused: bool,
    pub is_adaptive: bool,
}

/// Its seat follows from the position.
#[derive(Serialize, Deserialize)]
pub(super) struct Move<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    /// Milliseconds since the game was created.
    pub after_ms: Option<i64>,
    /// A [`Reason`], or nothing.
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

/// A game or a reason, after the bytes of `start`.
pub(super) fn write(start: &[u8], value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    bytes.extend(start);
    postcard::to_extend(value, bytes).expect("a vector takes anything")
}

/// With the seat that lost.
#[derive(Serialize, Deserialize)]
pub(super) enum Ending {
    Resignation(u8),
    Timeout(u8),
    Agreement,
    /// From format 3 on.
    Aborted,
    /// From format 3 on, with the seat that won.
    Recorded(Option<u8>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Clock {
    pub control: TimeControl,
    pub remaining_ms: [u64; 2],
    /// Play time, which was Unix time in format 2. There it is `None` until the clock has begun to run.
    pub read_at: Option<i64>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum TimeControl {
    Game { initial_ms: u64, increment_ms: u64 },
    Move { limit_ms: u64 },
}
