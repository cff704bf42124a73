within-moves = { $moves ->
    [1] 立即
   *[other] 在 { $moves } 手之内
}
reviewed-side = { $opponent ->
    [black] 白方
   *[white] 黑方
}
better-was-needed = { $lost ->
    [true] { reviewed-side }若抢先走 { $better } 能坚持更久，不过此前已是败势
   *[false] { reviewed-side }必须抢先走 { $better }
}
and-so-on = { $goes_on ->
    [true] ，后续从略
   *[false] {""}
}
line-of-play = { COUNT($line) ->
    [1] ，落点是 { $line }
   *[other] ，双方依次走 { $line }
}{ and-so-on }

review-slower_win = 仍能{ within-moves }获胜，但走 { $better } { $better_moves ->
    [1] 可立即获胜
   *[other] 只需 { $better_moves } 手
}。
review-lost = 此前败局已定，怎么走都一样；现在{ side }可{ within-moves }获胜{ line-of-play }。
review-as_good_as_lost = 让{ side }可{ within-moves }取胜{ line-of-play }；此前已是败势，但走 { $better } 更顽强。
review-missed_five = 错过了在 { $better } 连五。
review-missed_fork = 错失胜机：走 { $better } 可与 { $own } 形成{ shape }。
review-missed_win = 错失胜机：本可{ within-moves }取胜，双方依次走 { $better_line }{ and-so-on }。
review-now_loses = { $missed_why }现在反而是{ side }获胜：{ $moves ->
    [1] 在 { $answer } 连五
   *[other] 从 { $answer } 起，不超过 { $moves } 手
}。
review-still_wins = { $missed_why }不过仍能{ within-moves }获胜。
review-still_open = { $missed_why }现在胜率为 { $chance }%。
review-missed_four = 漏挡{ side }的冲四 { $theirs }，{ side }走 { $answer } 即连五；{ better-was-needed }。
review-missed_three = 漏挡{ side }的活三 { $theirs }，{ side }走 { $answer } 即成活四；{ better-was-needed }。
review-allows_fork = 让{ side }可在 { $answer } 做成{ their-shape }取胜；{ reviewed-side }若改走 { $better }，胜率为 { $chance }%。
review-allows_win = 让{ side }可{ within-moves }取胜{ line-of-play }；{ reviewed-side }若改走 { $better }，胜率为 { $chance }%。
review-gave_up_ground = 局面受损：{ side }应以 { $answer } 后，{ reviewed-side }胜率为 { $chance }%，而走 { $better } 则有 { $better_chance }%。{ $better } 的用意：{ $better_why }
review-left_key_cell = 把要点 { $better } 让给了{ side }：{ reviewed-side }胜率为 { $chance }%，而先占该点则有 { $better_chance }%。{ $better } 的用意：{ $better_why }
review-weaker = 局面受损：胜率为 { $chance }%，而走 { $better } 则有 { $better_chance }%。
review-slack = { $ahead ->
    [true] 仍然大优，但取胜变难了；走 { $better } 更有力。
   *[false] 使本已不利的局面更糟；走 { $better } 更顽强。
}
review-with_point = { $fault_why }{ $better } 的用意：{ $better_why }
review-took_draw = 接受了和棋；若走 { $better }，胜率为 { $better_chance }%。
review-hopeless = { $move_why }不过已是败势。
