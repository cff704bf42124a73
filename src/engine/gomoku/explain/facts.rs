//! What can be said of a gomoku move. `own` are the mover's stones and `theirs` the opponent's.

use super::shapes::ThreatKind;
use crate::language::{Word, facts};
use crate::rules::gomoku::Colour;

impl Word for Colour {}
impl Word for ThreatKind {}

facts! {
    pub(crate) enum Fact {
        /// The move completes the line `own`.
        Win { own: Vec<String> } = "gomoku.win",
        /// The move leaves no legal move, which draws.
        LastMove { cell: String } = "gomoku.last_move",
        /// The move blocks the four `theirs`. It may also make `shape`, and `wins` says that it is proven to win.
        BlockFour { opponent: Colour, theirs: Vec<String>, shape: Option<ThreatKind>, wins: bool } = "gomoku.block_four",
        /// The move blocks the four `theirs` and leaves no legal move.
        BlockFourAndDraw { opponent: Colour, theirs: Vec<String> } = "gomoku.block_four_and_draw",
        /// The move blocks the four `theirs`, but the opponent still has five at `at`, which may be `forbidden` to
        /// black.
        BlockFourInVain { opponent: Colour, theirs: Vec<String>, at: String, forbidden: bool } = "gomoku.block_four_in_vain",
        /// Like `block_four`, for the open three `theirs`. `only` says that all other moves are proven to lose.
        BlockThree { opponent: Colour, theirs: Vec<String>, shape: Option<ThreatKind>, wins: bool, only: bool } = "gomoku.block_three",
        /// The move blocks the open three `theirs`, but leaves the open three `their_other`.
        BlockOneThree { opponent: Colour, theirs: Vec<String>, their_other: Vec<String> } = "gomoku.block_one_three",
        /// The move stops the opponent from making the fork `their_shape` at `at`.
        BlockFork { opponent: Colour, their_shape: ThreatKind, at: String, shape: Option<ThreatKind>, only: bool } = "gomoku.block_fork",
        /// The move makes a fork of `own` and `own_other` (empty for an open four), and five cannot be stopped.
        Unstoppable { shape: ThreatKind, own: Vec<String>, own_other: Vec<String>, opponent: Colour } = "gomoku.unstoppable",
        /// The move makes any other fork.
        Fork { shape: ThreatKind, own: Vec<String>, own_other: Vec<String>, wins: bool } = "gomoku.fork",
        /// The move makes a fork with a four whose blocking cell `at` is forbidden to black.
        ForkOnForbidden { shape: ThreatKind, own: Vec<String>, own_other: Vec<String>, at: String } = "gomoku.fork_on_forbidden",
        /// The move is proven to win. It makes `shape` with `own`; for a quiet move, `own` is the move alone.
        ForcedWin { shape: Option<ThreatKind>, own: Vec<String> } = "gomoku.forced_win",
        /// The move wins because the blocking cell `at` is forbidden to black, now or `later` in the main line.
        WinOnForbidden { shape: Option<ThreatKind>, own: Vec<String>, at: String, later: bool } = "gomoku.win_on_forbidden",
        /// The move makes the four `own`, which only the cells `blocks` stop.
        Four { own: Vec<String>, opponent: Colour, blocks: Vec<String> } = "gomoku.four",
        /// The move makes the open three `own`, and the opponent has no win by fours.
        Three { own: Vec<String>, opponent: Colour } = "gomoku.three",
        /// The move makes `shape`, but the opponent makes five first at `at`.
        TooSlowForFive { shape: ThreatKind, own: Vec<String>, opponent: Colour, at: String } = "gomoku.too_slow_for_five",
        /// The move makes `shape`, but the opponent wins first by playing `their_fours` in order.
        TooSlowForFours { shape: ThreatKind, own: Vec<String>, opponent: Colour, their_fours: Vec<String> } = "gomoku.too_slow_for_fours",
        /// The move lets the opponent make five at `at`.
        LeavesFive { cell: String, opponent: Colour, at: String, forbidden: bool } = "gomoku.leaves_five",
        /// The move lets the opponent make an open four or a double four at `at`.
        LeavesFork { cell: String, opponent: Colour, their_shape: ThreatKind, at: String } = "gomoku.leaves_fork",
        /// The move lets the opponent win by `their_fours`.
        LeavesFours { cell: String, opponent: Colour, their_fours: Vec<String> } = "gomoku.leaves_fours",
        /// The move leaves the opponent a proven win that starts at `at`.
        LeavesWin { cell: String, opponent: Colour, at: String } = "gomoku.leaves_win",
        /// The opponent threatened to win by `their_fours`, and has no win by fours after the move.
        StopsFours { cell: String, opponent: Colour, their_fours: Vec<String>, only: bool } = "gomoku.stops_fours",
        /// The opponent threatened a proven win starting at `at`. An equal search finds none after the move.
        GuardsAgainstWin { cell: String, opponent: Colour, at: String, only: bool } = "gomoku.guards_against_win",
        /// Like `guards_against_win`, but the opponent's win started on the move's own cell.
        TakesWinningCell { cell: String, opponent: Colour, only: bool } = "gomoku.takes_winning_cell",
        /// If the opponent passed, the mover would win by `own_fours`.
        ThreatensFours { cell: String, own_fours: Vec<String> } = "gomoku.threatens_fours",
        /// If the opponent passed, the mover would have a proven win starting at `at`.
        ThreatensWin { cell: String, at: String } = "gomoku.threatens_win",
        /// One more stone at `at` would make `shape` with `own`.
        Prepares { own: Vec<String>, shape: ThreatKind, at: String } = "gomoku.prepares",
        /// The move stops the opponent from making `their_shape` at `their_cell`. `there` says that this is the move's
        /// own cell.
        Spoils { cell: String, opponent: Colour, their_shape: ThreatKind, their_cell: String, there: bool } = "gomoku.spoils",
        /// Both `prepares` and `spoils` apply.
        PreparesAndSpoils {
            own: Vec<String>, shape: ThreatKind, at: String, opponent: Colour, their_shape: ThreatKind, their_cell: String,
        } = "gomoku.prepares_and_spoils",
        /// The stones `own` lie within five cells that could still become a five.
        LinesUp { own: Vec<String> } = "gomoku.lines_up",
        /// The move takes a cell where `theirs` could have become a five.
        TakesRoom { cell: String, opponent: Colour, theirs: Vec<String> } = "gomoku.takes_room",
        /// After the move, neither side has room for five in a line.
        NoRoom { cell: String } = "gomoku.no_room",
        /// The opponent has no stone yet.
        Opens { cell: String } = "gomoku.opens",
        /// No other fact applies to the move.
        Places { cell: String } = "gomoku.places",
        /// The move was chosen at random.
        Chance { cell: String } = "gomoku.chance",
        /// The move is a pass. `draws` says that it is the second in a row.
        Passes { draws: bool } = "gomoku.passes",
    }
}
