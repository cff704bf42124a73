//! Finding an app's games, and its players' results, by index.
//!
//! A player's queries test `kind` and `finished` through expressions. That keeps the planner from the app's index,
//! which holds every player's games.

use std::cmp::Reverse;

use super::sql::{Row, sql};
use super::{Id, Outcome, Result, Store, StoredGame};

/// Which of an app's games to list.
pub(crate) struct GameFilter<'a> {
    pub(crate) app: &'a str,
    pub(crate) player: Option<&'a str>,
    /// A game is of one of these. There must be at least one.
    pub(crate) kinds: &'a [&'a str],
    pub(crate) finished: Option<bool>,
    /// Only older games than this.
    pub(crate) before: Option<Id>,
}

/// A finished game, as it went for one player.
pub(crate) struct PlayerResult {
    pub(crate) seat: usize,
    pub(crate) outcome: Outcome,
    /// That of the AI opponent, in tenths.
    pub(crate) strength: u8,
}

/// A player's finished games of one kind.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) kind: String,
    pub(crate) played: u64,
    pub(crate) won: u64,
    pub(crate) drawn: u64,
}

pub(crate) struct ActiveRatedGame {
    pub(crate) id: Id,
    /// Whether the opponent is an AI, and the game has changed since it was created.
    pub(crate) is_under_way_against_ai: bool,
}

impl Store {
    /// The newest `limit` games that fit.
    pub(crate) async fn app_games(&self, filter: &GameFilter<'_>, limit: usize) -> Result<Vec<(Id, StoredGame)>> {
        let rows = match filter.player {
            Some(player) => self.rows_of_player(filter, player, limit as i64).await?,
            None => self.rows_of_app(filter, limit as i64).await?,
        };
        let mut games = Vec::with_capacity(rows.len());
        for row in rows {
            games.push((row.id(4)?, StoredGame::read(&row)?));
        }
        games.sort_by_key(|&(id, _)| Reverse(id));
        // Someone may hold both seats.
        games.dedup_by_key(|&mut (id, _)| id);
        games.truncate(limit);
        Ok(games)
    }

    /// Each kind and status is a range of the index, so a rare one is found as quickly as a common one.
    async fn rows_of_app(&self, filter: &GameFilter<'_>, limit: i64) -> Result<Vec<Row>> {
        const SELECT: &str = "SELECT version, created_at, updated_at, data, id FROM games \
                              WHERE app = $1 AND kind = $2 AND finished = $3 AND id < $4 ORDER BY id DESC LIMIT $5";
        let before = filter.before.unwrap_or(Id::LAST);
        let mut rows = Vec::new();
        for &kind in filter.kinds {
            for finished in [false, true] {
                if filter.finished.is_none_or(|wanted| wanted == finished) {
                    let select = sql!(SELECT, filter.app, kind, i64::from(finished), before, limit);
                    rows.extend(self.backend().query(select).await?);
                }
            }
        }
        Ok(rows)
    }

    async fn rows_of_player(&self, filter: &GameFilter<'_>, player: &str, limit: i64) -> Result<Vec<Row>> {
        const SELECT: &str = "\
            SELECT * FROM (SELECT version, created_at, updated_at, data, id FROM games \
                WHERE app = $1 AND first_ref = $2 AND kind = COALESCE($3, kind) AND finished = COALESCE($4, finished) \
                AND id < $5 ORDER BY id DESC LIMIT $6) AS as_first \
            UNION ALL SELECT * FROM (SELECT version, created_at, updated_at, data, id FROM games \
                WHERE app = $1 AND second_ref = $2 AND kind = COALESCE($3, kind) AND finished = COALESCE($4, finished) \
                AND id < $5 ORDER BY id DESC LIMIT $6) AS as_second";
        let kind = if let [only] = filter.kinds { Some(*only) } else { None };
        let finished = filter.finished.map(i64::from);
        let before = filter.before.unwrap_or(Id::LAST);
        self.backend().query(sql!(SELECT, filter.app, player, kind, finished, before, limit)).await
    }

    pub(crate) async fn active_rated_games(&self, app: &str, player: &str, kind: &str) -> Result<Vec<ActiveRatedGame>> {
        const SELECT: &str = "\
            SELECT version, strength, id FROM games \
            WHERE app = $1 AND first_ref = $2 AND rated = 1 AND finished + 0 = 0 AND kind || '' = $3 \
            UNION ALL SELECT version, strength, id FROM games \
            WHERE app = $1 AND second_ref = $2 AND rated = 1 AND finished + 0 = 0 AND kind || '' = $3";
        let read = |row: &Row| {
            Ok(ActiveRatedGame { id: row.id(2)?, is_under_way_against_ai: row.integer(0)? > 1 && !row.is_null(1) })
        };
        self.backend().query(sql!(SELECT, app, player, kind)).await?.iter().map(read).collect()
    }

    /// How many games the player has left before their start, of those created after `since` (Unix milliseconds).
    pub(crate) async fn abandoned_games(&self, app: &str, player: &str, since: i64) -> Result<u32> {
        const SELECT: &str = "\
            SELECT id FROM games WHERE app = $1 AND first_ref = $2 AND id > $3 AND abandoned_by = 0 \
            UNION ALL SELECT id FROM games WHERE app = $1 AND second_ref = $2 AND id > $3 AND abandoned_by = 1 LIMIT 100";
        Ok(self.backend().query(sql!(SELECT, app, player, Id::last_at(since))).await?.len() as u32)
    }

    /// A game in which the player holds both seats counts once, as it went for the first.
    pub(crate) async fn tallies(&self, app: &str, player: &str) -> Result<Vec<Tally>> {
        const SELECT: &str = "\
            SELECT kind, count(*), count(CASE WHEN winner = seat THEN 1 END), count(*) - count(winner) FROM ( \
                SELECT kind, finished, uncounted, winner, 0 AS seat FROM games WHERE app = $1 AND first_ref = $2 \
                UNION ALL SELECT kind, finished, uncounted, winner, 1 FROM games \
                WHERE app = $1 AND second_ref = $2 AND COALESCE(first_ref, '') <> $2 \
            ) AS played WHERE finished + 0 = 1 AND uncounted IS NULL GROUP BY kind ORDER BY kind";
        let mut tallies = Vec::new();
        for row in self.backend().query(sql!(SELECT, app, player)).await? {
            let count = |column| row.integer(column).map(|count| count as u64);
            tallies.push(Tally { kind: row.text(0)?.to_owned(), played: count(1)?, won: count(2)?, drawn: count(3)? });
        }
        Ok(tallies)
    }

    /// The player's last `limit` finished games of one kind against an AI with a strength, the newest first.
    pub(crate) async fn recent_results(
        &self,
        app: &str,
        player: &str,
        kind: &str,
        limit: u32,
    ) -> Result<Vec<PlayerResult>> {
        const SELECT: &str = "\
            SELECT * FROM (SELECT id, CAST(0 AS bigint), winner, strength FROM games \
                WHERE app = $1 AND first_ref = $2 AND kind = COALESCE($3, kind) AND finished + 0 = 1 \
                AND strength IS NOT NULL AND uncounted IS NULL ORDER BY id DESC LIMIT $4) AS as_first \
            UNION ALL SELECT * FROM (SELECT id, CAST(1 AS bigint), winner, strength FROM games \
                WHERE app = $1 AND second_ref = $2 AND kind = COALESCE($3, kind) AND finished + 0 = 1 \
                AND strength IS NOT NULL AND uncounted IS NULL ORDER BY id DESC LIMIT $4) AS as_second \
            ORDER BY id DESC LIMIT $4";
        let mut results = Vec::new();
        for row in self.backend().query(sql!(SELECT, app, player, kind, i64::from(limit))).await? {
            let outcome = if row.is_null(2) { Outcome::Drawn } else { Outcome::Won(row.integer(2)? as usize) };
            results.push(PlayerResult { seat: row.integer(1)? as usize, outcome, strength: row.integer(3)? as u8 });
        }
        Ok(results)
    }
}
