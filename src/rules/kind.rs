//! The one list of games, and the enums that hold a game of any kind.
//!
//! Code that works for every game is generic. [`with_kind`] and [`with_history`] lead from these enums into such code.

use super::history::{Ending, History, NoUndo, Note};
use super::{Game, MoveError, Seat, SetupError, Status, either, quoted};

/// Ties a game's type to its variants of the enums. `games!` implements it.
pub(crate) trait Listed: Game {
    fn to_any(mv: Self::Move) -> AnyMove;

    /// Panics on a move of another game.
    fn from_any(mv: AnyMove) -> Self::Move;
}

// `$d` is a dollar sign, which a macro needs in order to define other macros.
macro_rules! games {
    ($d:tt $($kind:ident($game:ty),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($kind,)*
        }

        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum AnyHistory {
            $($kind(History<$game>),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum AnyMove {
            $($kind(<$game as Game>::Move),)*
        }

        impl Kind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind,)*];
        }

        impl AnyHistory {
            pub(crate) fn kind(&self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)*
                }
            }
        }

        $(
            impl From<History<$game>> for AnyHistory {
                fn from(history: History<$game>) -> Self {
                    Self::$kind(history)
                }
            }

            impl Listed for $game {
                fn to_any(mv: Self::Move) -> AnyMove {
                    AnyMove::$kind(mv)
                }

                fn from_any(mv: AnyMove) -> Self::Move {
                    let AnyMove::$kind(mv) = mv else { panic!("{mv:?} is a move of another game") };
                    mv
                }
            }
        )*

        /// `with_kind!(kind, G => body)` runs `body` with `G` as the game's type.
        macro_rules! with_kind {
            ($d value:expr, $d name:ident => $d body:expr) => {
                match $d value {
                    $(crate::rules::Kind::$kind => {
                        type $d name = $game;
                        $d body
                    })*
                }
            };
        }

        /// `with_history!(any, history => body)` runs `body` with the typed [`History`] inside `any`.
        macro_rules! with_history {
            ($d value:expr, $d history:pat => $d body:expr) => {
                match $d value {
                    $(crate::rules::AnyHistory::$kind($d history) => $d body,)*
                }
            };
        }

        pub(crate) use {with_history, with_kind};
    };
}

games! { $
    TicTacToe(crate::rules::TicTacToe),
    Gomoku(crate::rules::Tournament),
    Nim(crate::rules::Nim),
}

impl Kind {
    /// The game of this name, in any letter case and with or without hyphens.
    pub(crate) fn find(name: &str) -> Result<Self, SetupError> {
        let letters =
            || name.trim().bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        let found = Self::ALL.iter().copied().find(|kind| kind.name().bytes().eq(letters()));
        found.ok_or_else(|| SetupError(format!("game {} is unknown; use {}", quoted(name), either(Self::names()))))
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|kind| kind.name())
    }

    pub(crate) fn name(self) -> &'static str {
        with_kind!(self, G => G::NAME)
    }
}

/// [`History`] describes each of these methods.
impl AnyHistory {
    pub(crate) fn status(&self) -> Status {
        with_history!(self, history => history.status())
    }

    pub(crate) fn turn(&self) -> Option<Seat> {
        with_history!(self, history => history.turn())
    }

    pub(crate) fn notes(&self) -> &[Note] {
        with_history!(self, history => history.notes())
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        with_history!(self, history => history.ending())
    }

    pub(crate) fn draw_offer(&self) -> Option<Seat> {
        with_history!(self, history => history.draw_offer())
    }

    pub(crate) fn play(&mut self, mv: AnyMove) -> Result<&mut Note, MoveError> {
        fn play<G: Listed>(history: &mut History<G>, mv: AnyMove) -> Result<&mut Note, MoveError> {
            history.play(G::from_any(mv))
        }

        with_history!(self, history => play(history, mv))
    }

    pub(crate) fn play_named(&mut self, name: &str) -> Result<&mut Note, MoveError> {
        with_history!(self, history => history.play_named(name))
    }

    pub(crate) fn end(&mut self, ending: Ending) -> Result<(), MoveError> {
        with_history!(self, history => history.end(ending))
    }

    pub(crate) fn offer_draw(&mut self, seat: Seat) -> Result<(), MoveError> {
        with_history!(self, history => history.offer_draw(seat))
    }

    pub(crate) fn withdraw_offer(&mut self) {
        with_history!(self, history => history.withdraw_offer());
    }

    pub(crate) fn undo(&mut self, is_human: [bool; 2]) -> Result<(), NoUndo> {
        with_history!(self, history => history.undo(is_human))
    }

    pub(crate) fn rewind(&mut self, plies: usize) {
        with_history!(self, history => history.rewind(plies));
    }
}
