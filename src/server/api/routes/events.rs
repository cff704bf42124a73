use axum::http::HeaderMap;
use bytes::Bytes;
use futures_util::{StreamExt, stream};

use crate::server::api::State;
use crate::server::api::extract::{GameId, Query};
use crate::server::api::respond::{self, Answer};
use crate::server::session::requests::LanguageQuery;
use crate::server::session::view::Game;
use crate::server::session::{Caller, Event};

/// Follow a game live
///
/// Server-sent events: the game now, and again after each change, with its `version` as the event's id. A reader that
/// falls far behind skips versions. A comment comes every 15 seconds, and an event named `deleted`, whose data has only
/// the `id`, is the last. A full server ends the oldest stream of the client with the most, to make room for another
/// client.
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
    // The game's bytes go out as a chunk of their own, so that all its streams share them.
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
