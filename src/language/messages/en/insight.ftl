positions-to-leave = { $heaps ->
    [1] { OR($leave) } { LAST($leave) ->
        [one] stone
       *[other] stones
    }
   *[other] the heaps { OR($leave) }
}{ $more ->
    [0] {""}
    [one] , or 1 more such position
   *[other] , or { $more } more such positions
}

still-undecided = { $undecided } of { $positions } positions { $undecided ->
    [one] is
   *[other] are
} still undecided.{ COUNT($leave) ->
    [0] {""}
   *[other] {" "}So far it has learned to leave { positions-to-leave }.
}

insight-undecided = Training was too short to show a pattern: { still-undecided } Train on more games, or with more exploration, a higher learning rate or a higher discount.
insight-plays_well = It already plays a best move everywhere, but { still-undecided } A few more games may show the pattern.
insight-low_discount = The discount is too low for a result to reach the early moves: { still-undecided } Raise the discount; more games will not help.
insight-no_exploration = With no exploration it keeps to the moves that look best: { still-undecided } Raise the exploration.
insight-always_won = Whoever is to move can win from every position, by ending the game.
insight-positions = To win, leave { positions-to-leave }.
insight-remainder = To win, leave { positions-to-leave }: { $excess ->
    [0] a multiple of { $period }
   *[other] { $excess } more than a multiple of { $period }
}.
insight-remainders = To win, leave { positions-to-leave }: { $least ->
    [0] a multiple of { $period }, or up to { $most } more
   *[other] { $least } to { $most } more than a multiple of { $period }
}.
insight-balance = To win, leave { positions-to-leave }: { $period ->
    [0] {""}
   *[other] take each heap's remainder on division by { $period },{" "}
}{ $group ->
    [1] {""}
   *[other] count only whole groups of { $group },{" "}
}write the sizes in binary, and every column has an even number of ones (a nim-sum of zero){ $reversed ->
    [true] ; but when no size is above one, leave an odd number of ones
   *[false] {""}
}.
