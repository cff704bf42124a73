weights-heaviest = { $wins ->
    [true] 在 { $played } 获胜
   *[false] { $blocks ->
        [true] 挡在 { $played }
       *[false] 下在 { $played }
    }
}，该点价值 { $worth }：{ $own ->
    [0] 不与己方棋子相连
   *[other] 与己方 { $own } 子连成一线
}（进攻 { $own_worth } 分），{ $opponent ->
    [0] 没有挡住对方
   *[other] 挡住对方一线上的 { $opponent } 子
}（防守 { $opponent_worth } 分），取其中较大者。{ $tied ->
    [true] 价值相同的点，先比线路是否畅通，再比离中心的远近
   *[false] 其余各点的价值都更低
}。
weights-summed = { $wins ->
    [true] 在 { $played } 获胜
   *[false] { $blocks ->
        [true] 挡在 { $played }
       *[false] 下在 { $played }
    }
}，该点价值 { $worth }：{ $own_lines ->
    [0] 不与己方棋子相连
   *[other] 在 { $own_lines } 条线上与己方棋子相连
}，{ $opponent_lines ->
    [0] 没有挡住对方
   *[other] 挡住对方 { $opponent_lines } 条线
}，四条线合计进攻 { $own_worth } 分、防守 { $opponent_worth } 分。{ $tied ->
    [true] 价值相同的点，先比线路是否畅通，再比离中心的远近
   *[false] 其余各点的价值都更低
}。
