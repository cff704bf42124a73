//! Who plays: new tokens, another player, and the same players again.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use serde::Deserialize;
use utoipa::ToSchema;

use super::games::created;
use crate::error::{Code, Error};
use crate::rules::Seat;
use crate::server::api::body::{Json, JsonWithText};
use crate::server::api::extract::GameId;
use crate::server::api::idempotency::{IdempotencyHeader, IdempotencyKey};
use crate::server::api::respond::Answer;
use crate::server::api::{State, respond};
use crate::server::session::{Action, Caller};
use crate::server::token::Token;
use crate::server::wire::{NewPlayer, PlayedGame, PlayerType, RematchRequest, ReseatedGame, Tokens};

/// No field is needed.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EmptyRequest {}

/// Replace a game's tokens
///
/// Use this when a token is lost or leaked. All the old tokens stop working in this game.
#[utoipa::path(
    post, path = "/v1/games/{id}/tokens", operation_id = "renewTokens", tag = "games", security(("token" = [])),
    request_body(content = EmptyRequest, example = json!({})),
    responses(
        (status = 200, description = "The new tokens.", body = Tokens),
        (status = 403, description = "`forbidden`: only the owner may replace them."),
    ),
)]
pub(super) async fn renew_tokens(app: State, GameId(id): GameId, caller: Caller, _: Json<EmptyRequest>) -> Answer {
    Ok(respond::json(&app.service.renew_tokens(&caller, id).await?))
}

/// Play again
///
/// Starts a game with the same settings and players. Each person's token works in the new game too. The finished game's
/// `rematch` names the new one, and asking again gives that same game.
#[utoipa::path(
    post, path = "/v1/games/{id}/rematch", operation_id = "rematch", tag = "games", security(("token" = [])),
    params(IdempotencyHeader),
    request_body(content = RematchRequest, example = json!({})),
    responses(
        (status = 201, description = "The new game.", body = PlayedGame, headers(("Location" = String))),
        (status = 403, description = "`forbidden`: only the owner gets a rematch of an aborted game."),
        (status = 409, description = "`game_active`: the game is not finished; or `stale_version`."),
    ),
)]
pub(super) async fn rematch(
    app: State,
    GameId(id): GameId,
    caller: Caller,
    key: IdempotencyKey,
    body: JsonWithText<RematchRequest>,
) -> Answer {
    let repeat = key.of_json(&caller, &body.text)?;
    let played = app.service.rematch(&caller, id, body.value, repeat).await?;
    Ok(created(&played, &played))
}

/// Change a player
///
/// The player in the body takes over the seat, and the seat's old token stops working. If an AI is then to move against
/// a human, it moves at once.
#[utoipa::path(
    patch, path = "/v1/games/{id}/players/{seat}", operation_id = "changePlayer", tag = "games",
    security(("token" = [])), params(("seat" = u8, Path, maximum = 1, description = "0 or 1.")),
    request_body(content = NewPlayer, example = json!({"type": "ai", "level": 5})),
    responses(
        (status = 200, description = "The game, and the seat's new token.", body = ReseatedGame),
        (status = 403, description = "`forbidden`: only the owner may change a player."),
        (status = 409, description = "`game_over`, `model_not_ready` or `stale_version`."),
    ),
)]
pub(super) async fn change_player(
    app: State,
    path: Result<Path<(String, String)>, PathRejection>,
    caller: Caller,
    Json(player): Json<NewPlayer>,
) -> Answer {
    let Path((id, seat)) = path.map_err(|_| Error::no_game())?;
    let id = id.parse().map_err(|()| Error::no_game())?;
    let seat = match seat.as_str() {
        "0" => Seat::First,
        "1" => Seat::Second,
        _ => return Err(Error::new(Code::NotFound, "there is no such seat; name 0 or 1")),
    };
    let token = Token::generate();
    let action = Action::ChangePlayer { seat, asked: &player, token: token.hash() };
    let played = app.service.act(&caller, id, None, action).await?;
    let mut seat_tokens = [None, None];
    seat_tokens[seat.index()] = matches!(played.game.players[seat.index()].kind, PlayerType::Human).then_some(token);
    Ok(respond::json(&ReseatedGame { played, seat_tokens }))
}
