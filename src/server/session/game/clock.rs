//! A stored game's clock. A person's time runs with play time, and an AI is charged only for its thinking.

use std::time::Duration;

use crate::rules::Seat;
use crate::rules::clock::{Clock, TimeControl};
use crate::rules::history::Ending;
use crate::server::session::{Result, Session};
use crate::server::wire::NewClock;

/// The default limit on a first move, and on each move of a rated game.
pub(crate) const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long an AI's turn waits for a client to ask for it, before the server plays it.
pub(crate) const AI_WAIT_MS: i64 = 2000;

#[derive(Clone, Copy)]
pub(crate) struct Timer {
    /// The remaining times as they were at `since`.
    pub clock: Clock,
    /// The limit on each person's move until the game has started.
    pub first_move: Duration,
    /// The play time up to which this turn has been charged. `None` means that the turn begins when the game is stored.
    pub since: Option<i64>,
    /// The most moves that the game has ever had. A move that is played again earns no increment.
    pub most_moves: usize,
}

impl Timer {
    pub(crate) fn asked_for(clock: &NewClock) -> Result<Self> {
        Ok(Self::new(clock.control()?, clock.first_move_ms.map(|time| Duration::from_millis(time.0))))
    }

    pub(crate) fn new(control: TimeControl, first_move: Option<Duration>) -> Self {
        let usual = match control {
            TimeControl::Move(limit) => limit.max(DAY),
            TimeControl::Game { .. } => DAY,
        };
        Self { clock: Clock::new(control), first_move: first_move.unwrap_or(usual), since: None, most_moves: 0 }
    }
}

impl Session {
    fn person_to_move(&self) -> Option<Seat> {
        self.game.turn().filter(|seat| self.players[seat.index()].is_human())
    }

    /// The seat whose time is running, if the game has a clock.
    pub(crate) fn running_seat(&self) -> Option<Seat> {
        self.person_to_move().filter(|_| self.has_started())
    }

    /// The play time at which the person to move runs out of time.
    pub(crate) fn deadline(&self) -> Option<i64> {
        let timer = self.timer?;
        let seat = self.person_to_move()?;
        let left = if self.has_started() { timer.clock.remaining(seat) } else { timer.first_move };
        Some(timer.since?.saturating_add(left.as_millis() as i64))
    }

    /// When the server plays the AI's turn. Otherwise a person could stop the clock for good by not asking for it.
    pub(crate) fn ai_due(&self) -> Option<i64> {
        let since = self.timer?.since?;
        (self.ai_to_move().is_some() && self.has_human()).then(|| since.saturating_add(AI_WAIT_MS))
    }

    /// Charges the elapsed time to the seat to move. Every write does this first, as it may change whose time runs.
    pub(crate) fn read_clock(&mut self, now: i64) {
        if let Some(seat) = self.running_seat()
            && let Some(Timer { clock, since: Some(since), .. }) = &mut self.timer
            && now > *since
        {
            clock.spend(seat, Duration::from_millis(now.abs_diff(*since)));
            *since = now;
        }
    }

    /// Ends the game at its deadline.
    pub(crate) fn run_out_of_time(&mut self) -> Result<()> {
        let ending = if self.has_started() { Ending::Timeout(self.mover()?) } else { Ending::Aborted };
        self.note_leaving(self.mover()?);
        self.read_clock(self.deadline().unwrap_or(i64::MIN));
        Ok(self.game.end(ending)?)
    }

    /// Call this after any change of who is to move.
    pub(crate) fn begin_turn(&mut self) {
        if let Some(timer) = &mut self.timer {
            timer.since = None;
        }
    }

    /// Completes a move by `seat`. An AI is charged `thinking`. Until the game has started, moves cost no time and earn
    /// no increment.
    pub(crate) fn press_clock(&mut self, seat: Seat, thinking: Duration) {
        let has_started = self.has_started();
        let Some(timer) = &mut self.timer else { return };
        let moves = self.game.notes().len();
        if has_started {
            timer.clock.spend_without_losing(seat, thinking);
            // Neither a replayed move nor a seat that moves again earns an increment.
            let next = self.game.turn().filter(|_| moves > timer.most_moves).unwrap_or(seat);
            timer.clock.press(seat, next);
        }
        timer.most_moves = timer.most_moves.max(moves);
        self.begin_turn();
    }

    /// How long the seat to move can afford to think. In a rated game an AI must play at its rating, on any clock.
    pub(crate) fn budget(&self) -> Option<Duration> {
        Some(self.timer.filter(|_| !self.is_rated)?.clock.budget(self.game.turn()?))
    }
}
