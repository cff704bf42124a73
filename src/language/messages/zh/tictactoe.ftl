mark-opponent = { $opponent ->
    [x] 叉方
   *[o] 圈方
}
place-and-cell = { $place ->
    [centre] 中心
    [corner] 角位
   *[edge] 边位
} { $cell }
better-keeps = 改走 { $better } { $keeps ->
    [win_at_once] 可立即获胜
    [win] 必胜
   *[draw] 可守和
}

tictactoe-win = { $line } 连成一线，获胜。
tictactoe-block = 挡住{ mark-opponent }同在一线的 { AND($theirs) }。
tictactoe-block_in_vain = 挡住{ mark-opponent }同在一线的 { AND($theirs) }，但{ mark-opponent }仍可在 { OR($wins) } 获胜。
tictactoe-fork = 形成双重威胁，下一步可在 { OR($threats) } 获胜。
tictactoe-fork_too_late = 在 { AND($threats) } 形成双重威胁，但{ mark-opponent }可抢先在 { OR($wins) } 获胜。
tictactoe-forced_win = 迫使{ mark-opponent }挡在 { $threat }，再走 { $moves } 步必胜。
tictactoe-quiet_win = 占据 { $cell }，此后{ mark-opponent }无法阻止双重威胁，再走 { $moves } 步必胜。
tictactoe-block_fork = 阻止{ mark-opponent }在 { OR($forks) } 形成双重威胁。
tictactoe-attack = 威胁在 { $threat } 获胜，{ mark-opponent }必须挡。
tictactoe-attack_before_fork = 威胁在 { $threat } 获胜，{ mark-opponent }必须挡，来不及做双重威胁。
tictactoe-overlooks = 占据{ place-and-cell }，但{ mark-opponent }可在 { OR($wins) } 获胜。
tictactoe-last_cell = 占据最后一格 { $cell }，和棋。
tictactoe-only_move = 占据{ place-and-cell }，这是唯一不输的走法。
tictactoe-learned = 占据{ place-and-cell }，神经网络学会了在这里这样走。
tictactoe-chance = 随机选了{ place-and-cell }。
tictactoe-holds_draw = 占据{ place-and-cell }，无论对手怎样应都能守和。
tictactoe-lost = 占据{ place-and-cell }，已没有走法能挽回败局。

tictactoe-slower_win = 仍能获胜，但走 { $better } 更快。
tictactoe-quicker_loss = 败局已定，不过走 { $better } 能坚持更久。
tictactoe-missed_block = 让{ mark-opponent }可立即在 { $better } 获胜；先挡在那里能坚持更久，不过败局已定。
tictactoe-missed_win = 把胜局走成了和局；{ better-keeps }。
tictactoe-allows_win = 让{ mark-opponent }可在 { $answer } 获胜；{ better-keeps }。
tictactoe-allows_fork = 让{ mark-opponent }可在 { $answer } 形成双重威胁；{ better-keeps }。
tictactoe-allows_forced_win = 让{ mark-opponent }可强制取胜，双方依次走 { $line }；{ better-keeps }。
