//! What a table has found out, read from its values alone.

use super::training::{TableSettings, optimal_rate};
use crate::engine::nim::{Heaps, Table, TableFact};
use crate::language::{Why, english};

/// The most positions that the sentence spells out.
const SHOWN: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableInsight {
    /// The unfinished positions that the table has learned to leave, because the side to move loses them.
    pub losing_positions: Vec<Vec<u32>>,
    pub why: Why,
    /// `why` in English.
    pub text: String,
}

/// An unfinished position, and whether the side to move loses it.
#[derive(Clone, Copy)]
struct Settled {
    heaps: Heaps,
    lost: bool,
}

/// Describes what `table` has learned. `settings` are the settings of its training, if they are known.
pub(crate) fn insight(table: &Table, settings: Option<&TableSettings>) -> TableInsight {
    let mut verdicts = Vec::new();
    for position in 0..table.values.len() {
        let heaps = table.heaps(position);
        if let Some(lost) = table.verdicts().is_lost(position)
            && !heaps.is_over(table.options())
        {
            verdicts.push(Settled { heaps, lost });
        }
    }
    let lost = verdicts.iter().filter(|verdict| verdict.lost);
    let losing_positions: Vec<Vec<u32>> = lost.map(|verdict| verdict.heaps.to_vec()).collect();
    let why = finding(table, settings, &verdicts, &losing_positions).into();
    TableInsight { losing_positions, text: english(&why), why }
}

fn finding(table: &Table, settings: Option<&TableSettings>, verdicts: &[Settled], losing: &[Vec<u32>]) -> TableFact {
    let leave = losing[..losing.len().min(SHOWN)].to_vec();
    let more = (losing.len() - leave.len()) as u32;
    let heaps = table.options().heaps.len() as u32;
    let undecided = table.verdicts().undecided;
    if undecided > 0 {
        let positions = undecided + verdicts.len() as u32;
        let fades_out = |discount: f64| table.values.iter().any(|&value| value != 0.0 && value * discount == 0.0);
        return match settings {
            Some(settings) if fades_out(settings.discount) => {
                TableFact::LowDiscount { undecided, positions, leave, more, heaps }
            }
            Some(settings) if settings.exploration == 0.0 => {
                TableFact::NoExploration { undecided, positions, leave, more, heaps }
            }
            _ if optimal_rate(table) == 1.0 => TableFact::PlaysWell { undecided, positions, leave, more, heaps },
            _ => TableFact::Undecided { undecided, positions, leave, more, heaps },
        };
    }
    if losing.is_empty() {
        return TableFact::AlwaysWon;
    }
    if heaps == 1 {
        return match remainders(verdicts) {
            Some(Remainders { least, most, period }) if least == most => {
                TableFact::Remainder { leave, more, heaps, excess: least, period }
            }
            Some(Remainders { least, most, period }) => {
                TableFact::Remainders { leave, more, heaps, least, most, period }
            }
            None => TableFact::Positions { leave, more, heaps },
        };
    }
    match balance(table, verdicts) {
        Some(Balance { period, group, reversed }) => {
            TableFact::Balance { leave, more, heaps, period: period.unwrap_or(0), group, reversed }
        }
        None => TableFact::Positions { leave, more, heaps },
    }
}

/// The sizes of one heap whose remainder on division by `period` is from `least` to `most`.
struct Remainders {
    least: u32,
    most: u32,
    period: u32,
}

/// The remainders that lose, if the losing heap sizes repeat with one period throughout.
fn remainders(verdicts: &[Settled]) -> Option<Remainders> {
    let mut runs = verdicts.chunk_by(|one, other| one.lost == other.lost).filter(|run| run[0].lost);
    let first = runs.next()?;
    let period = runs.next()?[0].heaps[0] - first[0].heaps[0];
    let least = first[0].heaps[0] % period;
    let most = least + first.len() as u32 - 1;
    let fits = |verdict: &Settled| (least..=most).contains(&(verdict.heaps[0] % period)) == verdict.lost;
    verdicts.iter().all(fits).then_some(Remainders { least, most, period })
}

/// A candidate rule: a position is lost if its nim-sum is 0, once each heap is taken modulo `period` and divided by
/// `group`.
struct Balance {
    period: Option<u32>,
    group: u32,
    /// Whether the rule is reversed when no reduced size is above 1, as in misère play.
    reversed: bool,
}

impl Balance {
    fn says_lost(&self, heaps: &Heaps) -> bool {
        let sizes = || heaps.iter().map(|&stones| self.period.map_or(stones, |period| stones % period) / self.group);
        let cancels = sizes().fold(0, |sum, size| sum ^ size) == 0;
        cancels != (self.reversed && sizes().all(|size| size <= 1))
    }
}

/// The simplest nim-sum rule that fits every verdict.
fn balance(table: &Table, verdicts: &[Settled]) -> Option<Balance> {
    // With fewer lost positions than this, some rule would fit by chance.
    const EVIDENCE: usize = 4;
    if verdicts.iter().filter(|verdict| verdict.lost).count() < EVIDENCE {
        return None;
    }
    let largest = table.options().heaps.iter().copied().max()?;
    let group = table.options().min_take;
    let periods = [None].into_iter().chain((2..=largest).map(Some));
    let mut balances = periods.flat_map(|period| [false, true].map(|reversed| Balance { period, group, reversed }));
    balances.find(|balance| verdicts.iter().all(|verdict| balance.says_lost(&verdict.heaps) == verdict.lost))
}
