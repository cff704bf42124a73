place-and-cell = the { $place ->
    [centre] centre
    [corner] corner
   *[edge] edge
} { $cell }
more-moves = { $moves } more { $moves ->
    [one] move
   *[other] moves
}
better-keeps = playing { $better } instead { $keeps ->
    [win_at_once] wins at once
    [win] wins by force
   *[draw] holds the draw
}

tictactoe-win = Wins with the line { AND($line) }.
tictactoe-block = Blocks { $opponent }'s two in a line, { AND($theirs) }.
tictactoe-block_in_vain = Blocks { $opponent }'s two in a line, { AND($theirs) }, but { $opponent } can still win at { OR($wins) }.
tictactoe-fork = Makes a fork, threatening to win at { AND($threats) }.
tictactoe-fork_too_late = Makes a fork, threatening to win at { AND($threats) }, but { $opponent } can win first at { OR($wins) }.
tictactoe-forced_win = Makes { $opponent } block at { $threat }, and wins by force in { more-moves }.
tictactoe-quiet_win = Takes { $cell }, after which { $opponent } cannot stop a fork, and wins by force in { more-moves }.
tictactoe-block_fork = Stops { $opponent } from making a fork at { AND($forks) }.
tictactoe-attack = Threatens to win at { $threat }, so { $opponent } must block.
tictactoe-attack_before_fork = Threatens to win at { $threat }, so { $opponent } must block and has no time for a fork.
tictactoe-overlooks = Takes { place-and-cell }, but { $opponent } can win at { OR($wins) }.
tictactoe-last_cell = Takes the last cell, { $cell }, for a draw.
tictactoe-only_move = Takes { place-and-cell }, the only move that does not lose.
tictactoe-learned = Takes { place-and-cell }, which the network has learned to prefer here.
tictactoe-chance = Picks { place-and-cell } by chance.
tictactoe-holds_draw = Takes { place-and-cell }, which holds the draw against any reply.
tictactoe-lost = Takes { place-and-cell }, as no move saves the game.

tictactoe-slower_win = Still wins, but { $better } is quicker.
tictactoe-quicker_loss = The game is already lost, though { $better } holds out longer.
tictactoe-missed_block = Lets { $opponent } win at once at { $better }; blocking there would have held out longer, though the game was already lost.
tictactoe-missed_win = Lets the win slip to a draw; { better-keeps }.
tictactoe-allows_win = Lets { $opponent } win at { $answer }; { better-keeps }.
tictactoe-allows_fork = Lets { $opponent } make a fork at { $answer }; { better-keeps }.
tictactoe-allows_forced_win = Lets { $opponent } force a win, with the sides playing { $line } in turn; { better-keeps }.
