//! Fours, open threes and forks, under every rule.

use super::lines::{Lines, Window};
use crate::rules::Cell;
use crate::rules::gomoku::Colour;

/// Stones on one line that one more stone turns into five, or into a straight four.
#[derive(Clone, Debug)]
pub(super) struct Threat {
    pub stones: Vec<Cell>,
    /// Where that stone goes.
    pub points: Vec<Cell>,
    /// The cells that stop a lone four. In caro the far end may do it too.
    pub blocks: Vec<Cell>,
}

/// The threats through one stone: on each line, its fours or else its open three.
#[derive(Default)]
pub(super) struct Threats {
    pub fours: Vec<Threat>,
    pub threes: Vec<Threat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Shape {
    OpenFour,
    DoubleFour,
    FourThree,
    DoubleThree,
    Four,
    OpenThree,
}

impl Shape {
    pub(super) const fn is_fork(self) -> bool {
        !matches!(self, Self::Four | Self::OpenThree)
    }

    /// Whether the shape leaves two cells that make five.
    pub(super) const fn is_unstoppable(self) -> bool {
        matches!(self, Self::OpenFour | Self::DoubleFour)
    }
}

impl Threats {
    /// The strongest shape that these threats form, and the threats that are part of it.
    pub(super) fn shape(&self) -> Option<(Shape, Vec<&Threat>)> {
        if let Some(open) = self.fours.iter().find(|four| four.points.len() == 2) {
            return Some((Shape::OpenFour, vec![open]));
        }
        let shape = match (self.fours.len(), self.threes.len()) {
            (0, 0) => return None,
            (0, 1) => Shape::OpenThree,
            (0, _) => Shape::DoubleThree,
            (1, 0) => Shape::Four,
            (1, _) => Shape::FourThree,
            _ => Shape::DoubleFour,
        };
        Some((shape, self.fours.iter().chain(&self.threes).take(2).collect()))
    }
}

impl Lines {
    pub(super) fn makes_five(&self, cell: Cell, colour: Colour) -> bool {
        self.windows(cell, colour).iter().any(|window| window.wins(self.rule, colour))
    }

    /// The four of `colour` that an opposing stone on the empty `cell` stops. The stone fills the fifth cell or, in
    /// caro, blocks the far end.
    pub(super) fn four_behind(&self, cell: Cell, colour: Colour) -> Option<Vec<Cell>> {
        self.four_completed_at(cell, colour).or_else(|| {
            let after = self.rule.is_caro().then(|| self.with(cell, colour.other()))?;
            let mut stopped = self.empty_cells().filter(|&fifth| fifth != cell && !after.makes_five(fifth, colour));
            stopped.find_map(|fifth| self.four_completed_at(fifth, colour))
        })
    }

    fn four_completed_at(&self, cell: Cell, colour: Colour) -> Option<Vec<Cell>> {
        let mut windows = self.windows(cell, colour).into_iter().enumerate();
        let (direction, window) = windows.find(|(_, window)| window.wins(self.rule, colour))?;
        Some(self.run_without(cell, direction, window, 0))
    }

    /// Whether `colour` may play the empty `cell`.
    pub(super) fn allows(&self, cell: Cell, colour: Colour) -> bool {
        if !self.rule.restricts(colour) || self.makes_five(cell, colour) {
            return true;
        }
        let made = self.threats(cell, colour);
        made.fours.len() < 2 && made.threes.len() < 2 && self.windows(cell, colour).iter().all(|line| line.run() < 5)
    }

    /// The threats through a stone of `colour` on `cell`, which may be there already.
    pub(super) fn threats(&self, cell: Cell, colour: Colour) -> Threats {
        let mut made = Threats::default();
        for (direction, window) in self.windows(cell, colour).into_iter().enumerate() {
            if window.stone_count() < 3 {
                continue;
            }
            let threat = |end| Threat {
                stones: self.run_without(cell, direction, window.with(end), end),
                points: vec![self.along(cell, direction, end)],
                blocks: Vec::new(),
            };
            let mut fours: Vec<Threat> = self.five_points(window, colour).map(threat).collect();
            if fours.is_empty() {
                made.threes.extend(self.straight_four_points(cell, colour, direction, window).next().map(threat));
            } else if self.is_straight_four(window, colour) {
                let other_end = fours.remove(1).points;
                fours[0].points.extend(other_end);
            } else {
                let blocks: Vec<Cell> = self.blocks(window, colour).map(|at| self.along(cell, direction, at)).collect();
                // In caro one stone may stop two ways to five, which are then one four.
                if let Some(lone) = fours.iter().position(|four| blocks.contains(&four.points[0])) {
                    fours = vec![Threat { blocks, ..fours.swap_remove(lone) }];
                }
            }
            made.fours.append(&mut fours);
        }
        made
    }

    /// Every open three of `colour`, some more than once.
    pub(super) fn open_threes(&self, colour: Colour) -> Vec<Threat> {
        self.stones(colour).flat_map(|cell| self.threats(cell, colour).threes).collect()
    }

    /// The fork that `colour` could make on the empty `cell`.
    pub(super) fn fork_at(&self, cell: Cell, colour: Colour) -> Option<Shape> {
        let (shape, _) = self.threats(cell, colour).shape()?;
        (shape.is_fork() && self.allows(cell, colour)).then_some(shape)
    }

    /// Finds the span of five cells through `cell` that could still become a five of `colour` and has most of its
    /// stones. Returns those stones, including `cell`.
    pub(super) fn best_prospect(&self, cell: Cell, colour: Colour) -> Vec<Cell> {
        let spans = self
            .windows(cell, colour)
            .into_iter()
            .enumerate()
            .flat_map(|(direction, window)| (-4..=0).map(move |first| (direction, window, first..first + 5)));
        let open = spans.filter(|(_, window, span)| {
            span.clone().all(|steps| window.is_own(steps) || window.is_empty(steps))
                && span.clone().fold(*window, Window::with).wins(self.rule, colour)
        });
        let fullest = open.max_by_key(|(_, window, span)| span.clone().filter(|&steps| window.is_own(steps)).count());
        fullest.map_or_else(Vec::new, |(direction, window, span)| {
            span.filter(|&steps| window.is_own(steps)).map(|steps| self.along(cell, direction, steps)).collect()
        })
    }

    fn five_points(&self, window: Window, colour: Colour) -> impl Iterator<Item = i32> {
        window.open_ends().filter(move |&end| window.with(end).wins(self.rule, colour))
    }

    /// The places where one stone of the other colour leaves no way to five.
    fn blocks(&self, window: Window, colour: Colour) -> impl Iterator<Item = i32> {
        window.empty_places().filter(move |&place| self.five_points(window.blocked_at(place), colour).next().is_none())
    }

    fn is_straight_four(&self, window: Window, colour: Colour) -> bool {
        window.run() == 4
            && self.five_points(window, colour).count() == 2
            && self.blocks(window, colour).next().is_none()
    }

    fn straight_four_points(
        &self,
        cell: Cell,
        colour: Colour,
        direction: usize,
        window: Window,
    ) -> impl Iterator<Item = i32> {
        window.open_ends().filter(move |&end| self.is_straight_four(window.with(end), colour)).filter(move |&end| {
            let point = self.along(cell, direction, end);
            let is_free = !self.rule.restricts(colour);
            !self.makes_five(point, colour) && (is_free || self.with(cell, colour).allows(point, colour))
        })
    }

    fn run_without(&self, cell: Cell, direction: usize, window: Window, gap: i32) -> Vec<Cell> {
        let [before, after] = window.ends();
        (before + 1..after).filter(|&steps| steps != gap).map(|steps| self.along(cell, direction, steps)).collect()
    }
}
