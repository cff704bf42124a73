use axum::http::HeaderMap;
use tokio::sync::mpsc;

use crate::error::{Code, Error};
use crate::server::api::auth::{MayAnalyse, MayPlay};
use crate::server::api::body::Json;
use crate::server::api::extract::{GameId, Query};
use crate::server::api::respond::Answer;
use crate::server::api::{State, live, respond};
use crate::server::session::{Caller, Session};
use crate::server::wire::{Analysis, AnalysisRequest, Decision, HintQuery, Review, ReviewQuery, ReviewRequest};

/// Ask for a move in any position
///
/// Nothing is stored. With neither `moves` nor `board`, the position is the start.
///
/// With `Accept: text/event-stream`, a search sends an event each time its answer improves, and the final answer as an
/// event named `done`. Closing the connection stops the search. A failure after the first event is an event named
/// `problem`. A search by `nodes` sends only `done`.
#[utoipa::path(
    post, path = "/v1/analysis", operation_id = "analyse", tag = "advice", security((), ("apiKey" = [])),
    request_body(content = AnalysisRequest, examples(
        ("Gomoku moves" = (value = json!({"game": "gomoku", "moves": ["h8", "h9", "i8"], "time_ms": 100}))),
        ("A tic-tac-toe board" = (value = json!({"game": "tictactoe", "board": {"rows": ["x..", ".o.", "..x"]}}))),
        ("Nim heaps" = (value = json!({"game": "nim", "options": {"max_take": null}, "board": {"heaps": [3, 4, 5]}}))),
    )),
    responses(
        (status = 200, description = "The decision, and the position.",
            content((Analysis = "application/json"), (Analysis = "text/event-stream"))),
        (status = 404, description = "`not_found`: `model` does not exist."),
        (status = 409, description = "`game_over` or `model_not_ready`."),
        (status = 422, description = "`invalid_request`, or `illegal_move` or `forbidden_move` in `moves`."),
    ),
)]
pub(super) async fn analyse(
    app: State,
    _: MayAnalyse,
    caller: Caller,
    headers: HeaderMap,
    Json(request): Json<AnalysisRequest>,
) -> Answer {
    if !live::is_asked_for(&headers) {
        return Ok(respond::json(&app.service.analyse(&caller, request, None).await?));
    }
    let (progress, so_far) = mpsc::unbounded_channel();
    live::answer(so_far, async move { app.service.analyse(&caller, request, Some(progress)).await }).await
}

/// Get a hint
///
/// The move that the game's strongest agent would play for the side to move. The game is not changed.
#[utoipa::path(
    get, path = "/v1/games/{id}/hint", operation_id = "getHint", tag = "advice", params(HintQuery),
    security((), ("apiKey" = []), ("token" = [])),
    responses(
        (status = 200, description = "The decision.", body = Decision),
        (status = 403, description = "`forbidden`: the game allows no hints."),
        (status = 409, description = "`game_over`."),
    ),
)]
pub(super) async fn hint(
    app: State,
    id: GameId,
    key: Result<MayPlay, Error>,
    caller: Caller,
    query: Query<HintQuery>,
) -> Answer {
    let session = admit(&app, id, key.ok(), &caller).await?;
    Ok(respond::json(&app.service.hint(&caller, session, query.0).await?))
}

/// Review a game
///
/// Judges every move so far: exactly in tic-tac-toe and Nim, and in gomoku as far as the time allows.
#[utoipa::path(
    get, path = "/v1/games/{id}/review", operation_id = "getReview", tag = "advice", params(ReviewQuery),
    security((), ("apiKey" = []), ("token" = [])),
    responses(
        (status = 200, description = "The review.", body = Review),
        (status = 403, description = "`forbidden`: the game allows no hints, and is still active."),
    ),
)]
pub(super) async fn review(
    app: State,
    id: GameId,
    key: Result<MayPlay, Error>,
    caller: Caller,
    query: Query<ReviewQuery>,
) -> Answer {
    let session = admit(&app, id, key.ok(), &caller).await?;
    Ok(respond::json(&app.service.review(&caller, &session, query.0).await?))
}

/// Review a list of moves
///
/// Takes `moves`, and optionally a `board`, as an analysis does. Judges them like the moves of a stored game. Nothing
/// is stored.
#[utoipa::path(
    post, path = "/v1/review", operation_id = "reviewMoves", tag = "advice", security((), ("apiKey" = [])),
    request_body(content = ReviewRequest, examples(
        ("Gomoku" = (value = json!({"game": "gomoku", "moves": ["h8", "a1", "i8", "a3"], "time_ms": 100}))),
        ("Tic-tac-toe" = (value = json!({"game": "tictactoe", "moves": ["a1", "b2", "c3", "a3"]}))),
    )),
    responses(
        (status = 200, description = "The review.", body = Review),
        (status = 422, description = "`invalid_request`, or `illegal_move` or `forbidden_move` in `moves`."),
    ),
)]
pub(super) async fn review_moves(
    app: State,
    _: MayAnalyse,
    caller: Caller,
    Json(request): Json<ReviewRequest>,
) -> Answer {
    Ok(respond::json(&app.service.review_moves(&caller, request).await?))
}

/// Loads a game for a hint or a review. These cost CPU, so a server with keys wants a key or a token, and not only the
/// game's id.
pub(super) async fn admit(
    app: &State,
    GameId(id): GameId,
    key: Option<MayPlay>,
    caller: &Caller,
) -> Result<Session, Error> {
    let session = app.service.load(id).await?;
    if key.is_some() || session.role(caller).is_ok() {
        return Ok(*session);
    }
    let detail =
        "this needs the server's key as X-Api-Key, or one of the game's tokens as `Authorization: Bearer TOKEN`";
    Err(Error::new(Code::Unauthorized, detail))
}
