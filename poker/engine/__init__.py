"""The rules of one hand: posts, betting, board, showdown and pots. Start at `hand.Hand`."""
