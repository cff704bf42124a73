//! A game at the keyboard, and what its players may do to it.

use std::time::{Duration, Instant};

use crate::cli::setup::{ClockFlags, milliseconds};
use crate::engine::{Decision, Limits, Pacing};
use crate::games::Variant;
use crate::games::agents::{self, Bot, Steps, Timed};
use crate::rules::clock::Clock;
use crate::rules::history::{Ending, History, NoUndo};
use crate::rules::{MoveError, Seat, Status};

#[derive(clap::Args)]
pub(super) struct Rules {
    /// Milliseconds that gomoku's search takes for a move or a hint
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    time_ms: u32,
    /// Refuse hints
    #[arg(long)]
    no_hints: bool,
    /// Refuse to take moves back
    #[arg(long)]
    no_undo: bool,
    #[command(flatten)]
    clock: ClockFlags,
}

pub(super) struct Sitting<G: Variant> {
    pub history: History<G>,
    /// The AI and its seat, or `None` between two people.
    pub opponent: Option<(Seat, Bot)>,
    pub clock: Option<Clock>,
    /// Where `new` goes back to.
    opening: History<G>,
    rules: Rules,
    adviser: Bot,
    seed: u64,
    /// When the clock was last read; `None` until a person's first move starts it.
    running_since: Option<Instant>,
}

impl<G: Variant> Sitting<G> {
    pub(super) fn new(opening: History<G>, opponent: Option<(Seat, Bot)>, rules: Rules, seed: u64) -> Self {
        Self {
            history: opening.clone(),
            opponent,
            clock: rules.clock.control().map(Clock::new),
            opening,
            rules,
            adviser: Bot::strongest::<G>(),
            seed,
            running_since: None,
        }
    }

    pub(super) fn start_again(&mut self) {
        self.history = self.opening.clone();
        self.clock = self.rules.clock.control().map(Clock::new);
        self.seed = self.seed.wrapping_add(1);
        self.running_since = None;
    }

    /// Charges the person to move for the time that has passed. True if that ends the game.
    pub(super) fn run_clock(&mut self) -> bool {
        let Some(since) = self.running_since else { return false };
        self.running_since = Some(Instant::now());
        let Some((clock, seat)) = self.clock.as_mut().zip(self.history.turn()) else { return false };
        clock.spend(seat, since.elapsed());
        clock.remaining(seat).is_zero() && self.history.end(Ending::Timeout(seat)).is_ok()
    }

    /// Plays a person's move.
    pub(super) fn play(&mut self, mv: G::Move) -> Result<(), MoveError> {
        self.advance(mv, false)?;
        self.running_since = Some(Instant::now());
        Ok(())
    }

    fn advance(&mut self, mv: G::Move, is_proven_win: bool) -> Result<(), MoveError> {
        let note = self.history.play(mv)?;
        note.is_proven_win = is_proven_win;
        let seat = note.seat;
        if let Some(clock) = self.clock.as_mut().filter(|_| self.running_since.is_some()) {
            clock.press(seat, self.history.position().turn());
        }
        Ok(())
    }

    /// Plays the AI's turn, if it is due.
    pub(super) fn reply(&mut self) -> Result<Vec<Decision<G::Move>>, MoveError> {
        let turn = self.history.turn();
        let Some((seat, bot)) = self.opponent.as_mut().filter(|(seat, _)| Some(*seat) == turn) else {
            return Ok(Vec::new());
        };
        let seat = *seat;
        let budget = self.clock.map(|clock| clock.budget(seat));
        let deadline = Instant::now() + milliseconds(self.rules.time_ms).min(budget.unwrap_or(Duration::MAX));
        let has_proven_win = self.history.mover_has_proven_win();
        let limits = Limits { has_proven_win, pacing: Pacing::Thrifty, ..bot.settings.limits(Some(deadline), budget) };
        let mut decisions = Vec::new();
        for Timed { decision, time } in bot.take_turn(&self.history, limits, self.seed, Steps::WholeTurn) {
            if let Some(clock) = self.clock.as_mut().filter(|_| self.running_since.is_some()) {
                clock.spend_without_losing(seat, time);
            }
            self.advance(decision.mv, decision.evaluation.is_proven_win())?;
            decisions.push(decision);
        }
        self.running_since = self.running_since.map(|_| Instant::now());
        Ok(decisions)
    }

    pub(super) fn hint(&mut self) -> Result<Decision<G::Move>, &'static str> {
        if self.rules.no_hints {
            return Err("this game is played without hints");
        }
        self.advice().ok_or("the game is over; undo a move to see what was better")
    }

    fn advice(&mut self) -> Option<Decision<G::Move>> {
        self.history.turn()?;
        let limits = self.adviser.settings.limits(Some(Instant::now() + milliseconds(self.rules.time_ms)), None);
        let limits = Limits { pacing: Pacing::WholeTime, ..limits };
        Some(self.adviser.take_turn(&self.history, limits, self.seed, Steps::One).pop()?.decision)
    }

    pub(super) fn undo(&mut self) -> Result<(), &'static str> {
        if self.rules.no_undo {
            return Err("this game is played without undo");
        }
        let ai = self.opponent.as_ref().map(|(seat, _)| *seat);
        self.history.undo(Seat::BOTH.map(|seat| Some(seat) != ai)).map_err(|refusal| match refusal {
            NoUndo::NothingPlayed => "you have made no move to take back",
            NoUndo::LostOnTime => "a loss on time cannot be taken back; type new",
        })
    }

    pub(super) fn resign(&mut self) -> Result<(), String> {
        let seat = self.history.position().turn();
        self.history.end(Ending::Resignation(seat)).map_err(|refusal| refusal.to_string())
    }

    /// True if the draw is agreed.
    pub(super) fn offer_draw(&mut self) -> Result<bool, MoveError> {
        let seat = self.history.turn().ok_or(MoveError::GameOver)?;
        if self.opponent.is_none() {
            self.history.offer_draw(seat)?;
        } else if agents::accepts_draw(self.advice().and_then(|decision| decision.evaluation.win_probability), false) {
            self.history.end(Ending::Agreement)?;
        }
        Ok(self.history.status() == Status::Drawn)
    }
}
