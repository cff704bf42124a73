use std::convert::Infallible;

use axum::body::Body;
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use utoipa::ToSchema;

use crate::http::State;
use crate::http::extract::GameId;
use crate::http::respond::{self, Answer};
use crate::session::Event;

/// One server-sent event.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the stream")]
struct GameEvent {
    /// `deleted` on the last event of a deleted game. The others are unnamed, which is to say `message`.
    #[schema(nullable = false)]
    event: Option<String>,
    /// The game's `version`.
    #[schema(nullable = false)]
    id: Option<String>,
    /// The game as JSON; only its `id`, if it was deleted.
    data: String,
}

/// Follow a game live
///
/// Server-sent events: the game now, and again after each change, with its `version` as the event's id. A reader that
/// falls far behind skips versions. A comment comes every 15 seconds, and an event named `deleted` is the last.
#[utoipa::path(
    get, path = "/v1/games/{id}/events", operation_id = "followGame", tag = "games",
    params(("Last-Event-ID" = Option<String>, Header, nullable = false,
        description = "The version that the client has. If it is still the latest, it is not sent again.")),
    responses((status = 200, description = "The stream.", content_type = "text/event-stream", body = GameEvent)),
)]
pub(super) async fn follow(app: State, GameId(id): GameId, headers: HeaderMap) -> Answer {
    let has = headers.get("last-event-id").and_then(|version| version.to_str().ok()?.parse().ok());
    // The game's bytes go out as a chunk of their own, so that all its streams share them.
    let chunks = app.service.follow(id, has).await?.flat_map(move |event| {
        stream::iter::<Vec<Bytes>>(match event {
            Event::Changed { version, game } => vec![format!("id: {version}\ndata: ").into(), game, "\n\n".into()],
            Event::Deleted => vec![format!("event: deleted\ndata: {{\"id\":\"{id}\"}}\n\n").into()],
            Event::Quiet => vec![": keep-alive\n\n".into()],
        })
    });
    let unbuffered = [("cache-control", "no-cache, no-transform"), ("x-accel-buffering", "no")];
    Ok((unbuffered, respond::typed("text/event-stream", Body::from_stream(chunks.map(Ok::<_, Infallible>))))
        .into_response())
}
