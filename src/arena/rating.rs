//! One side's rating on the catalog's scale, from games against the levels nearest to it.

use std::time::{Duration, Instant};
use std::{fmt, io};

use serde_json::json;

use super::conduct::Conduct;
use super::{Arena, Effort, Entrant, Pairs, Played, Report, expected_score};
use crate::engine::Level;
use crate::games::agents::{AgentSettings, Bot};
use crate::games::{LEVEL_NAMES, Variant};

/// The thinking time that level 10's rating was measured with.
const FULL_STRENGTH_TIME: Duration = Duration::from_millis(200);
/// Fewer pairs than this say too little, however slow they are.
const FEWEST_PAIRS: usize = 10;
/// How far below level 1 and above level 10 a rating may lie. At this distance, one game in a hundred is an upset.
const REACH: i32 = 800;

/// When a rating stops: after so many pairs, or before this much time has passed.
pub(crate) struct Length {
    pub pairs: usize,
    pub time: Duration,
}

pub(crate) struct Rating {
    /// The levels' ratings, and the side's results against each level.
    levels: [i32; 10],
    results: [Pairs; 10],
    conduct: Conduct,
}

impl<G: Variant> Arena<G> {
    /// Plays short matches, in turn against the level below and the level above the side's rating so far. `watch`
    /// is told that rating too.
    pub(crate) fn rate(
        &self,
        side: &Entrant<G>,
        length: Length,
        mut watch: impl FnMut(&Report, &[Played<G>; 2], i32) -> io::Result<()>,
    ) -> io::Result<Rating> {
        let no_model = None::<fn() -> _>;
        let bot = Bot::new(&self.start, None, AgentSettings::FULL, no_model).map_err(io::Error::other)?;
        let mut rating = Rating { levels: G::RATINGS, results: Default::default(), conduct: Conduct::new(&side.name) };
        let began = Instant::now();
        for round in 0.. {
            let played = rating.games() / 2;
            // Matches are short while the estimate still jumps. They grow, because each one starts a program anew.
            let wanted = (played / 2).max(2).max(self.concurrency).min(length.pairs - played);
            let time_left = length.time.saturating_sub(began.elapsed());
            let affordable = (played as f64 * time_left.div_duration_f64(began.elapsed())) as usize;
            let pairs = wanted.min(affordable.max(FEWEST_PAIRS.saturating_sub(played)));
            if pairs == 0 {
                break;
            }
            let [_, so_far, _] = rating.estimate();
            let index = rating.neighbours()[round % 2];
            let report = self.play([side, &level(&bot, index)], played..played + pairs, |report, pair| {
                rating.conduct.add_pair(0, pair, 2 * played + report.games() - 2);
                watch(report, pair, so_far)
            })?;
            rating.results[index] = rating.results[index].plus(report.pairs);
            if let [(_, cause), ..] = &rating.conduct.forfeits[..]
                && rating.conduct.forfeits.len() == rating.games()
            {
                return Err(io::Error::other(format!(
                    "{} finished no game, so it has no rating. It {cause}{}",
                    side.name,
                    rating.conduct.advice()
                )));
            }
        }
        Ok(rating)
    }
}

/// The game's default agent, at the level with this index.
fn level<G: Variant>(bot: &Bot, index: usize) -> Entrant<G> {
    let mut bot = bot.twin();
    bot.settings.level = Level::new(index as u8 + 1).expect("there are ten levels");
    let time = (bot.settings.level == Level::FULL).then_some(FULL_STRENGTH_TIME);
    let effort = Effort { settings: bot.settings, time, ..Effort::default() };
    Entrant::agent(format!("level {}", index + 1), effort, move || Box::new(bot.twin()))
}

impl Rating {
    fn games(&self) -> usize {
        self.results.iter().map(|pairs| 2 * pairs.count() as usize).sum()
    }

    /// The low end of the 95% interval, the rating, and the high end. They are quantiles of the posterior under Elo's
    /// model, with every rating within [`REACH`] of the levels equally likely beforehand.
    fn estimate(&self) -> [i32; 3] {
        let ratings = self.levels[0] - REACH..=self.levels[9] + REACH;
        let log_likelihood = |rating: i32| -> f64 {
            let met = self.levels.iter().zip(self.results).filter(|(_, pairs)| pairs.count() > 0);
            met.map(|(level, pairs)| {
                let [wins, loses] = [rating - level, level - rating].map(|lead| expected_score(lead.into()).ln());
                2.0 * f64::from(pairs.count()) * (pairs.score() * wins + (1.0 - pairs.score()) * loses)
            })
            .sum()
        };
        let logs: Vec<f64> = ratings.clone().map(log_likelihood).collect();
        let peak = logs.iter().copied().fold(f64::MIN, f64::max);
        let mut total = 0.0;
        let mut cumulative = Vec::new();
        for log in logs {
            total += (log - peak).exp();
            cumulative.push(total);
        }
        [0.025, 0.5, 0.975].map(|share| ratings.start() + cumulative.partition_point(|&sum| sum < share * total) as i32)
    }

    /// The indices of the levels just below and just above the rating. Beyond the levels, both are the last one.
    fn neighbours(&self) -> [usize; 2] {
        let [_, rating, _] = self.estimate();
        let above = self.levels.partition_point(|&level| level < rating);
        [above.saturating_sub(1), above.min(9)]
    }

    fn nearest(&self) -> usize {
        let [_, rating, _] = self.estimate();
        let [below, above] = self.neighbours();
        if rating - self.levels[below] <= self.levels[above] - rating { below } else { above }
    }

    /// Whether the interval comes so close to the limit of [`REACH`] that the limit, and not the games, ends it.
    fn is_off_the_scale(&self) -> bool {
        let [low, _, high] = self.estimate();
        (self.levels[0] - low).max(high - self.levels[9]) > REACH - 50
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        let [low, rating, high] = self.estimate();
        json!({
            "name": self.conduct.name,
            "rating": rating,
            "interval": [low, high],
            "off_the_scale": self.is_off_the_scale(),
            "level": self.nearest() + 1,
            "games": self.games(),
            "forfeits": self.conduct.forfeits.len(),
            "counts": self.conduct.counts,
        })
    }

    /// The side's forfeits and counts, if it has any.
    pub(crate) fn incidents(&self) -> String {
        if self.conduct.is_notable() { self.conduct.to_string() } else { String::new() }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, rating, high] = self.estimate();
        let name = &self.conduct.name;
        let nearest = self.nearest();
        writeln!(out, "{name} is rated {rating} (95% interval {low} to {high}) after {} games.", self.games())?;
        writeln!(out, "It is most like level {}, {} ({}).", nearest + 1, LEVEL_NAMES[nearest], self.levels[nearest])?;
        if let forfeits @ 1.. = self.conduct.forfeits.len() {
            writeln!(out, "It forfeited {forfeits} of them, which count as losses.{}", self.conduct.advice())?;
        }
        if self.is_off_the_scale() {
            let (side, further) = if rating < self.levels[0] { ("weak", "lower") } else { ("strong", "higher") };
            writeln!(out, "It is too {side} for these games to measure, so its true rating may be much {further}.")?;
        }
        for (index, pairs) in self.results.iter().enumerate().filter(|(_, pairs)| pairs.count() > 0) {
            let score = 100.0 * pairs.score();
            writeln!(out, "  against level {:<2} {score:5.1}% of {} games", index + 1, 2 * pairs.count())?;
        }
        write!(out, "\n{}", self.conduct)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;
    use crate::rules::Tournament;

    fn unrated() -> Rating {
        Rating { levels: Tournament::RATINGS, results: Default::default(), conduct: Conduct::new("a") }
    }

    #[test]
    fn three_points_in_four_are_191_above_the_level() {
        let mut rating = unrated();
        rating.results[3] = Pairs([0, 0, 500, 0, 500]);
        let [low, middle, high] = rating.estimate().map(|elo| elo - rating.levels[3]);
        assert_eq!((middle, rating.nearest(), rating.is_off_the_scale()), (191, 4, false));
        assert!((172..176).contains(&low) && (207..211).contains(&high), "{low} {high}");
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let rng = &mut Rng::new(1);
        let holds = |_: &u32| {
            let truth = 700 + rng.below(2800) as i32;
            let mut rating = unrated();
            for round in 0..8 {
                let index = rating.neighbours()[round % 2];
                let chance = expected_score((truth - rating.levels[index]).into());
                (0..4).for_each(|_| rating.results[index].0[(0..2).filter(|_| rng.chance(chance)).count() * 2] += 1);
            }
            let [low, _, high] = rating.estimate();
            (low..=high).contains(&truth)
        };
        let held = (0..200).filter(holds).count();
        assert!((182..198).contains(&held), "{held}");
    }

    #[test]
    fn a_side_that_never_scores_is_off_the_scale() {
        let mut rating = unrated();
        rating.results[0] = Pairs([200, 0, 0, 0, 0]);
        assert!(rating.estimate()[2] < 400 && rating.to_string().contains("too weak"), "{rating}");
    }
}
