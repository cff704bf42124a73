//! Asking for a move that is not played: an analysis or a hint.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Decision, MAX_CANDIDATES, MAX_MULTIPV, MAX_NODES, MAX_TIME_MS, Position};
use crate::json::{Digits, Seed, Whole, schema};

request! {
    /// A position, given as a `board`, as `moves` or as both, and the agent that is to analyse it.
    struct AnalysisRequest {
        /// Limits a search at level 10 by nodes instead of `time_ms`, up to the catalog's `max_nodes`. The same request
        /// then always gets the same answer.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 5000000)]
        pub nodes: Option<Whole<1, MAX_NODES>>,
        /// A given seed always gives the same choice among equal moves. Default: random, or 0 with `nodes`.
        #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
        pub seed: Option<Seed>,
        /// The most candidates to list. Default: 5.
        #[schema(value_type = Option<u32>, maximum = 10000)]
        pub candidates: Option<Whole<0, MAX_CANDIDATES>>,
        /// How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 10)]
        pub multipv: Option<Whole<1, MAX_MULTIPV>>,
        /// Threads for a search at level 10. The search gets only idle threads, and at most the catalog's
        /// `limits.max_search_threads`. Default: 1.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 1024)]
        pub threads: Option<Whole<1, 1024>>,
        /// The language of `text`, one of the catalog's `languages`. Default: `en`.
        #[schema(examples("en"))]
        pub lang: Option<String>,
    } + position + ai
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct HintQuery {
    /// The time for a search, up to the catalog's `max_time_ms`. Default: 200.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
    pub time_ms: Option<Digits<1, MAX_TIME_MS>>,
    /// The most candidates to list. Default: 5.
    #[param(value_type = Option<u32>, maximum = 10000)]
    pub candidates: Option<Digits<0, MAX_CANDIDATES>>,
    /// How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 10)]
    pub multipv: Option<Digits<1, MAX_MULTIPV>>,
    /// The language of the sentences. Default: the game's.
    pub lang: Option<String>,
}

/// A decision, and the position that it is about.
#[derive(Serialize, ToSchema)]
pub(crate) struct Analysis {
    #[schema(value_type = schema::Name)]
    pub game: &'static str,
    #[serde(flatten)]
    pub decision: Decision,
    /// Send this seed again to get the same choice among equal moves.
    pub seed: u64,
    pub position: Position,
}
