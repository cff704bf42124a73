//! How long to think, from what the manager has said about time.

use std::time::Duration;

use crate::arena::protocol::UNLIMITED;

/// A move may use the time left in the match divided by this number.
const MOVES_TO_PLAN_FOR: u32 = 20;

/// The overhead of sending an answer. This much is reserved for each move that the game could still last.
const MOVE_OVERHEAD: Duration = Duration::from_millis(2);

/// The part of a move's time limit that can be spent thinking. The rest covers scheduling delays and the answer.
pub(crate) fn within(limit: Duration) -> Duration {
    limit - (Duration::from_millis(8) + limit / 50).min(limit / 4)
}

#[derive(Debug, Default)]
pub(super) struct Clock {
    turn: Option<Duration>,
    /// The time limit of the whole match. Zero means that there is no limit.
    whole: Option<Duration>,
    left: Option<Duration>,
    increment: Duration,
}

impl Clock {
    /// Takes an `INFO` value in milliseconds, and ignores keys that are not about time.
    pub(super) fn set(&mut self, key: &str, value: i64) {
        let time = Duration::from_millis(value.clamp(0, UNLIMITED).unsigned_abs());
        match key {
            "timeout_turn" => self.turn = Some(time),
            "time_increment" => self.increment = time,
            "timeout_match" => {
                self.whole = Some(time);
                self.restart();
            }
            "time_left" => {
                // Some managers count down from zero when there is no limit.
                let is_unlimited = value >= UNLIMITED || value <= 0 && self.whole == Some(Duration::ZERO);
                self.left = (!is_unlimited).then_some(time);
            }
            _ => {}
        }
    }

    pub(super) fn restart(&mut self) {
        if let Some(whole) = self.whole {
            self.left = (!whole.is_zero()).then_some(whole);
        }
    }

    /// Deducts a move's time, for managers that do not send `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time + MOVE_OVERHEAD) + self.increment);
    }

    /// The thinking time for the next move, or `None` if the manager has set no limit.
    pub(super) fn budget(&self, empty_cells: usize) -> Option<Duration> {
        let share = self.left.map(|left| {
            let spare = left.saturating_sub(MOVE_OVERHEAD * (10 + empty_cells as u32 / 2));
            (spare / MOVES_TO_PLAN_FOR + self.increment * 3 / 4).min(spare / 2)
        });
        self.turn.map(within).into_iter().chain(share).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(settings: &[(&str, i64)]) -> Clock {
        let mut clock = Clock::default();
        settings.iter().for_each(|&(key, value)| clock.set(key, value));
        clock
    }

    #[test]
    fn the_tighter_of_turn_and_match_decides() {
        let budget = |settings: &[(&str, i64)]| clock(settings).budget(200).map(|time| time.as_millis());
        assert_eq!(budget(&[]), None);
        assert_eq!(budget(&[("timeout_turn", 100), ("timeout_match", 0), ("time_left", UNLIMITED)]), Some(90));
        assert_eq!(budget(&[("timeout_turn", 100), ("timeout_match", 0), ("time_left", -250)]), Some(90));
        assert_eq!(budget(&[("timeout_turn", 0)]), Some(0));
        assert_eq!(budget(&[("timeout_turn", 30_000), ("timeout_match", 180_000)]), Some(8989));
        assert_eq!(budget(&[("timeout_turn", 30_000), ("timeout_match", 180_000), ("time_left", 420)]), Some(10));
        assert_eq!(budget(&[("timeout_match", 180_000), ("time_left", -5)]), Some(0));
        assert_eq!(budget(&[("timeout_turn", i64::MAX), ("time_left", i64::MIN)]), Some(0));
    }

    #[test]
    fn a_match_lasts_until_the_board_is_full() {
        for whole in [500, 5000, 180_000] {
            let mut clock = clock(&[("timeout_match", whole)]);
            let mut used = Duration::ZERO;
            for empty_cells in (1..=400).rev().step_by(2) {
                let time = clock.budget(empty_cells).unwrap();
                used += time + MOVE_OVERHEAD;
                clock.spend(time);
            }
            assert!((whole / 2..whole).contains(&(used.as_millis() as i64)), "{used:?} of {whole} ms");
        }
    }
}
