//! A player's totals, and erasing a player.

use std::collections::BTreeMap;

use futures_util::future::join_all;

use super::adaptive;
use crate::error::{Code, Error};
use crate::rules::Kind;
use crate::server::session::game::Identity;
use crate::server::session::{Caller, Result, Service};
use crate::server::store::{GameFilter, Id};
use crate::server::wire::{PlayerTotals, Totals};

/// These games are rewritten concurrently, so that their writes share a commit.
const ERASED_AT_ONCE: usize = 100;

impl Service {
    pub(crate) async fn player_totals(&self, caller: &Caller, player: String) -> Result<PlayerTotals> {
        let (app, _) = caller.scope()?;
        caller.check_ref(&player)?;
        let mut games = BTreeMap::new();
        for tally in self.store.tallies(app, &player).await? {
            let results = self.store.recent_results(app, &player, &tally.kind, adaptive::GAMES_REMEMBERED).await?;
            let totals = Totals {
                played: tally.played,
                won: tally.won,
                drawn: tally.drawn,
                lost: tally.played - tally.won - tally.drawn,
                strength: (!results.is_empty()).then(|| adaptive::even_level(&results).strength()),
                ..Totals::default()
            };
            games.insert(tally.kind, totals);
        }
        for rating in self.store.ratings(app, &player).await? {
            let totals = games.entry(rating.kind).or_default();
            totals.rating = Some(rating.rating.round() as i32);
            totals.deviation = Some(rating.deviation.round() as i32);
            totals.provisional = Some(rating.is_provisional);
        }
        Ok(PlayerTotals { player, games })
    }

    /// Removes the player's tokens, seeks and ratings, and their ref and name from every game. The order matters: each
    /// step removes what could bring back the next. If the erasure is interrupted, asking again finishes it.
    pub(crate) async fn erase_player(&self, caller: &Caller, player: &str) -> Result<()> {
        self.revoke_tokens(caller, player).await?;
        let (app, _) = caller.scope()?;
        self.store.delete_seeks(app, player).await?;
        // A rematch that is made during one pass copies the player into a new game, which the next pass finds.
        loop {
            if let (0, outcome) = self.erase_once_over(app, player).await? {
                self.store.forget_player(app, player).await?;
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
