use std::collections::BTreeMap;

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::Level;
use crate::games::training::MAX_LEARNED_POSITIONS;
use crate::json::MAX_SEED;
use crate::language::Languages;
use crate::learn::curve::MAX_EPISODES;
use crate::record::MAX_NAME_CHARACTERS;
use crate::rules::Kind;
use crate::server::api::{State, body, respond};
use crate::server::session::Capacity;
use crate::server::session::models::{DOWNLOADS_AT_ONCE, UPLOADS_AT_ONCE};
use crate::server::wire::{
    DEFAULT_REVIEW_MS, DEFAULT_TIME_MS, GameInfo, MAX_APP_SEEKS, MAX_CANDIDATES, MAX_CLOCK_MS, MAX_METADATA_BYTES,
    MAX_MULTIPV, MAX_PAGE, MAX_PERSON_TOKENS, MAX_PERSON_WAITS, MAX_RATED_AI_GAMES, MAX_REF_CHARACTERS,
    MAX_TOKEN_SECONDS, MAX_WAIT_MS, PERSON_BURST_MOVES, PERSON_MOVES_A_SECOND,
};

/// What this server offers.
#[derive(Serialize, ToSchema)]
pub(in crate::server::api) struct Catalog {
    /// The server's release.
    version: &'static str,
    /// Whether starting a game needs a key.
    api_key_required: bool,
    games: Vec<GameInfo>,
    levels: Levels,
    /// The values of `lang`, English first.
    #[schema(value_type = Vec<String>)]
    languages: Vec<&'static str>,
    /// Each limit by name. For an operator's rates and periods, 0 means none.
    #[schema(value_type = BTreeMap<String, u64>)]
    limits: BTreeMap<&'static str, u64>,
}

/// The range of `level`.
#[derive(Serialize, ToSchema)]
struct Levels {
    minimum: u8,
    maximum: u8,
    default: u8,
}

impl Catalog {
    pub(in crate::server::api) fn new(
        capacity: Capacity,
        server: Vec<(&'static str, u64)>,
        api_key_required: bool,
        languages: &'static Languages,
    ) -> Self {
        let own = [
            ("default_time_ms", DEFAULT_TIME_MS),
            ("default_review_time_ms", DEFAULT_REVIEW_MS),
            ("max_time_ms", capacity.max_time_ms),
            ("max_nodes", capacity.max_nodes()),
            ("max_clock_ms", MAX_CLOCK_MS),
            ("max_candidates", MAX_CANDIDATES),
            ("max_name_characters", MAX_NAME_CHARACTERS as u64),
            ("max_ref_characters", MAX_REF_CHARACTERS as u64),
            ("max_metadata_bytes", MAX_METADATA_BYTES as u64),
            ("max_page_games", MAX_PAGE),
            ("max_wait_ms", MAX_WAIT_MS),
            ("max_token_seconds", MAX_TOKEN_SECONDS),
            ("max_person_tokens", MAX_PERSON_TOKENS.into()),
            ("max_person_waits", MAX_PERSON_WAITS as u64),
            ("person_burst_moves", PERSON_BURST_MOVES.get().into()),
            ("person_moves_a_second", PERSON_MOVES_A_SECOND.get().into()),
            ("max_rated_ai_games", MAX_RATED_AI_GAMES as u64),
            ("max_app_seeks", MAX_APP_SEEKS),
            ("max_multipv", MAX_MULTIPV),
            ("max_seed", MAX_SEED),
            ("max_json_bytes", body::JSON.bytes),
            ("max_record_bytes", body::RECORD.bytes),
            ("max_log_bytes", body::LOG.bytes),
            ("max_log_uploads", UPLOADS_AT_ONCE as u64),
            ("max_model_downloads", DOWNLOADS_AT_ONCE as u64),
            ("max_episodes", MAX_EPISODES),
            ("max_learned_positions", MAX_LEARNED_POSITIONS),
            ("think_threads", capacity.think_threads as u64),
            ("think_queue", capacity.think_queue as u64),
            ("search_memory_mb", capacity.search_bytes as u64 >> 20),
            ("max_search_threads", capacity.search_threads as u64),
            ("training_queue", capacity.trainings as u64),
            ("max_streams", capacity.streams as u64),
        ];
        Self {
            version: env!("CARGO_PKG_VERSION"),
            api_key_required,
            games: Kind::ALL.iter().copied().map(GameInfo::of).collect(),
            levels: Levels { minimum: 1, maximum: Level::FULL.get(), default: Level::FULL.get() },
            languages: languages.tags().collect(),
            limits: own.into_iter().chain(server).collect(),
        }
    }
}

/// List the games, agents and limits
#[utoipa::path(
    get, path = "/v1/catalog", operation_id = "getCatalog", tag = "server",
    responses((status = 200, description = "The catalog.", body = Catalog)),
)]
pub(super) async fn read(app: State) -> Response {
    respond::json(&app.catalog)
}
