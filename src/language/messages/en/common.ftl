list-comma = {", "}
list-and = {" and "}
list-or = {" or "}
pass = pass

common-played = { $played ->
    [black] Takes black.
    [white] Takes white.
    [place2] Places two more stones.
    [offer] Offers ten fifth stones.
    [declare1] Asks for 1 fifth stone.
    [declare2] Asks for 2 fifth stones.
    [declare3] Asks for 3 fifth stones.
    [declare4] Asks for 4 fifth stones.
    [declare5] Asks for 5 fifth stones.
    [declare6] Asks for 6 fifth stones.
    [declare7] Asks for 7 fifth stones.
    [declare8] Asks for 8 fifth stones.
   *[other] Plays { $played }.
}
common-verbatim = { $text }
common-lost_anyway = { $move_why } Against best play the game is lost anyway.
