//! A gomoku game as read from a file, and the replay that finds the legal game in it.

use std::collections::BTreeMap;

use super::reading::Reading;
use super::{AnyHistory, RecordError};
use crate::rules::gomoku::{Colour, SIZES};
use crate::rules::history::{Ending, History};
use crate::rules::{
    Cell, Game, Gomoku, GomokuOptions, MoveError, Rule, Seat, SetupError, Status, Step, Tournament, TournamentOptions,
};

/// More than any game has, even with a pass or a set-up after every stone.
const MAX_STEPS: usize = 8 * *SIZES.end() * *SIZES.end();

/// An unchecked game. In a draft, seat 0 is always black.
#[derive(Default)]
pub(super) struct Draft {
    pub size: usize,
    pub rule: Option<Rule>,
    /// The rule of the program that wrote the file, for when the file names none.
    pub usual_rule: Rule,
    /// Whether the file says that a player may pass.
    pub has_passes: bool,
    pub ending: Option<Ending>,
    /// Set if the file says only that a player forfeited. The function maps the side to move to the ending.
    pub forfeit: Option<fn(Seat) -> Ending>,
    /// Whether the file names a winner without giving the winner's colour.
    pub has_colourless_winner: bool,
    /// Whether the format keeps the illegal move that forfeited a game.
    pub keeps_fouls: bool,
    /// Why the file seems to be cut short. This is reported only if the game is unfinished.
    pub cut: Option<&'static str>,
    /// Each action with its position in the file. Actions beyond `MAX_STEPS` are only counted, in `count`.
    pub steps: Vec<(usize, DraftStep)>,
    pub count: usize,
}

pub(super) enum DraftStep {
    /// A stone: its cell or the reason that the cell is invalid, and its colour if the file names it.
    Stone(Result<Cell, String>, Option<Colour>),
    Pass,
    SetUp(SetUp),
}

#[derive(Default)]
pub(super) struct SetUp {
    /// `None` clears a cell.
    pub cells: BTreeMap<Cell, Option<Colour>>,
    pub mover: Option<Colour>,
}

impl Draft {
    pub(super) fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn push(&mut self, at: usize, action: DraftStep) {
        self.count += 1;
        if self.count <= MAX_STEPS {
            self.steps.push((at, action));
        }
    }

    /// Adds a stone by its column and row, counted from `first` at the top left.
    pub(super) fn push_point(&mut self, at: usize, x: i64, y: i64, first: i64) {
        let last = first + self.size as i64 - 1;
        let cell = Cell::checked(y.saturating_sub(first), x.saturating_sub(first), self.size);
        let cell = cell.ok_or_else(|| format!("{x},{y} is off the board; both run from {first} to {last}"));
        self.push(at, DraftStep::Stone(cell, None));
    }
}

impl Draft {
    pub(super) fn replay(mut self, reading: &mut Reading<'_>) -> Result<AnyHistory, RecordError> {
        if !self.has_passes {
            self.drop_last_passes(reading);
        }
        let replay = match reading.rule(self.rule) {
            Some(rule) => self.under(rule, reading)?,
            None => self.under_likeliest_rule(reading)?,
        };
        for warning in replay.warnings {
            reading.warn(warning);
        }
        let mut history = replay.history;
        self.finish(&mut history, reading);
        Ok(AnyHistory::Gomoku(history))
    }

    /// Editors end a record with passes, whether or not the game had any.
    fn drop_last_passes(&mut self, reading: &mut Reading<'_>) {
        let kept =
            self.steps.iter().rposition(|(_, action)| !matches!(action, DraftStep::Pass)).map_or(0, |last| last + 1);
        if let Some(&(at, _)) = self.steps.get(kept) {
            reading.warn(format!("{}: the pass that ends the game was dropped", reading.place(at)));
        }
        self.count -= self.steps.len() - kept;
        self.steps.truncate(kept);
    }

    fn under_likeliest_rule(&self, reading: &mut Reading<'_>) -> Result<Replay, RecordError> {
        // Play that goes on past a forbidden move was not renju.
        let mut replay = self.under(self.usual_rule, reading).or_else(|_| self.under(Rule::Freestyle, reading))?;
        // Play that goes on past six in a row was not freestyle.
        let past_overline = replay.is_partial && replay.history.position().winning_line().len() > 5;
        if past_overline && let Ok(standard) = self.under(Rule::Standard, reading) {
            replay = standard;
        }
        reading.assume(replay.history.position().options().rule);
        Ok(replay)
    }

    fn under(&self, rule: Rule, reading: &Reading<'_>) -> Result<Replay, RecordError> {
        let mut options = TournamentOptions::from(GomokuOptions::new(self.size, rule));
        options.passes = self.has_passes || self.steps.iter().any(|(_, action)| matches!(action, DraftStep::Pass));
        let start = Tournament::new(options).map_err(|refusal| reading.refuse(0, refusal))?;
        let mut replay = Replay { history: History::new(start), is_partial: false, warnings: Vec::new() };
        for (index, &(at, ref action)) in self.steps.iter().enumerate() {
            let played = replay.history.moves().len();
            let left = self.count - index;
            if replay.history.status() != Status::Active {
                let place = reading.place(at);
                replay.stop(format!("{place}: the game ended at move {played}, so the {left} after it were dropped"));
                return Ok(replay);
            }
            let Err(refusal) = replay.apply(action) else { continue };
            // Other programs record a forbidden move as the last, losing move, so drop that one with a warning.
            if left > 1 || !(self.keeps_fouls || matches!(refusal, MoveError::Forbidden { .. })) {
                let is_move = !matches!(action, DraftStep::SetUp(_));
                let number = if is_move { format!("move {}: ", played + 1) } else { String::new() };
                return Err(reading.refuse(at, format!("{number}{refusal}")));
            }
            let cause = refusal.cause();
            replay.stop(format!("{}: the last move was dropped as illegal: {cause}", reading.place(at)));
        }
        if self.count > self.steps.len() {
            return Err(reading.refuse(0, "there are far more moves than cells; keep one game only"));
        }
        Ok(replay)
    }

    /// Applies the ending that the file states, and warns if the moves do not agree with it.
    fn finish(&self, history: &mut History<Tournament>, reading: &mut Reading<'_>) {
        let is_unfinished = history.status() == Status::Active;
        let forfeit = self.forfeit.zip(history.turn()).map(|(ending, loser)| ending(loser));
        if let Some(ending) = self.ending.or(forfeit) {
            reading.end(history, ending);
        }
        if is_unfinished && self.has_colourless_winner {
            reading
                .warn("the file does not say which colour its winner held, so the side to move was taken to have lost");
        }
        if let Some(cause) = self.cut.filter(|_| is_unfinished) {
            reading.warn(format!("{cause}, so the file may be cut short"));
        }
    }
}

/// The legal part of a draft.
struct Replay {
    history: History<Tournament>,
    /// Whether steps were left off the end.
    is_partial: bool,
    warnings: Vec<String>,
}

impl Replay {
    fn stop(&mut self, warning: String) {
        self.is_partial = true;
        self.warnings.push(warning);
    }

    fn apply(&mut self, action: &DraftStep) -> Result<(), MoveError> {
        let position = self.history.position().position();
        let due = position.mover();
        match action {
            DraftStep::Stone(_, Some(named)) if *named != due => Err(in_words(format!(
                "it is given to {}, but it is {}'s; the colours must alternate",
                named.name(),
                due.name()
            ))),
            DraftStep::Stone(Err(cause), _) => Err(in_words(cause)),
            DraftStep::Stone(Ok(cell), _) => self.history.play(Step::Cell(*cell)).map(drop),
            DraftStep::Pass if position.may_pass() => self.history.play(Step::Pass).map(drop),
            // A pass is not legal this early. Editors with no set-up feature use one to compose a position.
            DraftStep::Pass => self.set_up(&SetUp { mover: Some(due.other()), ..SetUp::default() }).map_err(in_words),
            DraftStep::SetUp(set_up) => self.set_up(set_up).map_err(in_words),
        }
    }

    /// Applies a set-up. A game can have only one, at its start, so all earlier moves become part of it.
    fn set_up(&mut self, set_up: &SetUp) -> Result<(), SetupError> {
        let options = *self.history.position().options();
        let position = self.history.position().position();
        let kept = position.stones().filter(|(cell, _)| !set_up.cells.contains_key(cell));
        let added = set_up.cells.iter().filter_map(|(&cell, &colour)| Some((cell, colour?)));
        let stones: Vec<(Cell, Colour)> = kept.chain(added).collect();
        let counts = Colour::BOTH.map(|wanted| stones.iter().filter(|&&(_, colour)| colour == wanted).count());
        let mover = set_up.mover.unwrap_or_else(|| mover_by_counts(counts, &mut self.warnings));
        let position = Gomoku::from_stones(options.board(), stones, mover)?;
        let start = Tournament::from_position(options, position)?;
        if !self.history.moves().is_empty() {
            self.warnings.push("the moves before the last set-up stone or early pass became set-up stones too".into());
        }
        self.history = History::from_setup(start);
        Ok(())
    }
}

fn in_words(cause: impl ToString) -> MoveError {
    MoveError::Illegal(cause.to_string())
}

/// The side with fewer stones, or else black.
fn mover_by_counts([black, white]: [usize; 2], warnings: &mut Vec<String>) -> Colour {
    let mover = if white < black { Colour::White } else { Colour::Black };
    if black != white && black != white + 1 {
        warnings.push(format!("the file does not say who is to move, so {} was assumed", mover.name()));
    }
    mover
}
