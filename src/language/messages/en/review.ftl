within-moves = { $moves ->
    [1] at once
   *[other] within { $moves } moves
}
reviewed-side = { $opponent ->
    [black] white
   *[white] black
}
better-was-needed = { $lost ->
    [true] { reviewed-side } would have held out longer by playing { $better } first, though the game was as good as lost
   *[false] { reviewed-side } had to play { $better } first
}
and-so-on = { $goes_on ->
    [true] , and so on
   *[false] {""}
}
line-of-play = { COUNT($line) ->
    [1] , at { $line }
   *[other] , with the sides playing { $line } in turn
}{ and-so-on }

review-slower_win = Still wins, { within-moves }, but { $better } would have won { $better_moves ->
    [1] at once
   *[other] in { $better_moves }
}.
review-lost = The game was already lost, whatever was played; now { $opponent } wins { within-moves }{ line-of-play }.
review-as_good_as_lost = Lets { $opponent } force a win { within-moves }{ line-of-play }; the game was as good as lost, but { $better } was a tougher defence.
review-missed_five = Misses five in a row at { $better }.
review-missed_fork = Misses a win: { $better } makes { a-shape } with { $own }.
review-missed_win = Misses a forced win { within-moves }, with the sides playing { $better_line } in turn{ and-so-on }.
review-now_loses = { $missed_why } Now { $opponent } wins instead, { $moves ->
    [1] with five at { $answer }
   *[other] within { $moves } moves, starting at { $answer }
}.
review-still_wins = { $missed_why } The game is still won, { within-moves }.
review-still_open = { $missed_why } The chance of winning is now { $chance }%.
review-missed_four = Leaves { $opponent }'s four { $theirs } unblocked, so { $opponent } can make five at { $answer }; { better-was-needed }.
review-missed_three = Leaves { $opponent }'s open three { $theirs } unblocked, so { $opponent } can make an open four at { $answer }; { better-was-needed }.
review-allows_fork = Lets { $opponent } win with { a-shape-of-theirs } at { $answer }; by playing { $better } instead, { reviewed-side } would have kept a chance of { $chance }%.
review-allows_win = Lets { $opponent } force a win { within-moves }{ line-of-play }; by playing { $better } instead, { reviewed-side } would have kept a chance of { $chance }%.
review-gave_up_ground = Gives up ground: after { $opponent }'s { $answer }, { reviewed-side }'s chance of winning is { $chance }%, against { $better_chance }% with { $better }. The point of { $better }: { $better_why }
review-left_key_cell = Leaves { $better } to { $opponent }: { reviewed-side }'s chance of winning is { $chance }%, against { $better_chance }% by taking it first. The point of { $better }: { $better_why }
review-weaker = Gives up ground: the chance of winning is { $chance }%, against { $better_chance }% with { $better }.
review-slack = { $ahead ->
    [true] Stays far ahead, but makes the win harder; { $better } was stronger.
   *[false] Makes a bad position worse; { $better } was a tougher defence.
}
review-with_point = { $fault_why } The point of { $better }: { $better_why }
review-took_draw = Settles for a draw, where { $better } would have kept a chance of { $better_chance }%.
review-hopeless = { $move_why } The game is as good as lost.
