"""What a player could do, how to pay for it, and what it is worth. All from one seat's view.

1. `ideas` lists every action, card or bid, with its cheapest payment, within a `budget`.
2. `valuation` and `action_values` price each in HP: a link by its score and likely traffic, a card
   by the icons that the deck lacks. Stress grows dearer toward the end.
3. `rivals` forecasts, from the table alone, which passengers will be left at the next turn.
4. `bids` values a place by the card and passengers that it reaches first, and looks one circuit
   ahead. So it jumps to a sum that rivals cannot top, and passes when the places are alike.
"""
