marks = { $opponent ->
    [x] крестики
   *[o] нолики
}
marks-genitive = { $opponent ->
    [x] крестиков
   *[o] ноликов
}
marks-dative = { $opponent ->
    [x] крестикам
   *[o] ноликам
}
place-and-cell = { $place ->
    [centre] центр
    [corner] угол
   *[edge] боковую клетку
} { $cell }
more-moves = { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}
better-keeps = ход { $better } { $keeps ->
    [win_at_once] выигрывал сразу
    [win] выигрывал форсированно
   *[draw] сохранял ничью
}

tictactoe-win = Выигрывает, замыкая линию { $line }.
tictactoe-block = Закрывает линию { marks-genitive } { AND($theirs) }.
tictactoe-block_in_vain = Закрывает линию { marks-genitive } { AND($theirs) }, но { marks } всё равно выигрывают ходом { OR($wins) }.
tictactoe-fork = Ставит вилку, угрожая выиграть на { AND($threats) }.
tictactoe-fork_too_late = Ставит вилку, угрожая выиграть на { AND($threats) }, но { marks } выигрывают раньше ходом { OR($wins) }.
tictactoe-forced_win = Вынуждает { marks } закрыться на { $threat } и форсированно выигрывает ещё за { more-moves }.
tictactoe-quiet_win = Занимает { $cell }, после чего { marks } не могут помешать вилке, и форсированно выигрывает ещё за { more-moves }.
tictactoe-block_fork = Не даёт { marks-dative } поставить вилку на { OR($forks) }.
tictactoe-attack = Угрожает выиграть на { $threat }, так что { marks } обязаны закрыться.
tictactoe-attack_before_fork = Угрожает выиграть на { $threat }, так что { marks } обязаны закрыться и не успевают поставить вилку.
tictactoe-overlooks = Занимает { place-and-cell }, но { marks } выигрывают ходом { OR($wins) }.
tictactoe-last_cell = Занимает последнюю клетку { $cell }: ничья.
tictactoe-only_move = Занимает { place-and-cell }: только этот ход не проигрывает.
tictactoe-learned = Занимает { place-and-cell }: нейросеть научилась предпочитать здесь этот ход.
tictactoe-chance = Наугад выбирает { place-and-cell }.
tictactoe-holds_draw = Занимает { place-and-cell } и сохраняет ничью при любом ответе.
tictactoe-lost = Занимает { place-and-cell }: партию не спасает уже ни один ход.

tictactoe-slower_win = Тоже выигрывает, но ход { $better } быстрее.
tictactoe-quicker_loss = Партия уже проиграна, хотя ход { $better } позволял держаться дольше.
tictactoe-missed_block = Позволяет { marks-dative } сразу выиграть ходом { $better }; заняв эту клетку, можно было продержаться дольше, хотя партия уже проиграна.
tictactoe-missed_win = Упускает выигрыш и ведёт к ничьей; { better-keeps }.
tictactoe-allows_win = Позволяет { marks-dative } выиграть ходом { $answer }; { better-keeps }.
tictactoe-allows_fork = Позволяет { marks-dative } поставить вилку на { $answer }; { better-keeps }.
tictactoe-allows_forced_win = Позволяет { marks-dative } форсированно выиграть (стороны по очереди играют { $line }); { better-keeps }.
