use axum::http::HeaderMap;
use bytes::Bytes;
use futures_util::{StreamExt, stream};

use crate::server::api::extract::{GameId, Query};
use crate::server::api::respond::Answer;
use crate::server::api::{State, respond};
use crate::server::session::{Caller, Event};
use crate::server::wire::{Game, LanguageQuery};

/// Follow a game live
///
/// Sends server-sent events: the game as it is now, and again after each change. Each event's id is the game's
/// `version`. A reader that falls far behind skips versions. A keep-alive comment comes every 15 seconds. If the game
/// is deleted, the last event is named `deleted`, and its data has only the `id`. A full server makes room for another
/// client by ending the oldest stream of the client that has the most.
#[utoipa::path(
    get, path = "/v1/games/{id}/events", operation_id = "followGame", tag = "games",
    params(LanguageQuery, ("Last-Event-ID" = Option<String>, Header, nullable = false,
        description = "The version that the client has. If it is still the latest, it is not sent again unless a clock runs.")),
    responses((status = 200, description = "The `data` of each event.", content_type = "text/event-stream", body = Game)),
)]
pub(super) async fn follow(
    app: State,
    GameId(id): GameId,
    caller: Caller,
    query: Query<LanguageQuery>,
    headers: HeaderMap,
) -> Answer {
    let has = headers.get("last-event-id").and_then(|version| version.to_str().ok()?.parse().ok());
    // The game's JSON is a chunk of its own, so that all streams of the game share one copy.
    let chunks = app.service.follow(&caller, id, has, query.0.lang.as_deref()).await?.flat_map(move |event| {
        stream::iter::<Vec<Bytes>>(match event {
            Event::Changed { version, game } => {
                vec![format!("id: {version}\ndata: ").into(), game, "\n\n".into()]
            }
            Event::Deleted => vec![format!("event: deleted\ndata: {{\"id\":\"{id}\"}}\n\n").into()],
            Event::Quiet => vec![": keep-alive\n\n".into()],
        })
    });
    Ok(respond::events(chunks))
}
