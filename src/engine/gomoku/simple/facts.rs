//! What the `weights` agent says of its move.

use crate::language::{Arg, Argument, facts};

facts! {
    pub(crate) enum Fact {
        /// The cell has the highest `worth`: the greater of `own_worth`, for the `own` stones beside it, and
        /// `opponent_worth`. `tied` says that another cell is worth as much. A worth with a fraction is sent as text.
        Heaviest {
            played: String,
            wins: bool,
            blocks: bool,
            worth: Worth,
            own: u32,
            own_worth: Worth,
            opponent: u32,
            opponent_worth: Worth,
            tied: bool,
        } = "weights.heaviest",
        /// With `combine` set to `sum`, the cell has the highest `worth`: `own_worth` plus `opponent_worth`, each added
        /// over the cell's four lines. `own_lines` and `opponent_lines` count the lines with such stones beside it.
        Summed {
            played: String,
            wins: bool,
            blocks: bool,
            worth: Worth,
            own_lines: u32,
            own_worth: Worth,
            opponent_lines: u32,
            opponent_worth: Worth,
            tied: bool,
        } = "weights.summed",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Worth(pub f64);

impl Argument for Worth {
    fn into_arg(self) -> Arg {
        match self.0.fract() == 0.0 {
            true => Arg::Number(self.0 as i64),
            false => Arg::Text(format!("{:?}", self.0).into()),
        }
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        [7.0, -0.25].map(|worth| Self(worth).into_arg()).into()
    }
}
