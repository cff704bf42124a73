//! A game in progress: where it began, what each seat did, and how it ended.
//!
//! HTTP, the terminal, the arena and records all keep a game in this form.

use crate::rules::{Game, MoveError, Seat, Status};

/// A starting position and the moves played from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct History<G: Game> {
    start: G,
    is_set_up: bool,
    moves: Vec<G::Move>,
    /// One for each move.
    notes: Vec<Note>,
    position: G,
    ending: Option<Ending>,
    /// The seat that has offered a draw. The offer stands until the other seat moves.
    draw_offer: Option<Seat>,
}

/// What is known of a move besides the move itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub seat: Seat,
    /// When the move was played, in Unix milliseconds.
    pub at: Option<i64>,
    /// The AI's reason for the move, independent of language. It is kept in its packed, stored form, since few requests
    /// read it.
    pub reason: Option<Box<[u8]>>,
    /// Whether an AI proved that the move wins.
    pub is_proven_win: bool,
}

/// A way for a game to end that the position does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// This seat gave up.
    Resignation(Seat),
    /// This seat's clock ran out.
    Timeout(Seat),
    /// The seats agreed to a draw.
    Agreement,
    /// The game was called off before it had started, and does not count.
    Aborted,
    /// An imported record gave this winner, or `None` for a draw, without a cause.
    Recorded(Option<Seat>),
}

/// Why nothing was taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoUndo {
    NothingPlayed,
    LostOnTime,
}

impl Ending {
    /// The ending in words, such as `black resigned`. `side` names a seat.
    pub(crate) fn in_words(self, side: impl Fn(Seat) -> &'static str) -> String {
        match self {
            Self::Resignation(loser) => format!("{} resigned", side(loser)),
            Self::Timeout(loser) => format!("{} ran out of time", side(loser)),
            Self::Agreement => "drawn by agreement".to_owned(),
            Self::Aborted => "aborted".to_owned(),
            Self::Recorded(Some(winner)) => format!("{} won", side(winner)),
            Self::Recorded(None) => "drawn".to_owned(),
        }
    }

    pub(crate) const fn status(self) -> Status {
        match self {
            Self::Resignation(loser) | Self::Timeout(loser) => Status::Won(loser.other()),
            Self::Recorded(Some(winner)) => Status::Won(winner),
            Self::Agreement | Self::Aborted | Self::Recorded(None) => Status::Drawn,
        }
    }
}

impl<G: Game> History<G> {
    /// A game from the position that [`Game::new`] gives.
    pub(crate) fn new(start: G) -> Self {
        Self {
            position: start.clone(),
            start,
            is_set_up: false,
            moves: Vec::new(),
            notes: Vec::new(),
            ending: None,
            draw_offer: None,
        }
    }

    /// A game from a composed position.
    pub(crate) fn from_setup(start: G) -> Self {
        Self { is_set_up: true, ..Self::new(start) }
    }

    pub(crate) fn start(&self) -> &G {
        &self.start
    }

    /// The start, if it was composed.
    pub(crate) fn setup(&self) -> Option<&G> {
        self.is_set_up.then_some(&self.start)
    }

    /// The position after the last move.
    pub(crate) fn position(&self) -> &G {
        &self.position
    }

    pub(crate) fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    pub(crate) fn move_names(&self) -> Vec<String> {
        self.moves.iter().map(|&mv| self.position.move_name(mv)).collect()
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn note_mut(&mut self, ply: usize) -> Option<&mut Note> {
        self.notes.get_mut(ply)
    }

    /// Whether the seat to move proved a win at its last move.
    pub(crate) fn mover_has_proven_win(&self) -> bool {
        let last_own = self.notes.iter().rfind(|note| note.seat == self.position.turn());
        last_own.is_some_and(|note| note.is_proven_win)
    }

    /// Each move with its note.
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (G::Move, &Note)> + ExactSizeIterator {
        self.moves.iter().copied().zip(&self.notes)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// An ending overrides the position.
    pub(crate) fn status(&self) -> Status {
        self.ending.map_or_else(|| self.position.status(), Ending::status)
    }

    /// The seat to move, while the game goes on.
    pub(crate) fn turn(&self) -> Option<Seat> {
        (self.status() == Status::Active).then(|| self.position.turn())
    }

    /// Plays for the seat to move. A refused move changes nothing.
    pub(crate) fn play(&mut self, mv: G::Move) -> Result<&mut Note, MoveError> {
        let seat = self.turn().ok_or(MoveError::GameOver)?;
        self.position.play(mv)?;
        self.draw_offer.take_if(|offered| *offered != seat);
        self.moves.push(mv);
        Ok(self.notes.push_mut(Note { seat, at: None, reason: None, is_proven_win: false }))
    }

    pub(crate) fn play_named(&mut self, name: &str) -> Result<&mut Note, MoveError> {
        self.play(self.position.parse_move(name)?)
    }

    /// Ends a game that is still going on.
    pub(crate) fn end(&mut self, ending: Ending) -> Result<(), MoveError> {
        self.turn().ok_or(MoveError::GameOver)?;
        self.ending = Some(ending);
        Ok(())
    }

    /// The seat whose offer of a draw stands.
    pub(crate) fn draw_offer(&self) -> Option<Seat> {
        self.turn().and(self.draw_offer)
    }

    /// Offers a draw. If the other seat's offer stands, the game ends as a draw by agreement.
    pub(crate) fn offer_draw(&mut self, seat: Seat) -> Result<(), MoveError> {
        self.turn().ok_or(MoveError::GameOver)?;
        if self.draw_offer.replace(seat) == Some(seat.other()) { self.end(Ending::Agreement) } else { Ok(()) }
    }

    pub(crate) fn withdraw_offer(&mut self) {
        self.draw_offer = None;
    }

    /// Keeps the first `plies` moves, and clears any ending and draw offer.
    pub(crate) fn rewind(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.notes.truncate(plies);
        self.ending = None;
        self.withdraw_offer();
        self.position = self.start.clone();
        for &mv in &self.moves {
            self.position.play(mv).expect("it was legal when it was played");
        }
    }

    /// Takes back only the ending, if there is one. Otherwise goes back to where a person last had the move, or by one
    /// move in a game between two AIs.
    pub(crate) fn undo(&mut self, is_human: [bool; 2]) -> Result<(), NoUndo> {
        let stops_at = |note: &Note| is_human[note.seat.index()] || is_human == [false; 2];
        let plies = match self.ending {
            Some(Ending::Timeout(_)) => return Err(NoUndo::LostOnTime),
            Some(_) => self.moves.len(),
            None => self.notes.iter().rposition(stops_at).ok_or(NoUndo::NothingPlayed)?,
        };
        self.rewind(plies);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Nim, NimOptions};

    /// A game of Nim after `moves`, in which seat 1 moves first.
    fn nim_after(moves: &str) -> History<Nim> {
        let mut history = History::from_setup(Nim::from_heaps(NimOptions::default(), vec![9], Seat::Second).unwrap());
        for name in moves.split_whitespace() {
            history.play_named(name).unwrap();
        }
        history
    }

    #[test]
    fn seats_come_from_the_position() {
        let seats: Vec<_> = nim_after("1 2 3").entries().map(|(_, note)| note.seat).collect();
        assert_eq!(seats, [Seat::Second, Seat::First, Seat::Second]);
    }

    #[test]
    fn undo_returns_the_move_to_a_person_and_stops_at_the_setup() {
        for (is_human, left) in [([true, false], "1"), ([false, true], "1 2"), ([true; 2], "1 2"), ([false; 2], "1 2")]
        {
            let mut history = nim_after("1 2 3");
            history.undo(is_human).unwrap();
            assert_eq!(history, nim_after(left));
        }
        assert_eq!(nim_after("1").undo([true, false]), Err(NoUndo::NothingPlayed));
        assert_eq!(nim_after("").undo([true; 2]), Err(NoUndo::NothingPlayed));
    }

    #[test]
    fn an_ending_closes_the_game_until_it_is_taken_back() {
        let mut history = nim_after("1");
        history.end(Ending::Resignation(Seat::First)).unwrap();
        assert_eq!((history.status(), history.turn()), (Status::Won(Seat::Second), None));
        assert_eq!(history.play_named("1").unwrap_err(), MoveError::GameOver);
        assert_eq!(history.end(Ending::Agreement), Err(MoveError::GameOver));
        history.undo([true; 2]).unwrap();
        assert_eq!(history, nim_after("1"));
        history.end(Ending::Timeout(Seat::First)).unwrap();
        assert_eq!(history.undo([true; 2]), Err(NoUndo::LostOnTime));
    }

    #[test]
    fn an_offer_outlasts_its_own_move_but_not_the_answer() {
        for (moves, status) in [("1", Status::Drawn), ("1 1", Status::Active)] {
            let mut history = nim_after("");
            history.offer_draw(Seat::Second).unwrap();
            for name in moves.split_whitespace() {
                history.play_named(name).unwrap();
            }
            history.offer_draw(Seat::First).unwrap();
            assert_eq!(history.status(), status);
        }
    }
}
