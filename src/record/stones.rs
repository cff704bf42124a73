//! A gomoku game as other programs see it: stones and colours, with no seats.

use super::{Format, RecordError, RecordedPlayer};
use crate::rules::gomoku::Colour;
use crate::rules::history::{Ending, History};
use crate::rules::{Cell, Game, Gomoku, Opening, Seat, Status, Step, Tournament};

/// A stone, or a pass if it has no cell.
pub(crate) type Placed = (Colour, Option<Cell>);

/// The stone or pass that a step makes. An opening's other steps make neither.
pub(super) fn placed_by(game: &Tournament, step: Step) -> Option<Placed> {
    let cell = game.stone_placed_by(step).map(|(cell, _)| cell);
    (cell.is_some() || step == Step::Pass).then(|| (game.position().mover(), cell))
}

/// A game's stones and result. In `ending` and `status`, seat 0 is black.
pub(crate) struct Stones {
    pub(super) start: Gomoku,
    pub(crate) moves: Vec<Placed>,
    pub(super) has_passes: bool,
    pub(super) ending: Option<Ending>,
    pub(super) status: Status,
    opening: Opening,
    black: Seat,
}

impl Stones {
    pub(crate) fn of(history: &History<Tournament>) -> Self {
        let mut game = history.start().clone();
        let mut moves = Vec::new();
        for &step in history.moves() {
            moves.extend(placed_by(&game, step));
            game.play(step).expect("it was legal when it was played");
        }
        let ending = history.ending().map(|ending| match ending {
            Ending::Resignation(loser) => Ending::Resignation(game.colour_of(loser).seat()),
            Ending::Timeout(loser) => Ending::Timeout(game.colour_of(loser).seat()),
            Ending::Recorded(winner) => Ending::Recorded(winner.map(|seat| game.colour_of(seat).seat())),
            Ending::Agreement | Ending::Aborted => ending,
        });
        Self {
            start: history.start().position().clone(),
            moves,
            has_passes: game.options().passes,
            ending,
            status: ending.map_or(game.position().status(), Ending::status),
            opening: game.options().opening,
            black: game.seat_of(Colour::Black),
        }
    }

    pub(super) fn is_set_up(&self) -> bool {
        self.start.stone_count() > 0 || self.start.mover() == Colour::White
    }

    /// Each colour with the player who ended up holding it.
    pub(super) fn holders<'a>(&self, by_seat: [RecordedPlayer<'a>; 2]) -> [(Colour, RecordedPlayer<'a>); 2] {
        [(Colour::Black, by_seat[self.black.index()]), (Colour::White, by_seat[self.black.other().index()])]
    }

    /// A note on what every format except CSV loses of this game, if anything.
    pub(super) fn lost(&self) -> Option<String> {
        (self.opening != Opening::None).then(|| format!("of the {} opening only the stones are kept", self.opening))
    }

    /// The game as alternating moves from an empty board, for formats with no set-up, and notes on what that loses.
    pub(super) fn in_turn(&self, format: Format) -> Result<(Vec<Option<Cell>>, Vec<String>), RecordError> {
        let set_up = moves_to(&self.start).ok_or_else(|| {
            RecordError(format!(
                "format {format} holds only moves in turn from an empty board, \
                 and none lead to this game's set-up; use sgf or csv"
            ))
        })?;
        let mut lost = Vec::from_iter(self.lost());
        if !set_up.is_empty() {
            lost.push(format!("the first {} stones were set up and have no order", set_up.len()));
        }
        let played = self.moves.iter().map(|&(_, cell)| cell);
        Ok((set_up.into_iter().map(Some).chain(played).collect(), lost))
    }
}

/// Finds an order of moves that reaches `position`. Each side plays its first stone that is legal and that does not end
/// the game early.
fn moves_to(position: &Gomoku) -> Option<Vec<Cell>> {
    let mut game = Gomoku::new(*position.options()).ok()?;
    let mut waiting: Vec<(Cell, Colour)> = position.stones().collect();
    let mut moves = Vec::new();
    while !waiting.is_empty() {
        let is_next = |&(cell, colour): &(Cell, Colour)| {
            colour == game.mover() && game.allows(cell) && (waiting.len() == 1 || !game.makes_five(cell, colour))
        };
        let (cell, _) = waiting.remove(waiting.iter().position(is_next)?);
        game.play(cell).ok()?;
        moves.push(cell);
    }
    (game.mover() == position.mover()).then_some(moves)
}
