//! What the threats on a board force. Everything here is exact, so proofs may rest on it.

use super::patterns::Neighbour;
use super::{Board, Point, PointSet, Shape, Threat};
use crate::rules::gomoku::Colour;
use crate::rules::{Gomoku, Rule};

/// With fewer cells than this to play on, black may run out of legal moves in renju before a threat is
/// carried out, which draws. Then nothing is taken for granted and the search plays it out.
const ROOM_TO_MOVE: usize = 32;

/// The number of empty cells below which black may run out of legal moves. Forbidden cells are added to the margin,
/// because a composed position may have many of them.
pub(super) fn cramped_below(game: &Gomoku) -> usize {
    ROOM_TO_MOVE + game.empty_cells().filter(|&cell| !game.lines().allows(cell, Colour::Black)).count()
}

/// What the side to move faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    /// The mover wins in this many plies, starting on a cell with this threat.
    Wins(u8, Threat),
    /// The opponent makes five next move, whatever the mover does.
    Loses,
    /// The mover has no legal move, or both sides have passed.
    Drawn,
    /// Only this cell stops a five. The point is a pass if the mover may play no cell.
    MustBlock(Point),
    /// In caro, a four can be stopped on its fifth cell or by blocking its far end.
    MustBlockEither([Point; 2]),
    /// The opponent would win by an open four: every move outside [`Board::defences`] loses in four plies.
    Threatened,
    Quiet,
}

impl Situation {
    /// The moves that are forced, if any are.
    pub fn blocks(&self) -> &[Point] {
        match self {
            Self::MustBlock(block) => std::slice::from_ref(block),
            Self::MustBlockEither(blocks) => blocks,
            _ => &[],
        }
    }
}

impl Board {
    pub fn situation(&mut self) -> Situation {
        let situation = self.situation_by_stones();
        if self.follows_pass() { self.after_pass(situation) } else { situation }
    }

    /// After a pass, the mover can draw by passing too, so the opponent's threats force nothing.
    #[cold]
    fn after_pass(&self, by_stones: Situation) -> Situation {
        match by_stones {
            _ if self.passes_in_a_row == 2 => Situation::Drawn,
            Situation::Wins(..) | Situation::Drawn => by_stones,
            _ => Situation::Quiet,
        }
    }

    #[inline(always)]
    fn situation_by_stones(&mut self) -> Situation {
        let mover = self.mover();
        let opponent = mover.other();
        if self.has(mover, Threat::Five) {
            return Situation::Wins(1, Threat::Five);
        }
        let cramped = self.empties() < self.cramped_below;
        let is_stuck = cramped && !self.all_empty().any(|point| self.allows(point));
        if is_stuck && (self.empties() == 0 || !self.may_pass()) {
            return Situation::Drawn;
        }
        if self.has(opponent, Threat::Five) {
            return if self.rule.is_caro() { self.facing_four_in_caro() } else { self.facing_four() };
        }
        if is_stuck {
            return Situation::MustBlock(Point::PASS);
        }
        if cramped && self.rule == Rule::Renju {
            return Situation::Quiet;
        }
        if self.has_open_four(mover) {
            return Situation::Wins(3, Threat::OpenFour);
        }
        if !self.has(opponent, Threat::Four) && !self.rule.restricts(mover) {
            // With no four to interpose, the opponent can stop only one of the two lines.
            for double in [Threat::FourThree, Threat::DoubleThree] {
                if self.has_exactly(mover, double) {
                    return Situation::Wins(5, double);
                }
            }
        }
        if self.has_open_four(opponent) { Situation::Threatened } else { Situation::Quiet }
    }

    fn facing_four(&mut self) -> Situation {
        let opponent = self.mover().other();
        let mut fives = self.at_least(opponent, Threat::Five);
        let only = fives.next().filter(|_| fives.is_empty());
        only.filter(|&block| self.allows(block)).map_or(Situation::Loses, Situation::MustBlock)
    }

    /// One stone must stop every five, by filling its empty cell or by blocking its second end. So there are at most
    /// two blocks.
    fn facing_four_in_caro(&self) -> Situation {
        let opponent = self.mover().other();
        let fives = self.at_least(opponent, Threat::Five);
        let Some(first) = { fives }.next() else { return Situation::Quiet };
        let tries = [first].into_iter().chain(self.cells_in_line(first, opponent, Shape::Five));
        let mut blocks = tries.filter(|&point| { fives }.all(|five| self.spoils(point, five, Threat::Five)));
        match (blocks.next(), blocks.next()) {
            (Some(one), Some(other)) => Situation::MustBlockEither([one, other]),
            (Some(only), None) => Situation::MustBlock(only),
            (None, _) => Situation::Loses,
        }
    }

    /// How far from a cell a stone can spoil what the other colour would make there.
    fn blocking_reach(&self) -> usize {
        4 + usize::from(self.rule.is_caro())
    }

    /// The empty cells that may spoil the lines on which `colour` would make `shape` or more on `point`.
    #[inline(always)]
    fn cells_in_line(&self, point: Point, colour: Colour, shape: Shape) -> impl Iterator<Item = Point> + use<> {
        let places = (1 << self.blocking_reach()) - 1;
        let directions = (0..4).filter(|&direction| self.shapes(point, colour).along(direction) >= shape);
        let wanted = directions.fold(0, |wanted, direction| wanted | (places | places << 8) << (16 * direction));
        let mut cells = self.neighbours(point) & wanted;
        std::iter::from_fn(move || {
            let neighbour = (cells != 0).then(|| Neighbour(cells.trailing_zeros() as usize))?;
            cells &= cells - 1;
            Some(neighbour.of(point))
        })
    }

    /// The move that carries out [`Situation::Wins`].
    pub fn winning_move(&self, threat: Threat) -> Option<Point> {
        let mover = self.mover();
        self.at_least(mover, threat)
            .find(|&point| self.threat(point, mover) == threat && !self.may_be_double_three(point, mover))
    }

    fn has_open_four(&self, colour: Colour) -> bool {
        self.has(colour, Threat::OpenFour) && (!self.rule.restricts(colour) || self.open_fours(colour).next().is_some())
    }

    /// The cells where `colour` makes an open four. Possible double-three fouls are left out, because a stone far from
    /// their line can change whether they are legal.
    fn open_fours(&self, colour: Colour) -> impl Iterator<Item = Point> {
        self.at_least(colour, Threat::OpenFour).filter(move |&point| !self.may_be_double_three(point, colour))
    }

    /// When [`Situation::Threatened`]: the mover's fours, and the cells that spoil every open four of
    /// the opponent's. Some may be forbidden.
    pub fn defences(&self) -> PointSet {
        let mover = self.mover();
        let opponent = self.mover().other();
        let mut defences =
            if self.has(mover, Threat::Four) { self.at_least(mover, Threat::Four) } else { PointSet::default() };
        let targets = self.at_least(opponent, Threat::OpenFour);
        let Some(first) = self.open_fours(opponent).next() else { return defences };
        for point in [first].into_iter().chain(self.cells_in_line(first, opponent, Shape::Four)) {
            let is_answered =
                |target| self.spoils(point, target, Threat::OpenFour) || self.may_be_double_three(target, opponent);
            if { targets }.all(is_answered) {
                defences.insert(point);
            }
        }
        defences
    }

    /// Whether the mover's stone on `point` leaves the opponent less than `threat` on `target`.
    fn spoils(&self, point: Point, target: Point, threat: Threat) -> bool {
        let Some((direction, steps)) = point.way_to(target, self.blocking_reach()) else { return false };
        if steps == 0 {
            return true;
        }
        let mut lines = self.lines[target.index()];
        let [_, key] = self.patterns.add_stone(&mut lines, self.mover(), Neighbour::new(direction, steps));
        self.patterns.set_shapes(&mut lines, direction as u8, self.patterns.shapes(key));
        lines.threats[self.mover().other().index()] < threat
    }

    /// Whether white's four on `point` may have to be blocked on a cell that is forbidden to black.
    pub fn may_trap_black(&self, point: Point) -> bool {
        self.cells_in_line(point, Colour::White, Shape::Four).any(|cell| {
            self.threat(cell, Colour::Black) == Threat::Foul || self.may_be_double_three(cell, Colour::Black)
        })
    }

    /// Whether the side to move may play the empty `point`.
    #[inline]
    pub fn allows(&mut self, point: Point) -> bool {
        !self.rule.restricts(self.mover()) || !self.is_forbidden(point)
    }

    /// Whether `point` may be a double-three foul for `colour`. Only `is_forbidden` can tell for sure.
    fn may_be_double_three(&self, point: Point, colour: Colour) -> bool {
        self.rule.restricts(colour)
            && self.shapes(point, colour).count(Shape::OpenThree) > 1
            && self.threat(point, colour) != Threat::Five
    }

    fn is_forbidden(&mut self, point: Point) -> bool {
        if self.threat(point, Colour::Black) == Threat::Foul {
            return true;
        }
        if !self.may_be_double_three(point, Colour::Black) {
            return false;
        }
        let shapes = self.shapes(point, Colour::Black);
        self.place(point, Colour::Black);
        let is_three = |&direction: &usize| {
            shapes.along(direction) == Shape::OpenThree
                && [-1, 1].into_iter().any(|way| self.extends_three(point, direction, way))
        };
        let two_threes = (0..4).filter(is_three).nth(1).is_some();
        self.lift();
        two_threes
    }

    /// Whether the three through `point` is real in the direction `way`: black may play the first cell past its stones,
    /// and that makes a straight four but no five.
    fn extends_three(&mut self, point: Point, direction: usize, way: i32) -> bool {
        let mut cells = (1..).map(|steps| point.step(direction, steps * way));
        let past = cells.find(|cell| self.black[cell.row()] >> cell.col() & 1 == 0);
        past.is_some_and(|cell| {
            self.is_empty(cell)
                && self.shapes(cell, Colour::Black).along(direction) == Shape::OpenFour
                && self.threat(cell, Colour::Black) != Threat::Five
                && !self.is_forbidden(cell)
        })
    }
}
