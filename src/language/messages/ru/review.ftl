within-moves = { $moves ->
    [1] сразу
    [one] не более чем за { $moves } ход
    [few] не более чем за { $moves } хода
   *[many] не более чем за { $moves } ходов
}
reviewed-side = { $opponent ->
    [black] белые
   *[white] чёрные
}
reviewed-side-genitive = { $opponent ->
    [black] белых
   *[white] чёрных
}
better-was-needed = { $lost ->
    [true] { reviewed-side } продержались бы дольше после { $better }, хотя партия была уже почти проиграна
   *[false] { reviewed-side } должны были сыграть { $better }
}
and-so-on = { $goes_on ->
    [true] {" "}и так далее
   *[false] {""}
}
line-of-play = { COUNT($line) ->
    [1] {" "}ходом { $line }
   *[other] : стороны по очереди играют { $line }
}{ and-so-on }

review-slower_win = Тоже выигрывает, { within-moves }, но ход { $better } выигрывал { $better_moves ->
    [1] сразу
    [one] за { $better_moves } ход
    [few] за { $better_moves } хода
   *[many] за { $better_moves } ходов
}.
review-lost = Партия уже была проиграна при любом ходе; теперь { side } выигрывают { within-moves }{ line-of-play }.
review-as_good_as_lost = Позволяет { side-dative } форсированно выиграть { within-moves }{ line-of-play }; партия была уже почти проиграна, но ход { $better } был упорнее.
review-missed_five = Упускает пятёрку на { $better }.
review-missed_fork = Упускает выигрыш: ход { $better } давал { shape-accusative } вместе с { $own }.
review-missed_win = Упускает форсированный выигрыш { within-moves }: стороны по очереди играют { $better_line }{ and-so-on }.
review-now_loses = { $missed_why } Теперь выигрывают уже { side }, { $moves ->
    [1] ставя пятёрку на { $answer }
   *[other] { within-moves }, начиная с { $answer }
}.
review-still_wins = { $missed_why } Партия всё ещё выигрывается, { within-moves }.
review-still_open = { $missed_why } Теперь шансы на победу равны { $chance }%.
review-missed_four = Не закрывает четвёрку { side-genitive } { $theirs }, и { side } могут поставить пятёрку на { $answer }; { better-was-needed }.
review-missed_three = Не закрывает открытую тройку { side-genitive } { $theirs }, и { side } могут поставить открытую четвёрку на { $answer }; { better-was-needed }.
review-allows_fork = Позволяет { side-dative } выиграть, поставив { their-shape-accusative } на { $answer }; сыграв вместо этого { $better }, { reviewed-side } сохранили бы { $chance }% шансов на победу.
review-allows_win = Позволяет { side-dative } форсированно выиграть { within-moves }{ line-of-play }; сыграв вместо этого { $better }, { reviewed-side } сохранили бы { $chance }% шансов на победу.
review-gave_up_ground = Ухудшает позицию: после ответа { side-genitive } { $answer } шансы { reviewed-side-genitive } на победу равны { $chance }% против { $better_chance }% при ходе { $better }. Смысл хода { $better }: { $better_why }
review-left_key_cell = Уступает { side-dative } пункт { $better }: шансы { reviewed-side-genitive } на победу равны { $chance }% против { $better_chance }%, если бы они заняли его первыми. Смысл хода { $better }: { $better_why }
review-weaker = Ухудшает позицию: шансы на победу равны { $chance }% против { $better_chance }% при ходе { $better }.
review-slack = { $ahead ->
    [true] Сохраняет большой перевес, но затрудняет выигрыш; сильнее был ход { $better }.
   *[false] Ухудшает и без того плохую позицию; упорнее был ход { $better }.
}
review-with_point = { $fault_why } Смысл хода { $better }: { $better_why }
review-took_draw = Соглашается на ничью, хотя ход { $better } сохранял { $better_chance }% шансов на победу.
review-hopeless = { $move_why } Партия почти проиграна.
