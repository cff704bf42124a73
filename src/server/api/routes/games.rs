use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use serde::Serialize;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::error::Error;
use crate::server::api::auth::MayPlay;
use crate::server::api::body::{Json, JsonWithText};
use crate::server::api::extract::{GameId, Query};
use crate::server::api::idempotency::{IdempotencyHeader, IdempotencyKey};
use crate::server::api::respond::Answer;
use crate::server::api::spec::examples;
use crate::server::api::{Shared, State, respond};
use crate::server::session::{Action, Caller};
use crate::server::wire::{
    CreatedGame, Game, History, LanguageQuery, MoveRequest, NewGame, PlayedGame, SeatRequest, VersionRequest,
};

pub(super) fn routes() -> OpenApiRouter<Arc<Shared>> {
    OpenApiRouter::default()
        .routes(routes!(create, super::apps::list))
        .routes(routes!(read, delete))
        .routes(routes!(play))
        .routes(routes!(play_ai))
        .routes(routes!(undo))
        .routes(routes!(resign))
        .routes(routes!(draw))
        .routes(routes!(takeback))
        .routes(routes!(abort))
        .routes(routes!(history))
}

pub(super) fn created(played: &PlayedGame, view: &impl Serialize) -> Response {
    respond::located(StatusCode::CREATED, format!("/v1/games/{}", played.game.id), view)
}

/// Start a game
///
/// Keep `token` from the answer, because it is not shown again. Every write needs that token, or the key of the app
/// that made the game. A person's token starts games against an AI, and is all that its holder needs.
#[utoipa::path(
    post, path = "/v1/games", operation_id = "createGame", tag = "games",
    security((), ("apiKey" = []), ("token" = [])),
    params(IdempotencyHeader),
    request_body(content = NewGame, examples(
        ("Tic-tac-toe" = (value = json!({"game": "tictactoe"}))),
        ("Renju from an opening" = (value = json!({"game": "gomoku", "options": {"rule": "renju"},
            "players": [{"type": "human"}, {"type": "ai", "level": 5}], "moves": ["h8", "h9"], "seed": 7}))),
        ("Blitz with no help" = (value = json!({"game": "gomoku", "clock": {"initial_ms": 300000, "increment_ms": 3000},
            "allow": {"hints": false, "undo": false}}))),
        ("Two friends at Nim" = (value = json!({"game": "nim", "options": {"heaps": [3, 4, 5], "max_take": null},
            "players": [{"type": "human"}, {"type": "human"}]}))),
    )),
    responses(
        (status = 201, description = "The game and its tokens.", body = CreatedGame, headers(("Location" = String)),
            example = json!(examples::created_game())),
        (status = 404, description = "`not_found`: a player's `model` does not exist, or a repeated request's game was deleted."),
        (status = 409, description = "`model_not_ready`."),
        (status = 422, description = "`invalid_request`, or `illegal_move` or `forbidden_move` in `moves`."),
    ),
)]
pub(super) async fn create(
    app: State,
    _: MayPlay,
    caller: Caller,
    key: IdempotencyKey,
    body: JsonWithText<NewGame>,
) -> Answer {
    let repeat = key.of_json(&caller, &body.text)?;
    let game = app.service.create(&caller, body.value, repeat).await?;
    Ok(created(&game.played, &game))
}

/// Read a game
///
/// Send the answer's `ETag` as `If-None-Match` to get 304 while nothing has changed, or as `If-Match` with a write.
#[utoipa::path(
    get, path = "/v1/games/{id}", operation_id = "getGame", tag = "games", params(LanguageQuery),
    responses(
        (status = 200, description = "The game.", body = Game, headers(("ETag" = String))),
        (status = 304, description = "The game is as it was."),
    ),
)]
pub(super) async fn read(
    app: State,
    GameId(id): GameId,
    Query(query): Query<LanguageQuery>,
    caller: Caller,
    headers: HeaderMap,
) -> Answer {
    Ok(respond::game_unless_cached(&app.service.read(&caller, id, query.lang.as_deref()).await?, &headers))
}

/// Read a game's history
///
/// Lists each move with its seat and time. An AI's moves also have their reasons.
#[utoipa::path(
    get, path = "/v1/games/{id}/history", operation_id = "getHistory", tag = "games", params(LanguageQuery),
    responses((status = 200, description = "The history.", body = History)),
)]
pub(super) async fn history(app: State, GameId(id): GameId, Query(query): Query<LanguageQuery>) -> Answer {
    Ok(respond::json(&app.service.history(id, query.lang.as_deref()).await?))
}

/// Delete a game
#[utoipa::path(
    delete, path = "/v1/games/{id}", operation_id = "deleteGame", tag = "games", security(("token" = [])),
    responses(
        (status = 204, description = "The game is gone."),
        (status = 403, description = "`forbidden`: only the owner may delete."),
    ),
)]
pub(super) async fn delete(app: State, GameId(id): GameId, caller: Caller) -> Result<StatusCode, Error> {
    app.service.delete(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Play a move and get the reply
///
/// The move and the AI's reply are stored before the answer is sent. On a clock, a move that the AI cannot answer is
/// stored alone, `reply` is null, and the server plays the turn within five seconds.
#[utoipa::path(
    post, path = "/v1/games/{id}/moves", operation_id = "playMove", tag = "games", security(("token" = [])),
    request_body(content = MoveRequest, examples(
        ("By name" = (value = json!({"move": "a1"}))),
        ("By index, safe to retry" = (value = json!({"move": {"row": 1, "col": 1}, "version": 1}))),
    )),
    responses(
        (status = 200, description = "The game, and the AI's reply.", body = PlayedGame, example = json!(examples::played_game())),
        (status = 409, description = "`stale_version`, `not_your_turn` or `game_over`."),
        (status = 422, description = "`illegal_move`, `forbidden_move` (in renju) or `invalid_request`."),
    ),
)]
pub(super) async fn play(app: State, GameId(id): GameId, caller: Caller, body: Json<MoveRequest>) -> Answer {
    let action = Action::Move { mv: &body.0.mv, wants_reply: body.0.reply != Some(false) };
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, action).await?))
}

/// Have the AI move
///
/// For a game between two AIs, or after a move with `reply` false.
#[utoipa::path(
    post, path = "/v1/games/{id}/ai-move", operation_id = "playAiMove", tag = "games", security(("token" = [])),
    request_body(content = VersionRequest, example = json!({})),
    responses(
        (status = 200, description = "The game, and the AI's move.", body = PlayedGame),
        (status = 409, description = "`stale_version`, `not_your_turn` (a human is to move) or `game_over`."),
    ),
)]
pub(super) async fn play_ai(app: State, GameId(id): GameId, caller: Caller, body: Json<VersionRequest>) -> Answer {
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, Action::AiMove).await?))
}

/// Take back a move
///
/// Goes back to where a human last had the move, or one move between two AIs. This also works in a finished game. After
/// a resignation or an agreed draw, only that ending is taken back. A `setup` cannot be undone.
#[utoipa::path(
    post, path = "/v1/games/{id}/undo", operation_id = "undo", tag = "games", security(("token" = [])),
    request_body(content = VersionRequest, example = json!({})),
    responses(
        (status = 200, description = "The game.", body = Game),
        (status = 403, description = "`forbidden`: only the owner may undo, if the game allows it, and not after a timeout, an abort or a rematch."),
        (status = 409, description = "`stale_version` or `nothing_to_undo`."),
    ),
)]
pub(super) async fn undo(app: State, GameId(id): GameId, caller: Caller, body: Json<VersionRequest>) -> Answer {
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, Action::Undo).await?.game))
}

/// Resign
#[utoipa::path(
    post, path = "/v1/games/{id}/resign", operation_id = "resign", tag = "games", security(("token" = [])),
    request_body(content = SeatRequest, example = json!({})),
    responses(
        (status = 200, description = "The finished game.", body = Game),
        (status = 403, description = "`forbidden`: a seat's token resigns only that seat."),
        (status = 409, description = "`stale_version` or `game_over`."),
    ),
)]
pub(super) async fn resign(app: State, GameId(id): GameId, caller: Caller, body: Json<SeatRequest>) -> Answer {
    let action = Action::Resign(body.0.seat.map(Into::into));
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, action).await?.game))
}

/// Offer or accept a draw
///
/// The offer stands as `draw_offer` until the other seat offers too, which accepts it, or moves, which declines it.
/// An AI answers at once, and accepts only if its position is not the better one. In a rated game it declines.
#[utoipa::path(
    post, path = "/v1/games/{id}/draw", operation_id = "offerDraw", tag = "games", security(("token" = [])),
    request_body(content = SeatRequest, example = json!({})),
    responses(
        (status = 200, description = "The game.", body = Game),
        (status = 403, description = "`forbidden`: a seat's token speaks only for that seat."),
        (status = 409, description = "`stale_version` or `game_over`."),
    ),
)]
pub(super) async fn draw(app: State, GameId(id): GameId, caller: Caller, body: Json<SeatRequest>) -> Answer {
    let action = Action::OfferDraw(body.0.seat.map(Into::into));
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, action).await?.game))
}

/// Ask for or accept a takeback
///
/// A seat asks to go back to before its own last move. The request shows as `takeback_offer` until the other seat
/// accepts it by posting here too, or until anyone moves. An AI accepts at once.
#[utoipa::path(
    post, path = "/v1/games/{id}/takeback", operation_id = "offerTakeback", tag = "games", security(("token" = [])),
    request_body(content = SeatRequest, example = json!({})),
    responses(
        (status = 200, description = "The game.", body = Game),
        (status = 403, description = "`forbidden`: the game allows no undo, or a seat's token named the other seat."),
        (status = 409, description = "`stale_version`, `game_over` or `nothing_to_undo`."),
    ),
)]
pub(super) async fn takeback(app: State, GameId(id): GameId, caller: Caller, body: Json<SeatRequest>) -> Answer {
    let action = Action::OfferTakeback(body.0.seat.map(Into::into));
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, action).await?.game))
}

/// Abort a game
///
/// The owner or either seat may abort a game until each seat has moved. The game then has no winner, and is left out of
/// all results.
#[utoipa::path(
    post, path = "/v1/games/{id}/abort", operation_id = "abort", tag = "games", security(("token" = [])),
    request_body(content = VersionRequest, example = json!({})),
    responses(
        (status = 200, description = "The finished game.", body = Game),
        (status = 409, description = "`already_started`, `stale_version` or `game_over`."),
    ),
)]
pub(super) async fn abort(app: State, GameId(id): GameId, caller: Caller, body: Json<VersionRequest>) -> Answer {
    Ok(respond::json(&app.service.act(&caller, id, body.0.version, Action::Abort).await?.game))
}
