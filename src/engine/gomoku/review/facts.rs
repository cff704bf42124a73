//! What a review says of a gomoku move that was not the best, or came too late.

use crate::engine::gomoku::explain::ThreatKind;
use crate::language::{Why, facts};
use crate::rules::gomoku::Colour;

facts! {
    pub(crate) enum ReviewFact {
        /// The move wins within `moves` of the mover's moves, but `better` wins within `better_moves`.
        SlowerWin { moves: u32, better: String, better_moves: u32 } = "review.slower_win",
        /// Every move loses. After this one the opponent wins within `moves` by `line`, which is cut short if
        /// `goes_on`.
        Lost { opponent: Colour, moves: u32, line: Vec<String>, goes_on: bool } = "review.lost",
        /// The move loses by `line`. No loss was proven after `better`, though it left no real chance either.
        AsGoodAsLost { opponent: Colour, moves: u32, line: Vec<String>, goes_on: bool, better: String } = "review.as_good_as_lost",
        /// `move_why` is true of the move, but no move left a real chance.
        Hopeless { move_why: Why } = "review.hopeless",
        /// `better` would have made five.
        MissedFive { better: String } = "review.missed_five",
        /// `better` would have won by making the fork `shape` with `own`.
        MissedFork { better: String, shape: ThreatKind, own: Vec<String> } = "review.missed_fork",
        /// `better_line` would have won within `moves`.
        MissedWin { moves: u32, better_line: Vec<String>, goes_on: bool } = "review.missed_win",
        /// The move misses the win of `missed_why`, and the opponent now wins within `moves`, starting with `answer`.
        NowLoses { missed_why: Why, opponent: Colour, moves: u32, answer: String } = "review.now_loses",
        /// The move misses the quick win of `missed_why`, but still wins within `moves`.
        StillWins { missed_why: Why, moves: u32 } = "review.still_wins",
        /// The move misses the win of `missed_why`, and leaves a `chance`, in percent.
        StillOpen { missed_why: Why, chance: u32 } = "review.still_open",
        /// The move leaves the four `theirs`, which `better` would have answered. `lost` says that even that left no
        /// real chance.
        MissedFour { opponent: Colour, theirs: Vec<String>, answer: String, better: String, lost: bool } = "review.missed_four",
        /// The move leaves the open three `theirs`, which `better` would have answered. The opponent wins with
        /// `answer`.
        MissedThree { opponent: Colour, theirs: Vec<String>, answer: String, better: String, lost: bool } = "review.missed_three",
        /// The opponent wins with the fork `their_shape` at `answer`. `better` would have kept `chance`, in percent.
        AllowsFork { opponent: Colour, their_shape: ThreatKind, answer: String, better: String, chance: u32 } = "review.allows_fork",
        /// The opponent wins within `moves`, by `line`.
        AllowsWin { opponent: Colour, moves: u32, line: Vec<String>, goes_on: bool, better: String, chance: u32 } = "review.allows_win",
        /// After `answer` the mover's `chance` is far below `better_chance`. `better_why` is the reason for `better`.
        GaveUpGround {
            opponent: Colour, answer: String, chance: u32, better: String, better_chance: u32, better_why: Why,
        } = "review.gave_up_ground",
        /// The move gives up ground, and the opponent answers on the cell `better`, which the mover should have taken.
        LeftKeyCell { opponent: Colour, chance: u32, better: String, better_chance: u32, better_why: Why } = "review.left_key_cell",
        /// The move gives up ground, and no reason for `better` was found.
        Weaker { chance: u32, better: String, better_chance: u32 } = "review.weaker",
        /// The move gives up ground while the mover is too far `ahead`, or behind, for percentages to show it.
        Slack { ahead: bool, better: String } = "review.slack",
        /// Joins the fault `fault_why` with `better_why`, the reason for `better`.
        WithPoint { fault_why: Why, better: String, better_why: Why } = "review.with_point",
        /// The move draws at once, although `better` would have kept `better_chance`.
        TookDraw { better: String, better_chance: u32 } = "review.took_draw",
    }
}
