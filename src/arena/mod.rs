//! Matches between agents and programs, round robins and ratings, and both ends of the Gomocup protocol.

pub(crate) mod brain;
mod conduct;
mod json_lines;
mod manager;
pub(crate) mod openings;
mod player;
mod program;
mod protocol;
mod rating;
mod referee;
mod report;
mod round_robin;
mod statistics;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

pub(crate) use player::{Effort, Entrant};
pub(crate) use program::Program;
pub(crate) use rating::Length;
pub(crate) use referee::Played;
use referee::Referee;
pub(crate) use report::Report;
pub(crate) use statistics::{Pairs, Sprt, elo, expected_score};

use crate::games::Variant;
use crate::rules::clock::TimeControl;
use crate::rules::{Game, GomokuOptions, SetupError, Tournament};

/// A side with no time limit of its own counts as hung after this long.
pub(crate) const LONGEST_MOVE: Duration = Duration::from_secs(60);

/// The conditions that matches are played under. A match is made of pairs of games: both games of a pair start from one
/// opening, and the sides swap seats for the second.
pub(crate) struct Arena<G: Game> {
    pub start: G,
    pub openings: openings::Openings<G>,
    pub seed: u64,
    /// How many pairs are played at once.
    pub concurrency: usize,
    pub clock: Option<TimeControl>,
    /// How long a move may exceed its time limit before the game is forfeited.
    pub grace: Duration,
    /// A sequential test that ends a match as soon as it reaches a verdict.
    pub sprt: Option<Sprt>,
    /// After how many games in a row lost on time a side forfeits the rest of a match unplayed. Each match counts
    /// afresh, so that standings do not depend on the order of the matches.
    pub withdraws_after: Option<usize>,
}

impl Arena<Tournament> {
    /// Conditions for measuring the engine: openings that a search of `nodes` finds even, and so much grace that a busy
    /// machine decides no game.
    pub(crate) fn even(board: GomokuOptions, nodes: u64, seed: u64, concurrency: usize) -> Result<Self, SetupError> {
        let start = Tournament::new(board.into())?;
        let openings = openings::clustered(&start, openings::GOMOKU_MOVES, seed, Some(nodes));
        Ok(Self {
            start,
            openings,
            seed,
            concurrency,
            clock: None,
            grace: LONGEST_MOVE,
            sprt: None,
            withdraws_after: None,
        })
    }
}

impl<G: Variant> Arena<G> {
    /// Plays a match of the `pairs` with these numbers, and calls `watch` after each. Pairs are counted in the order of
    /// their numbers, so that neither the result nor a sequential test depends on which finished first.
    pub(crate) fn play(
        &self,
        sides: [&Entrant<G>; 2],
        pairs: Range<usize>,
        mut watch: impl FnMut(&Report, &[Played<G>; 2]) -> io::Result<()>,
    ) -> io::Result<Report> {
        let next = &AtomicUsize::new(pairs.start);
        let stop = &AtomicBool::new(false);
        let timeouts_in_a_row = &Default::default();
        let (sender, finished) = mpsc::channel::<(usize, io::Result<_>)>();
        let tally = || {
            let mut report = Report::new(sides.map(|side| side.name.as_str()), self.sprt);
            let mut waiting = BTreeMap::new();
            for (pair, games) in finished {
                waiting.insert(pair, games?);
                while let Some(games) = waiting.remove(&(pairs.start + report.games() / 2)) {
                    report.add(&games);
                    watch(&report, &games)?;
                    if report.is_decided() {
                        return Ok(report);
                    }
                }
            }
            Ok(report)
        };
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.concurrency.min(pairs.len())) {
                scope.spawn(move || {
                    let mut referee = Referee { arena: self, sides, stop, timeouts_in_a_row, players: [None, None] };
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    numbers
                        .take_while(|&pair| pair < pairs.end && !stop.load(Relaxed))
                        .all(|pair| sender.send((pair, referee.play_pair(pair))).is_ok())
                });
            }
            let report = tally();
            stop.store(true, Relaxed);
            report
        })
    }
}
