//! The running results of a match.

use std::fmt;

use super::conduct::Conduct;
use super::referee::Played;
use super::statistics::{Pairs, Sprt, elo};
use crate::games::Variant;

/// The results so far. Scores are from the first side's point of view.
#[derive(Debug)]
pub(crate) struct Report {
    pub(super) sides: [Conduct; 2],
    /// Losses, draws and wins.
    pub(super) results: [usize; 3],
    pub pairs: Pairs,
    /// The half points scored by seat 0. `black` counts black's, in games where seats can swap colours.
    first_seat: usize,
    black: Option<usize>,
    sprt: Option<Sprt>,
}

impl Report {
    pub(super) fn new(names: [&str; 2], sprt: Option<Sprt>) -> Self {
        let sides = names.map(Conduct::new);
        Self { sides, results: [0; 3], pairs: Pairs::default(), first_seat: 0, black: None, sprt }
    }

    pub(crate) fn games(&self) -> usize {
        self.results.iter().sum()
    }

    pub(crate) fn name(&self, side: usize) -> &str {
        &self.sides[side].name
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(self.pairs).is_some())
    }

    pub(super) fn add<G: Variant>(&mut self, pair: &[Played<G>; 2]) {
        self.pairs.0[pair.iter().map(|game| game.outcome(0) as usize).sum::<usize>()] += 1;
        let earlier = self.games();
        self.sides.iter_mut().enumerate().for_each(|(index, side)| side.add_pair(index, pair, earlier));
        for game in pair {
            self.results[game.outcome(0) as usize] += 1;
            self.first_seat += game.outcome(game.first) as usize;
            if let Some(seat) = game.history.position().black_seat() {
                *self.black.get_or_insert(0) += game.outcome(game.side(seat)) as usize;
            }
        }
    }

    /// The standing in one line.
    pub(crate) fn standing(&self) -> String {
        let [losses, draws, wins] = self.results;
        let score = self.pairs.score();
        let test = self.sprt.map_or_else(String::new, |sprt| format!(", LLR {:+.2}", sprt.ratio(self.pairs)));
        format!("+{wins} ={draws} -{losses}, {:.1}%, Elo {:+.0}{test}", 100.0 * score, elo(score))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.results;
        let score = self.pairs.score();
        let [low, high] = self.pairs.interval();
        writeln!(out, "{} against {}: {} games", self.name(0), self.name(1), self.games())?;
        writeln!(out, "  games     {wins} won, {draws} drawn, {losses} lost")?;
        let [none, half, one, most, both] = self.pairs.0;
        writeln!(out, "  pairs     2-0: {both}, 1.5-0.5: {most}, 1-1: {one}, 0.5-1.5: {half}, 0-2: {none}")?;
        writeln!(out, "  score     {:.1}% (95% interval {:.1}% to {:.1}%)", 100.0 * score, 100.0 * low, 100.0 * high)?;
        writeln!(out, "  Elo       {:+.0} (95% interval {:+.0} to {:+.0})", elo(score), elo(low), elo(high))?;
        let percent = |half_points: usize| 50.0 * half_points as f64 / self.games().max(1) as f64;
        let black = self.black.map_or_else(String::new, |black| format!(", black {:.1}%", percent(black)));
        writeln!(out, "  fairness  seat 0 scored {:.1}%{black}", percent(self.first_seat))?;
        if let Some(sprt) = self.sprt {
            let verdict = match sprt.verdict(self.pairs) {
                Some(true) => format!("accepted, {:+} Elo rather than {:+}", sprt.high, sprt.low),
                Some(false) => format!("rejected, {:+} Elo rather than {:+}", sprt.low, sprt.high),
                None => "undecided, play more games".to_owned(),
            };
            writeln!(out, "  SPRT      {verdict} (LLR {:+.2}, bounds ±{:.2})", sprt.ratio(self.pairs), sprt.bound())?;
        }
        self.sides.iter().try_for_each(|side| write!(out, "\n{side}"))
    }
}
