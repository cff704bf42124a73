//! What a review knows about a move: its line of play, that of its best alternative, and how much it loses.

use crate::engine::Outcome;
use crate::engine::gomoku::board::Point;
use crate::engine::gomoku::score::{self, DECIDED, MAX_ESTIMATE, PER_LOGIT, PROVEN, Score, rebased, win_at};
use crate::engine::gomoku::search::Searcher;
use crate::engine::review::{Judgement, REAL_CHANCE};
use crate::rules::{Cell, Game, Gomoku, Status};

pub(super) const LEAST_CHANCE: f64 = 0.001;
/// The most moves kept of an unproven line, since only its start is worth showing.
const UNPROVEN_LENGTH: usize = 8;

/// An expected line of play, and its score for the side that makes the first move.
#[derive(Clone, Debug)]
pub(super) struct ScoredLine {
    /// An estimate is in log-odds times [`PER_LOGIT`], whatever the network's own scale.
    pub score: Score,
    pub moves: Vec<Cell>,
}

impl ScoredLine {
    /// The play that `searcher` expects after `first`, which it scored `score`.
    pub(super) fn found(searcher: &mut Searcher<'_>, first: Point, score: Score) -> Self {
        let moves = searcher.line(first, score).into_iter().map(Point::into).collect();
        let in_log_odds = (score * PER_LOGIT / searcher.eval.network().win_scale()).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        Self { score: if score.abs() < DECIDED { in_log_odds } else { score }, moves }
    }

    /// The empty line of a game that is over.
    pub(super) fn at_the_end(game: &Gomoku) -> Option<Self> {
        match game.status() {
            Status::Active => None,
            Status::Drawn => Some(Self { score: 0, moves: Vec::new() }),
            Status::Won(_) => Some(Self { score: -win_at(0), moves: Vec::new() }),
        }
    }

    pub(super) fn first(&self) -> Cell {
        self.moves[0]
    }

    pub(super) fn wins(&self) -> bool {
        self.score >= PROVEN
    }

    pub(super) fn loses(&self) -> bool {
        self.score <= -PROVEN
    }

    pub(super) fn is_proven(&self) -> bool {
        self.wins() || self.loses()
    }

    /// How many moves the winner of a proven line makes in it, at most.
    pub(super) fn moves_to_win(&self) -> u32 {
        score::plies(self.score).unwrap_or(0).div_ceil(2)
    }

    /// The chance of winning. Only a proof makes it 0 or 1.
    pub(super) fn chance(&self) -> f64 {
        if self.is_proven() {
            return f64::from(self.wins());
        }
        score::probability(self.score, PER_LOGIT).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE)
    }

    /// The proven result of the line, if any. `next` is the position after the line's first move.
    pub(super) fn outcome(&self, next: &Gomoku) -> Option<Outcome> {
        match next.status() {
            Status::Drawn => Some(Outcome::Draw),
            _ if self.wins() => Some(Outcome::Win),
            _ => self.loses().then_some(Outcome::Loss),
        }
    }

    /// The line that starts one move earlier, with `mv`.
    pub(super) fn after(&self, mv: Cell) -> Self {
        let score = rebased(-self.score, -1);
        let mut moves = [&[mv], &self.moves[..]].concat();
        if score.abs() < PROVEN {
            moves.truncate(UNPROVEN_LENGTH);
        }
        Self { score, moves }
    }

    /// The line from its second move on.
    pub(super) fn rest(&self) -> Self {
        Self { score: rebased(-self.score, 1), moves: self.moves[1..].to_vec() }
    }
}

/// The analysis of one move.
#[derive(Clone, Debug)]
pub(super) struct Study {
    pub played: ScoredLine,
    /// The best alternative. This is `None` if no other move can be better, as when all are proven to lose.
    pub other: Option<ScoredLine>,
}

impl Study {
    /// `other` may start with the played move, if the board's threats decide the game. Then the better of the two lines
    /// is kept as `played`.
    pub(super) fn new(played: ScoredLine, other: Option<ScoredLine>) -> Self {
        match other {
            Some(same) if same.first() == played.first() => {
                Self { played: if same.score > played.score { same } else { played }, other: None }
            }
            other => Self { played, other },
        }
    }

    pub(super) fn better(&self) -> Option<&ScoredLine> {
        self.other.as_ref().filter(|other| other.score > self.played.score)
    }

    pub(super) fn best(&self) -> &ScoredLine {
        self.better().unwrap_or(&self.played)
    }
}

/// Below this loss, the search cannot tell two moves apart.
pub(super) const AS_GOOD: f64 = 0.03;
/// The least loss of a mistake.
pub(super) const MISTAKE: f64 = 0.15;
/// The least loss of a blunder.
const BLUNDER: f64 = 0.4;
/// A side with this chance is still well ahead.
pub(super) const WELL_AHEAD: f64 = 0.75;
/// The log-odds of a proof, a little beyond any estimate.
const PROOF: f64 = 8.0;
/// Past these log-odds an estimate is less exact, so the scale grows more slowly.
const KNEE: f64 = 3.0;

/// The loss, from 0 to 1, of a move that leaves the chance `kept` where the best one left `best`.
///
/// The fall is measured in log-odds, so that the scale does not flatten when a game is nearly decided. It is given as the
/// win probability that such a fall costs in an even game.
pub(super) fn loss(best: f64, kept: f64) -> f64 {
    let standing = |chance: f64| KNEE * ((chance / (1.0 - chance)).ln().clamp(-PROOF, PROOF) / KNEE).asinh();
    ((standing(best) - standing(kept)) / 4.0).tanh().max(0.0)
}

/// Whether a fault is a mistake or a blunder. A fault that does not change the likely result is never a blunder.
pub(super) fn severity(best: f64, kept: f64) -> Judgement {
    let turns_the_game = best >= REAL_CHANCE && kept < WELL_AHEAD;
    let is_proven = best == 1.0 || kept == 0.0;
    if turns_the_game && (is_proven || loss(best, kept) >= BLUNDER) { Judgement::Blunder } else { Judgement::Mistake }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_points_in_an_even_game_and_does_not_vanish_in_a_bad_one() {
        assert!((loss(0.55, 0.45) - 0.1).abs() < 0.001);
        assert!(loss(0.03, 0.005) > MISTAKE && loss(0.995, 0.97) > MISTAKE);
        assert_eq!([loss(0.4, 0.6), loss(0.0, 0.0), loss(1.0, 1.0)], [0.0; 3]);
        let falls = [0.49, 0.3, 0.01, 0.001, 0.0].map(|kept| loss(0.5, kept));
        assert!(falls.is_sorted_by(|less, more| less < more) && loss(1.0, 0.0) <= 1.0, "{falls:?}");
    }
}
