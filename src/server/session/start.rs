//! The position that a request describes, for a new game or for analysis.

use std::time::Duration;

use serde_json::value::RawValue;

use super::{Caller, Service};
use crate::error::Error;
use crate::games::json::wrong_turn;
use crate::rules::{AnyHistory, Kind, Seat};
use crate::server::pool::Purpose;

/// About how long the search for a balanced start takes.
const BALANCING: Duration = Duration::from_millis(200);

pub(super) struct Start<'a> {
    pub game: &'a str,
    pub options: Option<&'a RawValue>,
    pub board: Option<&'a RawValue>,
    /// The seat to move on `board`. Without a board, it is checked against the seat to move after `moves`.
    pub turn: Option<Seat>,
    pub moves: &'a [Box<RawValue>],
}

impl Start<'_> {
    /// `at` is the time to note for the moves.
    pub(super) fn read(self, at: Option<i64>) -> Result<AnyHistory, Error> {
        let kind = Kind::find(self.game)?;
        let options = self.options.map(RawValue::get);
        let game = match self.board {
            Some(board) => kind.set_up(options, board.get(), self.turn)?,
            None => kind.start(options)?,
        };
        self.play_from(game, at)
    }

    fn play_from(self, mut game: AnyHistory, at: Option<i64>) -> Result<AnyHistory, Error> {
        game.play_all(self.moves, at)?;
        match (self.board, self.turn, game.turn()) {
            (None, Some(named), Some(mover)) if named != mover => Err(wrong_turn(mover)),
            _ => Ok(game),
        }
    }
}

impl Service {
    /// As [`Start::read`], with the moves played from a set-up that favours neither side.
    pub(super) async fn read_balanced(
        &self,
        caller: &Caller,
        start: Start<'_>,
        seed: u64,
        at: Option<i64>,
    ) -> Result<AnyHistory, Error> {
        if start.board.is_some() {
            return Err(Error::invalid("balanced sets up a board of its own; leave out one or the other"));
        }
        let kind = Kind::find(start.game)?;
        let options = start.options.map(|options| options.get().to_owned());
        let set_up = move || kind.balanced(options.as_deref(), seed);
        let game = self.thinker.chore_of_length(caller, Purpose::Move, BALANCING, set_up).await??;
        start.play_from(game, at)
    }
}
