//! Turns the scores of a move and of its best alternative into a verdict.

use super::facts::ReviewFact;
use super::line::{AS_GOOD, LEAST_CHANCE, MISTAKE, ScoredLine, Study, loss, severity};
use crate::engine::gomoku::explain::{Foresight, ThreatKind, explain_searched, fork_at, four_at, in_order, names};
use crate::engine::gomoku::opening::facts::percent;
use crate::engine::gomoku::score::{PER_LOGIT, Score};
use crate::engine::review::{Fault, FaultKind, Judgement, REAL_CHANCE, Verdict};
use crate::engine::{Explanation, Outcome, Reason};
use crate::language::Why;
use crate::rules::{Cell, Game, Gomoku, Status};

/// The most moves of a line that a sentence lists.
const SHOWN: usize = 7;
/// A player can be expected to see a win in this many moves.
const SHORT_WIN: u32 = 3;
/// Percentages closer than this do not show a reader what was lost.
pub(super) const TELLING_POINTS: u32 = 5;
/// In a lopsided position, a smaller gap between two scores may be only noise.
const WIDE_GAP: Score = 3 * PER_LOGIT / 2;
/// The key prefixes of the reasons that do not say what a move is for.
const POINTLESS: [&str; 5] = ["opens", "places", "passes", "leaves_", "too_slow_"];

/// How much work may go into the reason for a move.
#[derive(Clone, Copy)]
pub(super) enum Detail<'a> {
    /// No work: the sentence only names the move.
    Name,
    /// Looks at the shapes on the board.
    Shapes,
    /// Looks at the shapes, and runs short searches too.
    Foresight(&'a Foresight<'a>),
}

pub(super) struct Case<'a> {
    pub game: &'a Gomoku,
    /// The position after the move.
    pub next: &'a Gomoku,
    pub study: &'a Study,
    /// The cells that would have blocked the four or the open three that the move faced.
    pub blocks: &'a [Cell],
    pub effort: Detail<'a>,
}

impl Case<'_> {
    pub(super) fn judge(&self) -> Verdict<Cell> {
        let played = &self.study.played;
        let loss = self.loss();
        match self.study.better() {
            Some(better) if better.wins() && self.misses(better) => self.missed_win(better),
            Some(better) if played.wins() => self.slower_win(better),
            _ if played.loses() => self.missed_block().unwrap_or_else(|| self.losing_move()),
            Some(better) if loss >= MISTAKE => self.gave_up_ground(better),
            _ if let Some(other) = self.study.other.as_ref().filter(|other| self.is_worse_at_floor(other)) => {
                self.gave_up_ground(other)
            }
            _ => self.sound(if loss >= AS_GOOD { Judgement::Good } else { Judgement::Best }),
        }
    }

    fn loss(&self) -> f64 {
        loss(self.study.best().chance(), self.study.played.chance())
    }

    /// Whether the move is clearly worse than `other` although its chance is already at the floor, `LEAST_CHANCE`.
    /// There, only a wide gap in the scores or a stone far from all others can show that.
    fn is_worse_at_floor(&self, other: &ScoredLine) -> bool {
        let played = &self.study.played;
        let mv = played.first();
        let is_near = |(cell, _): (Cell, _)| cell.row.abs_diff(mv.row).max(cell.col.abs_diff(mv.col)) <= 2;
        let is_worse = other.score - played.score >= WIDE_GAP || !self.game.stones().any(is_near);
        played.chance() <= LEAST_CHANCE && !other.loses() && other.score >= played.score && is_worse
    }

    fn sound(&self, judgement: Judgement) -> Verdict<Cell> {
        let Explanation { mut why, cells, .. } = self.explain(&self.study.played);
        // Explaining the move runs its own short search, which may find a loss that a hurried review missed.
        let tells_of_a_loss = ["gomoku.leaves_", "gomoku.too_slow_"].iter().any(|start| why.key().starts_with(start));
        if let Some(other) = self.study.other.as_ref().filter(|other| tells_of_a_loss && !other.loses()) {
            return self.fault(FaultKind::GaveUpGround, other, why, &cells);
        }
        if self.study.best().chance() < REAL_CHANCE {
            why = ReviewFact::Hopeless { move_why: why }.into();
        }
        Verdict { loss: self.loss(), ..Verdict::sound(judgement, why, cells) }
    }

    /// Whether not playing the winning line `better` is a fault. A move that is almost proven to win too is no fault,
    /// unless the missed win was short.
    fn misses(&self, better: &ScoredLine) -> bool {
        let played = &self.study.played;
        if played.wins() {
            return better.moves_to_win() <= 2 && played.moves_to_win() > better.moves_to_win() + 1;
        }
        better.moves_to_win() <= SHORT_WIN || self.loss() >= MISTAKE
    }

    /// Judges a winning move when `better` wins sooner. The length of a long proof is only a bound, so only a short win
    /// is called quicker.
    fn slower_win(&self, better: &ScoredLine) -> Verdict<Cell> {
        let (moves, better_moves) = (self.study.played.moves_to_win(), better.moves_to_win());
        if better_moves > SHORT_WIN {
            return self.sound(Judgement::Best);
        }
        let remark = ReviewFact::SlowerWin { moves, better: self.name(better), better_moves };
        Verdict { loss: AS_GOOD, ..Verdict::sound(Judgement::Good, remark, vec![better.first()]) }
    }

    fn missed_win(&self, better: &ScoredLine) -> Verdict<Cell> {
        let played = &self.study.played;
        let moves = better.moves_to_win();
        let (mut remark, mut cells) = if moves == 1 {
            (ReviewFact::MissedFive { better: self.name(better) }, Vec::new())
        } else if let Some((shape, own)) = fork_at(self.game, better.first(), self.game.mover()) {
            (ReviewFact::MissedFork { better: self.name(better), shape, own: self.stones(&own) }, own)
        } else {
            let (shown, goes_on) = start_of(self.game, &better.moves);
            (ReviewFact::MissedWin { moves, better_line: names(self.game, shown), goes_on }, shown.to_vec())
        };
        if let Some(&at) = played.moves.get(1).filter(|_| played.loses()) {
            let (opponent, answer) = (self.next.mover(), self.game.move_name(at));
            remark = ReviewFact::NowLoses { missed_why: remark.into(), opponent, moves: played.moves_to_win(), answer };
            cells.push(at);
        } else if played.wins() {
            remark = ReviewFact::StillWins { missed_why: remark.into(), moves: played.moves_to_win() };
        } else if self.next.status() == Status::Active && !played.loses() {
            remark = ReviewFact::StillOpen { missed_why: remark.into(), chance: percent(played.chance()) };
        }
        self.fault(FaultKind::MissedWin, better, remark, &cells)
    }

    /// The verdict if the move loses to a four or an open three that could have been answered.
    fn missed_block(&self) -> Option<Verdict<Cell>> {
        let played = &self.study.played;
        let &at = played.moves.get(1).filter(|_| played.moves_to_win() <= 2)?;
        let is_worth_naming =
            |other: &&ScoredLine| self.blocks.contains(&other.first()) || other.chance() >= REAL_CHANCE;
        let block = self.blocks.first().map(|&block| ScoredLine { score: played.score, moves: vec![block] });
        let better = self.study.better().filter(is_worth_naming).or(block.as_ref())?;
        // A second pass draws the game, which is no block.
        if better.first() == Cell::PASS {
            return None;
        }

        let opponent = self.next.mover();
        let (answer, name) = (self.game.move_name(at), self.name(better));
        let lost = better.chance() < REAL_CHANCE;
        let (remark, mut cells) = if played.moves_to_win() == 1 {
            let four = four_at(self.next, at, opponent)?;
            (ReviewFact::MissedFour { opponent, theirs: self.stones(&four), answer, better: name, lost }, four)
        } else {
            let (shape, three) = fork_at(self.next, at, opponent)?;
            let is_unanswered = shape == ThreatKind::OpenFour && !self.blocks.contains(&played.first());
            let remark = ReviewFact::MissedThree { opponent, theirs: self.stones(&three), answer, better: name, lost };
            is_unanswered.then_some((remark, three))?
        };
        cells.push(at);
        Some(self.fault(FaultKind::MissedBlock, better, remark, &cells))
    }

    fn losing_move(&self) -> Verdict<Cell> {
        let played = &self.study.played;
        let (opponent, moves) = (self.next.mover(), played.moves_to_win());
        let (shown, goes_on) = start_of(self.next, &played.moves[1..]);
        let line = names(self.game, shown);
        let Some(best) = self.study.better().filter(|better| !better.loses()) else {
            let Explanation { reason, why, cells, .. } = self.explain(played);
            return if reason == Reason::Positional && !shown.is_empty() {
                Verdict::sound(Judgement::Lost, ReviewFact::Lost { opponent, moves, line, goes_on }, in_order(shown))
            } else {
                Verdict::sound(Judgement::Lost, why, cells)
            };
        };
        let fault = |remark: ReviewFact, cells: &[Cell]| self.fault(FaultKind::AllowedWin, best, remark, cells);
        let (better, chance) = (self.name(best), percent(best.chance()));
        match shown.first().and_then(|&at| Some((at, fork_at(self.next, at, opponent)?))) {
            None if shown.is_empty() => fault(ReviewFact::Weaker { chance: 0, better, better_chance: chance }, &[]),
            _ if best.chance() < REAL_CHANCE => {
                fault(ReviewFact::AsGoodAsLost { opponent, moves, line, goes_on, better }, shown)
            }
            Some((at, (their_shape, _))) => fault(
                ReviewFact::AllowsFork { opponent, their_shape, answer: self.game.move_name(at), better, chance },
                &[at],
            ),
            None => fault(ReviewFact::AllowsWin { opponent, moves, line, goes_on, better, chance }, shown),
        }
    }

    fn gave_up_ground(&self, line: &ScoredLine) -> Verdict<Cell> {
        let played = &self.study.played;
        let fault = |remark: ReviewFact, cells: &[Cell]| self.fault(FaultKind::GaveUpGround, line, remark, cells);
        let (better, better_chance) = (self.name(line), percent(line.chance()));
        if self.next.status() == Status::Drawn {
            return fault(ReviewFact::TookDraw { better, better_chance }, &[]);
        }
        let (opponent, chance) = (self.next.mover(), percent(played.chance()));
        let point = self.point_of(line);
        if better_chance < chance + TELLING_POINTS {
            let remark = ReviewFact::Slack { ahead: chance > 50, better: better.clone() };
            return match point {
                Some(better_why) => fault(ReviewFact::WithPoint { fault_why: remark.into(), better, better_why }, &[]),
                None => fault(remark, &[]),
            };
        }
        match (played.moves.get(1), point) {
            (Some(&at), Some(better_why)) if at == line.first() => {
                fault(ReviewFact::LeftKeyCell { opponent, chance, better, better_chance, better_why }, &[])
            }
            (Some(&at), Some(better_why)) => {
                let answer = self.game.move_name(at);
                fault(ReviewFact::GaveUpGround { opponent, answer, chance, better, better_chance, better_why }, &[at])
            }
            _ => fault(ReviewFact::Weaker { chance, better, better_chance }, &[]),
        }
    }

    /// The verdict for a fault. Its loss is at least `MISTAKE`, even if the likely result does not change.
    fn fault(&self, kind: FaultKind, better: &ScoredLine, why: impl Into<Why>, cells: &[Cell]) -> Verdict<Cell> {
        let played = &self.study.played;
        Verdict {
            judgement: severity(better.chance(), played.chance()),
            loss: self.loss().max(MISTAKE),
            fault: Some(Fault { kind, better_line: better.moves.clone(), line: played.moves[1..].to_vec() }),
            why: why.into(),
            cells: in_order(&[cells, &[better.first()]].concat()),
        }
    }

    /// The reason for the first move of `line`, if it tells what the move is for.
    fn point_of(&self, line: &ScoredLine) -> Option<Why> {
        let why = self.explain(line).why;
        let name = why.key().strip_prefix("gomoku.")?;
        POINTLESS.iter().all(|start| !name.starts_with(start)).then_some(why)
    }

    fn explain(&self, line: &ScoredLine) -> Explanation<Cell> {
        let outcome = line.is_proven().then(|| if line.wins() { Outcome::Win } else { Outcome::Loss });
        match self.effort {
            Detail::Name => Explanation::of(Reason::Positional, Why::played(self.name(line)), Vec::new()),
            Detail::Foresight(foresight) if !line.loses() => {
                explain_searched(self.game, &line.moves, outcome, Some(foresight))
            }
            _ => explain_searched(self.game, &line.moves, outcome, None),
        }
    }

    fn name(&self, line: &ScoredLine) -> String {
        self.game.move_name(line.first())
    }

    fn stones(&self, cells: &[Cell]) -> Vec<String> {
        names(self.game, &in_order(cells))
    }
}

/// The part of a line from `game` that a sentence spells out, and whether play goes on after that part.
fn start_of<'a>(game: &Gomoku, moves: &'a [Cell]) -> (&'a [Cell], bool) {
    let shown = &moves[..moves.len().min(SHOWN)];
    let end = shown.iter().fold(game.clone(), |game, &mv| super::after(&game, mv));
    (shown, end.status() == Status::Active)
}
