weights-heaviest = { $wins ->
    [true] Wins at
   *[false] { $blocks ->
        [true] Blocks at
       *[false] Takes
    }
} { $played }, worth { $worth }: it { $own ->
    [0] extends no line of its own
    [1] joins one of its own stones
   *[other] joins { $own } of its own stones in a line
} ({ $own_worth } for attack) and { $opponent ->
    [0] blocks nothing
    [1] blocks one of the opponent's stones
   *[other] blocks { $opponent } of the opponent's in a line
} ({ $opponent_worth } for defence), and the larger counts; { $tied ->
    [true] among cells worth as much, it prefers open lines and then the centre
   *[false] every other cell is worth less
}.
weights-summed = { $wins ->
    [true] Wins at
   *[false] { $blocks ->
        [true] Blocks at
       *[false] Takes
    }
} { $played }, worth { $worth }: it { $own_lines ->
    [0] extends no line of its own
    [1] extends one line of its own
   *[other] extends { $own_lines } lines of its own
} and { $opponent_lines ->
    [0] blocks nothing
    [1] blocks one of the opponent's lines
   *[other] blocks { $opponent_lines } of the opponent's lines
}, and its four lines add up to { $own_worth } for attack and { $opponent_worth } for defence; { $tied ->
    [true] among cells worth as much, it prefers open lines and then the centre
   *[false] every other cell is worth less
}.
