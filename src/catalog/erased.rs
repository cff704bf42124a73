//! Games with their types erased.

use serde_json::value::RawValue;

use super::schema::GameSchemas;
use super::training::Trainer;
use super::view::{Act, Decision, GameResult, MoveName, Position, Puzzle, Review, Setup};
use super::{GameInfo, Refusal};
use crate::engine::puzzle::Difficulty;
use crate::game::{MoveError, Seat, Status};
use crate::history::{Ending, NoUndo, Note};
use crate::language::Language;
use crate::record::{self, Annotation, Format, Picture};
use crate::registry::{AgentInfo, AgentSettings, Context, Model, ReviewLimits, SelfTraining, Steps};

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
    /// A set-up that favours neither side. It takes a search of some tens of milliseconds.
    fn balanced(&self, options: Option<&str>, seed: u64) -> Result<Box<dyn Match>, Refusal>;
    /// A composed position. `options` and `board` are JSON.
    fn set_up(&self, options: Option<&str>, board: &str, turn: Option<Seat>) -> Result<Box<dyn Match>, Refusal>;
}

impl dyn Entry {
    pub(crate) fn agents(&self) -> impl Iterator<Item = &'static AgentInfo> {
        (0..).map_while(|index| self.agent_at(index))
    }
}

/// A [`History`](crate::history::History) of any game, with its moves as names and its boards as JSON.
pub(crate) trait Match: Playable + Viewable + Thinkable + Send + Sync {
    fn entry(&self) -> &'static dyn Entry;
    fn duplicate(&self) -> Box<dyn Match>;
}

/// The course of the game.
pub(crate) trait Playable {
    fn status(&self) -> Status;
    /// The seat to move, while the game goes on.
    fn turn(&self) -> Option<Seat>;
    fn moves(&self) -> Vec<MoveName>;
    /// One for each move.
    fn notes(&self) -> &[Note];
    fn ending(&self) -> Option<Ending>;
    fn draw_offer(&self) -> Option<Seat>;
    /// Whether a seat may act several times in a row.
    fn has_long_turns(&self) -> bool;

    /// Plays a move in any form that a client may send.
    fn play(&mut self, mv: &RawValue) -> Result<&mut Note, Refusal>;
    fn play_named(&mut self, name: &str) -> Result<&mut Note, MoveError>;
    fn end(&mut self, ending: Ending) -> Result<(), MoveError>;
    fn offer_draw(&mut self, seat: Seat) -> Result<(), MoveError>;
    fn withdraw_offer(&mut self);
    fn undo(&mut self, is_human: [bool; 2]) -> Result<(), NoUndo>;
    /// Keeps the first `plies` moves, and no ending.
    fn rewind(&mut self, plies: usize);
}

/// The game as clients see it.
pub(crate) trait Viewable {
    fn options(&self) -> Box<RawValue>;
    fn setup(&self) -> Option<Setup>;
    fn position(&self) -> Position;
    fn result(&self) -> Option<GameResult>;
    /// One for each move.
    fn acts(&self) -> Vec<Act>;
    fn record(
        &self,
        format: Format,
        players: [record::Player<'_>; 2],
        annotations: &[Annotation],
    ) -> Result<String, Refusal>;
    fn picture(&self, ply: Option<usize>, marks: &[&str]) -> Result<Picture, Refusal>;
}

/// The game's agents. Whether one can play is judged at the start, because undo can return there.
pub(crate) trait Thinkable {
    fn choose_agent(
        &self,
        name: Option<&str>,
        settings: &AgentSettings,
        has_model: bool,
    ) -> Result<&'static AgentInfo, Refusal>;
    fn check_model(&self, model: &Model) -> Result<(), Refusal>;
    fn self_training(&self) -> Result<SelfTraining, Refusal>;

    /// Empty if the game is over.
    fn decide(&self, agent: &AgentInfo, context: Context<'_>, seed: u64, steps: Steps) -> Vec<Decision>;
    /// One step, and `progress` hears the decision so far.
    fn analyse(
        &self,
        agent: &AgentInfo,
        context: Context<'_>,
        seed: u64,
        progress: &dyn Fn(Decision),
    ) -> Option<Decision>;
    fn puzzle(&self, difficulty: Difficulty, seed: u64, language: &Language) -> Puzzle;
    fn review(&self, limits: ReviewLimits<'_>) -> Review;
}

impl dyn Match {
    /// Plays a request's `moves` at the time `at`, naming the one that is refused.
    pub(crate) fn play_all(&mut self, moves: &[Box<RawValue>], at: Option<i64>) -> Result<(), Refusal> {
        for (index, mv) in moves.iter().enumerate() {
            self.play(mv).map_err(|refusal| refusal.of_listed_move(index))?.at = at;
        }
        Ok(())
    }
}

impl Refusal {
    fn of_listed_move(self, index: usize) -> Self {
        let placed = |cause: &str| format!("moves[{index}]: {cause}");
        match self {
            Self::Move(MoveError::Illegal(cause)) => MoveError::Illegal(placed(&cause)).into(),
            Self::Move(MoveError::Forbidden(cause)) => MoveError::Forbidden(placed(&cause)).into(),
            Self::Move(MoveError::GameOver) => {
                MoveError::Illegal(placed("the game ended before this move; leave it and the rest out")).into()
            }
            other => Self::Invalid(placed(&other.to_string())),
        }
    }
}
