//! What can be said of a gomoku move. `own` are the mover's stones and `theirs` the opponent's.

use super::shapes::Shape;
use crate::language::{facts, words};
use crate::rules::gomoku::Colour;

words!(Colour { Black = "black", White = "white" });

words!(Shape {
    OpenThree = "open_three",
    Four = "four",
    DoubleThree = "double_three",
    FourThree = "four_three",
    DoubleFour = "double_four",
    OpenFour = "open_four",
});

facts! {
    pub(crate) enum Fact {
        /// It completes the line `own`.
        Win { own: Vec<String> } = "gomoku.win",
        /// It leaves no legal move, which draws.
        LastMove { cell: String } = "gomoku.last_move",
        /// It blocks the four `theirs`. It also makes `shape`, and `wins` if it is proven to.
        BlockFour { opponent: Colour, theirs: Vec<String>, shape: Option<Shape>, wins: bool } = "gomoku.block_four",
        /// It blocks the four `theirs`, and leaves no legal move.
        BlockFourAndDraw { opponent: Colour, theirs: Vec<String> } = "gomoku.block_four_and_draw",
        /// It blocks the four `theirs`, but five can be made `at` another cell, perhaps one `forbidden` to black.
        BlockFourInVain { opponent: Colour, theirs: Vec<String>, at: String, forbidden: bool } = "gomoku.block_four_in_vain",
        /// It blocks the open three `theirs`, as `block_four` does. It is the `only` move if all others are proven to lose.
        BlockThree { opponent: Colour, theirs: Vec<String>, shape: Option<Shape>, wins: bool, only: bool } = "gomoku.block_three",
        /// It blocks the open three `theirs`, and leaves `their_other`.
        BlockOneThree { opponent: Colour, theirs: Vec<String>, their_other: Vec<String> } = "gomoku.block_one_three",
        /// The opponent could have made the fork `their_shape` `at` a cell, and cannot after it.
        BlockFork { opponent: Colour, their_shape: Shape, at: String, shape: Option<Shape>, only: bool } = "gomoku.block_fork",
        /// It makes a fork of `own` and `own_other` (empty for an open four), and five cannot be stopped.
        Unstoppable { shape: Shape, own: Vec<String>, own_other: Vec<String>, opponent: Colour } = "gomoku.unstoppable",
        /// It makes any other fork.
        Fork { shape: Shape, own: Vec<String>, own_other: Vec<String>, wins: bool } = "gomoku.fork",
        /// It makes a fork whose four black may not block `at`.
        ForkOnForbidden { shape: Shape, own: Vec<String>, own_other: Vec<String>, at: String } = "gomoku.fork_on_forbidden",
        /// It is proven to win, and makes `shape` of `own`, or is the quiet move `own`.
        ForcedWin { shape: Option<Shape>, own: Vec<String> } = "gomoku.forced_win",
        /// The same, as black may not block `at`, now or `later` in the main line.
        WinOnForbidden { shape: Option<Shape>, own: Vec<String>, at: String, later: bool } = "gomoku.win_on_forbidden",
        /// It makes the four `own`, which only `blocks` stop.
        Four { own: Vec<String>, opponent: Colour, blocks: Vec<String> } = "gomoku.four",
        /// It makes the open three `own`, and the opponent has no win by fours.
        Three { own: Vec<String>, opponent: Colour } = "gomoku.three",
        /// It makes `shape`, but the opponent makes five first `at` a cell.
        TooSlowForFive { shape: Shape, own: Vec<String>, opponent: Colour, at: String } = "gomoku.too_slow_for_five",
        /// It makes `shape`, but the opponent wins first by playing `their_fours` in turn.
        TooSlowForFours { shape: Shape, own: Vec<String>, opponent: Colour, their_fours: Vec<String> } = "gomoku.too_slow_for_fours",
        /// It leaves the opponent five `at` a cell.
        LeavesFive { cell: String, opponent: Colour, at: String, forbidden: bool } = "gomoku.leaves_five",
        /// It leaves the opponent an open or double four `at` a cell.
        LeavesFork { cell: String, opponent: Colour, their_shape: Shape, at: String } = "gomoku.leaves_fork",
        /// It leaves the opponent a win by `their_fours`.
        LeavesFours { cell: String, opponent: Colour, their_fours: Vec<String> } = "gomoku.leaves_fours",
        /// It leaves the opponent a proven win that starts `at` a cell.
        LeavesWin { cell: String, opponent: Colour, at: String } = "gomoku.leaves_win",
        /// The opponent threatened to win by `their_fours`, and has no win by fours after it.
        StopsFours { cell: String, opponent: Colour, their_fours: Vec<String>, only: bool } = "gomoku.stops_fours",
        /// The opponent threatened a proven win starting `at` a cell, and the same effort finds none after it.
        GuardsAgainstWin { cell: String, opponent: Colour, at: String, only: bool } = "gomoku.guards_against_win",
        /// The same, where that win started on the move's own cell.
        TakesWinningCell { cell: String, opponent: Colour, only: bool } = "gomoku.takes_winning_cell",
        /// If the opponent passed, the mover would win by `own_fours`.
        ThreatensFours { cell: String, own_fours: Vec<String> } = "gomoku.threatens_fours",
        /// If the opponent passed, the mover would have a proven win starting `at` a cell.
        ThreatensWin { cell: String, at: String } = "gomoku.threatens_win",
        /// With `own`, one more stone `at` a cell would make `shape`.
        Prepares { own: Vec<String>, shape: Shape, at: String } = "gomoku.prepares",
        /// The opponent could have made `their_shape` on `their_cell`, and cannot after it. It is `there` if that is
        /// the move's own cell.
        Spoils { cell: String, opponent: Colour, their_shape: Shape, their_cell: String, there: bool } = "gomoku.spoils",
        /// Both of those.
        PreparesAndSpoils {
            own: Vec<String>, shape: Shape, at: String, opponent: Colour, their_shape: Shape, their_cell: String,
        } = "gomoku.prepares_and_spoils",
        /// `own` lie within five cells that could still become a five.
        LinesUp { own: Vec<String> } = "gomoku.lines_up",
        /// It stands where `theirs` could have become a five.
        TakesRoom { cell: String, opponent: Colour, theirs: Vec<String> } = "gomoku.takes_room",
        /// After it, neither side has five cells in a line left.
        NoRoom { cell: String } = "gomoku.no_room",
        /// The opponent has no stone yet.
        Opens { cell: String } = "gomoku.opens",
        /// Nothing else is true of it.
        Places { cell: String } = "gomoku.places",
        /// It was drawn by chance.
        Chance { cell: String } = "gomoku.chance",
        /// It is a pass, which `draws` if it is the second in a row.
        Passes { draws: bool } = "gomoku.passes",
    }
}
