//! Nim learned by self-play, from wins and losses alone.

mod insight;
mod learner;
mod training;

#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub(crate) use insight::insight;
pub(crate) use training::{Method, TableChoices, TableSettings};
pub(crate) use training::{TableTraining, optimal_rate};

use crate::engine::nim::Table;
use crate::rules::nim::heap_letter;
use crate::rules::{Game, Nim, NimOptions, SetupError};
use learner::Learner;

/// The label of the learning curve's horizontal axis.
pub(crate) const STEP_LABEL: &str = "Games played";

/// Learns by self-play to win `game` and every smaller position under its rules. The result is always the same.
///
/// Heaps with more than 20,000 positions (the product of each heap plus one) are refused.
pub fn master(game: &Nim) -> Result<Table, SetupError> {
    let mut options = game.options().clone();
    options.heaps = game.heaps().to_vec();
    let table = Table::new(options)?;
    let settings = TableSettings {
        method: Method::Replay,
        learning_rate: 1.0,
        discount: training::DEFAULT_DISCOUNT,
        exploration: 1.0,
        episodes: u64::MAX,
        seed: 0,
    };
    let mut learner = Learner::new(table, settings);
    while learner.frontier().is_some() {
        learner.play();
    }
    learner.catch_up();
    Ok(learner.table)
}

/// A CSV header with `heap_a,heap_b,…` between the columns `before` and `after`.
fn heap_columns(before: &[&str], rules: &NimOptions, after: &[&str]) -> Vec<String> {
    let heaps = (0..rules.heaps.len()).map(|heap| format!("heap_{}", heap_letter(heap)));
    let owned = |name: &&str| name.to_string();
    before.iter().map(owned).chain(heaps).chain(after.iter().map(owned)).collect()
}

/// Writes `values.csv`: for each position, the worth of leaving it, and the best move from it where one is known.
pub(crate) fn write_values(table: &Table, out: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let columns = ["value_of_leaving", "visits", "best_move", "best_move_value"];
    csv.write_record(heap_columns(&[], table.options(), &columns))?;
    for (position, (value, visits)) in table.values.iter().zip(&table.visits).enumerate() {
        let here = table.at(position);
        let best = here.best_value();
        let known = here.moves().find(|&take| best != 0.0 && here.value(take) == best);
        let name = known.map(|take| format!("{}{}", heap_letter(take.heap), take.count));
        csv.serialize((&*here.heaps, value, visits, name, known.map(|_| best)))?;
    }
    csv.flush()
}
