//! What can be said of a tic-tac-toe move.

use crate::language::{Word, facts};
use crate::rules::Seat;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum CellKind {
    Centre,
    Corner,
    Edge,
}

impl Word for CellKind {}

/// What the better move would have kept.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Keeps {
    WinAtOnce,
    Win,
    Draw,
}

impl Word for Keeps {}

facts! {
    pub(crate) enum TicTacToeFact {
        /// The move completes `line`.
        Win { line: Vec<String> } = "tictactoe.win",
        /// The move blocks the opponent's two marks `theirs`.
        Block { opponent: Seat, theirs: Vec<String> } = "tictactoe.block",
        /// Like `block`, but the opponent still wins at `wins`.
        BlockInVain { opponent: Seat, theirs: Vec<String>, wins: Vec<String> } = "tictactoe.block_in_vain",
        /// The move threatens to win at each of `threats`.
        Fork { threats: Vec<String> } = "tictactoe.fork",
        /// Like `fork`, but the opponent wins first at `wins`.
        ForkTooLate { threats: Vec<String>, opponent: Seat, wins: Vec<String> } = "tictactoe.fork_too_late",
        /// The move forces a block at `threat`, and the mover wins in `moves` more moves.
        ForcedWin { opponent: Seat, threat: String, moves: u32 } = "tictactoe.forced_win",
        /// The move threatens nothing yet, but the mover wins in `moves` more moves.
        QuietWin { cell: String, opponent: Seat, moves: u32 } = "tictactoe.quiet_win",
        /// The move stops the opponent from forking at `forks`.
        BlockFork { opponent: Seat, forks: Vec<String> } = "tictactoe.block_fork",
        /// The move forces a block at `threat`.
        Attack { threat: String, opponent: Seat } = "tictactoe.attack",
        /// Like `attack`, and the forced block keeps the opponent from making a fork.
        AttackBeforeFork { threat: String, opponent: Seat } = "tictactoe.attack_before_fork",
        /// The move lets the opponent win at `wins`.
        Overlooks { place: CellKind, cell: String, opponent: Seat, wins: Vec<String> } = "tictactoe.overlooks",
        /// The move fills the board.
        LastCell { cell: String } = "tictactoe.last_cell",
        /// The move draws, and every other move loses.
        OnlyMove { place: CellKind, cell: String } = "tictactoe.only_move",
        /// The network prefers the move.
        Learned { place: CellKind, cell: String } = "tictactoe.learned",
        /// The move was chosen at random.
        Chance { place: CellKind, cell: String } = "tictactoe.chance",
        /// The move draws under best play.
        HoldsDraw { place: CellKind, cell: String } = "tictactoe.holds_draw",
        /// Every move loses.
        Lost { place: CellKind, cell: String } = "tictactoe.lost",
        /// Review: the move wins, but `better` wins sooner.
        SlowerWin { better: String } = "tictactoe.slower_win",
        /// Review: every move loses, but `better` holds out longer.
        QuickerLoss { better: String } = "tictactoe.quicker_loss",
        /// Review: every move loses, but this one loses at once because it does not block at `better`.
        MissedBlock { opponent: Seat, better: String } = "tictactoe.missed_block",
        /// Review: the move only draws, although `better` wins.
        MissedWin { better: String, keeps: Keeps } = "tictactoe.missed_win",
        /// Review: the opponent wins at once at `answer`.
        AllowsWin { opponent: Seat, answer: String, better: String, keeps: Keeps } = "tictactoe.allows_win",
        /// Review: the opponent forks at `answer`.
        AllowsFork { opponent: Seat, answer: String, better: String, keeps: Keeps } = "tictactoe.allows_fork",
        /// Review: the opponent wins by `line`, which has both sides' moves.
        AllowsForcedWin { opponent: Seat, line: Vec<String>, better: String, keeps: Keeps } = "tictactoe.allows_forced_win",
    }
}
