//! Glicko-2 ratings, and the leaderboard. Each game is a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::{read_cursor, write_cursor};
use crate::rules::{Kind, Seat, Status};
use crate::server::session::game::Identity;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::store::{Rank, Rating, Swap};
use crate::server::token::draw_seed;
use crate::server::wire::{DEFAULT_PAGE, Leaderboard, LeaderboardQuery, RankedPlayer};

/// A rating with a greater deviation is provisional. A dozen even games bring it below this.
const SETTLED_DEVIATION: f64 = 110.0;
/// Losing streaks on purpose would otherwise raise the volatility, and with it the worth of each later win.
const GREATEST_VOLATILITY: f64 = 0.1;
/// Time away adds as much uncertainty as one rating period for each five days.
const IDLE_PERIOD_MS: f64 = 5.0 * 24.0 * 60.0 * 60.0 * 1000.0;
/// Rating points for each unit of Glicko-2's own scale, on which volatility is measured.
const GLICKO_SCALE: f64 = 173.7178;

impl Session {
    /// Whether the change that is about to be stored ends a game that changes ratings.
    pub(crate) fn is_to_be_rated(&self) -> bool {
        self.is_rated && !self.was_finished && self.game.turn().is_none() && self.has_started() && self.has_all_refs()
    }

    /// Where a seat's player stands before this game. An AI's rating is taken as certain.
    fn standing(&self, seat: Seat, stored: Option<&Rating>) -> Glicko2Rating {
        let newcomer = Glicko2Rating::new();
        if let Some(ai) = self.players[seat.index()].ai() {
            return Glicko2Rating { rating: self.game.kind().rating_at(ai.settings.level), deviation: 0.0, ..newcomer };
        }
        let Some(&Rating { rating, deviation, volatility, rated_at, .. }) = stored else { return newcomer };
        let periods = (self.updated_at - rated_at).max(0) as f64 / IDLE_PERIOD_MS;
        let deviation = deviation.hypot(volatility * GLICKO_SCALE * periods.sqrt()).min(newcomer.deviation);
        Glicko2Rating { rating, deviation, volatility }
    }

    /// Sets the game's `rating_changes`, and returns the people's new ratings.
    fn rate(&mut self, stored: [Option<Rating>; 2]) -> Vec<Rating> {
        let before = Seat::BOTH.map(|seat| self.standing(seat, stored[seat.index()].as_ref()));
        let outcome = match self.game.status() {
            Status::Won(Seat::First) => Outcomes::WIN,
            Status::Won(Seat::Second) => Outcomes::LOSS,
            Status::Drawn | Status::Active => Outcomes::DRAW,
        };
        let after: [Glicko2Rating; 2] = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into();
        let mut changes = [None; 2];
        let mut ratings = Vec::new();
        for (seat, old) in stored.into_iter().enumerate() {
            let Identity { name, app_ref: Some(player) } = self.identities[seat].clone() else { continue };
            let Glicko2Rating { rating, deviation, volatility } = after[seat];
            changes[seat] = Some((rating.round() - before[seat].rating.round()) as i32);
            let (games, lead, tiebreak) =
                old.map_or_else(|| (0, 0, draw_seed() as i64), |old| (old.games, old.first_seat_lead, old.tiebreak));
            ratings.push(Rating {
                player,
                kind: self.name().into(),
                name,
                rating,
                deviation,
                volatility: volatility.min(GREATEST_VOLATILITY),
                is_provisional: deviation > SETTLED_DEVIATION,
                games: games + 1,
                first_seat_lead: lead + if seat == 0 { 1 } else { -1 },
                rated_at: self.updated_at,
                tiebreak,
            });
        }
        self.rating_changes = Some(changes);
        ratings
    }
}

impl Service {
    /// By seat: the player's rating in this kind of game, if they have one.
    pub(super) async fn ratings_in(&self, session: &Session) -> Result<[Option<Rating>; 2]> {
        let Some(app) = &session.app else { return Ok([None, None]) };
        let players = Seat::BOTH.map(|seat| session.ref_of(seat));
        let ratings = self.store.ratings_at_stake(app, session.name(), players).await?;
        Ok(players.map(|player| ratings.iter().find(|rating| Some(&*rating.player) == player).cloned()))
    }

    /// Stores a game's end and its players' new ratings together.
    pub(crate) async fn commit_with_ratings(&self, session: &mut Session, expected: u64) -> Result<Swap> {
        let players: Vec<_> =
            Seat::BOTH.into_iter().filter_map(|seat| session.ref_of(seat).map(String::from)).collect();
        let _turn = self.rating_locks.lock(&players).await;
        // The retries need no limit: an attempt fails only when another replica has rated one of the players.
        loop {
            let stored = self.ratings_in(session).await?;
            let ratings = session.rate(stored);
            if let Some(swap) = self.store.swap_rated_game(expected, self.to_row(session).await?, ratings).await? {
                return Ok(swap);
            }
        }
    }

    /// The cursor carries the last rank, so that a page costs the same at any depth.
    pub(crate) async fn leaderboard(&self, caller: &Caller, query: LeaderboardQuery) -> Result<Leaderboard> {
        let (app, _) = caller.scope()?;
        let kind = Kind::find(&query.game)?.name();
        let [ranked, rating, tiebreak] = read_cursor("cursor", query.cursor.as_deref())?.unwrap_or([0, i64::MAX, 0]);
        let limit = query.limit.map_or(DEFAULT_PAGE, |limit| limit.0) as usize;
        let with_provisional = query.provisional == Some(true);
        let mut leaders = self.store.leaders(app, kind, with_provisional, Rank(rating, tiebreak), limit + 1).await?;
        let next = (leaders.len() > limit).then(|| {
            let Rank(rating, tiebreak) = leaders[limit - 1].rank();
            write_cursor([ranked.saturating_add(limit as i64), rating, tiebreak])
        });
        leaders.truncate(limit);
        let show = |(place, leader): (i64, Rating)| RankedPlayer {
            rank: ranked.saturating_add(place),
            name: leader.name,
            app_ref: Some(leader.player).filter(|player| caller.may_see(player)),
            rating: leader.rating.round() as i32,
            deviation: leader.deviation.round() as i32,
            provisional: leader.is_provisional,
        };
        Ok(Leaderboard { players: (1..).zip(leaders).map(show).collect(), next })
    }
}

#[cfg(test)]
mod tests {
    use super::super::adaptive::even_level;
    use super::*;
    use crate::engine::Level;
    use crate::rng::Rng;
    use crate::rules::history::Ending;
    use crate::server::session::game::{Ai, Participant};
    use crate::server::store::{Outcome, PlayerResult};
    use crate::server::wire::Tokens;

    /// The rating after a game of gomoku in seat 0 against an AI, `at` a Unix time in milliseconds.
    fn after_game(before: Option<Rating>, level: Level, has_won: bool, at: i64) -> Rating {
        let mut ai = Ai::at_full_strength(Kind::Gomoku.strongest(), None);
        ai.settings.level = level;
        let tokens = Tokens::generate([true, false]).hashes();
        let mut session = Session::new(
            Kind::Gomoku.start(None).unwrap(),
            [Participant::Human, Participant::Ai(ai)],
            tokens,
            "en",
            at,
        );
        session.identities[0].app_ref = Some("one".into());
        session.game.end(Ending::Resignation(Seat::BOTH[usize::from(has_won)])).unwrap();
        session.rate([before, None]).remove(0)
    }

    #[test]
    fn forty_games_against_the_adaptive_ai_rate_nine_people_in_ten_within_150() {
        let mut close = 0;
        for person in 0..30 {
            let mut rng = Rng::new(person);
            let skill = Kind::Gomoku.rating_at(Level::new(1 + person as u8 % 10).unwrap());
            let (mut rating, mut results) = (None, Vec::new());
            for _ in 0..40 {
                let level = even_level(&results);
                let has_won = rng.chance(1.0 / (1.0 + 10_f64.powf((Kind::Gomoku.rating_at(level) - skill) / 400.0)));
                rating = Some(after_game(rating, level, has_won, 0));
                let outcome = Outcome::Won(usize::from(!has_won));
                results.insert(0, PlayerResult { seat: 0, outcome, strength: level.tenths() });
            }
            let rating = rating.unwrap();
            assert!(!rating.is_provisional);
            close += usize::from((rating.rating - skill).abs() <= 150.0);
        }
        assert!(close >= 27, "{close} of 30");
    }

    #[test]
    fn a_rating_moves_further_after_time_away() {
        let level = Level::new(4).unwrap();
        let settled = (0..30).fold(None, |rating, game| Some(after_game(rating, level, game % 2 == 0, 0)));
        let [soon, after_a_year] =
            [0, 365 * 24 * 60 * 60 * 1000].map(|at| after_game(settled.clone(), level, true, at));
        assert!(after_a_year.rating > soon.rating + 10.0 && after_a_year.deviation > soon.deviation);
    }
}
