//! An app's games and players.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;

use crate::error::Error;
use crate::server::api::extract::Query;
use crate::server::api::respond::Answer;
use crate::server::api::{State, respond};
use crate::server::session::Caller;
use crate::server::wire::{GamePage, ListQuery, PlayerTotals};

pub(super) fn player(path: Result<Path<String>, PathRejection>) -> Result<String, Error> {
    let refuse = |_| Error::invalid("the ref in the path is not UTF-8; percent-encode it as that");
    Ok(path.map_err(refuse)?.0)
}

/// List an app's games
///
/// A person's token lists that person's games.
#[utoipa::path(
    get, path = "/v1/games", operation_id = "listGames", tag = "apps", params(ListQuery),
    security(("apiKey" = []), ("token" = [])),
    responses((status = 200, description = "A page of them, the newest first.", body = GamePage),
        (status = 403, description = "`forbidden`: a person's token named another ref.")),
)]
pub(super) async fn list(app: State, caller: Caller, Query(query): Query<ListQuery>) -> Answer {
    Ok(respond::private_json(&app.service.list_games(&caller, query).await?))
}

/// Read a player's totals
///
/// `games` is empty for a player who has finished no game. A person's token reads only its own totals.
#[utoipa::path(
    get, path = "/v1/players/{ref}", operation_id = "getPlayer", tag = "apps", security(("apiKey" = []), ("token" = [])),
    params(("ref" = String, Path, description = "The app's own id for the person.")),
    responses((status = 200, description = "The totals.", body = PlayerTotals),
        (status = 403, description = "`forbidden`: a person's token named another ref.")),
)]
pub(super) async fn totals(app: State, caller: Caller, path: Result<Path<String>, PathRejection>) -> Answer {
    Ok(respond::private_json(&app.service.player_totals(&caller, player(path)?).await?))
}

/// Erase a player
///
/// Removes the player's tokens, seeks and ratings, and their ref and name from all the app's games. The games stay, with
/// their `metadata`.
#[utoipa::path(
    delete, path = "/v1/players/{ref}", operation_id = "erasePlayer", tag = "apps", security(("apiKey" = [])),
    params(("ref" = String, Path, description = "The app's own id for the person.")),
    responses((status = 204, description = "No game of the app's has the ref.")),
)]
pub(super) async fn erase(
    app: State,
    caller: Caller,
    path: Result<Path<String>, PathRejection>,
) -> Result<StatusCode, Error> {
    app.service.erase_player(&caller, &player(path)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
