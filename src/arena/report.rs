//! The running results of a match.

use std::fmt;
use std::time::Duration;

use super::player::Forfeit;
use super::referee::Played;
use super::statistics::{Pairs, Sprt, elo};
use crate::engine::Outcome;
use crate::games::Variant;
use crate::rules::Game;

/// The most forfeits, and games with a contradicted proof, that a report lists for each side.
const LISTED: usize = 10;

/// The results so far. Scores are from the first side's point of view.
#[derive(Debug)]
pub(crate) struct Report {
    pub(super) sides: [Side; 2],
    /// Losses, draws and wins.
    pub(super) results: [usize; 3],
    pub pairs: Pairs,
    /// The half points scored by seat 0. `black` counts black's, in games where seats can swap colours.
    first_seat: usize,
    black: Option<usize>,
    sprt: Option<Sprt>,
}

#[derive(Debug, Default)]
pub(super) struct Side {
    name: String,
    moves: usize,
    time: Duration,
    longest: Duration,
    pub late: usize,
    /// Each forfeit with the number of its game, counted from 1.
    pub forfeits: Vec<(usize, Forfeit)>,
    proofs: usize,
    /// How many moves claimed a proven win or draw that the side did not get. `contradicted_in` lists their games.
    pub contradicted: usize,
    contradicted_in: Vec<usize>,
    /// How many moves claimed a proven loss in a game that was not lost. An opponent's mistake can explain these.
    pub escaped: usize,
}

impl Report {
    pub(super) fn new(names: [String; 2], sprt: Option<Sprt>) -> Self {
        let sides = names.map(|name| Side { name, ..Side::default() });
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
        for game in pair {
            self.results[game.outcome(0) as usize] += 1;
            self.first_seat += game.outcome(game.first) as usize;
            if let Some(seat) = game.history.position().black_seat() {
                *self.black.get_or_insert(0) += game.outcome(game.side(seat)) as usize;
            }
            let number = self.games();
            self.sides.iter_mut().enumerate().for_each(|(index, side)| side.add(index, game, number));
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

impl Side {
    fn add<G: Game>(&mut self, index: usize, game: &Played<G>, number: usize) {
        let outcome = game.outcome(index);
        self.forfeits.extend(game.forfeit.clone().filter(|_| outcome == Outcome::Loss).map(|cause| (number, cause)));
        for stats in game.move_stats.iter().filter(|stats| stats.side == index) {
            self.moves += 1;
            self.time += stats.time;
            self.longest = self.longest.max(stats.time);
            self.late += usize::from(stats.late);
            let Some(proof) = stats.proof.filter(|_| game.forfeit.is_none()) else { continue };
            self.proofs += 1;
            self.escaped += usize::from(proof == Outcome::Loss && outcome > proof);
            if outcome < proof {
                self.contradicted += 1;
                self.contradicted_in.extend((self.contradicted_in.last() != Some(&number)).then_some(number));
            }
        }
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

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [total, longest] = [self.time, self.longest].map(|time| time.as_secs_f64() * 1000.0);
        let moves = self.moves;
        let mean = total / self.moves.max(1) as f64;
        let late = self.late;
        writeln!(out, "{}", self.name)?;
        writeln!(out, "  moves     {moves}, mean {mean:.3} ms, longest {longest:.1} ms, {late} past the limit")?;
        if self.proofs > 0 {
            let games: Vec<String> = self.contradicted_in.iter().take(LISTED).map(usize::to_string).collect();
            let games = if games.is_empty() { String::new() } else { format!(" (see games {})", games.join(", ")) };
            let Self { proofs, contradicted, escaped, .. } = self;
            writeln!(out, "  proofs    {proofs}, {contradicted} contradicted{games}, {escaped} proven losses escaped")?;
        }
        writeln!(out, "  forfeits  {}", self.forfeits.len())?;
        self.forfeits.iter().take(LISTED).try_for_each(|(game, cause)| writeln!(out, "    game {game}: {cause}"))?;
        match self.forfeits.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => writeln!(out, "    and {more} more"),
        }
    }
}
