//! How one side behaved in its games: its thinking time, its proofs and its forfeits.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::player::Forfeit;
use super::referee::Played;
use crate::engine::Outcome;
use crate::rules::Game;

/// The most forfeits, games with a contradicted proof, and kinds of counted event that are listed.
const LISTED: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Conduct {
    pub name: String,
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
    /// How often a program sent each of its `COUNT` lines.
    pub counts: BTreeMap<String, usize>,
}

impl Conduct {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether there is more to tell than times and proofs.
    pub(super) fn is_notable(&self) -> bool {
        !self.forfeits.is_empty() || !self.counts.is_empty()
    }

    /// What to do about the side's losses on time, as a line, if it has any.
    pub(super) fn advice(&self) -> &'static str {
        let was_slow = self.forfeits.iter().any(|(_, cause)| matches!(cause, Forfeit::OutOfTime(_)));
        if was_slow { "\nTo give it longer for a move, write its side as FILE,time-ms=5000." } else { "" }
    }

    /// Adds a pair in which this was the side `index`, after `earlier` games of the whole event.
    pub(super) fn add_pair<G: Game>(&mut self, index: usize, pair: &[Played<G>; 2], earlier: usize) {
        pair.iter().zip(earlier + 1..).for_each(|(game, number)| self.add(index, game, number));
    }

    fn add<G: Game>(&mut self, index: usize, game: &Played<G>, number: usize) {
        let outcome = game.outcome(index);
        self.forfeits.extend(game.forfeit.clone().filter(|_| outcome == Outcome::Loss).map(|cause| (number, cause)));
        for stats in game.move_stats.iter().filter(|stats| stats.side == index) {
            self.moves += 1;
            self.time += stats.time;
            self.longest = self.longest.max(stats.time);
            self.late += usize::from(stats.late);
            for event in &stats.counts {
                if self.counts.len() < LISTED || self.counts.contains_key(event) {
                    *self.counts.entry(event.clone()).or_default() += 1;
                }
            }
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

impl fmt::Display for Conduct {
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
        for (event, count) in &self.counts {
            writeln!(out, "  counted   {event}: {count}")?;
        }
        writeln!(out, "  forfeits  {}", self.forfeits.len())?;
        let mut shown = Vec::new();
        for (game, cause) in self.forfeits.iter().take(LISTED) {
            // A program's error output is shown once, however often it repeats.
            let text = cause.to_string();
            let lines = text.lines().take(if shown.contains(&cause) { 1 } else { usize::MAX });
            writeln!(out, "    game {game}: {}", lines.collect::<Vec<_>>().join("\n      | "))?;
            shown.push(cause);
        }
        match self.forfeits.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => writeln!(out, "    and {more} more"),
        }
    }
}
