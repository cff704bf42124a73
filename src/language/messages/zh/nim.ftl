heaps-left = { COUNT($heaps) ->
    [1] {" "}{ $heaps } 颗石子
   *[other] 各有 { $heaps } 颗的几堆石子
}
heaps-better = { COUNT($better_heaps) ->
    [1] {" "}{ $better_heaps } 颗石子
   *[other] 各有 { $better_heaps } 颗的几堆石子
}
excess-over-multiple = { $excess ->
    [0] 是 { $period } 的倍数
   *[other] 比 { $period } 的倍数多 { $excess }
}
in-balance = 把这几个数各拆成 1、2、4、8 等互不相同的份额，每种份额都出现偶数次，所以对手怎么取都会打破平衡，而且都有制胜的应着

nim-last_wins = 走了最后一步，获胜。
nim-last_loses = 走了最后一步，落败。
nim-leaves_last = 留下{ heaps-left }，对手只能走最后一步而落败。
nim-multiple = 留下{ heaps-left }，{ excess-over-multiple }：无论对手取几颗，都能凑成 { $period } 颗。
nim-multiple_in_one_heap = 留下{ heaps-left }，其中 { $stones } { excess-over-multiple }：无论对手取几颗，都能凑成 { $period } 颗。
nim-moves_counted = 留下{ heaps-left }，恰好还剩 { $moves } 步，{ $misere ->
    [true] 最后一步只能由对手走
   *[false] 对手走不到最后一步
}。
nim-odd_ones = 留下{ heaps-left }，在这样的取子限制下相当于各有 { $values } 颗：单颗的堆有奇数个，最后一步将留给对手。
nim-pair = 留下{ heaps-left }，两堆相等：无论对手从哪堆取，都有应对之法。
nim-nim_sum = 留下{ heaps-left }，恰好平衡（尼姆和为 0）：{ in-balance }。
nim-grundy_sum = 留下{ heaps-left }，在这样的取子限制下相当于各有 { $values } 颗，恰好平衡：{ in-balance }。
nim-guess = 随手一取，留下{ heaps-left }。
nim-learned = 留下{ heaps-left }，这是它在此局面下学到的最好走法。
nim-learned_win = 留下{ heaps-left }，它已学到对手在此局面下必败。
nim-unsettled = 估值尚未稳定，它凭猜测留下{ heaps-left }。
nim-lost = 留下{ heaps-left }；只要对手应对无误，怎么走都赢不了。

nim-missed_last = 留下{ heaps-left }，错失胜机；走 { $better } 可立即获胜。
nim-missed_win = 留下{ heaps-left }，错失胜机，对手走 { $answer } 即可取胜；应走 { $better }，留下{ heaps-better }。
nim-took_last = 走了最后一步而落败；应走 { $better }，留下{ heaps-better }即可取胜。
