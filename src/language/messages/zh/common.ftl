list-comma = 、
list-and = {" 和 "}
list-or = {" 或 "}
pass = 停着

common-played = { $played ->
    [black] 选择执黑。
    [white] 选择执白。
    [place2] 再下两子。
    [offer] 给出十个第五手打点。
    [declare1] 声明 1 个打点。
    [declare2] 声明 2 个打点。
    [declare3] 声明 3 个打点。
    [declare4] 声明 4 个打点。
    [declare5] 声明 5 个打点。
    [declare6] 声明 6 个打点。
    [declare7] 声明 7 个打点。
    [declare8] 声明 8 个打点。
   *[other] 走 { $played }。
}
common-verbatim = { $text }
common-lost_anyway = { $move_why }不过只要对手应对无误，败局已定。
