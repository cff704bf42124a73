//! People's tokens, the leaderboard, seeks, and the feed of changes.

use std::sync::Arc;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::apps::player;
use crate::error::Error;
use crate::server::api::body::{Json, JsonWithText};
use crate::server::api::extract::{Query, SeekId};
use crate::server::api::idempotency::{IdempotencyHeader, IdempotencyKey};
use crate::server::api::respond::Answer;
use crate::server::api::{Shared, State, respond};
use crate::server::session::Caller;
use crate::server::wire::{
    Changes, ChangesQuery, Leaderboard, LeaderboardQuery, NewPersonToken, NewSeek, PersonToken, Seek, WaitQuery,
};

pub(super) fn routes() -> OpenApiRouter<Arc<Shared>> {
    OpenApiRouter::default()
        .routes(routes!(issue_token, revoke_tokens))
        .routes(routes!(leaderboard))
        .routes(routes!(seek))
        .routes(routes!(read_seek, withdraw_seek))
        .routes(routes!(changes))
}

/// Get a token for a person
///
/// With it, the person's browser or phone plays, seeks and follows changes by itself. A person has up to 32 tokens, and
/// one more takes the place of the oldest.
#[utoipa::path(
    post, path = "/v1/players/{ref}/tokens", operation_id = "issuePersonToken", tag = "people", security(("apiKey" = [])),
    params(("ref" = String, Path, description = "The app's own id for the person.")),
    request_body(content = NewPersonToken, example = json!({})),
    responses((status = 201, description = "The token.", body = PersonToken)),
)]
async fn issue_token(
    app: State,
    caller: Caller,
    path: Result<Path<String>, PathRejection>,
    Json(request): Json<NewPersonToken>,
) -> Answer {
    let token = app.service.issue_token(&caller, player(path)?, request).await?;
    Ok((StatusCode::CREATED, [(CACHE_CONTROL, "no-store")], respond::json(&token)).into_response())
}

/// Revoke a person's tokens
///
/// They stop working at once on this replica, and within five seconds on the others.
#[utoipa::path(
    delete, path = "/v1/players/{ref}/tokens", operation_id = "revokePersonTokens", tag = "people",
    security(("apiKey" = [])), params(("ref" = String, Path, description = "The app's own id for the person.")),
    responses((status = 204, description = "The person has no token.")),
)]
async fn revoke_tokens(
    app: State,
    caller: Caller,
    path: Result<Path<String>, PathRejection>,
) -> Result<StatusCode, Error> {
    app.service.revoke_tokens(&caller, &player(path)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Read the leaderboard
#[utoipa::path(
    get, path = "/v1/players", operation_id = "getLeaderboard", tag = "people", params(LeaderboardQuery),
    security(("apiKey" = []), ("token" = [])),
    responses((status = 200, description = "A page of it, the highest rating first.", body = Leaderboard)),
)]
async fn leaderboard(app: State, caller: Caller, Query(query): Query<LeaderboardQuery>) -> Answer {
    Ok(respond::private_json(&app.service.leaderboard(&caller, query).await?))
}

/// Seek a game
///
/// Two people's seeks on equal terms make one game, with the seats drawn by lot. A person's new seek replaces their
/// waiting one. Someone who keeps leaving games before they start waits longer to be matched.
#[utoipa::path(
    post, path = "/v1/seeks", operation_id = "createSeek", tag = "people", security(("apiKey" = []), ("token" = [])),
    params(IdempotencyHeader),
    request_body(content = NewSeek, example = json!({"game": "gomoku", "rated": true, "ai_after_ms": 15000, "ref": "user-12"})),
    responses((status = 201, description = "The seek, which may be matched already.", body = Seek, headers(("Location" = String)))),
)]
async fn seek(app: State, caller: Caller, key: IdempotencyKey, body: JsonWithText<NewSeek>) -> Answer {
    let repeat = key.of_json(&caller, &body.text)?;
    let seek = Box::pin(app.service.seek(&caller, body.value, repeat)).await?;
    Ok(respond::located(StatusCode::CREATED, format!("/v1/seeks/{}", seek.id), &seek))
}

/// Wait for a seek's match
///
/// Answers as soon as the seek is no longer waiting. A seek that nobody has read for a minute expires.
#[utoipa::path(
    get, path = "/v1/seeks/{id}", operation_id = "getSeek", tag = "people", params(WaitQuery),
    security(("apiKey" = []), ("token" = [])),
    responses((status = 200, description = "The seek.", body = Seek)),
)]
async fn read_seek(app: State, caller: Caller, SeekId(id): SeekId, Query(wait): Query<WaitQuery>) -> Answer {
    Ok(respond::private_json(&app.service.read_seek(&caller, id, wait.patience()).await?))
}

/// Withdraw a seek
#[utoipa::path(
    delete, path = "/v1/seeks/{id}", operation_id = "withdrawSeek", tag = "people", security(("apiKey" = []), ("token" = [])),
    responses((status = 204, description = "The seek is gone."), (status = 409, description = "`already_matched`.")),
)]
async fn withdraw_seek(app: State, caller: Caller, SeekId(id): SeekId) -> Result<StatusCode, Error> {
    app.service.withdraw_seek(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Follow the changes to an app's games, or a person's
///
/// A reader that sends each answer's `next` as `after` sees every changed game as it now stands, across
/// restarts and replicas. It may see one twice. The answer waits only while there is nothing to give.
#[utoipa::path(
    get, path = "/v1/changes", operation_id = "getChanges", tag = "people", params(ChangesQuery, WaitQuery),
    security(("apiKey" = []), ("token" = [])),
    responses(
        (status = 200, description = "The changes, and the next cursor.", body = Changes),
        (status = 409, description = "`cursor_expired`."),
    ),
)]
async fn changes(
    app: State,
    caller: Caller,
    Query(query): Query<ChangesQuery>,
    Query(wait): Query<WaitQuery>,
) -> Answer {
    Ok(respond::private_json(&app.service.changes(&caller, query, wait.patience()).await?))
}
