//! An app's players. They are stored nowhere but in their games.

use std::collections::BTreeMap;

use futures_util::future::join_all;

use super::{adaptive, check_ref};
use crate::error::{Code, Error};
use crate::rules::Kind;
use crate::server::session::game::Identity;
use crate::server::session::{Caller, Result, Service};
use crate::server::store::{GameFilter, Id};
use crate::server::wire::{PlayerTotals, Totals};

const NEEDS_APP: &str = "players belong to an app; send its key as X-Api-Key";
/// These games are rewritten concurrently, so that their writes share a commit.
const ERASED_AT_ONCE: usize = 100;

impl Service {
    pub(crate) async fn player_totals(&self, caller: &Caller, player: String) -> Result<PlayerTotals> {
        let app = &caller.require_app(NEEDS_APP)?.name;
        check_ref(&player)?;
        let mut games = BTreeMap::new();
        for tally in self.store.tallies(app, &player).await? {
            let results = self.store.recent_results(app, &player, &tally.kind, adaptive::GAMES_REMEMBERED).await?;
            let totals = Totals {
                played: tally.played,
                won: tally.won,
                drawn: tally.drawn,
                lost: tally.played - tally.won - tally.drawn,
                strength: (!results.is_empty()).then(|| adaptive::even_level(&results).strength()),
            };
            games.insert(tally.kind, totals);
        }
        Ok(PlayerTotals { player, games })
    }

    /// Removes the player's ref and name from every game. If the erasure is interrupted, asking again finishes it.
    pub(crate) async fn erase_player(&self, caller: &Caller, player: &str) -> Result<()> {
        let app = &caller.require_app(NEEDS_APP)?.name;
        check_ref(player)?;
        self.store.note_erasure().await?;
        // A rematch that is made during one pass copies the player into a new game, which the next pass finds.
        loop {
            if let (0, outcome) = self.erase_once_over(app, player).await? {
                return outcome;
            }
        }
    }

    /// Makes one pass over the player's games. Returns how many changed, and the first error if any could not be.
    async fn erase_once_over(&self, app: &str, player: &str) -> Result<(usize, Result<()>)> {
        let kinds: Vec<&str> = Kind::names().collect();
        let mut filter = GameFilter { app, player: Some(player), kinds: &kinds, finished: None, before: None };
        let mut changed = 0;
        let mut outcome = Ok(());
        loop {
            let games = self.store.app_games(&filter, ERASED_AT_ONCE).await?;
            let Some(&(oldest, _)) = games.last() else { return Ok((changed, outcome)) };
            for erased in join_all(games.iter().map(|&(id, _)| self.erase_from(id, player))).await {
                changed += usize::from(erased.is_ok());
                outcome = outcome.and(erased);
            }
            filter.before = Some(oldest);
        }
    }

    async fn erase_from(&self, id: Id, player: &str) -> Result<()> {
        let erased = self.amend(id, |session| {
            for identity in &mut session.identities {
                if identity.app_ref.as_deref() == Some(player) {
                    *identity = Identity::default();
                }
            }
            Ok(())
        });
        match erased.await {
            Ok(_) | Err(Error { code: Code::NotFound, .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
