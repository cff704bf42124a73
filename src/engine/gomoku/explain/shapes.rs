//! Fours, open threes and forks, under every rule.

use crate::rules::Cell;
use crate::rules::gomoku::Colour;
use crate::rules::gomoku::lines::{LineMasks, LineWindow};

/// Stones on one line that one more stone turns into five, or into a straight four.
#[derive(Clone, Debug)]
pub(super) struct LineThreat {
    pub stones: Vec<Cell>,
    /// Where that stone goes.
    pub points: Vec<Cell>,
    /// The cells that stop a lone four. In caro the far end may do it too.
    pub blocks: Vec<Cell>,
}

/// The threats through one stone: on each line, its fours or else its open three.
#[derive(Default)]
pub(super) struct Threats {
    pub fours: Vec<LineThreat>,
    pub threes: Vec<LineThreat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ThreatKind {
    OpenFour,
    DoubleFour,
    FourThree,
    DoubleThree,
    Four,
    OpenThree,
}

impl ThreatKind {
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
    pub(super) fn shape(&self) -> Option<(ThreatKind, Vec<&LineThreat>)> {
        if let Some(open) = self.fours.iter().find(|four| four.points.len() == 2) {
            return Some((ThreatKind::OpenFour, vec![open]));
        }
        let shape = match (self.fours.len(), self.threes.len()) {
            (0, 0) => return None,
            (0, 1) => ThreatKind::OpenThree,
            (0, _) => ThreatKind::DoubleThree,
            (1, 0) => ThreatKind::Four,
            (1, _) => ThreatKind::FourThree,
            _ => ThreatKind::DoubleFour,
        };
        Some((shape, self.fours.iter().chain(&self.threes).take(2).collect()))
    }
}

impl LineMasks {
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
        let window = self.windows(cell, colour).into_iter().find(|window| window.wins())?;
        Some(run_without(window, 0))
    }

    /// The threats through a stone of `colour` on `cell`, which may be there already.
    pub(super) fn threats(&self, cell: Cell, colour: Colour) -> Threats {
        let mut made = Threats::default();
        for window in self.windows(cell, colour).into_iter().filter(|window| window.stone_count() >= 3) {
            let threat = |end| LineThreat {
                stones: run_without(window.with(end), end),
                points: vec![window.cell(end)],
                blocks: Vec::new(),
            };
            let mut fours: Vec<LineThreat> = window.five_points().map(threat).collect();
            if fours.is_empty() {
                made.threes.extend(self.extension_of_three(window).map(threat));
            } else if window.is_straight_four() {
                let other_end = fours.remove(1).points;
                fours[0].points.extend(other_end);
            } else {
                let blocks: Vec<Cell> = window.blocks().map(|at| window.cell(at)).collect();
                // In caro one stone may stop two ways to five, which are then one four.
                if let Some(lone) = fours.iter().position(|four| blocks.contains(&four.points[0])) {
                    fours = vec![LineThreat { blocks, ..fours.swap_remove(lone) }];
                }
            }
            made.fours.append(&mut fours);
        }
        made
    }

    /// Every open three of `colour`, some more than once.
    pub(super) fn open_threes(&self, colour: Colour) -> Vec<LineThreat> {
        self.stones(colour).flat_map(|cell| self.threats(cell, colour).threes).collect()
    }

    /// The fork that `colour` could make on the empty `cell`.
    pub(super) fn fork_at(&self, cell: Cell, colour: Colour) -> Option<ThreatKind> {
        let (shape, _) = self.threats(cell, colour).shape()?;
        (shape.is_fork() && self.allows(cell, colour)).then_some(shape)
    }

    /// Finds the span of five cells through `cell` that could still become a five of `colour` and has most of its
    /// stones. Returns those stones, including `cell`.
    pub(super) fn best_prospect(&self, cell: Cell, colour: Colour) -> Vec<Cell> {
        let windows = self.windows(cell, colour).into_iter();
        let spans = windows.flat_map(|window| (-4..=0).map(move |first| (window, first..first + 5)));
        let open = spans.filter(|(window, span)| {
            span.clone().all(|steps| window.is_own(steps) || window.is_empty(steps))
                && span.clone().fold(*window, LineWindow::with).wins()
        });
        let stones = open
            .map(|(window, span)| span.filter(move |&steps| window.is_own(steps)).map(move |steps| window.cell(steps)));
        stones.max_by_key(|stones| stones.clone().count()).map_or_else(Vec::new, Iterator::collect)
    }
}

/// The unbroken stones through the window's centre, except the one at `gap`.
fn run_without(window: LineWindow, gap: i32) -> Vec<Cell> {
    let [before, after] = window.ends();
    (before + 1..after).filter(|&steps| steps != gap).map(|steps| window.cell(steps)).collect()
}
