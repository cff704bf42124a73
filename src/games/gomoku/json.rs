//! Gomoku's options, board and moves in JSON.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::Object;

use crate::games::grid::{RowAndColumn, Rows};
use crate::games::json::{Act, Action, EndReason, Json, MoveName, OpeningState};
use crate::json::{Whole, schema};
use crate::rules::gomoku::SIZES;
use crate::rules::{
    Game, Gomoku, GomokuOptions, MoveError, Opening, Phase, Rule, Seat, SetupError, Status, Step, Tournament,
    TournamentOptions,
};

/// The board, the rule and the opening.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    /// Cells along a side.
    #[schema(value_type = u32, minimum = 5, maximum = 22)]
    size: Whole<{ *SIZES.start() as u64 }, { *SIZES.end() as u64 }>,
    #[schema(schema_with = rule_schema)]
    rule: String,
    #[schema(schema_with = opening_schema)]
    opening: Option<String>,
    /// Allows the move `pass`, once there are three stones and any opening is over. Two passes in a row draw the game.
    /// Under `taraguchi10` and `soosyrv8` passes are allowed unless this is false.
    #[serde(default)]
    #[schema(nullable = false, default = false)]
    passes: Option<bool>,
}

fn rule_schema() -> Object {
    let description = "Five or more in a line win in freestyle, and exactly five in standard. In renju black needs \
                       exactly five, and may not make an overline, two fours or two threes. In caro exactly five win, \
                       unless opposing stones stand at both ends; in caro6 so do six or more.";
    let mut schema = schema::one_of(description, Rule::ALL.map(Rule::name));
    schema.default = Some(Rule::default().name().into());
    schema
}

fn opening_schema() -> Object {
    let description = "A protocol that places the first stones and settles who holds black. `pro` and `long_pro` need \
                       an odd size, and `taraguchi10` and `soosyrv8` renju on 15×15.";
    let mut schema = schema::one_of(description, Opening::ALL.map(Opening::name));
    schema.default = Some(Opening::default().name().into());
    schema
}

impl Default for Options {
    fn default() -> Self {
        Tournament::write_options(&TournamentOptions::default())
    }
}

impl Json for Tournament {
    type OptionsJson = Options;
    type Board = Rows;
    type At = RowAndColumn;

    fn read_options(options: Options) -> Result<TournamentOptions, SetupError> {
        let board = GomokuOptions::new(options.size.0 as usize, options.rule.parse()?);
        let opening = options.opening.map_or(Ok(Opening::None), |name| name.parse())?;
        let usual = TournamentOptions::new(board, opening);
        Ok(TournamentOptions { passes: options.passes.unwrap_or(usual.passes), ..usual })
    }

    fn write_options(&TournamentOptions { size, rule, opening, passes }: &TournamentOptions) -> Options {
        Options {
            size: Whole(size as u64),
            rule: rule.name().into(),
            opening: Some(opening.name().into()),
            passes: Some(passes),
        }
    }

    fn read_board(options: Options, board: Rows, turn: Option<Seat>) -> Result<Self, SetupError> {
        let options = Self::read_options(options)?;
        let turn = match turn {
            Some(turn) => turn,
            None => Gomoku::from_rows(options.board(), &board.rows)?.turn(),
        };
        // A stored set-up is restored with its turn, so every board must pass the checks of a composed one.
        Self::from_position(options, Gomoku::composed(options.board(), &board.rows, turn)?)
    }

    fn board(&self) -> Rows {
        Rows { rows: self.rows() }
    }

    fn read_at(&self, at: RowAndColumn) -> Result<Step, MoveError> {
        at.on_board(self.options().size).map(Step::Cell)
    }

    fn write_at(step: Step) -> Option<RowAndColumn> {
        step.cell().map(Into::into)
    }

    fn name_of(&self, step: Step) -> MoveName {
        match step {
            Step::Cell(cell) => cell.shared_name(self.position().size()).into(),
            _ => self.move_name(step).into(),
        }
    }

    fn act(&self, step: Step) -> Act {
        let action = match self.phase() {
            Phase::Play if step == Step::Pass => Action::Pass,
            Phase::Play | Phase::Place => Action::Place,
            Phase::Choose => Action::Choose,
            Phase::Declare => Action::Declare,
            Phase::Offer => Action::Offer,
            Phase::Pick => Action::Pick,
        };
        Act { action, colour: self.stone_placed_by(step).map(|(_, colour)| colour.name()) }
    }

    fn end_reason(&self) -> EndReason {
        match self.status() {
            Status::Drawn if self.ended_by_passes() => EndReason::Passes,
            Status::Drawn => EndReason::NoMoves,
            Status::Won(_) | Status::Active => EndReason::Line,
        }
    }

    fn opening_state(&self) -> Option<OpeningState> {
        (self.options().opening != Opening::None).then(|| OpeningState {
            phase: self.phase().name(),
            colours: Seat::BOTH.map(|seat| self.colour_of(seat).name()),
            offers: self.offers().iter().map(|&cell| self.move_name(Step::Cell(cell))).collect(),
        })
    }

    fn barred(&self) -> Option<Vec<Step>> {
        (self.options().rule == Rule::Renju).then(|| self.forbidden().into_iter().map(Step::Cell).collect())
    }
}
