//! An opponent for tic-tac-toe, gomoku and Nim that explains its moves.
//!
//! With `default-features = false` the crate is the rules and the agents alone.
//!
//! # Ask an agent
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use counterplay::agents::gomoku::Search;
//! use counterplay::{Agent, Game, Gomoku, GomokuOptions, Languages, Limits, Rng};
//!
//! let mut game = Gomoku::new(GomokuOptions::default())?;
//! for name in ["h8", "g8", "i8", "a1", "j8", "a15", "k8"] {
//!     game.play(game.parse_move(name)?)?;
//! }
//! let stop = AtomicBool::new(false);
//! let decision = Search::new().decide(&game, &Limits::nodes(100), &stop, &mut Rng::new(1)).unwrap();
//! assert_eq!(game.move_name(decision.mv), "l8");
//! assert_eq!(decision.explanation.text, "Blocks black's four h8, i8, j8, k8.");
//!
//! let russian = Languages::default().find("ru")?.render(&decision.explanation.why);
//! assert_eq!(russian, "Закрывает четвёрку чёрных h8, i8, j8, k8.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A game of your own
//!
//! Any crate may implement [`Game`] and [`Agent`]. Here two players count up by one or two, and whoever reaches the
//! goal wins.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use counterplay::{Agent, Decision, Explanation, Game, Limits, MoveError, Reason, Rng, Seat, SetupError, Status};
//!
//! #[derive(Clone, Debug)]
//! struct Race {
//!     goal: u32,
//!     count: u32,
//!     turn: Seat,
//! }
//!
//! impl Game for Race {
//!     type Options = u32;
//!     type Move = u32;
//!
//!     const NAME: &'static str = "race";
//!
//!     fn new(goal: u32) -> Result<Self, SetupError> {
//!         if goal == 0 {
//!             return Err(SetupError::new("the goal is 0; use 1 or more"));
//!         }
//!         Ok(Self { goal, count: 0, turn: Seat::First })
//!     }
//!
//!     fn options(&self) -> &u32 {
//!         &self.goal
//!     }
//!
//!     fn turn(&self) -> Seat {
//!         self.turn
//!     }
//!
//!     fn status(&self) -> Status {
//!         if self.count == self.goal { Status::Won(self.turn.other()) } else { Status::Active }
//!     }
//!
//!     fn legal_moves(&self) -> Vec<u32> {
//!         (1..=2).filter(|step| self.count + step <= self.goal).collect()
//!     }
//!
//!     fn play(&mut self, step: u32) -> Result<(), MoveError> {
//!         if !self.legal_moves().contains(&step) {
//!             return Err(MoveError::Illegal(format!("cannot add {step}")));
//!         }
//!         self.count += step;
//!         self.turn = self.turn.other();
//!         Ok(())
//!     }
//!
//!     fn parse_move(&self, text: &str) -> Result<u32, MoveError> {
//!         text.parse().map_err(|_| MoveError::Illegal("a move is 1 or 2".into()))
//!     }
//!
//!     fn move_name(&self, step: u32) -> String {
//!         step.to_string()
//!     }
//! }
//!
//! struct Counter;
//!
//! impl Agent<Race> for Counter {
//!     fn decide(&mut self, game: &Race, _: &Limits, _: &AtomicBool, _: &mut Rng) -> Option<Decision<u32>> {
//!         let left = game.goal - game.count;
//!         match left % 3 {
//!             _ if left == 0 => None,
//!             0 => Some(Decision::new(1, Explanation::new(Reason::Positional, "Plays for time.", vec![]))),
//!             step => Some(Decision::new(step, Explanation::new(Reason::ForcedWin, "Leaves a multiple of 3.", vec![]))),
//!         }
//!     }
//! }
//!
//! let mut game = Race::new(10)?;
//! while let Some(decision) = Counter.decide(&game, &Limits::nodes(1), &AtomicBool::new(false), &mut Rng::new(0)) {
//!     game.play(decision.mv)?;
//! }
//! assert_eq!(game.status(), Status::Won(Seat::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports, reason = "only a whole build can tell"))]

mod engine;
mod language;
mod learn;
mod model_file;
mod rng;
mod rules;
mod text;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod games;
#[cfg(feature = "cli")]
mod picture;
#[cfg(feature = "cli")]
mod record;

#[cfg(feature = "server")]
mod error;
#[cfg(feature = "server")]
mod json;
#[cfg(feature = "server")]
mod server;

pub use engine::{
    Agent, Candidate, Decision, Evaluation, Explanation, Level, Limits, Outcome, Pacing, Progress, Reason, Stats,
    Variation,
};
pub use language::{Arg, Language, LanguageError, Languages, Why};
pub use rng::Rng;
pub use rules::clock::{Clock, TimeControl};
pub use rules::{
    Cell, Colour, Foul, Game, Gomoku, GomokuOptions, MoveError, MoveError as Violation, Nim, NimOptions, Objection,
    Opening, Phase, Rule, Seat, SetupError, Status, Step, Take, TicTacToe, Tournament, TournamentOptions,
};

/// The agents of each game, under their names in the API.
pub mod agents {
    /// Agents for [`Gomoku`](crate::Gomoku).
    pub mod gomoku {
        pub use crate::engine::gomoku::Search;
        pub use crate::engine::gomoku::simple::{Random, Weights};
    }

    /// Agents for [`Nim`](crate::Nim).
    pub mod nim {
        pub use crate::engine::nim::{Learned, Perfect, Random, Table};
        pub use crate::learn::nim::master;
    }

    /// Agents for [`TicTacToe`](crate::TicTacToe).
    pub mod tictactoe {
        pub use crate::engine::tictactoe::{Forks, Neural, Perfect, Random};
    }
}
