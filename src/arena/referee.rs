//! One game, played by the rules and against the clock.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Match;
use super::player::{Forfeit, Player, Turn};
use crate::engine::Outcome;
use crate::game::{Game, Seat, Status};
use crate::rng::Rng;

/// A finished game. Sides are numbered as in the match; seats are the game's.
pub(crate) struct Played<G: Game> {
    /// The opening included.
    pub moves: Vec<G::Move>,
    /// The side in the first seat.
    pub first: usize,
    pub winner: Option<usize>,
    /// The loser's fault, if that is how the game ended.
    pub forfeit: Option<Forfeit>,
    pub(super) thoughts: Vec<Thought>,
}

/// How one move was made.
pub(super) struct Thought {
    pub side: usize,
    pub time: Duration,
    pub late: bool,
    pub proof: Option<Outcome>,
}

impl<G: Game> Played<G> {
    pub(crate) fn outcome(&self, side: usize) -> Outcome {
        self.winner.map_or(Outcome::Draw, |winner| if winner == side { Outcome::Win } else { Outcome::Loss })
    }

    fn side(&self, seat: Seat) -> usize {
        self.first ^ seat.index()
    }
}

/// One thread's players, kept from game to game.
pub(super) struct Table<'a, G: Game> {
    rules: &'a Match<G>,
    stop: &'a AtomicBool,
    players: [Option<Box<dyn Player<G>>>; 2],
}

impl<'a, G: Game> Table<'a, G> {
    pub(super) fn new(rules: &'a Match<G>, stop: &'a AtomicBool) -> Self {
        Self { rules, stop, players: [None, None] }
    }

    pub(super) fn play_pair(&mut self, pair: usize) -> io::Result<[Played<G>; 2]> {
        let opening = (self.rules.openings)(pair);
        Ok([self.play(&opening, pair, 0)?, self.play(&opening, pair, 1)?])
    }

    fn play(&mut self, opening: &[G::Move], pair: usize, first: usize) -> io::Result<Played<G>> {
        let mut game = self.rules.start.clone();
        opening.iter().try_for_each(|&mv| game.play(mv)).map_err(io::Error::other)?;
        let mut seated = |side: usize| self.players[side].take().map_or_else(&self.rules.sides[side].launch, Ok);
        let mut players = [seated(0)?, seated(1)?];
        let mut played = Played { moves: opening.to_vec(), first, winner: None, forfeit: None, thoughts: Vec::new() };
        let mut rng = Rng::stream(self.rules.seed, (2 * pair + first) as u64);
        let ending = self.referee(game, &mut players, &mut played, &mut rng);
        self.players = players.map(Some);
        if let Err((side, forfeit)) = ending {
            (played.winner, played.forfeit) = (Some(1 - side), Some(forfeit));
            self.players[side] = None;
        }
        Ok(played)
    }

    fn referee(
        &self,
        mut game: G,
        players: &mut [Box<dyn Player<G>>; 2],
        played: &mut Played<G>,
        rng: &mut Rng,
    ) -> Result<(), (usize, Forfeit)> {
        for side in Seat::BOTH.map(|seat| played.side(seat)) {
            players[side].new_game(&self.rules.start).map_err(|forfeit| (side, forfeit))?;
        }
        while game.status() == Status::Active && !self.stop.load(Relaxed) {
            let (side, grace) = (played.side(game.turn()), self.rules.grace);
            let turn = Turn { game: &game, moves: &played.moves, grace, stop: self.stop };
            let answer = players[side].choose(&turn, rng).map_err(|forfeit| (side, forfeit))?;
            let excess = self.rules.sides[side].time_limit.and_then(|limit| answer.time.checked_sub(limit));
            played.thoughts.push(Thought { side, time: answer.time, late: excess.is_some(), proof: answer.proof });
            if excess.is_some_and(|excess| excess > grace) {
                return Err((side, Forfeit::OutOfTime(format!("a move took {} ms", answer.time.as_millis()))));
            }
            game.play(answer.mv).map_err(|refusal| (side, Forfeit::Illegal(refusal.to_string())))?;
            played.moves.push(answer.mv);
        }
        if let Status::Won(seat) = game.status() {
            played.winner = Some(played.side(seat));
        }
        Ok(())
    }
}
