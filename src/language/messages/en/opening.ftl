chosen-side = { $colour ->
    [black] black
   *[white] white
}
better-step = { $better ->
    [black] Taking black
    [white] Taking white
    [place2] Placing two more stones
    [offer] Offering ten fifth stones
    [declare1] Asking for 1 fifth stone
    [declare2] Asking for 2 fifth stones
    [declare3] Asking for 3 fifth stones
    [declare4] Asking for 4 fifth stones
    [declare5] Asking for 5 fifth stones
    [declare6] Asking for 6 fifth stones
    [declare7] Asking for 7 fifth stones
    [declare8] Asking for 8 fifth stones
   *[other] Choosing { $better }
}
drawn-step = { $step ->
    [black] Takes black
    [white] Takes white
    [place2] Chooses to place two more stones
    [offer] Chooses to offer ten fifth stones
    [declare1] Asks for 1 fifth stone
    [declare2] Asks for 2 fifth stones
    [declare3] Asks for 3 fifth stones
    [declare4] Asks for 4 fifth stones
    [declare5] Asks for 5 fifth stones
    [declare6] Asks for 6 fifth stones
    [declare7] Asks for 7 fifth stones
    [declare8] Asks for 8 fifth stones
   *[other] Picks { $step }
}

opening-centre = Opens on the centre, { $cell }, as the opening requires.
opening-begins = Places a { chosen-side } stone at { $cell }; later stones can still even the position out.
opening-evens = Places a { chosen-side } stone at { $cell }, aiming at an even position before the opponent chooses a colour, and puts black's chance at { $black_chance }%.
opening-takes = Takes { chosen-side }, whose chance of winning it puts at { $chance }%.
opening-takes_for_now = Takes { chosen-side }, whose chance it puts at { $chance }% as the stones stand, though another choice follows.
opening-places_two = Puts black's chance at { $black_chance }%, too close to call, so places two more stones and leaves the choice to the opponent.
opening-offers_ten = Stays black and offers ten fifth stones, as it puts black's chance at { $black_chance }% even after the weakest of them.
opening-declares = Asks for { $offers } fifth { $offers ->
    [one] stone
   *[other] stones
}, the number that comes nearest to an even game, and puts black's chance at { $black_chance }%.
opening-offers = Offers { $cell }, the best fifth stone that it finds left, and puts black's chance after it at { $black_chance }%.
opening-picks = Picks { $cell }, the offer that it finds worst for black, and puts black's chance at { $black_chance }%.
opening-offers_heaviest = Offers { $cell }, the cell that it values most of those left.
opening-picks_lightest = Picks { $cell }, the offer that it values least.
opening-takes_by_chance = Takes { chosen-side } by chance.
opening-chance = { drawn-step } by chance.

opening-best = The engine would do the same; the chance of winning is about { $chance }%.
opening-sound = A sound step; the chance of winning is about { $chance }%.
opening-gives_up = Leaves a chance of winning of about { $chance }%. { better-step } would have kept { $better_chance }%.
opening-behind = The chance of winning is only about { $chance }%.
opening-weaker = { better-step } was stronger.
opening-weak_offer = If white picks this stone, black's chance is about { $chance }%. { $better } was a stronger offer.
