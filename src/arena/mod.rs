//! Matches between agents and Gomocup programs, and both ends of the Gomocup protocol.

pub(crate) mod brain;
pub(crate) mod openings;
mod player;
mod program;
mod protocol;
mod referee;
mod report;
mod statistics;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

pub(crate) use player::{Effort, Entrant};
pub(crate) use program::Program;
pub(crate) use referee::Played;
use referee::Referee;
pub(crate) use report::Report;
pub(crate) use statistics::{Pairs, Sprt, elo};

use crate::rules::clock::TimeControl;
use crate::rules::{Game, Seat};

/// Pairs of games: both start from one opening, and the sides swap seats for the second.
pub(crate) struct Match<G: Game> {
    pub start: G,
    pub sides: [Entrant<G>; 2],
    pub openings: openings::Openings<G>,
    pub pairs: usize,
    pub seed: u64,
    /// How many pairs are played at once.
    pub concurrency: usize,
    pub clock: Option<TimeControl>,
    /// How long a move may exceed its time limit before the game is forfeited.
    pub grace: Duration,
    /// A sequential test that ends the match as soon as it reaches a verdict.
    pub sprt: Option<Sprt>,
    /// Which seat holds black at the end, in a game whose seats may swap colours.
    pub black_seat: Option<fn(&G) -> Seat>,
}

impl<G: Game> Match<G> {
    /// Plays the match, and calls `watch` after each pair. Pairs are counted in the order of their openings, so that
    /// neither the result nor a sequential test depends on which finished first.
    pub(crate) fn run(&self, mut watch: impl FnMut(&Report, &[Played<G>; 2]) -> io::Result<()>) -> io::Result<Report> {
        let next = &AtomicUsize::new(0);
        let stop = &AtomicBool::new(false);
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.concurrency.min(self.pairs)) {
                scope.spawn(move || {
                    let mut referee = Referee::new(self, stop);
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    numbers
                        .take_while(|&pair| pair < self.pairs && !stop.load(Relaxed))
                        .all(|pair| sender.send((pair, referee.play_pair(pair))).is_ok())
                });
            }
            let report = self.tally(finished, &mut watch);
            stop.store(true, Relaxed);
            report
        })
    }

    fn tally(
        &self,
        finished: mpsc::Receiver<(usize, io::Result<[Played<G>; 2]>)>,
        watch: &mut impl FnMut(&Report, &[Played<G>; 2]) -> io::Result<()>,
    ) -> io::Result<Report> {
        let mut report = Report::new(self.sides.each_ref().map(|side| side.name.clone()), self.sprt);
        let mut waiting = BTreeMap::new();
        for (pair, games) in finished {
            waiting.insert(pair, games?);
            while let Some(games) = waiting.remove(&(report.games() / 2)) {
                report.add(&games, self.black_seat);
                watch(&report, &games)?;
                if report.is_decided() {
                    return Ok(report);
                }
            }
        }
        Ok(report)
    }
}
