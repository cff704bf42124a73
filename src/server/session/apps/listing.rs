//! An app's games, a page at a time.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::check_ref;
use crate::error::Error;
use crate::json::{self, Digits, schema};
use crate::rules::Kind;
use crate::server::session::error::Result;
use crate::server::session::view::{Game, GameStatus};
use crate::server::session::{Caller, Service, Session};
use crate::server::store::{GameFilter, Id};

const DEFAULT_PAGE: u64 = 50;
pub(crate) const MAX_PAGE: u64 = 200;
/// A page ends early once it is this large, as a game of Nim may list 10,000 moves.
const FULL_PAGE_BYTES: usize = 4 << 20;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ListQuery {
    /// Lists only the games of the player with this ref.
    #[serde(rename = "ref")]
    player: Option<String>,
    #[param(value_type = Option<schema::Name>)]
    game: Option<String>,
    #[param(inline)]
    status: Option<GameStatus>,
    /// The most games on a page. Default: 50.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200)]
    limit: Option<Digits<1, MAX_PAGE>>,
    /// The `next` of the previous page.
    cursor: Option<String>,
    /// The language of the sentences. Default: each game's.
    lang: Option<String>,
}

/// Some of an app's games, the newest first.
#[derive(Serialize, ToSchema)]
pub(crate) struct GamePage {
    #[schema(value_type = Vec<Game>)]
    games: Vec<Box<RawValue>>,
    /// The `cursor` of the next page. Null on the last.
    #[schema(required, value_type = Option<String>)]
    next: Option<Id>,
    /// The ids of any games on this page that are damaged, or that a newer release wrote.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>, required = false)]
    unreadable: Vec<Id>,
}

impl Service {
    pub(crate) async fn list_games(&self, caller: &Caller, query: ListQuery) -> Result<GamePage> {
        let app = caller.require_app("games are listed by app; send an app's key as X-Api-Key")?;
        query.player.as_deref().map(check_ref).transpose()?;
        self.language(query.lang.as_deref())?;
        let kinds = match &query.game {
            Some(name) => vec![Kind::find(name)?.name()],
            None => Kind::names().collect(),
        };
        let cursor = query.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        let wrong_cursor = |()| Error::invalid("cursor is not the `next` of a page; copy that, or leave it out");
        let filter = GameFilter {
            app: &app.name,
            player: query.player.as_deref(),
            kinds: &kinds,
            finished: query.status.map(|status| matches!(status, GameStatus::Finished)),
            before: cursor.map(str::parse).transpose().map_err(wrong_cursor)?,
        };
        let limit = query.limit.map_or(DEFAULT_PAGE, |limit| limit.0) as usize;

        let mut page = GamePage { games: Vec::new(), next: None, unreadable: Vec::new() };
        let mut bytes = 0;
        for (place, (id, stored)) in self.store.app_games(&filter, limit + 1).await?.into_iter().enumerate() {
            if place == limit || bytes >= FULL_PAGE_BYTES {
                return Ok(page);
            }
            page.next = Some(id);
            let Some(session) = Session::decode(id, &stored) else {
                page.unreadable.push(id);
                continue;
            };
            let session = match self.bring_up_to_date(Box::new(session)).await {
                Err(Error { deleted: true, .. }) => continue,
                session => session?,
            };
            let game = json::raw(&session.view_for(caller, self.language_for(&session, query.lang.as_deref())?));
            bytes += game.get().len();
            page.games.push(game);
            // Yielding here means that other requests wait for one game to be decoded, not for a whole page.
            tokio::task::yield_now().await;
        }
        Ok(GamePage { next: None, ..page })
    }
}
