//! Why a move is refused, as data.

use std::fmt;

use super::gomoku::renju::Foul;
use super::nim::heap_letter;
use super::{MoveError, Seat, quoted};

/// Which rule a move breaks. Its `Display` gives the cause and the remedy, as [`MoveError`] does.
///
/// ```
/// use counterplay::{Game, TicTacToe, Violation};
///
/// let mut game = TicTacToe::default();
/// let centre = game.parse_move("b2")?;
/// game.play(centre)?;
/// assert!(matches!(game.try_play(centre), Err(Violation::Taken { cell }) if cell == "b2"));
/// # Ok::<(), counterplay::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Violation {
    /// The game has ended.
    GameOver,
    /// `text` does not name a cell of a board that runs from a1 to `last`.
    NotACell { text: String, last: String },
    /// `text` names a cell beyond `last`.
    OffTheBoard { text: String, last: String },
    /// `text` is a number, and tic-tac-toe has no such cell.
    NoSuchNumber { text: String },
    /// `row` or `col` is outside a board of `size`.
    OutsideTheGrid { row: i64, col: i64, size: usize },
    /// `cell` holds a stone.
    Taken { cell: String },
    /// In renju, `cell` would be black's `foul`.
    Forbidden { cell: String, foul: Foul },
    /// `text` does not name a Nim move, of which the smallest takes `least`.
    NotATake { text: String, least: u32 },
    /// The heaps end at number `last`, counted from 0.
    NoSuchHeap { last: usize },
    /// From `heap`, which holds `stones`, a move takes `least` to `most`, and not `count`.
    WrongCount { count: u32, heap: usize, stones: u32, least: u32, most: u32 },
    /// A tournament game has an `objection` to `step`. `expected` says in English what `seat` must do.
    WrongStep { step: String, objection: Objection, seat: Seat, expected: String },
    /// A refusal that exists only in words.
    Other(MoveError),
}

/// What is wrong with a step of a [`Tournament`](super::Tournament).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objection {
    /// The text is not the name of any step.
    Unreadable,
    /// The step is not of the kind that is due, or its cell is outside the allowed zone.
    NotDue,
    /// The step is a pass, and the game does not allow passes.
    NoPasses,
    /// The step is a pass before three stones are on the board.
    EarlyPass,
    /// The cell is on offer already.
    OnOffer,
    /// A rotation or reflection of the board maps the cell onto this offer.
    TwinOf(String),
}

impl Violation {
    /// What is wrong, without what to do about it.
    pub fn cause(&self) -> String {
        match self {
            Self::GameOver => "the game is over".into(),
            Self::NotACell { text, .. } => format!("{} is not a cell", quoted(text)),
            Self::OffTheBoard { text, .. } | Self::NoSuchNumber { text } => {
                format!("{} is off the board", quoted(text))
            }
            Self::OutsideTheGrid { row, col, .. } => format!("row {row}, col {col} is off the board"),
            Self::Taken { cell } => format!("{cell} is taken"),
            Self::Forbidden { cell, foul } => format!("{cell} is forbidden to black in renju because it makes {foul}"),
            Self::NotATake { text, .. } => format!("{} is not a move", quoted(text)),
            Self::NoSuchHeap { .. } => "there is no such heap".into(),
            Self::WrongCount { count, heap, stones, .. } => {
                format!("cannot take {count} from heap {}, which holds {stones}", heap_letter(*heap))
            }
            Self::WrongStep { step, objection, .. } => match objection {
                Objection::Unreadable => format!("{} is not a step", quoted(step)),
                Objection::NotDue => format!("{step} is not allowed now"),
                Objection::NoPasses => format!("{step} is not a move in a game without the option passes"),
                Objection::EarlyPass => format!("{step} is not allowed before three stones stand"),
                Objection::OnOffer => format!("{step} is on offer already"),
                Objection::TwinOf(offer) => format!("{step} is the offer {offer} turned or flipped"),
            },
            Self::Other(error) => error.to_string(),
        }
    }

    fn remedy(&self) -> Option<String> {
        Some(match self {
            Self::GameOver => "undo a move or start a new game".into(),
            Self::NotACell { last, .. } => format!("write a column letter and a row number, from a1 to {last}"),
            Self::OffTheBoard { last, .. } => format!("cells run from a1 to {last}"),
            Self::NoSuchNumber { .. } => "cells run from 1 at the top left to 9, or from a1 to c3".into(),
            Self::OutsideTheGrid { size, .. } => format!("both run from 0 to {}", size.saturating_sub(1)),
            Self::Taken { .. } => "choose an empty cell".into(),
            Self::Forbidden { .. } => "choose another cell".into(),
            Self::NotATake { least, .. } => format!("write a heap letter and a count, such as a{least}"),
            Self::NoSuchHeap { last } => format!("the last is {}, number {last} counted from 0", heap_letter(*last)),
            Self::WrongCount { least, most, .. } if least > most => "choose another heap".into(),
            Self::WrongCount { least, most, .. } if least == most => format!("take {least}"),
            Self::WrongCount { least, most, .. } => format!("take {least} to {most}"),
            Self::WrongStep { seat, expected, .. } => format!("seat {} must {expected}", seat.index()),
            Self::Other(_) => return None,
        })
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.remedy() {
            Some(remedy) => write!(out, "{}; {remedy}", self.cause()),
            None => out.write_str(&self.cause()),
        }
    }
}

impl std::error::Error for Violation {}

impl From<Violation> for MoveError {
    fn from(violation: Violation) -> Self {
        match violation {
            Violation::GameOver => Self::GameOver,
            Violation::Forbidden { .. } => Self::Forbidden(violation.to_string()),
            Violation::Other(error) => error,
            _ => Self::Illegal(violation.to_string()),
        }
    }
}
