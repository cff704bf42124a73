stone-of-side = { $colour ->
    [black] чёрный камень
   *[white] белый камень
}
chosen-side = { $colour ->
    [black] чёрный цвет
   *[white] белый цвет
}
better-step = { $better ->
    [black] выбрать чёрный цвет
    [white] выбрать белый цвет
    [place2] поставить ещё два камня
    [offer] предложить десять пятых ходов
    [declare1] заказать 1 пятый ход
    [declare2] заказать 2 пятых хода
    [declare3] заказать 3 пятых хода
    [declare4] заказать 4 пятых хода
    [declare5] заказать 5 пятых ходов
    [declare6] заказать 6 пятых ходов
    [declare7] заказать 7 пятых ходов
    [declare8] заказать 8 пятых ходов
   *[other] выбрать { $better }
}
drawn-step = { $step ->
    [black] выбирает чёрный цвет
    [white] выбирает белый цвет
    [place2] решает поставить ещё два камня
    [offer] решает предложить десять пятых ходов
    [declare1] заказывает 1 пятый ход
    [declare2] заказывает 2 пятых хода
    [declare3] заказывает 3 пятых хода
    [declare4] заказывает 4 пятых хода
    [declare5] заказывает 5 пятых ходов
    [declare6] заказывает 6 пятых ходов
    [declare7] заказывает 7 пятых ходов
    [declare8] заказывает 8 пятых ходов
   *[other] выбирает { $step }
}

opening-centre = Начинает с центра, { $cell }, как требует дебютный регламент.
opening-begins = Ставит { stone-of-side } на { $cell }; следующие камни ещё могут уравнять позицию.
opening-evens = Ставит { stone-of-side } на { $cell }, добиваясь равной позиции перед выбором цвета соперником, и оценивает шансы чёрных в { $black_chance }%.
opening-takes = Выбирает { chosen-side } и оценивает свои шансы на победу в { $chance }%.
opening-takes_for_now = Выбирает { chosen-side }, шансы которого при этих камнях оценивает в { $chance }%, хотя впереди ещё один выбор.
opening-places_two = Оценивает шансы чёрных в { $black_chance }% и не видит перевеса, поэтому ставит ещё два камня и оставляет выбор сопернику.
opening-offers_ten = Остаётся за чёрных и предлагает десять пятых ходов: даже после слабейшего из них оценивает шансы чёрных в { $black_chance }%.
opening-declares = Заказывает { $offers } { $offers ->
    [one] пятый ход
    [few] пятых хода
   *[many] пятых ходов
}, при этом числе игра ближе всего к равной, и оценивает шансы чёрных в { $black_chance }%.
opening-offers = Предлагает { $cell }, лучший из найденных оставшихся пятых ходов, и оценивает шансы чёрных после него в { $black_chance }%.
opening-picks = Оставляет { $cell }, худший для чёрных из предложенных ходов, и оценивает их шансы в { $black_chance }%.
opening-offers_heaviest = Предлагает { $cell }, самый ценный из оставшихся пунктов.
opening-picks_lightest = Оставляет { $cell }, наименее ценный из предложенных пунктов.
opening-takes_by_chance = Наугад выбирает { chosen-side }.
opening-chance = Наугад { drawn-step }.

opening-best = Выбор самого движка, шансы на победу около { $chance }%.
opening-sound = Надёжный шаг, шансы на победу около { $chance }%.
opening-gives_up = Оставляет около { $chance }% шансов на победу. Лучше было { better-step }, сохраняя { $better_chance }%.
opening-behind = Шансы на победу лишь около { $chance }%.
opening-weaker = Лучше было { better-step }.
opening-weak_offer = Если белые оставят этот ход, шансы чёрных — около { $chance }%. Сильнее было предложить { $better }.
