//! Tic-tac-toe's set-up as the columns of a CSV record.

use crate::record::columns::{Field, STONE_COLUMNS, checked, read_stones, read_turn, stone_columns};
use crate::record::{GameRows, Reading, RecordError, Recordable};
use crate::rules::history::History;
use crate::rules::{Cell, Game, TicTacToe, tictactoe};

impl Recordable for TicTacToe {
    const COLUMNS: &'static [&'static str] = &STONE_COLUMNS;

    fn setup_columns(&self) -> Vec<Field> {
        stone_columns(tictactoe::SIZE, |cell| self.stone(cell))
    }

    fn read_start(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<History<Self>, RecordError> {
        let stones = read_stones(reading, rows, tictactoe::SIZE)?;
        let Some(turn) = read_turn(reading, rows, !stones.is_empty())? else {
            return Ok(History::new(Self::default()));
        };
        let mark = |cell| stones.iter().find(|&&(taken, _)| taken == cell).map_or('.', |(_, seat)| seat.mark());
        let row = |row| (0..tictactoe::SIZE).map(|col| mark(Cell::new(row, col))).collect();
        let board: Vec<String> = (0..tictactoe::SIZE).map(row).collect();
        let start = checked(reading, rows, Self::from_rows(&board))?;
        if start.turn() != turn {
            let cause = format!("setup_turn must be {}, because x moves first", start.turn().index());
            return Err(reading.refuse(rows.start(), cause));
        }
        Ok(History::from_setup(start))
    }
}
