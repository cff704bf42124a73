//! What can be said of a tic-tac-toe move.

use crate::language::{facts, words};
use crate::rules::Seat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Centre,
    Corner,
    Edge,
}

words!(Place { Centre = "centre", Corner = "corner", Edge = "edge" });

/// What the better move would have kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Keeps {
    WinAtOnce,
    Win,
    Draw,
}

words!(Keeps { WinAtOnce = "win_at_once", Win = "win", Draw = "draw" });

facts! {
    pub(crate) enum Fact {
        /// It completes `line`.
        Win { line: Vec<String> } = "tictactoe.win",
        /// It blocks the opponent's two marks `theirs`.
        Block { opponent: Seat, theirs: Vec<String> } = "tictactoe.block",
        /// The same, but the opponent still wins at `wins`.
        BlockInVain { opponent: Seat, theirs: Vec<String>, wins: Vec<String> } = "tictactoe.block_in_vain",
        /// The mover could next win at each of `threats`.
        Fork { threats: Vec<String> } = "tictactoe.fork",
        /// The same, but the opponent wins first at `wins`.
        ForkTooLate { threats: Vec<String>, opponent: Seat, wins: Vec<String> } = "tictactoe.fork_too_late",
        /// It forces a block at `threat`, and wins in `moves` more of the mover's.
        ForcedWin { opponent: Seat, threat: String, moves: u32 } = "tictactoe.forced_win",
        /// It threatens nothing yet, and wins in `moves` more.
        QuietWin { cell: String, opponent: Seat, moves: u32 } = "tictactoe.quiet_win",
        /// The opponent could have forked at `forks`, and cannot after it.
        BlockFork { opponent: Seat, forks: Vec<String> } = "tictactoe.block_fork",
        /// It forces a block at `threat`.
        Attack { threat: String, opponent: Seat } = "tictactoe.attack",
        /// The same, which keeps the opponent from a fork.
        AttackBeforeFork { threat: String, opponent: Seat } = "tictactoe.attack_before_fork",
        /// It leaves the opponent a win at `wins`.
        Overlooks { place: Place, cell: String, opponent: Seat, wins: Vec<String> } = "tictactoe.overlooks",
        /// It fills the board.
        LastCell { cell: String } = "tictactoe.last_cell",
        /// It draws, and every other move loses.
        OnlyMove { place: Place, cell: String } = "tictactoe.only_move",
        /// The network prefers it.
        Learned { place: Place, cell: String } = "tictactoe.learned",
        /// It was drawn by chance.
        Chance { place: Place, cell: String } = "tictactoe.chance",
        /// It draws under best play.
        HoldsDraw { place: Place, cell: String } = "tictactoe.holds_draw",
        /// Every move loses.
        Lost { place: Place, cell: String } = "tictactoe.lost",
        /// Review: it wins, and `better` wins sooner.
        SlowerWin { better: String } = "tictactoe.slower_win",
        /// Review: every move loses, and `better` later.
        QuickerLoss { better: String } = "tictactoe.quicker_loss",
        /// Review: every move loses, and this one at once, as it does not block at `better`.
        MissedBlock { opponent: Seat, better: String } = "tictactoe.missed_block",
        /// Review: it only draws.
        MissedWin { better: String, keeps: Keeps } = "tictactoe.missed_win",
        /// Review: the opponent wins at once at `answer`.
        AllowsWin { opponent: Seat, answer: String, better: String, keeps: Keeps } = "tictactoe.allows_win",
        /// Review: the opponent forks at `answer`.
        AllowsFork { opponent: Seat, answer: String, better: String, keeps: Keeps } = "tictactoe.allows_fork",
        /// Review: the opponent wins by `line`, which has both sides' moves.
        AllowsForcedWin { opponent: Seat, line: Vec<String>, better: String, keeps: Keeps } = "tictactoe.allows_forced_win",
    }
}
