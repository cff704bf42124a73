# Both are in the accusative.
heaps-left = { COUNT($heaps) ->
    [1] { $heaps } { LAST($heaps) ->
        [one] камень
        [few] камня
       *[many] камней
    }
   *[other] кучки { AND($heaps) }
}
heaps-better = { COUNT($better_heaps) ->
    [1] { $better_heaps } { LAST($better_heaps) ->
        [one] камень
        [few] камня
       *[many] камней
    }
   *[other] кучки { AND($better_heaps) }
}
excess-over-multiple = { $excess ->
    [0] делится на { $period }
   *[other] даёт остаток { $excess } при делении на { $period }
}
in-balance = если разложить каждое из этих чисел на разные слагаемые из ряда 1, 2, 4, 8 и так далее, каждое слагаемое встретится чётное число раз, поэтому любой ход нарушит равновесие, и на него найдётся выигрывающий ответ

nim-last_wins = Делает последний ход и выигрывает.
nim-last_loses = Делает последний ход и проигрывает.
nim-leaves_last = Оставляет { heaps-left }, так что соперник вынужден сделать последний ход и проиграть.
nim-multiple = Оставляет { heaps-left }, а это число { excess-over-multiple }: сколько бы ни взял соперник, ответный ход дополнит взятое до { $period }.
nim-multiple_in_one_heap = Оставляет { heaps-left }, где { $stones } { excess-over-multiple }: сколько бы ни взял соперник, ответный ход дополнит взятое до { $period }.
nim-moves_counted = Оставляет { heaps-left }: до конца ровно { $moves } { $moves ->
    [one] ход
    [few] хода
   *[many] ходов
}, и последний { $misere ->
    [true] достанется сопернику
   *[false] сопернику не достанется
}.
nim-odd_ones = Оставляет { heaps-left }, которые при таких ограничениях на ход равносильны кучкам { AND($values) }: одиночных камней нечётное число, поэтому последний ход достанется сопернику.
nim-pair = Оставляет { heaps-left } — равную пару: сколько бы соперник ни взял из одной, ответ найдётся.
nim-nim_sum = Оставляет { heaps-left } в равновесии (ним-сумма 0): { in-balance }.
nim-grundy_sum = Оставляет { heaps-left }, которые при таких ограничениях на ход равносильны кучкам { AND($values) }, а те в равновесии: { in-balance }.
nim-guess = Ходит наугад и оставляет { heaps-left }.
nim-learned = Оставляет { heaps-left }: это лучшее, чему программа научилась в этой позиции.
nim-learned_win = Оставляет { heaps-left }: программа уже выучила, что здесь соперник проигрывает.
nim-unsettled = Гадает по ещё не устоявшимся оценкам и оставляет { heaps-left }.
nim-lost = Оставляет { heaps-left }; при точной игре соперника не выигрывает ни один ход.

nim-missed_last = Упускает выигрыш, оставляя { heaps-left }; ход { $better } выигрывал сразу.
nim-missed_win = Упускает выигрыш, оставляя { heaps-left }, на что соперник отвечает { $answer }; выигрывал ход { $better }, оставляющий { heaps-better }.
nim-took_last = Делает последний ход и проигрывает; выигрывал ход { $better }, оставляющий { heaps-better }.
