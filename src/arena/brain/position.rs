//! The stones as a manager describes them: in any order, and not always as a game would leave them.

use super::frame::Frame;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Rule};

#[derive(Clone)]
pub(super) struct Position {
    pub frame: Frame,
    stones: Vec<(Cell, Colour)>,
    mover: Colour,
}

impl Position {
    pub(super) fn new(size: i64, is_row_first: bool) -> Result<Self, String> {
        let options = GomokuOptions::new(size.try_into().unwrap_or(0), Rule::default());
        let game = Gomoku::new(options).map_err(|refusal| refusal.to_string())?;
        Ok(Self::of(&game, Frame { size: options.size, is_row_first }))
    }

    pub(super) fn of(game: &Gomoku, frame: Frame) -> Self {
        Self { frame, stones: game.stones().collect(), mover: game.mover() }
    }

    pub(super) fn cleared(&self) -> Self {
        Self { frame: self.frame, stones: Vec::new(), mover: Colour::Black }
    }

    /// Turns the board for Yixin-Board. Each stone keeps the numbers that the manager knows it by.
    pub(super) fn put_row_first(&mut self) {
        let before = self.frame;
        self.frame.is_row_first = true;
        for (cell, _) in &mut self.stones {
            *cell = self.frame.turn(before.turn(*cell));
        }
    }

    /// A board on which the owner of `own` is to move.
    pub(super) fn set_up(&self, own: &[Cell], opponent: &[Cell]) -> Result<Self, String> {
        let mover = if own.len() >= opponent.len() { Colour::Black } else { Colour::White };
        let mut position = Self { mover, ..self.cleared() };
        own.iter().try_for_each(|&cell| position.put(cell, mover))?;
        opponent.iter().try_for_each(|&cell| position.put(cell, mover.other()))?;
        Ok(position)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    /// The position after the side to move takes `cell`.
    pub(super) fn after(&self, cell: Cell, rule: Rule) -> Result<Self, String> {
        let mut next = Self { mover: self.mover.other(), ..self.clone() };
        next.put(cell, self.mover)?;
        if !self.game(rule)?.allows(cell) {
            return Err(format!("{} is forbidden to black in renju", self.frame.write(cell)));
        }
        Ok(next)
    }

    pub(super) fn without(&self, cell: Cell) -> Result<Self, String> {
        let index = self.stones.iter().position(|&(taken, _)| taken == cell);
        let mut next = self.clone();
        let (_, colour) =
            next.stones.remove(index.ok_or_else(|| format!("{} holds no stone", self.frame.write(cell)))?);
        next.mover = next.mover_by_count().unwrap_or(colour);
        Ok(next)
    }

    pub(super) fn game(&self, rule: Rule) -> Result<Gomoku, String> {
        let options = GomokuOptions::new(self.frame.size, rule);
        Gomoku::from_stones(options, self.stones.iter().copied(), self.mover).map_err(|refusal| refusal.to_string())
    }

    /// The side to move according to the stone counts, or `None` if alternating play cannot give those counts.
    fn mover_by_count(&self) -> Option<Colour> {
        let black = self.stones.iter().filter(|&&(_, colour)| colour == Colour::Black).count();
        let white = self.stones.len() - black;
        Colour::BOTH.into_iter().find(|mover| black == white + mover.index())
    }

    fn put(&mut self, cell: Cell, colour: Colour) -> Result<(), String> {
        if self.stones.iter().any(|&(taken, _)| taken == cell) {
            return Err(format!("{} is taken; choose an empty cell", self.frame.write(cell)));
        }
        self.stones.push((cell, colour));
        Ok(())
    }
}
