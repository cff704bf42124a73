//! The stones as a manager describes them: in any order, and not always as a game would leave them.

use crate::arena::protocol::write_cell;
use crate::game::{Cell, Game, Gomoku, GomokuOptions, Rule, Seat};

#[derive(Clone)]
pub(super) struct Position {
    pub size: usize,
    stones: Vec<(Cell, Seat)>,
    turn: Seat,
}

impl Position {
    pub(super) fn new(size: i64) -> Result<Self, String> {
        let options = GomokuOptions::new(size.try_into().unwrap_or(0), Rule::default());
        Gomoku::new(options).map_err(|refusal| refusal.to_string())?;
        Ok(Self { size: options.size, stones: Vec::new(), turn: Seat::First })
    }

    pub(super) fn cleared(&self) -> Self {
        Self { size: self.size, stones: Vec::new(), turn: Seat::First }
    }

    /// A board on which the owner of `own` is to move.
    pub(super) fn set_up(&self, own: &[Cell], opponent: &[Cell]) -> Result<Self, String> {
        let turn = if own.len() >= opponent.len() { Seat::First } else { Seat::Second };
        let mut position = Self { turn, ..self.cleared() };
        own.iter().try_for_each(|&cell| position.put(cell, turn))?;
        opponent.iter().try_for_each(|&cell| position.put(cell, turn.other()))?;
        Ok(position)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    /// The position after the side to move takes `cell`.
    pub(super) fn after(&self, cell: Cell, rule: Rule) -> Result<Self, String> {
        let mut next = Self { turn: self.turn.other(), ..self.clone() };
        next.put(cell, self.turn)?;
        if !self.game(rule)?.allows(cell) {
            return Err(format!("{} is forbidden to black in renju", write_cell(cell)));
        }
        Ok(next)
    }

    pub(super) fn without(&self, cell: Cell) -> Result<Self, String> {
        let index = self.stones.iter().position(|&(taken, _)| taken == cell);
        let mut next = self.clone();
        let (_, seat) = next.stones.remove(index.ok_or_else(|| format!("{} holds no stone", write_cell(cell)))?);
        next.turn = Seat::BOTH.into_iter().find(|&turn| next.shortfall(turn).is_none()).unwrap_or(seat);
        Ok(next)
    }

    /// A side that is short of stones, as in a handicap game or a puzzle, gets some far from all others.
    pub(super) fn game(&self, rule: Rule) -> Result<Gomoku, String> {
        let mut even = self.clone();
        while let Some(seat) = even.shortfall(self.turn) {
            let apart = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col));
            let room = |&cell: &Cell| even.stones.iter().map(|&(stone, _)| apart(cell, stone)).min().unwrap_or(u8::MAX);
            let spot = Cell::all(self.size).max_by_key(room).filter(|cell| room(cell) > 2);
            even.stones.push((spot.ok_or("one side has far more stones than the other; no game gets here")?, seat));
        }
        let mut rows = vec![vec!['.'; self.size]; self.size];
        for (cell, seat) in even.stones {
            rows[usize::from(cell.row)][usize::from(cell.col)] = seat.mark();
        }
        let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        Gomoku::from_rows(GomokuOptions::new(self.size, rule), &rows).map_err(|refusal| refusal.to_string())
    }

    /// The side with too few stones for it to be `turn`'s move.
    fn shortfall(&self, turn: Seat) -> Option<Seat> {
        let black = self.stones.iter().filter(|&&(_, seat)| seat == Seat::First).count();
        let due = self.stones.len() - black + turn.index();
        (black != due).then_some(if black < due { Seat::First } else { Seat::Second })
    }

    fn put(&mut self, cell: Cell, seat: Seat) -> Result<(), String> {
        if self.stones.iter().any(|&(taken, _)| taken == cell) {
            return Err(format!("{} is taken; choose an empty cell", write_cell(cell)));
        }
        self.stones.push((cell, seat));
        Ok(())
    }
}
