//! Elo, its error bars and the sequential test. The unit is a pair of games, because an opening that
//! favours one colour ties its two games together.

/// 95% of a normal distribution lies within this many standard deviations.
const Z_95: f64 = 1.96;

/// How many pairs the first side scored 0, ½, 1, 1½ and 2 points in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pairs(pub [u32; 5]);

impl Pairs {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|halves| self.0[halves] + other.0[halves]))
    }

    pub(crate) fn count(self) -> u32 {
        self.0.iter().sum()
    }

    fn sum(self, value: impl Fn(f64) -> f64) -> f64 {
        (0u8..).zip(self.0).map(|(halves, pairs)| f64::from(pairs) * value(f64::from(halves) / 4.0)).sum()
    }

    /// The first side's mean score, from 0 to 1.
    pub(crate) fn score(self) -> f64 {
        self.sum(|score| score) / f64::from(self.count())
    }

    /// The variance of a pair's score. One virtual pair is added at each extreme, so that a short run of equal results
    /// does not look certain.
    fn variance(self) -> f64 {
        let mean = self.score();
        let square = |score: f64| (score - mean).powi(2);
        (self.sum(square) + square(0.0) + square(1.0)) / f64::from(self.count() + 1)
    }

    /// The 95% interval of the score.
    pub(crate) fn interval(self) -> [f64; 2] {
        let margin = Z_95 * (self.variance() / f64::from(self.count())).sqrt();
        [self.score() - margin, self.score() + margin].map(|score| score.clamp(0.0, 1.0))
    }
}

/// The Elo difference that gives `score`. The result is infinite for a score of 0 or 1.
pub(crate) fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test of whether the first side is `low` or `high` Elo stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
    /// The chance of accepting either hypothesis when the other is true.
    pub error: f64,
}

/// Reads `LOW,HIGH`, and takes the usual error of 5%.
impl std::str::FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        match text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((low, high)) if low < high => Ok(Self { low, high, error: 0.05 }),
            _ => Err("give two Elo differences within 1000, the lower first, such as 0,10"),
        }
    }
}

impl Sprt {
    /// The log-likelihood ratio, in the normal approximation.
    pub(crate) fn ratio(self, pairs: Pairs) -> f64 {
        let low = expected_score(self.low);
        let high = expected_score(self.high);
        f64::from(pairs.count()) * (high - low) * (2.0 * pairs.score() - low - high) / (2.0 * pairs.variance())
    }

    pub(super) fn bound(self) -> f64 {
        ((1.0 - self.error) / self.error).ln()
    }

    /// `Some(true)` if `high` is accepted, `Some(false)` if `low` is, and `None` while the test is undecided.
    pub(crate) fn verdict(self, pairs: Pairs) -> Option<bool> {
        let ratio = self.ratio(pairs);
        (ratio.abs() >= self.bound()).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn add_pair(pairs: &mut Pairs, true_elo: f64, rng: &mut Rng) {
        pairs.0[(0..2).filter(|_| rng.chance(expected_score(true_elo))).count() * 2] += 1;
    }

    #[test]
    fn three_points_in_four_is_191_elo() {
        assert_eq!(elo(Pairs([0, 0, 5, 0, 5]).score()).round(), 191.0);
        assert_eq!((elo(0.5), elo(1.0), elo(0.0)), (0.0, f64::INFINITY, f64::NEG_INFINITY));
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let rng = &mut Rng::new(1);
        let holds = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..100).for_each(|_| add_pair(&mut pairs, 80.0, rng));
            let [low, high] = pairs.interval().map(elo);
            (low..high).contains(&80.0)
        };
        let held = (0..2000).filter(holds).count();
        assert!((1870..1940).contains(&held), "{held}");
    }

    #[test]
    fn equal_results_still_leave_doubt() {
        let [low, high] = Pairs([0, 0, 0, 0, 10]).interval();
        assert!((0.7..0.9).contains(&low) && high == 1.0, "{low} {high}");
        assert_eq!(Sprt { low: 0.0, high: 10.0, error: 0.05 }.verdict(Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_is_allowed_to() {
        let sprt = Sprt { low: 0.0, high: 40.0, error: 0.05 };
        let rng = &mut Rng::new(2);
        for (true_elo, right) in [(0.0, false), (40.0, true)] {
            let is_wrong = |_: &u32| {
                let mut pairs = Pairs::default();
                let mut verdicts = std::iter::repeat_with(|| {
                    add_pair(&mut pairs, true_elo, rng);
                    sprt.verdict(pairs)
                });
                verdicts.find_map(|verdict| verdict) != Some(right)
            };
            let wrong = (0..500).filter(is_wrong).count();
            assert!((10..40).contains(&wrong), "{wrong} of 500 at {true_elo}");
        }
    }
}
