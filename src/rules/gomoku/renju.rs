//! Black's forbidden points.

use super::Colour;
use super::lines::{LineMasks, LineWindow};
use crate::rules::Cell;

/// Why black may not play a cell in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Foul {
    /// Six or more in a line.
    #[strum(to_string = "an overline")]
    Overline,
    /// Two fours at once.
    #[strum(to_string = "two fours")]
    DoubleFour,
    /// Two open threes at once.
    #[strum(to_string = "two threes")]
    DoubleThree,
}

impl LineMasks {
    /// The foul that `colour` would commit on the empty `cell`.
    pub(crate) fn foul(&self, cell: Cell, colour: Colour) -> Option<Foul> {
        let windows = self.rule.restricts(colour).then(|| self.windows(cell, colour))?;
        let neighbours: u32 = windows.iter().map(|window| window.stone_count() - 1).sum();
        if neighbours < 4 || windows.iter().any(|window| window.wins()) {
            return None;
        }
        if windows.iter().any(|window| window.run() > 5) {
            return Some(Foul::Overline);
        }
        let fours = |window: LineWindow| if window.is_straight_four() { 1 } else { window.five_points().count() };
        if windows.into_iter().map(fours).sum::<usize>() >= 2 {
            return Some(Foul::DoubleFour);
        }
        // Whether a three is real takes a recursive check, so the lines are first judged by their shapes alone.
        let threes =
            windows.into_iter().filter(|&window| fours(window) == 0 && window.straight_four_points().count() > 0);
        threes.clone().nth(1)?;
        threes.filter_map(|window| self.extension_of_three(window)).nth(1).map(|_| Foul::DoubleThree)
    }

    /// Whether `colour` may play the empty `cell`.
    pub(crate) fn allows(&self, cell: Cell, colour: Colour) -> bool {
        self.foul(cell, colour).is_none()
    }

    /// A place where one more legal stone makes a straight four in `window`, and no five. A three is open only if there
    /// is such a place.
    pub(crate) fn extension_of_three(&self, window: LineWindow) -> Option<i32> {
        let colour = window.colour;
        window.straight_four_points().find(|&place| {
            let point = window.cell(place);
            let is_free = !self.rule.restricts(colour);
            !self.makes_five(point, colour) && (is_free || self.with(window.cell(0), colour).allows(point, colour))
        })
    }
}
