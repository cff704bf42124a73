//! What a table has found out, in words, read from its values alone.
//!
//! A value starts at 0 and leaves it only on the strength of finished games, so its sign is a verdict.

use crate::engine::nim::{Heaps, Table, counted};

/// The most positions that the text spells out.
const SHOWN: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Insight {
    /// The unfinished positions that it has learned to leave: the side to move loses them.
    pub losing_positions: Vec<Vec<u32>>,
    pub text: String,
}

/// An unfinished position, and whether the side to move loses it.
type Verdict = (Heaps, bool);

pub(crate) fn insight(table: &Table) -> Insight {
    let positions = table.values.iter().enumerate().map(|(position, &value)| (table.heaps(position), value));
    let open: Vec<(Heaps, f64)> = positions.filter(|(heaps, _)| !heaps.is_over(table.options())).collect();
    let verdicts: Vec<Verdict> =
        open.iter().filter(|(_, value)| *value != 0.0).map(|&(heaps, value)| (heaps, value > 0.0)).collect();
    let losing: Vec<Vec<u32>> = verdicts.iter().filter(|(_, lost)| *lost).map(|(heaps, _)| heaps.to_vec()).collect();

    let text = if verdicts.len() < open.len() {
        let so_far = match losing.is_empty() {
            true => String::new(),
            false => format!(" So far it has learned to leave {}.", examples(&losing)),
        };
        format!(
            "Training was too short to show a pattern: {} of {} positions are still undecided.{so_far} \
             Train for more episodes, or with more exploration, a higher learning rate or a higher discount.",
            open.len() - verdicts.len(),
            open.len()
        )
    } else if losing.is_empty() {
        "Whoever is to move can win from every position, by ending the game.".into()
    } else {
        let pattern = if table.options().heaps.len() == 1 { remainders(&verdicts) } else { balance(table, &verdicts) };
        format!("To win, leave {}{}.", examples(&losing), pattern.map_or(String::new(), |words| format!(": {words}")))
    };
    Insight { losing_positions: losing, text }
}

fn examples(losing: &[Vec<u32>]) -> String {
    let shown = &losing[..losing.len().min(SHOWN)];
    let more = losing.len() - shown.len();
    let sizes = shown.concat();
    match (sizes.len() == shown.len(), more) {
        _ if sizes == [1] => "1 stone".into(),
        (true, 0) => format!("{} stones", counted(&sizes, "or")),
        (true, _) => {
            let first: Vec<String> = sizes.iter().map(u32::to_string).collect();
            format!("{}, … or {} stones", first.join(", "), losing[losing.len() - 1][0])
        }
        (false, _) => {
            let first: Vec<String> = shown.iter().map(|heaps| format!("{heaps:?}")).collect();
            let rest = if more > 0 { format!(" and {more} more such positions") } else { String::new() };
            format!("the heaps {}{rest}", first.join(", "))
        }
    }
}

fn in_words(number: u32) -> String {
    const WORDS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(number as usize).map_or_else(|| number.to_string(), |&word| word.into())
}

/// For one heap: the remainders that lose, if runs of lost sizes recur at one interval throughout.
fn remainders(verdicts: &[Verdict]) -> Option<String> {
    let runs = verdicts.chunk_by(|one, other| one.1 == other.1).filter(|run| run[0].1);
    let runs: Vec<(u32, u32)> = runs.map(|run| (run[0].0[0], run.len() as u32)).collect();
    let &[(first, width), (second, _), ..] = &*runs else { return None };
    let (period, least) = (second - first, first % (second - first));
    let fits = |&(heaps, lost): &Verdict| (least..least + width).contains(&(heaps[0] % period)) == lost;
    let multiple = format!("a multiple of {}", in_words(period));
    verdicts.iter().all(fits).then(|| match (least, width) {
        (0, 1) => multiple,
        (0, _) => format!("{multiple}, or up to {} more", in_words(width - 1)),
        (_, 1) => format!("{} more than {multiple}", in_words(least)),
        (_, 2) => format!("{} or {} more than {multiple}", in_words(least), in_words(least + 1)),
        _ => format!("{} to {} more than {multiple}", in_words(least), in_words(least + width - 1)),
    })
}

/// For several heaps: the simplest way of measuring heaps under which the lost positions are those that cancel out.
fn balance(table: &Table, verdicts: &[Verdict]) -> Option<String> {
    // Fewer cases than this fit some rule or other by chance.
    const EVIDENCE: usize = 4;
    if verdicts.iter().filter(|(_, lost)| *lost).count() < EVIDENCE {
        return None;
    }
    let (largest, group) = (table.options().heaps.iter().copied().max()?, table.options().min_take);
    let periods = [None].into_iter().chain((2..=largest).map(Some));
    let (period, reversed) =
        periods.flat_map(|period| [(period, false), (period, true)]).find(|&(period, reversed)| {
            verdicts.iter().all(|(heaps, lost)| {
                let sizes = || heaps.iter().map(|&stones| period.map_or(stones, |period| stones % period) / group);
                let cancels = sizes().fold(0, |sum, size| sum ^ size) == 0;
                (cancels != (reversed && sizes().all(|size| size <= 1))) == *lost
            })
        })?;
    let steps = [
        period.map(|period| format!("take each heap's remainder on division by {}", in_words(period))),
        (group > 1).then(|| format!("count only whole groups of {}", in_words(group))),
        Some("write the sizes in binary, and every column has an even number of ones (a nim-sum of zero)".into()),
    ];
    let exception = if reversed { "; but when no size is above one, leave an odd number of ones" } else { "" };
    Some(steps.into_iter().flatten().collect::<Vec<_>>().join(", ") + exception)
}
