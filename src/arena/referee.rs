//! One game, played by the rules and against the clock.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::Arena;
use super::player::{Answer, Entrant, Forfeit, MatchPlayer, Turn};
use crate::engine::Outcome;
use crate::rng::Rng;
use crate::rules::clock::Clock;
use crate::rules::history::{Ending, History};
use crate::rules::{Game, Seat, Status};

/// A finished game. Sides are numbered as in the match; seats are the game's.
pub(crate) struct Played<G: Game> {
    /// The whole game, including the opening. A forfeit is recorded as a resignation.
    pub history: History<G>,
    /// The side in the first seat.
    pub first: usize,
    /// The loser's fault, if that is how the game ended.
    pub forfeit: Option<Forfeit>,
    pub(super) move_stats: Vec<MoveStats>,
}

/// The statistics of one move.
pub(super) struct MoveStats {
    pub side: usize,
    pub time: Duration,
    pub late: bool,
    pub proof: Option<Outcome>,
    pub counts: Vec<String>,
}

impl<G: Game> Played<G> {
    pub(crate) fn outcome(&self, side: usize) -> Outcome {
        match self.history.status() {
            Status::Won(winner) if self.side(winner) == side => Outcome::Win,
            Status::Won(_) => Outcome::Loss,
            Status::Active | Status::Drawn => Outcome::Draw,
        }
    }

    pub(super) fn side(&self, seat: Seat) -> usize {
        self.first ^ seat.index()
    }

    fn forfeited(mut self, seat: Seat, forfeit: Forfeit) -> io::Result<Self> {
        self.history.end(Ending::Resignation(seat)).map_err(io::Error::other)?;
        Ok(Self { forfeit: Some(forfeit), ..self })
    }
}

/// Runs one thread's games, and keeps its players from one to the next.
pub(super) struct Referee<'a, G: Game> {
    pub arena: &'a Arena<G>,
    pub sides: [&'a Entrant<G>; 2],
    pub stop: &'a AtomicBool,
    /// How many of its latest games in this match each side has lost on time.
    pub timeouts_in_a_row: &'a [AtomicUsize; 2],
    pub players: [Option<Box<dyn MatchPlayer<G>>>; 2],
}

impl<G: Game> Referee<'_, G> {
    pub(super) fn play_pair(&mut self, pair: usize) -> io::Result<[Played<G>; 2]> {
        let mut opening = History::new(self.arena.start.clone());
        for mv in (self.arena.openings)(pair) {
            opening.play(mv).map_err(io::Error::other)?;
        }
        Ok([self.play(opening.clone(), pair, 0)?, self.play(opening, pair, 1)?])
    }

    fn play(&mut self, history: History<G>, pair: usize, first: usize) -> io::Result<Played<G>> {
        let mut played = Played { history, first, forfeit: None, move_stats: Vec::new() };
        let timeouts = Seat::BOTH.map(|seat| &self.timeouts_in_a_row[played.side(seat)]);
        if let Some(most) = self.arena.withdraws_after
            && let Some(seat) = Seat::BOTH.into_iter().find(|seat| timeouts[seat.index()].load(Relaxed) >= most)
        {
            return played.forfeited(seat, Forfeit::Withdrawn(most));
        }
        let mut seated = |side: usize| self.players[side].take().map_or_else(&self.sides[side].launch, Ok);
        let mut players = [seated(0)?, seated(1)?];
        let mut rng = Rng::stream(self.arena.seed, (2 * pair + first) as u64);
        let finish = self.play_out(&mut players, &mut played, &mut rng);
        self.players = players.map(Some);
        for (seat, timeouts) in Seat::BOTH.into_iter().zip(timeouts) {
            match finish {
                Err((loser, Forfeit::OutOfTime(_))) if loser == seat => _ = timeouts.fetch_add(1, Relaxed),
                _ => timeouts.store(0, Relaxed),
            }
        }
        let Err((seat, forfeit)) = finish else { return Ok(played) };
        self.players[played.side(seat)] = None;
        played.forfeited(seat, forfeit)
    }

    fn play_out(
        &self,
        players: &mut [Box<dyn MatchPlayer<G>>; 2],
        played: &mut Played<G>,
        rng: &mut Rng,
    ) -> Result<(), (Seat, Forfeit)> {
        let mut clock = self.arena.clock.map(Clock::new);
        for seat in Seat::BOTH {
            players[played.side(seat)].new_game(&self.arena.start, clock).map_err(|forfeit| (seat, forfeit))?;
        }
        while let Some(seat) = played.history.turn().filter(|_| !self.stop.load(Relaxed)) {
            let history = &played.history;
            let grace = self.arena.grace;
            let goes_on = history.notes().last().is_some_and(|last| last.seat == seat) && !played.move_stats.is_empty();
            let turn =
                Turn { game: history.position(), moves: history.moves(), goes_on, clock, grace, stop: self.stop };
            players[played.side(seat)]
                .choose(&turn, rng)
                .and_then(|answer| self.accept(answer, seat, played, &mut clock))
                .map_err(|forfeit| (seat, forfeit))?;
        }
        Ok(())
    }

    /// Plays a move, unless it is late or illegal.
    fn accept(
        &self,
        Answer { mv, time, proof, counts }: Answer<G::Move>,
        seat: Seat,
        played: &mut Played<G>,
        clock: &mut Option<Clock>,
    ) -> Result<(), Forfeit> {
        let side = played.side(seat);
        let excess = self.sides[side].time_limit.and_then(|limit| time.checked_sub(limit));
        played.move_stats.push(MoveStats { side, time, late: excess.is_some(), proof, counts });
        if excess.is_some_and(|excess| excess > self.arena.grace) {
            return Err(Forfeit::OutOfTime(format!("a move took {} ms", time.as_millis())));
        }
        if let Some(left) = clock.map(|clock| clock.remaining(seat)).filter(|&left| time >= left) {
            let cause = format!("a move took {} ms, with {} on the clock", time.as_millis(), left.as_millis());
            return Err(Forfeit::OutOfTime(cause));
        }
        played.history.play(mv).map_err(|refusal| Forfeit::Illegal(refusal.to_string()))?;
        if let Some(clock) = clock {
            clock.spend(seat, time);
            clock.press(seat, played.history.position().turn());
        }
        Ok(())
    }
}
