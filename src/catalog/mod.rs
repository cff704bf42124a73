//! The one list of games. JSON stops here: below it, options, boards and moves are typed.
//!
//! A game implements [`listed::Listed`], and the generic adapter turns that into an [`Entry`] and a
//! [`Match`], which is all that the layers above see.

mod adapter;
mod erased;
mod games;
mod info;
pub(crate) mod json;
mod listed;
pub(crate) mod schema;
pub(crate) mod training;
pub(crate) mod view;

pub(crate) use erased::{Entry, Match};
pub(crate) use info::GameInfo;

use crate::game::{MoveError, Nim, Seat, SetupError, TicTacToe, Tournament, either, quoted};
use crate::record::{self, AnyHistory, ImportOptions};
use crate::registry::Model;

pub(crate) static GAMES: &[&dyn Entry] =
    &[adapter::entry::<TicTacToe>(), adapter::entry::<Tournament>(), adapter::entry::<Nim>()];

/// Why input was refused, in words that name the cause and the fix.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("{0}")]
    Record(String),
    #[error("{0}")]
    TooLarge(String),
}

impl Refusal {
    /// A request named a `turn`, and it is `mover`'s.
    pub(crate) fn wrong_turn(mover: Seat) -> Self {
        Self::Invalid(format!("turn disagrees with the position, where seat {} moves; leave it out", mover.index()))
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        Self::Invalid(error.0)
    }
}

/// The game of this name, in any letter case and with or without hyphens.
pub(crate) fn find(name: &str) -> Result<&'static dyn Entry, Refusal> {
    let letters = || name.trim().bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    GAMES.iter().copied().find(|game| game.name().bytes().eq(letters())).ok_or_else(|| {
        let known = either(GAMES.iter().map(|game| game.name()));
        Refusal::Invalid(format!("game {} is unknown; use {known}", quoted(name)))
    })
}

pub(crate) struct Imported {
    pub game: Box<dyn Match>,
    pub names: [Option<String>; 2],
    pub warnings: Vec<String>,
}

/// Reads a record of any game in any format.
pub(crate) fn import(file: &[u8], options: &ImportOptions) -> Result<Imported, Refusal> {
    let read = record::read(file, options).map_err(|error| Refusal::Record(error.to_string()))?;
    let game: Box<dyn Match> = match read.history {
        AnyHistory::TicTacToe(history) => Box::new(history),
        AnyHistory::Gomoku(history) => Box::new(history),
        AnyHistory::Nim(history) => Box::new(history),
    };
    Ok(Imported { game, names: read.names, warnings: read.warnings })
}
