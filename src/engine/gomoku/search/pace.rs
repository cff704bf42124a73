//! Time management: whether another iteration is likely enough to change the move.
//!
//! The weights come from how often a longer search changed the move in self-play games. That count understates what
//! stopping costs, so test any change in whole games.

use std::time::{Duration, Instant};

use crate::engine::Pacing;
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::Score;
use crate::rules::Gomoku;

/// Effort is counted in nodes at this usual speed. A busy machine then takes longer over a move, within the deadline,
/// but plays it as well.
const NODES_A_SECOND: f64 = 700_000.0;
/// What a move is worth to each kind of search, as a multiple of its time. The deadline holds in any case.
const PATIENT_WORTH: f64 = 5.0;
const THRIFTY_WORTH: f64 = 0.55;
/// With one move to play, a search goes only this deep, which is enough to say how the game stands.
const DEPTH_OF_A_FORCED_MOVE: u32 = 4;
/// A game is long once it has this many stones for each row of the board.
const LONG_GAME_ROWS: usize = 3;
/// In a long game, a thrifty search's effort halves with every so many further stones.
const STONES_A_HALVING: f64 = 18.0;
const MOST_HALVINGS: f64 = 5.0;

/// What a finished iteration shows about the best move.
#[derive(Clone, Copy)]
pub(super) struct Iteration {
    pub depth: u32,
    /// The nodes of the whole search so far.
    pub nodes: u64,
    pub score: Score,
    pub is_forced: bool,
    pub is_threatened: bool,
    pub best: Point,
    /// The share of the nodes so far that went to other moves. Moves that are hard to refute may be better.
    pub rivals_share: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The seconds that the move is worth, before the search has shown how clear it is.
    seconds: f64,
    started: Instant,
    last: Option<Iteration>,
    /// How many iterations in a row have kept the best move.
    stable_for: u32,
    /// Whether the search has done enough.
    pub is_done: bool,
}

impl Pace {
    /// `None` if the search is to use its whole `time`.
    pub fn new(pacing: Pacing, time: Duration, game: &Gomoku) -> Option<Self> {
        // Late in a long game many moves are equally good. No move then looks clear, yet more thought gains little.
        let late_stones = game.stone_count().saturating_sub(LONG_GAME_ROWS * game.size());
        let halvings = (late_stones as f64 / STONES_A_HALVING).min(MOST_HALVINGS);
        let worth = match pacing {
            Pacing::WholeTime => return None,
            Pacing::Patient => PATIENT_WORTH,
            Pacing::Thrifty => THRIFTY_WORTH / halvings.exp2(),
        };
        let seconds = time.as_secs_f64() * worth;
        Some(Self { seconds, started: Instant::now(), last: None, stable_for: 0, is_done: false })
    }

    /// The seconds that `nodes` count for. A fast machine goes by the clock, so that its speed buys strength and not an
    /// earlier answer.
    fn effort(&self, nodes: u64) -> f64 {
        self.started.elapsed().as_secs_f64().min(nodes as f64 / NODES_A_SECOND)
    }

    pub fn note(&mut self, iteration: Iteration) {
        let last = self.last.replace(iteration);
        self.stable_for = if last.is_some_and(|last| last.best == iteration.best) { self.stable_for + 1 } else { 0 };
        let fall = last.map_or(0, |last| last.score - iteration.score);
        self.is_done = if iteration.is_forced {
            iteration.depth >= DEPTH_OF_A_FORCED_MOVE
        } else {
            self.effort(iteration.nodes) >= self.seconds * self.share_to_use(iteration, fall)
        };
    }

    /// The share of the time after which no iteration begins. Being behind saves no time, since an opponent who is
    /// ahead may still go wrong against the hardest defence.
    fn share_to_use(&self, iteration: Iteration, fall: Score) -> f64 {
        let more = 3.0 * iteration.rivals_share + f64::from(fall.clamp(0, 200)) / 67.0;
        let less = f64::from(iteration.score.clamp(0, 1500)) / 500.0
            + f64::from(self.stable_for.min(3)) / 2.0
            + f64::from(iteration.is_threatened);
        (more - less).exp2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Pacing::{Patient, Thrifty, WholeTime};
    use crate::rules::{GomokuOptions, Rule, Seat};

    const CLEAR: Iteration = Iteration {
        depth: 8,
        nodes: 0,
        score: 0,
        is_forced: false,
        is_threatened: false,
        best: Point::PASS,
        rivals_share: 0.1,
    };
    const WINNING: Iteration = Iteration { score: 2000, ..CLEAR };

    /// The pace of a search that began a second ago, and has a second. Its `stones` are laid so that they make no five.
    fn pace(pacing: Pacing, size: usize, stones: usize) -> Option<Pace> {
        let mark =
            |row: usize, col: usize| if row * size + col < stones { ['x', 'o'][(row + col / 2) % 2] } else { '.' };
        let rows: Vec<String> = (0..size).map(|row| (0..size).map(|col| mark(row, col)).collect()).collect();
        let game = Gomoku::composed(GomokuOptions::new(size, Rule::Freestyle), &rows, Seat::First).unwrap();
        let second = Duration::from_secs(1);
        Pace::new(pacing, second, &game).map(|pace| Pace { started: Instant::now() - second, ..pace })
    }

    /// Whether a search is done after three clear iterations and then `last`, which ends at `percent` of its effort.
    fn is_done(pacing: Pacing, last: Iteration, percent: u64) -> bool {
        pace(pacing, 15, 10).is_some_and(|mut pace| {
            (0..3).for_each(|_| pace.note(CLEAR));
            pace.note(Iteration { nodes: NODES_A_SECOND as u64 * percent / 100, ..last });
            pace.is_done
        })
    }

    #[test]
    fn a_stable_and_clear_move_is_played_early() {
        assert!(is_done(Thrifty, CLEAR, 25) && !is_done(Thrifty, CLEAR, 23));
        assert!(is_done(Thrifty, WINNING, 3) && !is_done(Thrifty, WINNING, 2));
    }

    #[test]
    fn a_patient_search_stops_only_when_it_is_sure() {
        assert!(!is_done(Patient, CLEAR, 99));
        assert!(is_done(Patient, WINNING, 28) && !is_done(Patient, WINNING, 26));
        let forced = Iteration { is_forced: true, ..CLEAR };
        assert!(is_done(Patient, forced, 0) && !is_done(WholeTime, forced, 99));
    }

    #[test]
    fn a_long_game_gets_less_and_less_effort_down_to_a_floor() {
        let share = |size, stones| pace(Thrifty, size, stones).unwrap().seconds / THRIFTY_WORTH;
        assert_eq!([45, 63, 81, 135, 200].map(|stones| 1.0 / share(15, stones)), [1.0, 2.0, 4.0, 32.0, 32.0]);
        assert_eq!([60, 78].map(|stones| share(20, stones)), [1.0, 0.5]);
        assert_eq!(pace(Patient, 15, 200).unwrap().seconds, PATIENT_WORTH);
    }

    #[test]
    fn a_slow_machine_counts_its_nodes_and_a_fast_one_its_time() {
        let after_a_second = pace(Thrifty, 15, 10).unwrap();
        assert_eq!(after_a_second.effort(NODES_A_SECOND as u64 / 2), 0.5);
        assert!((1.0..1e6).contains(&after_a_second.effort(u64::MAX)));
    }

    #[test]
    fn a_new_move_or_a_falling_score_gets_all_the_time() {
        assert!(!is_done(Thrifty, Iteration { best: Point::NONE, rivals_share: 0.3, ..CLEAR }, 99));
        assert!(!is_done(Thrifty, Iteration { score: -200, rivals_share: 0.3, ..CLEAR }, 99));
    }
}
