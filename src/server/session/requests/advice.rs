//! Requests for analysis, hints and reviews.

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::{AiRequest, MAX_CANDIDATES, MAX_MULTIPV, MAX_TIME_MS};
use crate::engine::Level;
use crate::json::{Digits, Object, Seed, Whole, schema};
use crate::server::session::weights::Weights;

/// A search by nodes is never cut short, so it must end within seconds.
pub(crate) const MAX_NODES: u64 = 5_000_000;

with_ai_fields! {
    /// A position, given as a `board`, as `moves` or as both, and the agent that is to analyse it.
    struct AnalysisRequest {
        #[schema(value_type = schema::Name)]
        pub(in crate::server::session) game: String,
        #[schema(value_type = Option<schema::Options>)]
        pub(in crate::server::session) options: Option<Box<RawValue>>,
        #[schema(value_type = Option<schema::Board>)]
        pub(in crate::server::session) board: Option<Box<RawValue>>,
        /// The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
        #[schema(value_type = Option<u8>, maximum = 1)]
        pub(in crate::server::session) turn: Option<Whole<0, 1>>,
        /// The moves from the start, or from `board`.
        #[schema(value_type = Option<Vec<schema::Move>>)]
        pub(in crate::server::session) moves: Option<Vec<Box<RawValue>>>,
        /// Limits a search at level 10 by nodes instead of `time_ms`, up to the catalog's `max_nodes`. The same request
        /// then always gets the same answer.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 5000000)]
        pub(in crate::server::session) nodes: Option<Whole<1, MAX_NODES>>,
        /// A given seed always gives the same choice among equal moves. Default: random, or 0 with `nodes`.
        #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
        pub(in crate::server::session) seed: Option<Seed>,
        /// The most candidates to list. Default: 5.
        #[schema(value_type = Option<u32>, maximum = 10000)]
        pub(in crate::server::session) candidates: Option<Whole<0, MAX_CANDIDATES>>,
        /// How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 10)]
        pub(in crate::server::session) multipv: Option<Whole<1, MAX_MULTIPV>>,
        /// Threads for a search at level 10. The search gets only idle threads, and at most the catalog's
        /// `limits.max_search_threads`. Default: 1.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 1024)]
        pub(in crate::server::session) threads: Option<Whole<1, 1024>>,
        /// The language of `text`, one of the catalog's `languages`. Default: `en`.
        #[schema(examples("en"))]
        pub(in crate::server::session) lang: Option<String>,
    }
}

/// A game, as `moves` from the start or from a `board`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReviewRequest {
    #[schema(value_type = schema::Name)]
    pub(in crate::server::session) game: String,
    #[schema(value_type = Option<schema::Options>)]
    pub(in crate::server::session) options: Option<Box<RawValue>>,
    #[schema(value_type = Option<schema::Board>)]
    pub(in crate::server::session) board: Option<Box<RawValue>>,
    /// The seat to move on `board`. With it, a gomoku board may hold any numbers of stones.
    #[schema(value_type = Option<u8>, maximum = 1)]
    pub(in crate::server::session) turn: Option<Whole<0, 1>>,
    /// The moves to judge, from the start or from `board`.
    #[schema(value_type = Option<Vec<schema::Move>>)]
    pub(in crate::server::session) moves: Option<Vec<Box<RawValue>>>,
    /// The time for the whole review, if it needs a search, up to the catalog's `max_time_ms`. Default: 1000.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
    pub(in crate::server::session) time_ms: Option<Whole<1, MAX_TIME_MS>>,
    /// The language of the sentences, one of the catalog's `languages`. Default: `en`.
    #[schema(examples("en"))]
    pub(in crate::server::session) lang: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct HintQuery {
    /// The time for a search, up to the catalog's `max_time_ms`. Default: 200.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
    pub(in crate::server::session) time_ms: Option<Digits<1, MAX_TIME_MS>>,
    /// The most candidates to list. Default: 5.
    #[param(value_type = Option<u32>, maximum = 10000)]
    pub(in crate::server::session) candidates: Option<Digits<0, MAX_CANDIDATES>>,
    /// How many candidates are each searched in full, and get an `evaluation` and a `line`. They share the time.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 10)]
    pub(in crate::server::session) multipv: Option<Digits<1, MAX_MULTIPV>>,
    /// The language of the sentences. Default: the game's.
    pub(in crate::server::session) lang: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ReviewQuery {
    /// The time for the whole review, if it needs a search, up to the catalog's `max_time_ms`. Default: 1000.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 3600000)]
    pub(in crate::server::session) time_ms: Option<Digits<1, MAX_TIME_MS>>,
    /// The language of the sentences. Default: the game's.
    pub(in crate::server::session) lang: Option<String>,
}
