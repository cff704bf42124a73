//! The defaults and limits of what a request may hold. The catalog lists them.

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
/// A search by nodes is never cut short, so it must end within seconds.
pub(crate) const MAX_NODES: u64 = 5_000_000;
pub(crate) const MAX_PAGE: u64 = 200;
pub(crate) const MAX_REF_CHARACTERS: usize = 128;
pub(crate) const MAX_METADATA_BYTES: usize = 2048;
