//! People's ratings, and the leaderboard.

use std::cmp::Reverse;

use super::backend::Commit;
use super::games::GameWrite;
use super::sql::{Row, sql};
use super::{GameSummary, Id, Result, Store, StoredGame, Swap};

const COLUMNS: &str =
    "player, kind, name, rating, deviation, volatility, provisional, games, first_seat_lead, rated_at, tiebreak";
/// Real numbers are stored as whole millionths, which both databases hold exactly.
const MILLION: f64 = 1e6;

/// One person's rating in one kind of game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rating {
    pub(crate) player: String,
    pub(crate) kind: String,
    pub(crate) name: Option<String>,
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
    pub(crate) is_provisional: bool,
    /// How many games have been rated. This is also the row's version.
    pub(crate) games: i64,
    /// The rated games in seat 0, less those in seat 1.
    pub(crate) first_seat_lead: i64,
    /// Unix milliseconds.
    pub(crate) rated_at: i64,
    pub(crate) tiebreak: i64,
}

/// What orders the leaderboard. The greatest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(pub(crate) i64, pub(crate) i64);

impl Rating {
    pub(crate) fn rank(&self) -> Rank {
        Rank(millionths(self.rating), self.tiebreak)
    }

    fn read(row: &Row) -> Result<Self> {
        let real = |column| row.integer(column).map(|millionths| millionths as f64 / MILLION);
        Ok(Self {
            player: row.text(0)?.into(),
            kind: row.text(1)?.into(),
            name: row.string(2),
            rating: real(3)?,
            deviation: real(4)?,
            volatility: real(5)?,
            is_provisional: row.integer(6)? == 1,
            games: row.integer(7)?,
            first_seat_lead: row.integer(8)?,
            rated_at: row.integer(9)?,
            tiebreak: row.integer(10)?,
        })
    }
}

fn millionths(real: f64) -> i64 {
    (real * MILLION).round() as i64
}

impl Store {
    /// The player's rating in each kind of game that has rated them.
    pub(crate) async fn ratings(&self, app: &str, player: &str) -> Result<Vec<Rating>> {
        let select = sql!(format!("SELECT {COLUMNS} FROM ratings WHERE app = $1 AND player = $2"), app, player);
        self.backend().query(select).await?.iter().map(Rating::read).collect()
    }

    /// The ratings that a game between these players will change.
    pub(crate) async fn ratings_at_stake(
        &self,
        app: &str,
        kind: &str,
        players: [Option<&str>; 2],
    ) -> Result<Vec<Rating>> {
        let text = format!("SELECT {COLUMNS} FROM ratings WHERE app = $1 AND kind = $2 AND player IN ($3, $4)");
        let select = sql!(text, app, kind, players[0], players[1]);
        self.backend().query(select).await?.iter().map(Rating::read).collect()
    }

    /// The best `limit` ratings that rank below `after`.
    pub(crate) async fn leaders(
        &self,
        app: &str,
        kind: &str,
        with_provisional: bool,
        after: Rank,
        limit: usize,
    ) -> Result<Vec<Rating>> {
        let text = format!(
            "SELECT {COLUMNS} FROM ratings WHERE app = $1 AND kind = $2 AND provisional = $3 \
             AND (rating, tiebreak) < ($4, $5) ORDER BY rating DESC, tiebreak DESC LIMIT $6"
        );
        let mut leaders = Vec::new();
        // The settled and the provisional ratings are each a range of the index.
        for provisional in 0..=i64::from(with_provisional) {
            let select = sql!(text.clone(), app, kind, provisional, after.0, after.1, limit as i64);
            for row in self.backend().query(select).await? {
                leaders.push(Rating::read(&row)?);
            }
        }
        leaders.sort_by_key(|leader| Reverse(leader.rank()));
        leaders.truncate(limit);
        Ok(leaders)
    }

    /// As [`Store::swap_game`], and stores the ratings that follow from the game in the same transaction. Returns
    /// `None`, having stored nothing, if another game has changed one of them since it was read.
    pub(crate) async fn swap_rated_game(
        &self,
        expected: u64,
        (id, game, summary): (Id, StoredGame, GameSummary),
        mut ratings: Vec<Rating>,
    ) -> Result<Option<Swap>> {
        // A token's name comes before the game's, which may be older.
        let text = format!(
            "INSERT INTO ratings (app, {COLUMNS}) VALUES ($1, $2, $3, COALESCE((SELECT name FROM tokens WHERE app = $1 \
             AND player = $2 AND name IS NOT NULL ORDER BY issued_at DESC LIMIT 1), $4), $5, $6, $7, $8, $9, $10, $11, $12) \
             ON CONFLICT (app, player, kind) DO UPDATE SET name = COALESCE(excluded.name, ratings.name), rating = $5, \
             deviation = $6, volatility = $7, provisional = $8, games = $9, first_seat_lead = $10, rated_at = $11 \
             WHERE ratings.games + 1 = $9"
        );
        // Every replica locks players in the same order, which avoids deadlocks.
        ratings.sort_by(|a, b| a.player.cmp(&b.player));
        let upsert = |new: &Rating| {
            sql!(
                text.clone(),
                summary.app.as_deref(),
                &*new.player,
                &*new.kind,
                new.name.as_deref(),
                millionths(new.rating),
                millionths(new.deviation),
                millionths(new.volatility),
                i64::from(new.is_provisional),
                new.games,
                new.first_seat_lead,
                new.rated_at,
                new.tiebreak,
            )
            .or_give_up()
        };
        let upserts = ratings.iter().map(upsert).collect();
        let verdict = self.write_games(vec![GameWrite::new(id, game, summary, Some(expected))], upserts).await?;
        Ok((verdict != Commit::GivenUp).then(|| verdict.into()))
    }
}
