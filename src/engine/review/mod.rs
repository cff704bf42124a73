//! What a review of a whole game says.

#[cfg(test)]
pub(crate) mod tests;

use super::Outcome;
use crate::language::Why;
use crate::rules::Seat;

/// Below this win probability a side is as good as lost: a longer search usually proves the loss.
pub(super) const REAL_CHANCE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review<M> {
    /// One for each move played, in order.
    pub moves: Vec<ReviewedMove<M>>,
    /// The fault that cost the loser the game.
    pub decisive_ply: Option<usize>,
}

impl<M> Review<M> {
    pub(crate) fn new(moves: Vec<ReviewedMove<M>>, loser: Option<Seat>) -> Self {
        Self { decisive_ply: loser.and_then(|loser| decisive_ply(&moves, loser)), moves }
    }

    /// The seat's accuracy from 0 to 100, based on the losses of its moves. Moves in lost positions are left out, since
    /// they had nothing to lose.
    pub(crate) fn accuracy(&self, seat: Seat) -> Option<f64> {
        let counted = self.moves.iter().filter(|judged| judged.seat == seat && judged.judgement != Judgement::Lost);
        let marks: Vec<f64> = counted.map(|judged| (1.0 - judged.loss).powi(2)).collect();
        (!marks.is_empty()).then(|| 100.0 * marks.iter().sum::<f64>() / marks.len() as f64)
    }
}

/// The loser's costliest fault since it last had a real chance or, if there is none, its last fault before that.
fn decisive_ply<M>(moves: &[ReviewedMove<M>], loser: Seat) -> Option<usize> {
    moves.last().filter(|last| last.outcome == Some(if last.seat == loser { Outcome::Loss } else { Outcome::Win }))?;
    let last_chance = moves.iter().rposition(|judged| judged.seat == loser && judged.best_probability >= REAL_CHANCE);
    let is_avoidable = |&ply: &usize| {
        let judged = &moves[ply];
        judged.seat == loser && judged.fault.is_some() && judged.best_probability > 0.0
    };
    let cost = |&ply: &usize| moves[ply].best_probability - moves[ply].win_probability;
    let since = (last_chance.unwrap_or(0)..moves.len()).filter(is_avoidable);
    since.max_by(|one, other| cost(one).total_cmp(&cost(other))).or_else(|| (0..moves.len()).rfind(is_avoidable))
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove<M> {
    pub mv: M,
    pub seat: Seat,
    pub judgement: Judgement,
    /// How much worse the move is than the best one, from 0 to 1.
    pub loss: f64,
    /// The mover's chance of winning, had it played the best move.
    pub best_probability: f64,
    /// The mover's win probability after the move. A draw counts as a half.
    pub win_probability: f64,
    /// The mover's result after the move, if it is proven.
    pub outcome: Option<Outcome>,
    /// What was wrong with a mistake or a blunder.
    pub fault: Option<Fault<M>>,
    pub why: Why,
    /// The cells that the sentence is about.
    pub cells: Vec<M>,
}

impl<M> ReviewedMove<M> {
    /// Converts each move to another type.
    pub(super) fn map<N>(self, convert: fn(M) -> N) -> ReviewedMove<N> {
        let all = |moves: Vec<M>| moves.into_iter().map(convert).collect();
        let fault = self.fault.map(|Fault { kind, better_line, line }| Fault {
            kind,
            better_line: all(better_line),
            line: all(line),
        });
        ReviewedMove {
            mv: convert(self.mv),
            seat: self.seat,
            judgement: self.judgement,
            loss: self.loss,
            best_probability: self.best_probability,
            win_probability: self.win_probability,
            outcome: self.outcome,
            fault,
            why: self.why,
            cells: all(self.cells),
        }
    }
}

/// What is said of one move.
pub(super) struct Verdict<M> {
    pub judgement: Judgement,
    pub loss: f64,
    pub fault: Option<Fault<M>>,
    pub why: Why,
    pub cells: Vec<M>,
}

impl<M> Verdict<M> {
    pub(super) fn sound(judgement: Judgement, why: impl Into<Why>, cells: Vec<M>) -> Self {
        Self { judgement, loss: 0.0, fault: None, why: why.into(), cells }
    }

    /// Attaches the verdict to its move. `chances` are the mover's win probabilities after the best move and after
    /// `mv`.
    pub(super) fn on(self, mv: M, seat: Seat, chances: [f64; 2], outcome: Option<Outcome>) -> ReviewedMove<M> {
        let Self { judgement, loss, fault, why, cells } = self;
        let [best_probability, win_probability] = chances;
        ReviewedMove { mv, seat, judgement, loss, best_probability, win_probability, outcome, fault, why, cells }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault<M> {
    pub kind: FaultKind,
    /// The play that was open to the mover, starting with the better move.
    pub better_line: Vec<M>,
    /// The refutation, starting with the opponent's answer. The line is empty if the move ended the game.
    pub line: Vec<M>,
}

impl<M: Copy> Fault<M> {
    pub(crate) fn better(&self) -> M {
        self.better_line[0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub(crate) enum FaultKind {
    /// A proven win was passed up.
    MissedWin,
    /// A threat on the board was left standing, where a block would have held longer.
    MissedBlock,
    /// Any other move into a proven loss.
    AllowedWin,
    /// Nothing is proven, but the chance of winning fell.
    GaveUpGround,
}

impl FaultKind {
    pub(crate) const fn name(self) -> &'static str {
        self.into_str()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub(crate) enum Judgement {
    Best,
    Good,
    /// A fault that gives up ground, or that leaves the likely result as it was.
    Mistake,
    /// A fault that changes the likely result.
    Blunder,
    /// Any move in a position that is proven lost, except a missed block.
    Lost,
}

impl Judgement {
    pub(crate) const fn name(self) -> &'static str {
        self.into_str()
    }
}
