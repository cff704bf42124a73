use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{RowAndColumn, Rows};
use crate::catalog::listed::{Listed, ListedAgent};
use crate::catalog::training::{TicTacToeTrainer, Trainer};
use crate::catalog::{AgentInfo, Effort};
use crate::engine::review::Review;
use crate::engine::tictactoe::{self, Forks, Network, Neural, Perfect, Random};
use crate::game::tictactoe::SIZE;
use crate::game::{Cell, MoveError, Seat, SetupError, TicTacToe};

/// Tic-tac-toe has no options.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::catalog) struct Options {}

impl Listed for TicTacToe {
    const TITLE: &'static str = "Tic-tac-toe";
    const DESCRIPTION: &'static str = "Three in a row on a 3×3 grid.";
    const AGENTS: &'static [ListedAgent<Self>] = &[
        ListedAgent {
            info: AgentInfo {
                levels: true,
                models: true,
                assist: true,
                ..AgentInfo::plain("neural", "A small neural network chooses among the moves that do not lose.")
            },
            decide: |game, mut thought| {
                let neural = Neural::new(thought.take_model().unwrap_or_else(Network::embedded), thought.assist);
                thought.ask(neural, game)
            },
        },
        ListedAgent {
            info: AgentInfo::plain("forks", "Reasons from threats and forks on the eight lines."),
            decide: |game, thought| thought.ask(Forks, game),
        },
        ListedAgent {
            info: AgentInfo { levels: true, ..AgentInfo::plain("perfect", "Looks ahead to the end of the game.") },
            decide: |game, thought| thought.ask(Perfect, game),
        },
        ListedAgent {
            info: AgentInfo::plain("random", "Plays any legal move."),
            decide: |game, thought| thought.ask(Random, game),
        },
    ];
    const STRONGEST: &'static str = "perfect";
    const TRAINER: Option<&'static dyn Trainer> = Some(&TicTacToeTrainer);

    type OptionsJson = Options;
    type Board = Rows;
    type At = RowAndColumn;

    fn read_options(_: Options) -> Result<(), SetupError> {
        Ok(())
    }

    fn write_options((): &()) -> Options {
        Options {}
    }

    fn read_board(_: Options, board: Rows, _: Seat) -> Result<Self, SetupError> {
        Self::from_rows(&board.rows)
    }

    fn board(&self) -> Rows {
        Rows { rows: self.rows() }
    }

    fn read_at(&self, at: RowAndColumn) -> Result<Cell, MoveError> {
        at.on_board(SIZE)
    }

    fn write_at(cell: Cell) -> RowAndColumn {
        cell.into()
    }

    fn review(&self, moves: &[Cell], loser: Option<Seat>, _: Effort<'_>) -> Review<Cell> {
        tictactoe::review(self, moves, loser)
    }
}
