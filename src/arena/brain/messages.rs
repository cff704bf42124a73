//! The `MESSAGE` lines that report a search, in the form that Rapfi set and pygomo parses.

use std::time::Instant;

use super::frame::Frame;
use crate::engine::gomoku::Thought;
use crate::engine::{Decision, Evaluation, Outcome, Stats, Variation};
use crate::rules::Cell;

/// The `ev` that multiplies the odds of winning by e. With this scale, pygomo's win rate is the engine's own.
const EV_PER_LOGIT: f64 = 400.0;

pub(super) struct Messages {
    pub frame: Frame,
    pub began: Instant,
    /// Whether several lines were asked for, so that each gives its rank.
    pub has_ranks: bool,
}

impl Messages {
    /// Reports one line. For the best one, Yixin-Board is also told which cell to mark.
    pub(super) fn thought(&self, Thought { rank, variation, stats }: &Thought) -> String {
        let mark = match variation.line.first() {
            Some(&best) if self.frame.is_row_first && *rank == 0 => {
                format!("MESSAGE REALTIME BEST {}\n", self.frame.write(best))
            }
            _ => String::new(),
        };
        let rank = if self.has_ranks { format!(" multipv {}", rank + 1) } else { String::new() };
        let time = self.began.elapsed().as_millis();
        format!(
            "{mark}MESSAGE depth {}{rank} ev {} n {} n/ms {} tm {time} pv {}",
            depths(*stats, &variation.line),
            ev(variation.evaluation),
            stats.nodes,
            u128::from(stats.nodes) / time.max(1),
            variation.line.iter().map(|cell| cell.name(self.frame.size)).collect::<Vec<_>>().join(" "),
        )
    }

    /// The reason for a move, and then its line. pygomo takes every message for a report and keeps the last as the
    /// result, so the reason carries the main figures too.
    pub(super) fn decision(&self, decision: Decision<Cell>) -> String {
        let Decision { mv, explanation, evaluation, line, stats, .. } = decision;
        let figures = format!("depth {} ev {} pv {}", depths(stats, &line), ev(evaluation), mv.name(self.frame.size));
        let best = Thought { rank: 0, variation: Variation { evaluation, line }, stats };
        format!("MESSAGE {} | {figures}\n{}", explanation.text, self.thought(&best))
    }
}

/// The depth searched, and the depth that the line reaches. A level that does not look ahead sees its own move.
fn depths(stats: Stats, line: &[Cell]) -> String {
    let depth = stats.depth.max(1);
    format!("{depth}-{}", depth.max(line.len() as u32))
}

fn ev(evaluation: Evaluation) -> String {
    match (evaluation.outcome, evaluation.plies, evaluation.win_probability) {
        (Some(Outcome::Win), Some(plies), _) => format!("+M{plies}"),
        (Some(Outcome::Loss), Some(plies), _) => format!("-M{plies}"),
        (None, _, Some(chance)) => ((EV_PER_LOGIT * (chance / (1.0 - chance)).ln()).round() as i32).to_string(),
        _ => "0".into(),
    }
}
