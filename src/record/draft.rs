//! A gomoku game as a file has it, and the replay that makes it a legal one.

use super::reading::Reading;
use super::{Record, RecordError};
use crate::game::{Cell, Game, Gomoku, GomokuOptions, MoveError, Rule, Seat, Status};
use crate::rng::Rng;

/// How many orders of set-up stones are tried. Only renju's forbidden points make the order matter.
const ORDERS: usize = 20;

pub(super) struct Step {
    pub at: usize,
    pub action: Action,
}

pub(super) enum Action {
    /// A cell, or why it is none, and the seat if the file names it.
    Move(Result<Cell, String>, Option<Seat>),
    /// Each seat's stones, in no order.
    SetUp([Vec<Cell>; 2]),
    /// The file says who is to move.
    Turn(Seat),
}

#[derive(Default)]
pub(super) struct Draft {
    pub size: usize,
    pub rule: Option<Rule>,
    pub steps: Vec<Step>,
    pub resigned: Option<Seat>,
    /// The file's word on how it ended.
    pub result: Option<Status>,
    /// Whether the format keeps the illegal move that forfeited a game.
    pub keeps_fouls: bool,
}

/// The legal part of a draft.
struct Replay {
    game: Gomoku,
    moves: Vec<Cell>,
    /// What was left off the end.
    dropped: Option<String>,
}

impl Draft {
    pub(super) fn replay(self, reading: &mut Reading<'_>) -> Result<Record<Gomoku>, RecordError> {
        let rule = reading.rule(self.rule);
        let mut replay = self.under(rule.unwrap_or_default(), reading)?;
        if rule.is_none() {
            // Play that goes on past six in a row was not freestyle.
            let past_overline = replay.dropped.is_some() && replay.game.winning_line().len() > 5;
            if let Some(Ok(standard)) = past_overline.then(|| self.under(Rule::Standard, reading)) {
                replay = standard;
            }
            reading.assume(replay.game.rule());
        }
        replay.dropped.into_iter().for_each(|warning| reading.warn(warning));
        let status = replay.game.status();
        let resigned = self.resigned.filter(|_| status == Status::Active);
        let kept = resigned.map_or(status, |seat| Status::Won(seat.other()));
        let claimed = self.resigned.map(|seat| Status::Won(seat.other())).or(self.result);
        if let Some(claimed) = claimed.filter(|&claimed| claimed != kept) {
            let result =
                if let Status::Won(seat) = claimed { format!("a win for {}", seat.colour()) } else { "a draw".into() };
            reading.warn(format!("the file's result, {result}, was dropped, because the moves do not lead to it"));
        }
        Ok(Record { options: *replay.game.options(), moves: replay.moves, resigned })
    }

    fn under(&self, rule: Rule, reading: &Reading<'_>) -> Result<Replay, RecordError> {
        let game = Gomoku::new(GomokuOptions::new(self.size, rule)).map_err(|refusal| reading.refuse(0, refusal))?;
        let mut replay = Replay { game, moves: Vec::new(), dropped: None };
        for (index, &Step { at, ref action }) in self.steps.iter().enumerate() {
            let (number, turn, left) = (replay.moves.len() + 1, replay.game.turn(), self.steps.len() - index);
            if replay.game.status() != Status::Active {
                let (place, last) = (reading.place(at), number - 1);
                replay.dropped =
                    Some(format!("{place}: the game ended at move {last}, so the {left} after it were dropped"));
                break;
            }
            let refusal = match action {
                Action::SetUp(stones) => {
                    replay.set_up(stones).map_err(|cause| reading.refuse(at, cause))?;
                    continue;
                }
                &Action::Turn(seat) | &Action::Move(_, Some(seat)) if seat != turn => {
                    let (named, due) = (seat.colour(), turn.colour());
                    let cause = format!(
                        "move {number} is given to {named}, but it is {due}'s; the colours must alternate, black first"
                    );
                    return Err(reading.refuse(at, cause));
                }
                Action::Turn(_) => continue,
                Action::Move(cell, _) => {
                    match cell.clone().map_err(MoveError::Illegal).and_then(|cell| replay.play(cell)) {
                        Ok(()) => continue,
                        Err(refusal) => refusal,
                    }
                }
            };
            // Elsewhere a forbidden move is played, and loses.
            if left > 1 || !(self.keeps_fouls || matches!(refusal, MoveError::Forbidden(_))) {
                return Err(reading.refuse(at, format!("move {number}: {refusal}")));
            }
            let (place, refusal) = (reading.place(at), refusal.to_string());
            let cause = refusal.split(';').next().unwrap_or_default();
            replay.dropped = Some(format!("{place}: the last move was dropped as illegal: {cause}"));
        }
        Ok(replay)
    }
}

impl Replay {
    fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.game.play(cell).map(|()| self.moves.push(cell))
    }

    fn set_up(&mut self, stones: &[Vec<Cell>; 2]) -> Result<(), String> {
        let ([black, white], turn) = (stones.each_ref().map(Vec::len), self.game.turn());
        if !matches!(stones[turn.index()].len().checked_sub(stones[turn.other().index()].len()), Some(0 | 1)) {
            return Err(format!(
                "{black} black and {white} white set-up stones cannot be put in alternating order; \
                 {} needs as many as the other colour, or one more",
                turn.colour()
            ));
        }
        if let Some(&taken) = stones.iter().flatten().find(|&&cell| self.game.stone(cell).is_some()) {
            return Err(format!("a set-up stone is on {}, which is taken; remove it", self.game.move_name(taken)));
        }
        let (mut stones, mut rng) = (stones.clone(), Rng::new(0));
        for _ in 0..ORDERS {
            if let Some((game, moves)) = alternate(self.game.clone(), stones.clone()) {
                self.game = game;
                self.moves.extend(moves);
                return Ok(());
            }
            stones.iter_mut().for_each(|side| rng.shuffle(side));
        }
        Err("the set-up stones cannot be put in alternating order without an early five or a forbidden move; \
             check them and the rule"
            .into())
    }
}

/// Plays each side's first stone that is legal and, unless it is the last of all, does not end the game.
fn alternate(mut game: Gomoku, mut stones: [Vec<Cell>; 2]) -> Option<(Gomoku, Vec<Cell>)> {
    let mut moves = Vec::new();
    for left in (0..stones[0].len() + stones[1].len()).rev() {
        let (turn, side) = (game.turn(), &mut stones[game.turn().index()]);
        let index = side.iter().position(|&cell| (left == 0 || !game.makes_five(cell, turn)) && game.allows(cell))?;
        let cell = side.remove(index);
        game.play(cell).ok()?;
        moves.push(cell);
    }
    Some((game, moves))
}
