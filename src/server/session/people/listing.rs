//! An app's games, a page at a time.

use crate::error::Error;
use crate::json;
use crate::rules::Kind;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::GameFilter;
use crate::server::wire::{DEFAULT_PAGE, GamePage, GameStatus, ListQuery};

/// A page ends early once it is this large, as a game of Nim may list 10,000 moves.
const FULL_PAGE_BYTES: usize = 4 << 20;

impl Service {
    pub(crate) async fn list_games(&self, caller: &Caller, query: ListQuery) -> Result<GamePage> {
        let (app, own_ref) = caller.scope()?;
        query.player.as_deref().map(|player| caller.check_ref(player)).transpose()?;
        self.language(query.lang.as_deref())?;
        let kinds = match &query.game {
            Some(name) => vec![Kind::find(name)?.name()],
            None => Kind::names().collect(),
        };
        let cursor = query.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        let wrong_cursor = |()| Error::invalid("cursor is not the `next` of a page; copy that, or leave it out");
        let filter = GameFilter {
            app,
            player: own_ref.or(query.player.as_deref()),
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
