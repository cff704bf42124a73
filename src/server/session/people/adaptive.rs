//! The adaptive AI, which plays at the strength that should give a person an even game.
//!
//! A Bayesian filter keeps a belief (a probability distribution) over the strength of the person, and reads their
//! results from the oldest. Before each game the belief spreads a little, as people improve and have bad days. The
//! result then weights each strength by its likelihood. The AI plays at the median. Only the games are stored.

use crate::engine::Level;
use crate::error::Error;
use crate::rules::Seat;
use crate::server::session::game::Participant;
use crate::server::session::{Result, Service, Session};
use crate::server::store::{Outcome, PlayerResult};

pub(crate) const GAMES_REMEMBERED: u32 = 50;
/// Strengths count in tenths of a level, from 0 to 11. People can be weaker or stronger than every level.
const STRENGTHS: usize = 111;
/// The prior's mean and spread, in tenths. The mean is low so that a first game is gentle, and the spread is wide.
const NEWCOMER: f64 = 10.0;
const NEWCOMER_SPREAD: f64 = 60.0;
/// How much a tenth of strength adds to the log-odds of winning: between the small games' 0.03 and gomoku's 0.17.
const SLOPE: f64 = 0.06;
/// The chance that a result says nothing of strength, as after a slip of the finger.
const UPSET: f64 = 0.04;
/// How often the belief is blurred between two games. Each blur adds a variance of half a squared tenth.
const BLURS: usize = 8;
/// The chance that a person's strength jumps to any other value between two games.
const LEAP: f64 = 0.004;

type Belief = [f64; STRENGTHS];

impl Service {
    /// Sets the strength of the AI in `seat`, if it is adaptive.
    pub(crate) async fn adapt(&self, session: &mut Session, seat: Seat) -> Result<()> {
        let kind = session.name();
        let Participant::Ai(ai) = &mut session.players[seat.index()] else { return Ok(()) };
        if !ai.is_adaptive {
            return Ok(());
        }
        let (Some(app), Some(player)) = (&session.app, &session.identities[seat.other().index()].app_ref) else {
            return Err(Error::invalid("an adaptive AI follows its opponent's results; give the other seat a ref"));
        };
        let results = Box::pin(self.store.recent_results(app, player, kind, GAMES_REMEMBERED)).await?;
        ai.settings.level = even_level(&results);
        Ok(())
    }
}

/// `results` has the newest first.
pub(crate) fn even_level(results: &[PlayerResult]) -> Level {
    let mut belief: Belief = std::array::from_fn(|tenths| {
        let distance = (tenths as f64 - NEWCOMER) / NEWCOMER_SPREAD;
        (-distance * distance / 2.0).exp()
    });
    for result in results.iter().rev() {
        spread(&mut belief);
        for (tenths, weight) in belief.iter_mut().enumerate() {
            *weight *= likelihood(tenths as f64, result);
        }
    }
    let tenths = median(&belief).clamp(10, 100) as u8;
    Level::from_tenths(tenths).expect("it is clamped to the levels")
}

fn spread(belief: &mut Belief) {
    for _ in 0..BLURS {
        let before = *belief;
        for (place, weight) in belief.iter_mut().enumerate() {
            let neighbours = before[place.saturating_sub(1)] + before[(place + 1).min(STRENGTHS - 1)];
            *weight = before[place] / 2.0 + neighbours / 4.0;
        }
    }
    let total: f64 = belief.iter().sum();
    for weight in belief {
        *weight = *weight / total * (1.0 - LEAP) + LEAP / STRENGTHS as f64;
    }
}

/// A draw counts as half a win and half a loss.
fn likelihood(tenths: f64, result: &PlayerResult) -> f64 {
    let lead = tenths - f64::from(result.strength);
    let win = UPSET / 2.0 + (1.0 - UPSET) / (1.0 + (-SLOPE * lead).exp());
    match result.outcome {
        Outcome::Won(seat) if seat == result.seat => win,
        Outcome::Won(_) => 1.0 - win,
        Outcome::Drawn | Outcome::Active | Outcome::Uncounted => (win * (1.0 - win)).sqrt(),
    }
}

fn median(belief: &Belief) -> usize {
    let half = belief.iter().sum::<f64>() / 2.0;
    let mut below = 0.0;
    for (tenths, weight) in belief.iter().enumerate() {
        below += weight;
        if below >= half {
            return tenths;
        }
    }
    STRENGTHS - 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    const PEOPLE: u64 = 12;

    /// The mean chance of winning each game, over simulated people who play at `skill(game)`. Each level of their lead
    /// adds `slope` to their log-odds.
    fn chances(games: usize, slope: f64, skill: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut means = vec![0.0; games];
        for person in 0..PEOPLE {
            let mut rng = Rng::new(person);
            let mut results = Vec::new();
            for (game, mean) in means.iter_mut().enumerate() {
                let level = even_level(&results);
                let chance = 1.0 / (1.0 + (-slope * (skill(game) - level.strength())).exp());
                *mean += chance / PEOPLE as f64;
                let outcome = Outcome::Won(usize::from(!rng.chance(chance)));
                results.insert(0, PlayerResult { seat: 0, outcome, strength: level.tenths() });
                results.truncate(GAMES_REMEMBERED as usize);
            }
        }
        means
    }

    fn mean(chances: &[f64]) -> f64 {
        chances.iter().sum::<f64>() / chances.len() as f64
    }

    #[test]
    fn after_ten_games_anyone_scores_about_half() {
        for slope in [0.6, 1.8] {
            for skill in [1.5, 5.0, 9.0] {
                let score = mean(&chances(25, slope, |_| skill)[10..]);
                assert!((0.4..=0.6).contains(&score), "{score} at level {skill}, slope {slope}");
            }
        }
    }

    #[test]
    fn it_keeps_up_with_someone_who_improves() {
        let score = mean(&chances(60, 1.2, |game| 2.0 + game as f64 / 30.0)[10..]);
        assert!((0.4..=0.6).contains(&score), "{score}");
    }

    #[test]
    fn a_draw_is_half_a_win_from_either_seat() {
        let after = |seat, outcome| even_level(&[PlayerResult { seat, outcome, strength: 40 }]);
        assert!(after(1, Outcome::Won(0)) < after(1, Outcome::Drawn));
        assert!(after(1, Outcome::Drawn) < after(1, Outcome::Won(1)));
        assert_eq!(after(0, Outcome::Won(0)), after(1, Outcome::Won(1)));
    }
}
