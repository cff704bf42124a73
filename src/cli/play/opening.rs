//! Where a game in the terminal begins: at the start, in a composed position, or at the end of a record.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::{files, setup};
use crate::games::Variant;
use crate::record::{self, ImportOptions};
use crate::rules::history::History;
use crate::rules::{AnyHistory, Game, Gomoku, Kind, Nim, Seat, SetupError, TicTacToe, Tournament, with_history};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Flags {
    /// The game to play
    #[arg(value_enum, ignore_case = true, default_value = "tictactoe")]
    game: Kind,
    /// Start from these rows of x, o and ., top first, such as x../.o./...
    #[arg(long, value_name = "ROWS", value_delimiter = '/', conflicts_with = "balanced")]
    board: Option<Vec<String>>,
    /// The seat to move on that board or those heaps: 0 (x, black) or 1 [default: from the numbers of stones]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    turn: Option<u8>,
    /// Play on from the end of a game record or a diagram, of any game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "turn", "opening", "passes", "balanced", "heaps", "min_take", "max_take", "misere"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    options: setup::Options,
}

impl Flags {
    pub(super) fn read(&self, seed: u64) -> Result<AnyHistory, Box<dyn Error>> {
        let Some(path) = &self.from else { return Ok(self.compose(seed)?) };
        self.read_record(path).map_err(|cause| format!("cannot play on from {}: {cause}", path.display()).into())
    }

    fn read_record(&self, path: &Path) -> Result<AnyHistory, Box<dyn Error>> {
        let bytes = files::read(path, record::MAX_BYTES)?;
        let options = ImportOptions { size: self.options.size, rule: self.options.rule, ..ImportOptions::default() };
        let imported = record::read(&bytes, &options)?;
        for warning in imported.warnings {
            writeln!(io::stderr(), "note: {warning}")?;
        }
        with_history!(imported.history, history => Ok(reopened(history)?.into()))
    }

    fn compose(&self, seed: u64) -> Result<AnyHistory, SetupError> {
        let turn = self.turn.map(|seat| Seat::BOTH[usize::from(seat)]);
        let opening = match (self.options.start(self.game)?, &self.board) {
            (AnyHistory::TicTacToe(_), Some(rows)) => History::from_setup(TicTacToe::from_rows(rows)?).into(),
            (AnyHistory::Gomoku(empty), None) if self.options.balanced => {
                History::from_setup(empty.start().balanced(seed)?).into()
            }
            (AnyHistory::Gomoku(empty), Some(rows)) => {
                let mut options = *empty.start().options();
                options.size = self.options.size.unwrap_or(rows.len());
                let position = match turn {
                    Some(turn) => Gomoku::composed(options.board(), rows, turn)?,
                    None => Gomoku::from_rows(options.board(), rows)?,
                };
                History::from_setup(Tournament::from_position(options, position)?).into()
            }
            (AnyHistory::Nim(full), None) => {
                let options = full.start().options();
                let turn = turn.unwrap_or(Seat::First);
                History::from_setup(Nim::from_heaps(options.clone(), options.heaps.clone(), turn)?).into()
            }
            (AnyHistory::Nim(_), Some(_)) => return Err(SetupError("nim has no --board; give --heaps".into())),
            (start, None) => start,
        };
        let mover = with_history!(&opening, history => history.position().turn());
        if turn.is_some_and(|turn| turn != mover) {
            let seat = mover.index();
            return Err(SetupError(format!("--turn disagrees with the board, where seat {seat} moves; leave it out")));
        }
        Ok(opening)
    }
}

/// Removes an ending such as a resignation, which the board does not show, so that the game can go on.
fn reopened<G: Game>(mut history: History<G>) -> io::Result<History<G>> {
    if history.ending().is_some() {
        writeln!(io::stderr(), "note: the record's result was set aside, so that the game can go on")?;
        history.rewind(history.moves().len());
    }
    Ok(history)
}
