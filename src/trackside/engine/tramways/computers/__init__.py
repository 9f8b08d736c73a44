"""The computer players. Each is handed one seat's view, and counts steps, never time.

`easy` and `normal` take the idea that `advice` values highest, with a little chance added. `hard`
takes its best twenty or so `candidates`, and `round_search` shares the hand among the round's
remaining actions and administration. It plays the first, and plans again at the next. In a review,
a turn's loss is the value of that plan, less that of the best which begins with the move played.

The weights are fitted on the second edition, by `scripts/tramways_tune.py`. In the first, cards,
cash and stress keep the values that were fitted there.
"""
