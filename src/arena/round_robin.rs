//! A round robin: every side plays a match against every other, from the same openings.

use std::cmp::Reverse;
use std::{fmt, io};

use serde_json::json;

use super::conduct::Conduct;
use super::{Arena, Entrant, Played, Report};
use crate::games::Variant;

/// The fit of the ratings ends when no strength changes by more than this share, or after so many steps.
const TOLERANCE: f64 = 1e-9;
const MOST_STEPS: usize = 10_000;

/// The results of a round robin, with the sides in the order that they were named.
pub(crate) struct Standings {
    sides: Vec<Conduct>,
    /// `half_points[a][b]` is what side `a` scored against side `b`.
    half_points: Vec<Vec<usize>>,
    games_a_match: usize,
}

impl<G: Variant> Arena<G> {
    /// Plays `pairs` between each two of `sides`, of which there are at least two.
    pub(crate) fn round_robin(
        &self,
        sides: &[Entrant<G>],
        pairs: usize,
        mut watch: impl FnMut(&Report, &[Played<G>; 2]) -> io::Result<()>,
    ) -> io::Result<Standings> {
        // A program that cannot be run is found before the first game, and not an hour later.
        for side in sides {
            (side.launch)().map_err(|error| io::Error::other(format!("{}: {error}", side.name)))?;
        }
        let mut standings = Standings {
            sides: sides.iter().map(|side| Conduct::new(&side.name)).collect(),
            half_points: vec![vec![0; sides.len()]; sides.len()],
            games_a_match: 2 * pairs,
        };
        let mut played = 0;
        for (a, b) in (0..sides.len()).flat_map(|a| (a + 1..sides.len()).map(move |b| (a, b))) {
            self.play([&sides[a], &sides[b]], 0..pairs, |report, pair| {
                for (index, (side, opponent)) in [(a, b), (b, a)].into_iter().enumerate() {
                    standings.sides[side].add_pair(index, pair, played);
                    standings.half_points[side][opponent] +=
                        pair.iter().map(|game| game.outcome(index) as usize).sum::<usize>();
                }
                played += 2;
                watch(report, pair)
            })?;
        }
        Ok(standings)
    }
}

/// One side's line in the standings.
struct Row {
    side: usize,
    /// From 1. Sides with equal points share a rank.
    rank: usize,
    points: f64,
    elo: i64,
}

impl Standings {
    fn games_a_side(&self) -> usize {
        self.games_a_match * (self.sides.len() - 1)
    }

    fn totals(&self) -> Vec<usize> {
        self.half_points.iter().map(|row| row.iter().sum()).collect()
    }

    fn points(&self, side: usize, opponent: usize) -> Option<f64> {
        (side != opponent).then(|| self.half_points[side][opponent] as f64 / 2.0)
    }

    /// The Bradley-Terry ratings that best explain the results, by Zermelo's iteration, with a mean of 0. Each side gets
    /// one virtual draw, shared among its opponents, so that a side that won or lost everything has a finite rating.
    fn elos(&self) -> Vec<f64> {
        let count = self.sides.len();
        let games = self.games_a_match as f64 + 1.0 / (count - 1) as f64;
        let points: Vec<f64> = self.totals().into_iter().map(|halves| (halves + 1) as f64 / 2.0).collect();
        let mut strengths = vec![1.0; count];
        for _ in 0..MOST_STEPS {
            let mut change: f64 = 0.0;
            for side in 0..count {
                let opponents = (0..count).filter(|&other| other != side);
                let expected: f64 = opponents.map(|other| games / (1.0 + strengths[other] / strengths[side])).sum();
                strengths[side] *= points[side] / expected;
                change = change.max((points[side] / expected - 1.0).abs());
            }
            if change < TOLERANCE {
                break;
            }
        }
        let elos = strengths.iter().map(|strength| 400.0 * f64::log10(*strength));
        let mean = elos.clone().sum::<f64>() / count as f64;
        elos.map(|elo| elo - mean).collect()
    }

    /// The best side comes first.
    fn rows(&self) -> Vec<Row> {
        let totals = self.totals();
        let row = |(side, elo): (usize, f64)| Row {
            side,
            rank: 1 + totals.iter().filter(|&&other| other > totals[side]).count(),
            points: totals[side] as f64 / 2.0,
            elo: elo.round() as i64,
        };
        let mut rows: Vec<Row> = self.elos().into_iter().enumerate().map(row).collect();
        rows.sort_by_key(|row| Reverse(totals[row.side]));
        rows
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        let rows = self.rows();
        let standing = |row: &Row| {
            let conduct = &self.sides[row.side];
            json!({
                "rank": row.rank,
                "name": conduct.name,
                "games": self.games_a_side(),
                "points": row.points,
                "score": row.points / self.games_a_side() as f64,
                "elo": row.elo,
                "against": rows.iter().map(|other| self.points(row.side, other.side)).collect::<Vec<_>>(),
                "forfeits": conduct.forfeits.len(),
                "counts": conduct.counts,
            })
        };
        json!({"standings": rows.iter().map(standing).collect::<Vec<_>>()})
    }

    /// The forfeits and counts of each side that has any.
    pub(crate) fn incidents(&self) -> String {
        self.sides.iter().filter(|side| side.is_notable()).flat_map(|side| ["\n".into(), side.to_string()]).collect()
    }
}

/// Names come last on a line, so that the columns stay straight whatever their length and script.
impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let games = self.games_a_side();
        writeln!(out, "Standings, after {games} games each\nRank   Points   Score    Elo  Name")?;
        for Row { side, rank, points, elo } in &rows {
            let score = 100.0 * points / games as f64;
            writeln!(out, "{rank:>4} {points:>8.1} {score:>6.1}% {elo:>+6}  {}", self.sides[*side].name)?;
        }

        let width = self.games_a_match.to_string().len() + " .5".len();
        write!(out, "\nPoints of each row against each column, out of {}\n    ", self.games_a_match)?;
        (1..=rows.len()).try_for_each(|column| write!(out, "{column:>width$}"))?;
        for (number, row) in (1..).zip(&rows) {
            write!(out, "\n{number:>4}")?;
            for other in &rows {
                let points = self.points(row.side, other.side).map_or("-".into(), |points| points.to_string());
                write!(out, "{points:>width$}")?;
            }
            write!(out, "  {}", self.sides[row.side].name)?;
        }
        write!(out, "\n{}", self.incidents())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::expected_score;

    fn standings(games_a_match: usize, half_points: Vec<Vec<usize>>) -> Standings {
        let sides = (b'a'..).take(half_points.len()).map(|name| Conduct::new(&char::from(name).to_string())).collect();
        Standings { sides, half_points, games_a_match }
    }

    #[test]
    fn the_ratings_behind_the_results_are_found_again() {
        let truth = [-300.0, 250.0, 0.0, 50.0];
        let scored =
            |own: f64, other: f64| if own == other { 0 } else { (2e5 * expected_score(own - other)).round() as usize };
        let half_points = truth.map(|own| truth.map(|other| scored(own, other)).into()).into();
        let rows = standings(100_000, half_points).rows();
        assert_eq!(
            rows.iter().map(|row| (row.side, row.elo)).collect::<Vec<_>>(),
            [(1, 250), (3, 50), (2, 0), (0, -300)]
        );
    }

    #[test]
    fn a_sweep_has_a_finite_rating_and_equal_points_share_a_rank() {
        let table = standings(2, vec![vec![0, 2, 0], vec![2, 0, 0], vec![4, 4, 0]]).to_string();
        let expected = "\
Standings, after 4 games each
Rank   Points   Score    Elo  Name
   1      4.0  100.0%   +254  c
   2      1.0   25.0%   -127  a
   2      1.0   25.0%   -127  b

Points of each row against each column, out of 2
       1   2   3
   1   -   2   2  c
   2   0   -   1  a
   3   0   1   -  b
";
        assert_eq!(table, expected);
    }
}
