//! Games with their types erased.

use serde_json::value::RawValue;

use super::schema::GameSchemas;
use super::training::Trainer;
use super::view::{Decision, Position, Review};
use super::{AgentInfo, Effort, GameInfo, Model, Refusal, Thought, either};
use crate::game::{MoveError, Seat, Status, quoted};
use crate::record::Format;

/// One of the catalog's games.
pub(crate) trait Entry: Sync {
    fn name(&self) -> &'static str;
    fn info(&self) -> GameInfo;
    fn schemas(&self) -> GameSchemas;
    /// By index, the default first.
    fn agent_at(&self, index: usize) -> Option<&'static AgentInfo>;
    fn strongest(&self) -> &'static AgentInfo;
    fn trainer(&self) -> Option<&'static dyn Trainer>;
    /// The start under `options`, which is JSON.
    fn start(&self, options: Option<&str>) -> Result<Box<dyn Match>, Refusal>;
    /// A position with no history. `options` and `board` are JSON.
    fn set_up(&self, options: Option<&str>, board: &str, turn: Seat) -> Result<Box<dyn Match>, Refusal>;
}

impl dyn Entry {
    pub(crate) fn agents(&self) -> impl Iterator<Item = &'static AgentInfo> {
        (0..).map_while(|index| self.agent_at(index))
    }

    pub(crate) fn agent(&self, name: &str) -> Result<&'static AgentInfo, Refusal> {
        self.agents().find(|agent| agent.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let known = either(self.agents().map(|agent| agent.name));
            Refusal::Invalid(format!("agent {} does not play {}; use {known}", quoted(name), self.name()))
        })
    }
}

/// A starting position and the moves played from it.
pub(crate) trait Match: Send + Sync {
    fn entry(&self) -> &'static dyn Entry;
    fn duplicate(&self) -> Box<dyn Match>;

    fn status(&self) -> Status;
    fn turn(&self) -> Seat;
    fn plies(&self) -> usize;
    fn moves(&self) -> Vec<String>;
    fn options(&self) -> Box<RawValue>;
    fn position(&self) -> Position;
    fn winning_line(&self) -> Vec<String>;

    /// Plays a move in any form that a client may send.
    fn play(&mut self, mv: &RawValue) -> Result<(), Refusal>;
    fn play_named(&mut self, name: &str) -> Result<(), MoveError>;
    /// Keeps the first `plies` moves.
    fn rewind(&mut self, plies: usize) -> Result<(), MoveError>;

    /// Whether `model`, one of this game's, can play on from the present position.
    fn check_model(&self, model: &Model) -> Result<(), Refusal>;
    fn check_learnable(&self) -> Result<(), Refusal>;
    /// Equal for matches that would [`Match::learn`] the same.
    fn lesson(&self) -> String;
    fn learn(&self) -> Result<Model, Refusal>;

    /// `None` if the game is over.
    fn decide(&self, agent: &AgentInfo, thought: Thought<'_>) -> Option<Decision>;
    fn review(&self, loser: Option<Seat>, effort: Effort<'_>) -> Review;

    fn record(&self, format: Format, resigned: Option<Seat>, players: [&str; 2]) -> Result<String, Refusal>;
    fn picture(&self) -> String;
}

impl dyn Match {
    /// Plays a request's `moves`, naming the one that is refused.
    pub(crate) fn play_all(&mut self, moves: &[Box<RawValue>]) -> Result<(), Refusal> {
        moves.iter().enumerate().try_for_each(|(index, mv)| {
            let placed = |why: &str| format!("moves[{index}]: {why}");
            self.play(mv).map_err(|refusal| match refusal {
                Refusal::Move(MoveError::Illegal(why)) => MoveError::Illegal(placed(&why)).into(),
                Refusal::Move(MoveError::Forbidden(why)) => MoveError::Forbidden(placed(&why)).into(),
                Refusal::Move(MoveError::GameOver) => {
                    MoveError::Illegal(placed("the game ended before this move; leave it and the rest out")).into()
                }
                other => Refusal::Invalid(placed(&other.to_string())),
            })
        })
    }
}
