//! The two CSV files: the games that a network learned from, and what it learned.

use std::collections::HashMap;
use std::io::{self, Write};

use super::games::{Record, WEIGHT_SCALE};
use super::row::COLUMNS;
use crate::engine::tictactoe::solved::open_positions;
use crate::engine::tictactoe::threats::Side;
use crate::engine::tictactoe::{Network, indices};
use crate::game::tictactoe::SIZE;
use crate::game::{Cell, Game, Seat, TicTacToe};

/// Nine of `x`, `o` and `.`, in reading order.
pub(super) fn board_text(game: &TicTacToe) -> [u8; 9] {
    let [x, o] = Seat::BOTH.map(|seat| game.marks(seat));
    std::array::from_fn(|index| b".xo"[usize::from((x >> index & 1) + 2 * (o >> index & 1))])
}

pub(super) fn write_log(games: impl Iterator<Item = Record>, out: impl Write) -> io::Result<()> {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
    csv.write_record(COLUMNS)?;
    let digit = |number: usize| &b"0123456789"[number..=number];
    let mut weight_texts: HashMap<u16, String> = HashMap::new();
    for record in games {
        let makes_fork = |(before, index, _): (TicTacToe, usize, u16)| Side::mover(&before).forks() >> index & 1 == 1;
        // The log names the move that allowed the game's first fork.
        let fork_ply = record.moves().position(makes_fork).map_or(&[][..], |ply| digit(ply - 1));
        for (ply, (before, index, weight)) in record.moves().enumerate() {
            let weight = weight_texts.entry(weight).or_insert_with(|| (f64::from(weight) / WEIGHT_SCALE).to_string());
            let (board, player) = (board_text(&before), [before.turn().mark() as u8]);
            let total = digit(record.len());
            csv.write_record([digit(index + 1), &board, weight.as_bytes(), digit(ply), &player, fork_ply, total])?;
        }
    }
    csv.flush()
}

/// Writes `values.csv`: the network's worth for every move of every open position, and which it likes most.
pub(crate) fn write_values(network: &Network, out: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(["board", "player", "move", "cell", "value", "chosen"])?;
    for game in open_positions() {
        let worths: Vec<(usize, f64)> =
            indices(game.empty()).map(|index| (index, network.worth(&game, index))).collect();
        let best = worths.iter().map(|&(_, worth)| worth).fold(f64::NEG_INFINITY, f64::max);
        let board = game.rows().concat();
        for (index, worth) in worths {
            let cell = Cell::from_index(index, SIZE).name(SIZE);
            csv.serialize((&board, game.turn().mark(), index + 1, cell, format!("{worth:.4}"), worth == best))?;
        }
    }
    csv.flush()
}
