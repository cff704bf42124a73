//! A game clock. The caller tells it how much time has passed, so it works with any source of time.

use std::time::Duration;

use crate::rules::Seat;

/// An AI spreads its time over this many more moves, however long the game has run.
const MOVES_TO_PLAN_FOR: u32 = 20;

/// How much time each seat gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControl {
    /// A total time for the whole game, with an increment (a Fischer clock).
    Game {
        /// What each seat starts with.
        initial: Duration,
        /// The time added each time that a seat hands the move over.
        increment: Duration,
    },
    /// A limit on each move. What is not used is lost.
    Move(Duration),
}

/// The time that each seat has left. A seat with none has lost.
///
/// ```
/// use std::time::Duration;
///
/// use counterplay::{Clock, Seat, TimeControl};
///
/// let seconds = Duration::from_secs;
/// let mut clock = Clock::new(TimeControl::Game { initial: seconds(60), increment: seconds(2) });
/// clock.spend(Seat::First, seconds(10));
/// clock.press(Seat::First, Seat::Second);
/// assert_eq!(clock.remaining(Seat::First), seconds(52));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(crate) control: TimeControl,
    pub(crate) remaining: [Duration; 2],
}

impl Clock {
    /// A clock before the first move.
    pub const fn new(control: TimeControl) -> Self {
        let (TimeControl::Game { initial: time, .. } | TimeControl::Move(time)) = control;
        Self { control, remaining: [time; 2] }
    }

    /// The time that `seat` has left.
    pub const fn remaining(&self, seat: Seat) -> Duration {
        self.remaining[seat.index()]
    }

    /// Takes `time` from `seat`, stopping at zero.
    pub fn spend(&mut self, seat: Seat, time: Duration) {
        self.remaining[seat.index()] = self.remaining(seat).saturating_sub(time);
    }

    /// Like [`Clock::spend`], but leaves at least a millisecond. An AI keeps to its budget, so an overrun comes from a
    /// busy machine and must not cost it the game.
    pub(crate) fn spend_without_losing(&mut self, seat: Seat, time: Duration) {
        self.spend(seat, time.min(self.remaining(seat).saturating_sub(Duration::from_millis(1))));
    }

    /// Completes a move by `seat`, after which `next` is to move. In an opening protocol they may be the same.
    pub fn press(&mut self, seat: Seat, next: Seat) {
        match self.control {
            _ if self.remaining(seat).is_zero() => {}
            TimeControl::Move(limit) => self.remaining = [limit; 2],
            TimeControl::Game { .. } if next == seat => {}
            TimeControl::Game { increment, .. } => {
                self.remaining[seat.index()] = self.remaining(seat).saturating_add(increment);
            }
        }
    }

    /// How long an AI in `seat` can afford to think now: never more than half of what it has.
    pub fn budget(&self, seat: Seat) -> Duration {
        let remaining = self.remaining(seat);
        let planned = match self.control {
            TimeControl::Game { increment, .. } => (remaining / MOVES_TO_PLAN_FOR).saturating_add(increment / 4 * 3),
            TimeControl::Move(_) => remaining,
        };
        planned.min(remaining / 2)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn the_increment_comes_once_a_turn_and_does_not_raise_a_fallen_flag() {
        let mut clock = Clock::new(TimeControl::Game { initial: ms(100), increment: ms(7) });
        for next in [Seat::First, Seat::First, Seat::Second] {
            clock.spend(Seat::First, ms(10));
            clock.press(Seat::First, next);
        }
        clock.spend(Seat::Second, ms(101));
        clock.press(Seat::Second, Seat::First);
        assert_eq!(clock.remaining, [ms(77), ms(0)]);
    }

    #[test]
    fn a_limit_on_each_move_saves_nothing() {
        let mut clock = Clock::new(TimeControl::Move(ms(100)));
        clock.spend(Seat::First, ms(30));
        assert_eq!(clock.remaining, [ms(70), ms(100)]);
        clock.press(Seat::First, Seat::Second);
        assert_eq!(clock.remaining, [ms(100); 2]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn keeping_to_the_budget_lasts_the_longest_game(initial in 1..10_000u64, increment in 0..1000u64) {
            let mut clock = Clock::new(TimeControl::Game { initial: ms(initial), increment: ms(increment) });
            for _ in 0..22 * 22 / 2 {
                clock.spend(Seat::First, clock.budget(Seat::First));
                prop_assert!(!clock.remaining(Seat::First).is_zero());
                clock.press(Seat::First, Seat::Second);
            }
        }
    }
}
