//! What a stone would make: a shape on each of its four lines, and from those a threat.

use std::ops::Range;

use crate::rules::Rule;
use crate::rules::gomoku::Colour;

/// What a stone on an empty cell makes along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    None,
    /// One move from a four.
    ClosedThree,
    /// One move from an open four.
    OpenThree,
    Four,
    /// A four that no single stone can stop.
    OpenFour,
    /// Two fours in one line, as in `x.xxx.x`.
    TwoFours,
    /// Six or more in a line, which is a foul for black in renju.
    Overline,
    Five,
}

/// What a stone on an empty cell makes along all four lines. Each is a bit, so that a byte can hold a set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Threat {
    #[default]
    None = 0,
    /// An overline or two fours by black in renju. Whether two threes are a foul takes a recursive check.
    Foul = 1 << 0,
    Three = 1 << 1,
    DoubleThree = 1 << 2,
    Four = 1 << 3,
    FourThree = 1 << 4,
    /// Two ways to five: an open four or two fours.
    OpenFour = 1 << 5,
    Five = 1 << 6,
}

/// The cells in one direction from a cell, up to the first enemy stone or the edge. Each cell is a bit, which is set
/// for an own stone. A leading 1 marks the end.
pub(crate) type Ray = u8;

pub(crate) fn ray_length(ray: Ray) -> u32 {
    ray.ilog2()
}

const CENTRE: u32 = 5;

/// Bit masks of the cells of one line, around a centre that holds the new stone.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    own: u16,
    empty: u16,
    /// Enemy stones. Only caro treats them differently from the edge.
    enemy: u16,
}

impl Window {
    pub fn new(behind: Ray, ahead: Ray) -> Self {
        let mut window = Self { own: 1 << CENTRE, empty: 0, enemy: 0 };
        for (ray, sign) in [(behind, -1), (ahead, 1)] {
            for cell in 0..ray_length(ray) {
                let cells = if ray >> cell & 1 == 1 { &mut window.own } else { &mut window.empty };
                *cells |= 1 << CENTRE.wrapping_add_signed(sign * (cell as i32 + 1));
            }
        }
        window
    }

    /// Adds an enemy stone, in place of the edge, just past the window's last cell on `side` (-1 or 1).
    pub fn shut_on(self, side: i32) -> Self {
        let seen = self.own | self.empty;
        let past = if side < 0 { 1 << seen.trailing_zeros() >> 1 } else { 2 << seen.ilog2() };
        Self { enemy: self.enemy | past, ..self }
    }

    /// Counts the own stones, apart from the centre, in each unblocked span of five cells through the centre.
    pub fn stones_in_fives(self) -> impl Iterator<Item = u32> {
        let open = (1..=CENTRE).map(|first| 0b11111 << first).filter(move |five| five & !(self.own | self.empty) == 0);
        open.map(move |five| (five & self.own).count_ones() - 1)
    }

    /// The lengths of the unbroken run of own stones behind the centre, and of the run from the centre on.
    fn runs(self) -> (u32, u32) {
        ((self.own << (16 - CENTRE)).leading_ones(), (self.own >> CENTRE).trailing_ones())
    }

    fn run(self) -> usize {
        let (behind, ahead) = self.runs();
        (behind + ahead) as usize
    }

    pub fn wins(self, rule: Rule, colour: Colour) -> bool {
        let (behind, ahead) = self.runs();
        let ends: u16 = 1 << (CENTRE - behind).saturating_sub(1) | 1 << (CENTRE + ahead);
        rule.line_wins(colour, self.run(), self.enemy & ends == ends)
    }

    fn empty_cells(self, bits: Range<u32>) -> impl Iterator<Item = u16> {
        bits.map(|bit| 1 << bit).filter(move |cell| self.empty & cell != 0)
    }

    fn after_each_move(self) -> impl Iterator<Item = Self> {
        self.empty_cells(1..2 * CENTRE).map(move |cell| Self {
            own: self.own | cell,
            empty: self.empty & !cell,
            ..self
        })
    }

    fn ways_to_five(self, rule: Rule, colour: Colour) -> usize {
        self.after_each_move().filter(|next| next.wins(rule, colour)).count()
    }

    /// Whether one enemy stone can leave no way to five. In caro one stone can fill one fifth cell and also close the
    /// far end of the other five.
    fn can_be_stopped(self, rule: Rule, colour: Colour) -> bool {
        let blocked = |cell: u16| Self { enemy: self.enemy | cell, empty: self.empty & !cell, ..self };
        self.empty_cells(0..2 * CENTRE + 1).any(|cell| blocked(cell).ways_to_five(rule, colour) == 0)
    }

    fn four(self, rule: Rule, colour: Colour) -> Option<Shape> {
        match self.ways_to_five(rule, colour) {
            0 => None,
            1 => Some(Shape::Four),
            _ if rule.is_caro() && self.can_be_stopped(rule, colour) => Some(Shape::Four),
            _ if self.run() == 4 || !rule.restricts(colour) => Some(Shape::OpenFour),
            _ => Some(Shape::TwoFours),
        }
    }

    pub fn shape(self, rule: Rule, colour: Colour) -> Shape {
        if self.wins(rule, colour) {
            return Shape::Five;
        }
        if self.run() > 5 {
            return if rule.restricts(colour) { Shape::Overline } else { Shape::None };
        }
        let three = |next: Self| match next.four(rule, colour) {
            Some(Shape::OpenFour) => Shape::OpenThree,
            Some(_) => Shape::ClosedThree,
            None => Shape::None,
        };
        self.four(rule, colour).or_else(|| self.after_each_move().map(three).max()).unwrap_or(Shape::None)
    }
}

/// One colour's four shapes at a cell, three bits each.
#[derive(Clone, Copy)]
pub(crate) struct Shapes(pub(super) u32);

impl Shapes {
    pub(super) const COMBINATIONS: usize = 1 << 12;

    pub fn along(self, direction: usize) -> Shape {
        use Shape::{ClosedThree, Five, Four, None, OpenFour, OpenThree, Overline, TwoFours};
        const ALL: &[Shape; 8] = &[None, ClosedThree, OpenThree, Four, OpenFour, TwoFours, Overline, Five];
        ALL[self.0 as usize >> (3 * direction) & 7]
    }

    pub fn count(self, shape: Shape) -> usize {
        (0..4).filter(|&direction| self.along(direction) == shape).count()
    }

    /// How many lines hold any shape at all.
    pub fn lines(self) -> usize {
        4 - self.count(Shape::None)
    }

    pub(super) fn threat(self, restricted: bool) -> Threat {
        let threes = self.count(Shape::OpenThree);
        let fours = self.count(Shape::Four);
        let open_fours = self.count(Shape::OpenFour);
        let fouls = self.count(Shape::Overline) + self.count(Shape::TwoFours);
        match (fours, threes) {
            _ if self.count(Shape::Five) > 0 => Threat::Five,
            _ if restricted && (fouls > 0 || fours + open_fours > 1) => Threat::Foul,
            _ if open_fours > 0 || fours > 1 => Threat::OpenFour,
            (1, 0) => Threat::Four,
            (1, _) => Threat::FourThree,
            (_, 0) => Threat::None,
            (_, 1) => Threat::Three,
            _ => Threat::DoubleThree,
        }
    }
}
