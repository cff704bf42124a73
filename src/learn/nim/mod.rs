//! Nim learned by self-play, from wins and losses alone.

mod insight;
mod qlearning;
mod training;

#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub(crate) use insight::insight;
pub(crate) use training::{Settings, Training};

use crate::engine::nim::Table;
use crate::game::nim::heap_letter;
use crate::game::{Game, Nim, SetupError};
use qlearning::{Learner, Parameters};

/// What a step of the curve is.
pub(crate) const STEP_LABEL: &str = "Games played";

/// Learns by self-play to win `game` and every smaller position under its rules. The result is always the same.
///
/// Heaps with more than 20,000 positions (the product of each heap plus one) are refused.
pub fn master(game: &Nim) -> Result<Table, SetupError> {
    let mut options = game.options().clone();
    options.heaps = game.heaps().to_vec();
    let parameters = Parameters { learning_rate: 1.0, exploration: 1.0, ..Parameters::DEFAULT };
    let mut learner = Learner::new(Table::new(options)?, parameters, 0);
    while learner.frontier().is_some() {
        learner.play();
    }
    learner.replay_all();
    Ok(learner.table)
}

/// `heap_a,heap_b,…`: the first columns of both files.
fn heap_columns(heaps: usize) -> impl Iterator<Item = String> {
    (0..heaps).map(|heap| format!("heap_{}", heap_letter(heap)))
}

/// Writes `values.csv`: for each position, the worth of leaving it, and the best move from it where one is known.
pub(crate) fn write_values(table: &Table, out: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let columns = ["value_of_leaving", "visits", "best_move", "best_move_value"].map(String::from);
    csv.write_record(heap_columns(table.options().heaps.len()).chain(columns))?;
    for (position, (value, visits)) in table.values.iter().zip(&table.visits).enumerate() {
        let place = table.at(position);
        let best = place.best_value();
        let known = place.moves().find(|&take| best != 0.0 && place.value(take) == best);
        let name = known.map(|take| format!("{}{}", heap_letter(take.heap), take.count));
        csv.serialize((&*place.heaps, value, visits, name, known.map(|_| best)))?;
    }
    csv.flush()
}
