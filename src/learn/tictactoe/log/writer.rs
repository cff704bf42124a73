//! Writes a log as CSV.

use std::collections::HashMap;
use std::io::{self, Write};

use super::games::{EarlyEnd, LoggedGame, WEIGHT_SCALE};
use super::layout::COLUMNS;
use crate::rules::{Game, Seat, TicTacToe};

/// Nine of `x`, `o` and `.`, in reading order.
fn board_text(game: &TicTacToe) -> [u8; 9] {
    let [x, o] = Seat::BOTH.map(|seat| game.marks(seat));
    std::array::from_fn(|index| b".xo"[usize::from((x >> index & 1) + 2 * (o >> index & 1))])
}

fn digit(number: usize) -> &'static [u8] {
    &b"0123456789"[number..=number]
}

pub(super) fn write_log(games: impl Iterator<Item = LoggedGame>, out: impl Write) -> io::Result<()> {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
    csv.write_record(COLUMNS)?;
    let mut weight_texts: HashMap<u16, String> = HashMap::new();
    for game in games {
        let fork_marks = game.fork_marks();
        let total = if game.early_end.is_none() { digit(game.len()) } else { b"" };
        let mut write_row = |mv: &[u8], board: &TicTacToe, weight: u16, ply: usize, seat: Seat| {
            let weight = weight_texts.entry(weight).or_insert_with(|| (f64::from(weight) / WEIGHT_SCALE).to_string());
            // `fork_ply` is the row's own ply if that is marked, and otherwise the game's first marked ply.
            let fork_ply = match fork_marks {
                0 => b"",
                _ if fork_marks >> ply & 1 == 1 => digit(ply),
                _ => digit(fork_marks.trailing_zeros() as usize),
            };
            let player = [seat.mark() as u8];
            csv.write_record([mv, &board_text(board), weight.as_bytes(), digit(ply), &player, fork_ply, total])
        };
        for (ply, mv) in game.moves().enumerate() {
            write_row(digit(mv.index + 1), &mv.before, mv.weight, ply, mv.before.turn())?;
        }
        let (word, seat) = match game.early_end {
            Some(EarlyEnd::Resigned(seat)) => ("resign", seat),
            Some(EarlyEnd::Agreed) => ("draw", game.end.turn()),
            None => continue,
        };
        write_row(word.as_bytes(), &game.end, game.weight_of_result(seat), game.len(), seat)?;
    }
    csv.flush()
}
