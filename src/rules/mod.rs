//! The rules of each game, the course of a game, and its clock.

mod cell;
pub(crate) mod clock;
pub(crate) mod gomoku;
#[cfg(feature = "cli")]
pub(crate) mod history;
#[cfg(feature = "cli")]
mod kind;
mod move_error;
pub(crate) mod nim;
pub(crate) mod tictactoe;

#[cfg(test)]
mod tests;

use std::fmt::Debug;

pub use cell::Cell;
pub(crate) use cell::Symmetry;
pub use gomoku::renju::Foul;
pub use gomoku::tournament::{Opening, Phase, Step, Tournament, TournamentOptions};
pub use gomoku::{Colour, Gomoku, GomokuOptions, Rule};
#[cfg(feature = "cli")]
pub(crate) use kind::{AnyHistory, AnyMove, Kind, Listed, with_history, with_kind};
pub use move_error::{MoveError, Objection};
pub use nim::{Nim, NimOptions, Take};
pub use tictactoe::TicTacToe;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Seat 0: moves first; `x`, black.
    First,
    /// Seat 1: `o`, white.
    Second,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Who moves after `plies` moves.
    pub(crate) const fn after(plies: usize) -> Self {
        Self::BOTH[plies % 2]
    }

    pub(crate) const fn mark(self) -> char {
        ['x', 'o'][self.index()]
    }
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The side to move has a legal move.
    Active,
    /// This seat has won.
    Won(Seat),
    /// No legal move is left and nobody has won.
    Drawn,
}

/// Why options or a board were refused, in words that name the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

impl SetupError {
    /// A refusal in a game's own words.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// A position in a two-player game whose seats take turns. Every value of the type is a valid position.
///
/// The [crate's front page](crate#a-game-of-your-own) has an example implementation.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// What can be chosen before the first move.
    type Options: Clone + Debug + Default + PartialEq + Send + Sync;
    /// One move.
    type Move: Copy + Debug + Eq + Send + Sync;

    /// The game's name in the API.
    const NAME: &'static str;

    /// The starting position.
    fn new(options: Self::Options) -> Result<Self, SetupError>;

    /// The options that the game began with.
    fn options(&self) -> &Self::Options;

    /// Who moves next, or would if the game were not over.
    fn turn(&self) -> Seat;

    /// Whether the game goes on.
    fn status(&self) -> Status;

    /// The legal moves, in reading order. The list is empty exactly when the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays a move for the side to move. A refused move changes nothing.
    fn play(&mut self, mv: Self::Move) -> Result<(), MoveError>;

    /// Reads a move in any letter case. The move may still be illegal to play.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The lower-case name that [`Game::parse_move`] reads back.
    fn move_name(&self, mv: Self::Move) -> String;

    /// The cells of the line that won, in games that are won by one.
    fn winning_line(&self) -> Vec<Self::Move> {
        Vec::new()
    }
}

/// Makes a user's text safe to repeat in an error message: quoted, escaped and shortened.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Joins names as `a, b or c`.
pub(crate) fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match names.into_iter().collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        few => few.concat(),
    }
}
