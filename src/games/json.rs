//! A game's options, board and moves in JSON, and starting and playing a game from them.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Variant;
use super::training::Trainer;
use crate::error::{Code, Error};
use crate::json;
use crate::rules::history::{History, Note};
use crate::rules::{AnyHistory, AnyMove, Game, Kind, MoveError, Seat, SetupError, Status, with_history, with_kind};

pub(crate) type MoveName = Cow<'static, str>;

pub(crate) trait Json: Variant {
    const TRAINER: Option<&'static dyn Trainer> = None;

    /// The game's options. `/v1/catalog` shows the doc comments and bounds of this type's fields.
    type OptionsJson: Default + Serialize + DeserializeOwned + ToSchema;
    type Board: Serialize + DeserializeOwned + ToSchema;
    /// A move as an object.
    type At: Serialize + DeserializeOwned + ToSchema;

    fn read_options(options: Self::OptionsJson) -> Result<Self::Options, SetupError>;

    fn write_options(options: &Self::Options) -> Self::OptionsJson;

    /// A game whose board tells who is to move may ignore `turn`.
    fn read_board(options: Self::OptionsJson, board: Self::Board, turn: Option<Seat>) -> Result<Self, SetupError>;

    fn board(&self) -> Self::Board;

    fn read_at(&self, at: Self::At) -> Result<Self::Move, MoveError>;

    /// `None` for a move that has only a name.
    fn write_at(mv: Self::Move) -> Option<Self::At>;

    /// As [`Game::move_name`](crate::Game::move_name), for a move that is or was legal.
    fn name_of(&self, mv: Self::Move) -> MoveName {
        self.move_name(mv).into()
    }

    fn names(&self, moves: &[Self::Move]) -> Vec<MoveName> {
        moves.iter().map(|&mv| self.name_of(mv)).collect()
    }

    /// What playing `mv` here does.
    fn act(&self, _mv: Self::Move) -> Act {
        Act { action: Action::Place, colour: None }
    }

    /// How this finished position came to an end.
    fn end_reason(&self) -> EndReason {
        if self.status() == Status::Drawn { EndReason::NoMoves } else { EndReason::Line }
    }

    /// Where an opening protocol stands, if the game has one.
    fn opening_state(&self) -> Option<OpeningState> {
        None
    }

    /// The moves that a rule bars, if such a rule is in force.
    fn barred(&self) -> Option<Vec<Self::Move>> {
        None
    }
}

/// Where an opening protocol stands.
pub(crate) struct OpeningState {
    pub phase: &'static str,
    pub colours: [&'static str; 2],
    pub offers: Vec<String>,
}

/// What a move does.
#[derive(Serialize, ToSchema)]
pub(crate) struct Act {
    pub action: Action,
    /// The colour of the gomoku stone that the move places: `black` or `white`.
    #[schema(required, examples("black"))]
    pub colour: Option<&'static str>,
}

/// The kind of a move. The moves `place2` and `offer`, played instead of choosing a colour, also count as `choose`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Place,
    Take,
    Pass,
    Choose,
    Declare,
    Offer,
    Pick,
}

/// How a game ended. `no_moves`, `agreement` and `passes` are draws, and `last_move` is how Nim ends. Only a game with
/// a clock ends in `timeout`. An `aborted` game has no winner and is left out of all results. `recorded` is a result
/// that an imported file gave with no cause.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EndReason {
    Line,
    NoMoves,
    LastMove,
    Resignation,
    Timeout,
    Agreement,
    Passes,
    Aborted,
    Recorded,
}

/// `options` and `board` are JSON.
impl Kind {
    pub(crate) fn start(self, options: Option<&str>) -> Result<AnyHistory, Error> {
        with_kind!(self, G => Ok(History::new(empty::<G>(options)?).into()))
    }

    /// A set-up that favours neither side. Finding one takes a few tenths of a second.
    pub(crate) fn balanced(self, options: Option<&str>, seed: u64) -> Result<AnyHistory, Error> {
        with_kind!(self, G => Ok(History::from_setup(empty::<G>(options)?.balanced(seed)?).into()))
    }

    pub(crate) fn set_up(self, options: Option<&str>, board: &str, turn: Option<Seat>) -> Result<AnyHistory, Error> {
        with_kind!(self, G => {
            let start = G::read_board(read_options::<G>(options)?, json::read(board, "board")?, turn)?;
            if turn.is_some_and(|turn| turn != start.turn()) {
                return Err(wrong_turn(start.turn()));
            }
            Ok(History::from_setup(start).into())
        })
    }
}

fn read_options<G: Json>(options: Option<&str>) -> Result<G::OptionsJson, Error> {
    json::read(options.unwrap_or("{}"), "options")
}

fn empty<G: Json>(options: Option<&str>) -> Result<G, Error> {
    Ok(G::new(G::read_options(read_options::<G>(options)?)?)?)
}

/// The error for a request whose `turn` is not `mover`, the seat that is really to move.
pub(crate) fn wrong_turn(mover: Seat) -> Error {
    Error::invalid(format!("turn disagrees with the position, where seat {} moves; leave it out", mover.index()))
}

impl AnyHistory {
    pub(crate) fn options(&self) -> Box<RawValue> {
        fn options<G: Json>(start: &G) -> Box<RawValue> {
            json::raw(&G::write_options(start.options()))
        }

        with_history!(self, history => options(history.start()))
    }

    pub(crate) fn move_names(&self) -> Vec<MoveName> {
        with_history!(self, history => history.start().names(history.moves()))
    }

    pub(crate) fn name_of(&self, mv: AnyMove) -> MoveName {
        fn name_of<G: Json>(start: &G, mv: AnyMove) -> MoveName {
            start.name_of(G::from_any(mv))
        }

        with_history!(self, history => name_of(history.start(), mv))
    }

    pub(crate) fn names(&self, moves: &[AnyMove]) -> Vec<MoveName> {
        moves.iter().map(|&mv| self.name_of(mv)).collect()
    }

    /// Plays a move in any form that a client may send.
    pub(crate) fn play_json(&mut self, mv: &RawValue) -> Result<&mut Note, Error> {
        with_history!(self, history => Ok(history.play(read_move(history.position(), mv.get())?)?))
    }

    /// Plays a request's `moves` at the time `at`. A refusal names the move's place in the list.
    pub(crate) fn play_all(&mut self, moves: &[Box<RawValue>], at: Option<i64>) -> Result<(), Error> {
        for (index, mv) in moves.iter().enumerate() {
            let placed = |error: Error| {
                let (code, cause) = match error.code {
                    Code::GameOver => (Code::IllegalMove, "the game ended before this move; leave it and the rest out"),
                    code => (code, &*error.detail),
                };
                Error::new(code, format!("moves[{index}]: {cause}"))
            };
            self.play_json(mv).map_err(placed)?.at = at;
        }
        Ok(())
    }
}

fn read_move<G: Json>(position: &G, text: &str) -> Result<G::Move, Error> {
    match text.as_bytes().first() {
        Some(b'"') => Ok(position.parse_move(&json::read_value::<String>(text, "move")?)?),
        Some(b'-' | b'0'..=b'9') => Ok(position.parse_move(text.strip_suffix(".0").unwrap_or(text))?),
        Some(b'{') => Ok(position.read_at(json::read(text, "move")?)?),
        _ => Err(Error::invalid("move is not a string, a number or an object; write one like \"a1\"")),
    }
}
