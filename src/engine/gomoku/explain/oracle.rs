//! A slow reference implementation of the reasons, for tests. It puts stones on a plain grid and counts.

use std::collections::BTreeSet;

use super::claims;
use crate::engine::Reason;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, Rule, Status};

type Stones = BTreeSet<Cell>;
type Direction = (i32, i32);

#[derive(Clone)]
struct Grid {
    size: usize,
    rule: Rule,
    at: Vec<Option<Colour>>,
}

impl Grid {
    fn of(game: &Gomoku) -> Self {
        Self { size: game.size(), rule: game.rule(), at: Cell::all(game.size()).map(|cell| game.stone(cell)).collect() }
    }

    fn with(&self, cell: Cell, colour: Colour) -> Self {
        let mut next = self.clone();
        next.at[cell.index(self.size)] = Some(colour);
        next
    }

    fn cells(&self, stone: Option<Colour>) -> impl Iterator<Item = Cell> {
        Cell::all(self.size).filter(move |cell| self.at[cell.index(self.size)] == stone)
    }

    fn near(&self, cell: Cell, direction: Direction, stone: Option<Colour>) -> Vec<Cell> {
        let along = (-4..=4).filter_map(|steps| cell.step(direction, steps, self.size));
        along.filter(|&next| next != cell && self.at[next.index(self.size)] == stone).collect()
    }

    /// The unbroken line through a stone of `colour` on `cell`.
    fn row(&self, cell: Cell, colour: Colour, direction: Direction) -> Stones {
        let side = |sign: i32| {
            (1..)
                .map_while(move |steps| cell.step(direction, steps * sign, self.size))
                .take_while(move |next| self.at[next.index(self.size)] == Some(colour))
        };
        side(1).chain(side(-1)).chain([cell]).collect()
    }

    fn fives(&self, cell: Cell, colour: Colour) -> Vec<Stones> {
        let winning = Cell::DIRECTIONS.into_iter().filter(|&direction| self.wins(cell, colour, direction));
        winning.map(|direction| self.row(cell, colour, direction)).collect()
    }

    fn wins(&self, cell: Cell, colour: Colour, direction: Direction) -> bool {
        let row = self.row(cell, colour, direction);
        let beside =
            row.iter().flat_map(|stone| [-1, 1].map(|steps| stone.step(direction, steps, self.size))).flatten();
        let opposing_ends = beside.filter(|next| !row.contains(next) && self.at[next.index(self.size)].is_some());
        self.rule.line_wins(colour, row.len(), row.len() == 5 && opposing_ends.count() == 2)
    }

    /// The ways to five through the stone on `cell`, or just one if a stone there stops them all.
    fn fours(&self, cell: Cell, colour: Colour, direction: Direction) -> Vec<(Cell, Stones)> {
        let ways = self.ways_to_five(cell, colour, direction);
        let stops_all = |fifth| self.with(fifth, colour.other()).ways_to_five(cell, colour, direction).is_empty();
        match ways.iter().find(|&&(fifth, _)| stops_all(fifth)) {
            Some(lone) => vec![lone.clone()],
            None => ways,
        }
    }

    /// Each cell that makes five through the stone on `cell`, and the stones that it joins.
    fn ways_to_five(&self, cell: Cell, colour: Colour, direction: Direction) -> Vec<(Cell, Stones)> {
        let four = |fifth| {
            let mut row = self.row(fifth, colour, direction);
            (self.wins(fifth, colour, direction) && row.contains(&cell) && row.remove(&fifth)).then_some((fifth, row))
        };
        self.near(cell, direction, None).into_iter().filter_map(four).collect()
    }

    fn threes(&self, cell: Cell, colour: Colour, direction: Direction) -> Vec<Stones> {
        if self.near(cell, direction, Some(colour)).len() < 2 || !self.fours(cell, colour, direction).is_empty() {
            return Vec::new();
        }
        let three = |fourth| {
            let next = self.with(fourth, colour);
            let mut row = next.row(cell, colour, direction);
            let straight = row.len() == 4 && row.remove(&fourth) && next.fours(cell, colour, direction).len() == 2;
            (straight && self.fives(fourth, colour).is_empty() && self.allows(fourth, colour)).then_some(row)
        };
        self.near(cell, direction, None).into_iter().filter_map(three).collect()
    }

    fn all_threes(&self, colour: Colour) -> Vec<Stones> {
        let through =
            |cell| Cell::DIRECTIONS.into_iter().flat_map(move |direction| self.threes(cell, colour, direction));
        self.cells(Some(colour)).flat_map(through).collect()
    }

    /// The fours that a stone on `cell` makes, and its threes, line by line.
    fn made(&self, cell: Cell, colour: Colour) -> (Vec<(Cell, Stones)>, Vec<Vec<Stones>>) {
        let next = self.with(cell, colour);
        let lines = Cell::DIRECTIONS.into_iter().filter(|&line| self.near(cell, line, Some(colour)).len() >= 2);
        let threes = lines.clone().map(|line| next.threes(cell, colour, line)).filter(|threes| !threes.is_empty());
        (lines.flat_map(|line| next.fours(cell, colour, line)).collect(), threes.collect())
    }

    fn allows(&self, cell: Cell, colour: Colour) -> bool {
        if self.rule != Rule::Renju || colour == Colour::White || !self.fives(cell, colour).is_empty() {
            return true;
        }
        let (fours, threes) = self.made(cell, colour);
        let distinct: BTreeSet<Stones> = fours.into_iter().map(|(_, stones)| stones).collect();
        distinct.len() < 2 && threes.len() < 2 && Cell::DIRECTIONS.iter().all(|&d| self.row(cell, colour, d).len() < 6)
    }

    /// Each cell where `colour` could make two threats, and whether both are threats of five.
    fn forks(&self, colour: Colour) -> Vec<(Cell, bool)> {
        let fork = |cell| {
            let (fours, threes) = self.made(cell, colour);
            (fours.len() + threes.len() >= 2 && self.allows(cell, colour)).then_some((cell, fours.len() >= 2))
        };
        self.cells(None).filter_map(fork).collect()
    }
}

/// The word for what `colour` would make on the empty `cell`, if it may play there.
pub(super) fn shape(game: &Gomoku, cell: Cell, colour: Colour) -> Option<&'static str> {
    let grid = Grid::of(game);
    let (fours, threes) = grid.made(cell, colour);
    let is_open = |(point, a): &(Cell, Stones)| fours.iter().any(|(other, b)| other != point && a == b);
    let word = match (fours.len(), threes.len()) {
        (0, 0) => return None,
        (0, 1) => "open_three",
        (0, _) => "double_three",
        (1, 0) => "four",
        (1, _) => "four_three",
        _ if fours.iter().any(is_open) => "open_four",
        _ => "double_four",
    };
    grid.allows(cell, colour).then_some(word)
}

/// The expected explanation: the first reason that applies, words that its text must contain, and every acceptable set
/// of cells.
pub(super) struct Truth {
    pub reason: Reason,
    pub words: &'static str,
    pub cells: Vec<Stones>,
}

/// The expected explanation of `mv`, or `None` if no tactical reason applies.
pub(super) fn truth(game: &Gomoku, mv: Cell, proven: bool) -> Option<Truth> {
    let found = |reason, words, cells| Some(Truth { reason, words, cells });
    let me = game.mover();
    let them = game.mover().other();
    let before = Grid::of(game);
    let after = before.with(mv, me);
    if !before.fives(mv, me).is_empty() {
        return found(Reason::Win, "in a row", before.fives(mv, me));
    }
    if !before.fives(mv, them).is_empty() {
        return found(Reason::Block, "four", before.fives(mv, them).iter().map(|five| five - &[mv].into()).collect());
    }
    let shut = after.cells(None).filter(|&fifth| after.fives(fifth, them).is_empty());
    let shut: Vec<Stones> =
        shut.flat_map(|fifth| before.fives(fifth, them).into_iter().map(move |five| &five - &[fifth].into())).collect();
    if !shut.is_empty() {
        return found(Reason::Block, "four", shut);
    }
    let mut next = game.clone();
    next.play(mv).unwrap();
    if next.status() == Status::Drawn || after.cells(None).any(|cell| !after.fives(cell, them).is_empty()) {
        return None;
    }
    let mut blocked = before.all_threes(them);
    let left = after.all_threes(them);
    blocked.retain(|three| left.iter().all(|other| (three & other).len() < 2));
    if !blocked.is_empty() {
        return found(Reason::Block, "open three", blocked);
    }

    let forks_before = before.forks(them);
    let forks_after = after.forks(them);
    let outpaced = forks_after.iter().any(|&(_, of_fours)| of_fours);
    let (fours, threes) = before.made(mv, me);
    if fours.is_empty() && !threes.is_empty() && claims::wins_by_fours(&next) {
        return None;
    }
    let shapes: Vec<Stones> = fours.iter().map(|(_, stones)| stones.clone()).chain(threes.concat()).collect();
    if fours.len() + threes.len() >= 2 {
        let is_open = |(point, a): &(Cell, Stones)| fours.iter().any(|(other, b)| other != point && a == b);
        let words = match fours.len() {
            0 => "double three",
            1 => "four-three",
            _ if fours.iter().any(is_open) => "open four",
            _ => "double four",
        };
        return found(Reason::Fork, words, shapes.iter().flat_map(|a| shapes.iter().map(move |b| a | b)).collect());
    }
    if let Some((point, stones)) = fours.iter().find(|&&(point, _)| !next.allows(point)) {
        return found(Reason::ForcedWin, "forbidden point", vec![stones | &[*point].into()]);
    }
    if proven {
        let starts = if shapes.is_empty() { vec![[mv].into()] } else { shapes };
        let points: Vec<Stones> =
            after.cells(None).filter(|_| game.rule() == Rule::Renju).map(|c| [c].into()).collect();
        let with_point = starts.iter().flat_map(|start| points.iter().map(move |point| start | point));
        return found(Reason::ForcedWin, "Forces a win", with_point.chain(starts.clone()).collect());
    }
    let stopped = forks_before.iter().filter(|(cell, _)| !outpaced && forks_after.iter().all(|(left, _)| left != cell));
    let stopped: Vec<Stones> = stopped.map(|&(cell, _)| [cell].into()).collect();
    if !stopped.is_empty() {
        return found(Reason::BlockFork, "Stops", stopped);
    }
    if shapes.is_empty() {
        return None;
    }
    found(Reason::Attack, if fours.is_empty() { "the open three" } else { "the four" }, shapes)
}
