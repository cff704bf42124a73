use crate::server::api::auth::MayPlay;
use crate::server::api::extract::Query;
use crate::server::api::respond::Answer;
use crate::server::api::{State, respond};
use crate::server::session::Caller;
use crate::server::wire::{Puzzle, PuzzleQuery};

/// Get a puzzle
///
/// A position in which the side to move has a proven win, with its solutions. Nothing is stored.
#[utoipa::path(
    get, path = "/v1/puzzles", operation_id = "getPuzzle", tag = "advice", params(PuzzleQuery),
    security((), ("apiKey" = []), ("token" = [])),
    responses((status = 200, description = "The puzzle.", body = Puzzle)),
)]
pub(super) async fn read(app: State, _: MayPlay, caller: Caller, Query(query): Query<PuzzleQuery>) -> Answer {
    Ok(respond::json(&app.service.puzzle(&caller, query).await?))
}
