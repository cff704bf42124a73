heaps-left = { COUNT($heaps) ->
    [1] { $heaps } { LAST($heaps) ->
        [one] stone
       *[other] stones
    }
   *[other] heaps of { AND($heaps) }
}
heaps-better = { COUNT($better_heaps) ->
    [1] { $better_heaps } { LAST($better_heaps) ->
        [one] stone
       *[other] stones
    }
   *[other] heaps of { AND($better_heaps) }
}
excess-over-multiple = { $excess ->
    [0] a multiple of { $period }
   *[other] { $excess } more than a multiple of { $period }
}
in-balance = split each of those numbers into different parts out of 1, 2, 4, 8 and so on, and every size of part comes an even number of times, so any move upsets the balance and has a winning answer

nim-last_wins = Makes the last move, which wins.
nim-last_loses = Makes the last move, which loses.
nim-leaves_last = Leaves { heaps-left }, so the opponent must make the last move and lose.
nim-multiple = Leaves { heaps-left }, { excess-over-multiple }: whatever the opponent takes, the reply makes it up to { $period }.
nim-multiple_in_one_heap = Leaves { heaps-left }, where { $stones } is { excess-over-multiple }: whatever the opponent takes, the reply makes it up to { $period }.
nim-moves_counted = Leaves { heaps-left }, so exactly { $moves } moves remain and the opponent { $misere ->
    [true] makes
   *[false] cannot make
} the last.
nim-odd_ones = Leaves { heaps-left }, which under these limits on taking play like heaps of { AND($values) }: an odd number of single stones, so the opponent is left the last move.
nim-pair = Leaves { heaps-left }, a matching pair: whatever the opponent takes from one, there is an answer.
nim-nim_sum = Leaves { heaps-left }, which are in balance (a nim-sum of 0): { in-balance }.
nim-grundy_sum = Leaves { heaps-left }, which under these limits on taking play like heaps of { AND($values) }, and those are in balance: { in-balance }.
nim-guess = Guesses, and leaves { heaps-left }.
nim-learned = Leaves { heaps-left }, the best that it has learned to leave from here.
nim-learned_win = Leaves { heaps-left }, from which it has learned that the opponent loses.
nim-unsettled = Guesses from values that have not settled yet, and leaves { heaps-left }.
nim-lost = Leaves { heaps-left }; no move wins against best play.

nim-missed_last = Throws the win away by leaving { heaps-left }; playing { $better } instead wins at once.
nim-missed_win = Throws the win away by leaving { heaps-left }, from which the opponent wins with { $answer }; playing { $better } instead wins by leaving { heaps-better }.
nim-took_last = Makes the last move, which loses; playing { $better } instead wins by leaving { heaps-better }.
