//! Why a move is refused.

use super::nim::heap_letter;
use super::{Foul, Seat, quoted};

/// Which rule a move breaks. Its message gives the cause and then, after a semicolon, the remedy.
///
/// ```
/// use counterplay::{Game, MoveError, TicTacToe};
///
/// let mut game = TicTacToe::default();
/// let centre = game.parse_move("b2")?;
/// game.play(centre)?;
/// assert!(matches!(game.play(centre), Err(MoveError::Taken { cell }) if cell == "b2"));
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over; undo a move or start a new game")]
    GameOver,
    /// `text` does not name a cell of a board that runs from a1 to `last`.
    #[error("{} is not a cell; write a column letter and a row number, from a1 to {last}", quoted(.text))]
    NotACell { text: String, last: String },
    /// `text` names a cell beyond `last`.
    #[error("{} is off the board; cells run from a1 to {last}", quoted(.text))]
    OffTheBoard { text: String, last: String },
    /// `text` is a number, and tic-tac-toe has no such cell.
    #[error("{} is off the board; cells run from 1 at the top left to 9, or from a1 to c3", quoted(.text))]
    NoSuchNumber { text: String },
    /// `row` or `col` is outside a board of `size`.
    #[error("row {row}, col {col} is off the board; both run from 0 to {}", .size.saturating_sub(1))]
    OutsideTheGrid { row: i64, col: i64, size: usize },
    /// `cell` holds a stone.
    #[error("{cell} is taken; choose an empty cell")]
    Taken { cell: String },
    /// In renju, `cell` would be black's `foul`.
    #[error("{cell} is forbidden to black in renju because it makes {foul}; choose another cell")]
    Forbidden { cell: String, foul: Foul },
    /// `text` does not name a Nim move, of which the smallest takes `least`.
    #[error("{} is not a move; write a heap letter and a count, such as a{least}", quoted(.text))]
    NotATake { text: String, least: u32 },
    /// The heaps end at number `last`, counted from 0.
    #[error("there is no such heap; the last is {}, number {last} counted from 0", heap_letter(*.last))]
    NoSuchHeap { last: usize },
    /// From `heap`, which holds `stones`, a move takes `least` to `most`, and not `count`.
    #[error("cannot take {count} from heap {}, which holds {stones}; {}", heap_letter(*.heap), takes(*.least, *.most))]
    WrongCount { count: u32, heap: usize, stones: u32, least: u32, most: u32 },
    /// A tournament game has an `objection` to `step`. `expected` says in English what `seat` must do.
    #[error("{}; seat {} must {expected}", .objection.about(.step), .seat.index())]
    WrongStep { step: String, objection: Objection, seat: Seat, expected: String },
    /// Any other refusal, in a game's own words.
    #[error("{0}")]
    Illegal(String),
}

impl MoveError {
    /// What is wrong, without what to do about it.
    pub fn cause(&self) -> String {
        let message = self.to_string();
        match message.rsplit_once("; ") {
            Some((cause, _)) if !matches!(self, Self::Illegal(_)) => cause.to_owned(),
            _ => message,
        }
    }
}

fn takes(least: u32, most: u32) -> String {
    match most.checked_sub(least) {
        None => "choose another heap".into(),
        Some(0) => format!("take {least}"),
        Some(_) => format!("take {least} to {most}"),
    }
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

impl Objection {
    fn about(&self, step: &str) -> String {
        match self {
            Self::Unreadable => format!("{} is not a step", quoted(step)),
            Self::NotDue => format!("{step} is not allowed now"),
            Self::NoPasses => format!("{step} is not a move in a game without the option passes"),
            Self::EarlyPass => format!("{step} is not allowed before three stones stand"),
            Self::OnOffer => format!("{step} is on offer already"),
            Self::TwinOf(offer) => format!("{step} is the offer {offer} turned or flipped"),
        }
    }
}
