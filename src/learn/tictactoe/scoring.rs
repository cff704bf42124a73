//! Measures what a network has learned and how well it plays. The training never uses these results.

use std::io::{self, Write};
use std::sync::LazyLock;

use crate::engine::tictactoe::network::Canonical;
use crate::engine::tictactoe::solved::{self, ExactScore, open_positions};
use crate::engine::tictactoe::{Perceptron, indices};
use crate::rules::tictactoe::SIZE;
use crate::rules::{Cell, Game, TicTacToe};

/// One unfinished position for each class of symmetric positions, with the size of its class.
static SHAPES: LazyLock<Vec<(TicTacToe, usize)>> = LazyLock::new(|| {
    let mut positions = open_positions();
    positions.sort_by_cached_key(Canonical::of);
    let alike = positions.chunk_by(|one, other| Canonical::of(one) == Canonical::of(other));
    alike.map(|positions| (positions[0], positions.len())).collect()
});

/// The share of unfinished positions in which every move that the network rates highest keeps the best outcome.
pub(crate) fn optimal_rate(network: &Perceptron) -> f64 {
    let mut right = 0;
    let mut asked = 0;
    for (game, count) in SHAPES.iter() {
        let moves =
            indices(game.empty()).map(|index| (network.worth(game, index), ExactScore::of(game, index).outcome()));
        let choice = moves.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)));
        asked += count;
        if choice.is_some_and(|(_, outcome)| outcome == solved::best(game).1.outcome()) {
            right += count;
        }
    }
    right as f64 / asked as f64
}

/// Writes `values.csv`: the network's worth for every move of every open position, and which it likes most.
pub(crate) fn write_values(network: &Perceptron, out: impl Write) -> io::Result<()> {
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
