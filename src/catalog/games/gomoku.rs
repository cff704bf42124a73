use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::Object;

use super::grid::{RowAndColumn, Rows};
use crate::catalog::json::Whole;
use crate::catalog::listed::{Listed, ListedAgent};
use crate::catalog::{AgentInfo, Effort, schema};
use crate::engine::Agent;
use crate::engine::gomoku::simple::{Random, Weights};
use crate::engine::review::Review;
use crate::game::gomoku::SIZES;
use crate::game::{Cell, Gomoku, GomokuOptions, MoveError, Rule, Seat, SetupError};

/// The board and the rule.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::catalog) struct Options {
    /// Cells along a side.
    #[schema(value_type = u32, minimum = 5, maximum = 22)]
    size: Whole<{ *SIZES.start() as u64 }, { *SIZES.end() as u64 }>,
    #[schema(schema_with = rule_schema)]
    rule: String,
}

fn rule_schema() -> Object {
    let description = "Five or more in a line win in freestyle, and exactly five in standard. In renju black needs \
                       exactly five, and may not make an overline, two fours or two threes.";
    let mut schema = schema::one_of(description, Rule::ALL.map(Rule::name));
    schema.default = Some(Rule::default().name().into());
    schema
}

impl Default for Options {
    fn default() -> Self {
        Gomoku::write_options(&GomokuOptions::default())
    }
}

impl Listed for Gomoku {
    const TITLE: &'static str = "Gomoku";
    const DESCRIPTION: &'static str = "Five in a row, under the freestyle, standard or renju rule.";
    const AGENTS: &'static [ListedAgent<Self>] = &[
        ListedAgent {
            info: AgentInfo {
                levels: true,
                timed: true,
                ..AgentInfo::plain("search", "Searches ahead and proves forced wins.")
            },
            decide: |game, mut thought| {
                thought.tables.search().decide(game, &thought.limits, thought.stop, &mut thought.rng)
            },
        },
        ListedAgent {
            info: AgentInfo::plain("weights", "Takes the cell next to the longest line of either colour."),
            decide: |game, thought| thought.ask(Weights, game),
        },
        ListedAgent {
            info: AgentInfo::plain("random", "Plays any legal move."),
            decide: |game, thought| thought.ask(Random, game),
        },
    ];
    const STRONGEST: &'static str = "search";

    type OptionsJson = Options;
    type Board = Rows;
    type At = RowAndColumn;

    fn read_options(options: Options) -> Result<GomokuOptions, SetupError> {
        Ok(GomokuOptions::new(options.size.0 as usize, options.rule.parse()?))
    }

    fn write_options(options: &GomokuOptions) -> Options {
        Options { size: Whole(options.size as u64), rule: options.rule.name().into() }
    }

    fn read_board(options: Options, board: Rows, _: Seat) -> Result<Self, SetupError> {
        Self::from_rows(Self::read_options(options)?, &board.rows)
    }

    fn board(&self) -> Rows {
        Rows { rows: self.rows() }
    }

    fn read_at(&self, at: RowAndColumn) -> Result<Cell, MoveError> {
        at.on_board(self.size())
    }

    fn write_at(cell: Cell) -> RowAndColumn {
        cell.into()
    }

    fn review(&self, moves: &[Cell], loser: Option<Seat>, effort: Effort<'_>) -> Review<Cell> {
        effort.tables.search().review(self, moves, loser, effort.deadline, effort.stop)
    }

    fn barred(&self) -> Option<Vec<Cell>> {
        (self.rule() == Rule::Renju).then(|| self.forbidden())
    }
}
