chosen-side = { $colour ->
    [black] 黑
   *[white] 白
}
better-step = { $better ->
    [black] 选择执黑
    [white] 选择执白
    [place2] 选择再摆两子
    [offer] 选择给出十个第五手打点
    [declare1] 声明 1 个打点
    [declare2] 声明 2 个打点
    [declare3] 声明 3 个打点
    [declare4] 声明 4 个打点
    [declare5] 声明 5 个打点
    [declare6] 声明 6 个打点
    [declare7] 声明 7 个打点
    [declare8] 声明 8 个打点
   *[other] 选择 { $better }
}
drawn-step = { $step ->
    [black] 选择执黑
    [white] 选择执白
    [place2] 选择再摆两子
    [offer] 选择给出十个第五手打点
    [declare1] 声明 1 个打点
    [declare2] 声明 2 个打点
    [declare3] 声明 3 个打点
    [declare4] 声明 4 个打点
    [declare5] 声明 5 个打点
    [declare6] 声明 6 个打点
    [declare7] 声明 7 个打点
    [declare8] 声明 8 个打点
   *[other] 选择 { $step }
}

opening-centre = 按开局规则，第一手下在天元 { $cell }。
opening-begins = 在 { $cell } 摆一颗{ chosen-side }子，之后的棋子仍可把局面摆平衡。
opening-evens = 在 { $cell } 摆一颗{ chosen-side }子，力求在对手选色之前局面均衡，估计黑方胜率为 { $black_chance }%。
opening-takes = 选择执{ chosen-side }，估计其胜率为 { $chance }%。
opening-takes_for_now = 选择执{ chosen-side }，按目前局面估计其胜率为 { $chance }%，不过之后还有一次交换机会。
opening-places_two = 估计黑方胜率为 { $black_chance }%，难分优劣，因此再摆两子，让对手选色。
opening-offers_ten = 继续执黑并给出十个第五手打点，因为即使留下最弱的一个，估计黑方胜率仍有 { $black_chance }%。
opening-declares = 声明第五手打点数为 { $offers }，这个数目最接近均势，估计黑方胜率为 { $black_chance }%。
opening-offers = 给出打点 { $cell }，这是它在其余各点中找到的最强第五手，估计此后黑方胜率为 { $black_chance }%。
opening-picks = 留下打点 { $cell }，它认为这一点对黑方最不利，估计黑方胜率为 { $black_chance }%。
opening-offers_heaviest = 给出打点 { $cell }，这是其余各点中价值最高的。
opening-picks_lightest = 留下打点 { $cell }，这是各打点中价值最低的。
opening-takes_by_chance = 随机选择执{ chosen-side }。
opening-chance = 随机{ drawn-step }。

opening-best = 与引擎的选择相同，胜率约为 { $chance }%。
opening-sound = 稳妥的一步，胜率约为 { $chance }%。
opening-gives_up = 这一步之后胜率约为 { $chance }%；若{ better-step }，则有 { $better_chance }%。
opening-behind = 胜率只有约 { $chance }%。
opening-weaker = { better-step }更好。
opening-weak_offer = 若白方留下这个打点，黑方胜率约为 { $chance }%；打点 { $better } 更强。
