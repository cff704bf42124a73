//! What can be said of a Nim move, and of a learned table.

use crate::language::facts;

facts! {
    /// `heaps` is the position that the move leaves.
    pub(crate) enum NimFact {
        /// The move is the last, and wins.
        LastWins = "nim.last_wins",
        /// The move is the last, and loses.
        LastLoses = "nim.last_loses",
        /// The opponent has one move left, which loses.
        LeavesLast { heaps: Vec<u32> } = "nim.leaves_last",
        /// The move leaves one heap, `excess` above a multiple of `period`, which is the least plus the greatest take.
        Multiple { heaps: Vec<u32>, excess: u32, period: u32 } = "nim.multiple",
        /// Like `multiple`, but of several heaps only the one with `stones` can still be taken from.
        MultipleInOneHeap { heaps: Vec<u32>, stones: u32, excess: u32, period: u32 } = "nim.multiple_in_one_heap",
        /// Each remaining heap allows exactly one move, and the number of `moves` favours the mover.
        MovesCounted { heaps: Vec<u32>, moves: u32, misere: bool } = "nim.moves_counted",
        /// In misère play, an odd number of the heaps' Grundy `values` are 1 and the rest are 0.
        OddOnes { heaps: Vec<u32>, values: Vec<u32> } = "nim.odd_ones",
        /// The move leaves two equal heaps.
        Pair { heaps: Vec<u32> } = "nim.pair",
        /// The heaps have a nim-sum of 0.
        NimSum { heaps: Vec<u32> } = "nim.nim_sum",
        /// The heaps' Grundy `values` have a nim-sum of 0.
        GrundySum { heaps: Vec<u32>, values: Vec<u32> } = "nim.grundy_sum",
        /// The move was chosen at random.
        Guess { heaps: Vec<u32> } = "nim.guess",
        /// The move has the highest learned value.
        Learned { heaps: Vec<u32> } = "nim.learned",
        /// A half-trained table shows that the opponent loses.
        LearnedWin { heaps: Vec<u32> } = "nim.learned_win",
        /// The move has the highest learned value, but the values of later positions do not confirm it yet.
        Unsettled { heaps: Vec<u32> } = "nim.unsettled",
        /// No move wins.
        Lost { heaps: Vec<u32> } = "nim.lost",
        /// Review: `better` would have won as the last move.
        MissedLast { heaps: Vec<u32>, better: String } = "nim.missed_last",
        /// Review: the opponent now wins with `answer`. `better` would have won by leaving `better_heaps`.
        MissedWin { heaps: Vec<u32>, answer: String, better: String, better_heaps: Vec<u32> } = "nim.missed_win",
        /// Review: the move is the last, and loses. `better` would have won by leaving `better_heaps`.
        TookLast { better: String, better_heaps: Vec<u32> } = "nim.took_last",
    }
}

facts! {
    /// What a learned table shows.
    pub(crate) enum TableFact {
        /// To win, leave a position in `leave` or one of `more` others. Each has `heaps` heaps. No rule fits them.
        Positions { leave: Vec<Vec<u32>>, more: u32, heaps: u32 } = "insight.positions",
        /// Like `positions`, but the sizes to leave are `excess` above a multiple of `period`.
        Remainder { leave: Vec<Vec<u32>>, more: u32, heaps: u32, excess: u32, period: u32 } = "insight.remainder",
        /// Like `remainder`, for remainders from `least` to `most`.
        Remainders { leave: Vec<Vec<u32>>, more: u32, heaps: u32, least: u32, most: u32, period: u32 } = "insight.remainders",
        /// The positions to leave have a nim-sum of 0, once each heap is taken modulo `period` (unless that is 0) and
        /// counted in whole groups of `group`. `reversed` says that the misère exception applies.
        Balance { leave: Vec<Vec<u32>>, more: u32, heaps: u32, period: u32, group: u32, reversed: bool } = "insight.balance",
        /// The side to move can win every position.
        AlwaysWon = "insight.always_won",
        /// Of all `positions`, `undecided` have no value yet.
        Undecided { undecided: u32, positions: u32, leave: Vec<Vec<u32>>, more: u32, heaps: u32 } = "insight.undecided",
        /// Like `undecided`, but the model already plays a best move in every position.
        PlaysWell { undecided: u32, positions: u32, leave: Vec<Vec<u32>>, more: u32, heaps: u32 } = "insight.plays_well",
        /// Like `undecided`, because the discount is too low for any result to reach those positions.
        LowDiscount { undecided: u32, positions: u32, leave: Vec<Vec<u32>>, more: u32, heaps: u32 } = "insight.low_discount",
        /// Like `undecided`, after a training with no exploration.
        NoExploration { undecided: u32, positions: u32, leave: Vec<Vec<u32>>, more: u32, heaps: u32 } = "insight.no_exploration",
    }
}
