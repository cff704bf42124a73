//! The settings that the manager sends with `INFO`.
//!
//! Managers do not read replies while they send these. So, as the protocol requires, an unsupported value is reported
//! only when a move is requested.

use super::clock::Clock;
use crate::rules::{Rule, quoted};

/// The part of a memory limit that is reserved for the process itself.
const PROCESS_MEMORY: usize = 24 << 20;
const SMALLEST_SEARCH: usize = 1 << 20;
/// Below this limit, not even the smallest search fits.
const LEAST_MEMORY: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Info {
    pub clock: Clock,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub threads: Option<usize>,
    /// Whether the manager has used one of Yixin-Board's extensions.
    pub is_yixin: bool,
    /// Whether the manager is Yixin-Board itself, which sends the row before the column.
    pub is_row_first: bool,
    memory: Option<usize>,
    rule: Option<String>,
}

impl Info {
    pub(super) fn set(&mut self, setting: &str) {
        let (key, value) = setting.split_once(char::is_whitespace).unwrap_or((setting, ""));
        let number = value.trim().parse::<i64>().ok();
        let positive = number.filter(|&number| number > 0).map(i64::unsigned_abs);
        let count = positive.and_then(|number| usize::try_from(number).ok());
        match (key.to_ascii_lowercase().as_str(), number) {
            ("rule", _) => self.rule = Some(value.trim().to_owned()),
            ("max_memory", Some(_)) => self.memory = count,
            ("max_node", Some(_)) => self.nodes = positive,
            ("max_depth", Some(_)) => self.depth = positive.and_then(|depth| depth.try_into().ok()),
            ("thread_num", Some(_)) => self.threads = count,
            (key, Some(number)) => self.clock.set(key, number),
            (_, None) => {}
        }
    }

    pub(super) fn named_rule(&self) -> Option<Rule> {
        self.rule.as_ref().and(self.rule().ok())
    }

    pub(super) fn rule(&self) -> Result<Rule, String> {
        match self.rule.as_deref().unwrap_or("0") {
            "0" => Ok(Rule::Freestyle),
            "1" => Ok(Rule::Standard),
            "4" | "5" => Ok(Rule::Renju),
            "8" => Ok(Rule::Caro6),
            "9" => Ok(Rule::Caro),
            // Only Yixin-Board uses 2 for renju. For other managers it means the continuous game.
            "2" if self.is_yixin => Ok(Rule::Renju),
            other => Err(format!(
                "rule {} is not supported; use 0 (freestyle), 1 (standard), 4 (renju), 8 (caro6) or 9 (caro)",
                quoted(other)
            )),
        }
    }

    /// The bytes that the search may use.
    pub(super) fn search_memory(&self) -> Result<usize, String> {
        match self.memory {
            Some(limit @ ..LEAST_MEMORY) => Err(format!("max_memory {limit} is too small; allow {LEAST_MEMORY} bytes")),
            Some(limit) => Ok(limit.saturating_sub(PROCESS_MEMORY).max(SMALLEST_SEARCH)),
            None => Ok(usize::MAX),
        }
    }
}
