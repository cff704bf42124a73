//! The defaults and limits of what a request may hold. The catalog lists them.

use std::num::NonZeroU32;

pub(crate) const DEFAULT_TIME_MS: u64 = 200;
pub(crate) const DEFAULT_REVIEW_MS: u64 = 1000;
/// An hour: the most that an operator may allow.
pub(crate) const MAX_TIME_MS: u64 = 3_600_000;
pub(crate) const DEFAULT_CANDIDATES: u64 = 5;
/// As many as the largest Nim position has moves.
pub(crate) const MAX_CANDIDATES: u64 = 10_000;
pub(crate) const MAX_MULTIPV: u64 = 10;
/// A year.
pub(crate) const MAX_CLOCK_MS: u64 = 365 * 24 * 60 * 60 * 1000;
/// A search by nodes cannot be shortened under load, so this keeps it to a few seconds.
pub(crate) const MAX_NODES: u64 = 5_000_000;
pub(crate) const MAX_PAGE: u64 = 200;
pub(crate) const MAX_REF_CHARACTERS: usize = 128;
pub(crate) const MAX_METADATA_BYTES: usize = 2048;
pub(crate) const DEFAULT_PAGE: u64 = 50;
/// The longest that a request may wait for a change or a match.
pub(crate) const MAX_WAIT_MS: u64 = 60_000;
pub(crate) const DEFAULT_TOKEN_SECONDS: u64 = 24 * 60 * 60;
pub(crate) const MAX_TOKEN_SECONDS: u64 = 30 * DEFAULT_TOKEN_SECONDS;
pub(crate) const MAX_PERSON_TOKENS: u32 = 32;
/// How many of one person's requests may wait at once.
pub(crate) const MAX_PERSON_WAITS: usize = 8;
/// How many rated games of one kind a person's token may have under way against an AI.
pub(crate) const MAX_RATED_AI_GAMES: usize = 5;
pub(crate) const MAX_APP_SEEKS: u64 = 10_000;
/// A person's token may store a burst of moves, and then this many a second. A new game or seek costs as much as
/// [`NEW_GAME_COST`] moves.
pub(crate) const PERSON_MOVES_A_SECOND: NonZeroU32 = NonZeroU32::new(5).unwrap();
pub(crate) const PERSON_BURST_MOVES: NonZeroU32 = NonZeroU32::new(4000).unwrap();
pub(crate) const NEW_GAME_COST: u32 = 50;
