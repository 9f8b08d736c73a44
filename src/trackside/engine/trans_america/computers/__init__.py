"""The computer players: `easy`, `normal` and `hard`.

A seed must give the same game on any machine. So choices rest on integers, or on floats that are
only added, multiplied and divided in a fixed order; and every sort is stable.

`easy` is the baseline, and its play never changes. `hard` thinks in five steps, of which `normal`
takes only the third and fourth, with no futures:

1. `beliefs` guesses 16 deals. A hand is likely if the rival's hub stands on one of its cities and
   their tracks lie on cheapest ways to them.
2. `forecast` plays each deal ahead, and cuts it off at a random moment, so that help which is due
   soon counts most.
3. `evaluation` and `turn_search` weigh turns by exact Steiner trees: what they take off the own
   route, today and in the futures, less what they take off the rivals'.
4. `colours` colours a track if the rivals lose more by that than the track is worth kept.
5. `ending` finishes when it can, unless that would probably end the game in another's favour.

The weights of turns and hubs were fitted by paired deals on America and Europe at four seats. Those
for the guesses, the colours, the leader and a delayed finish are reasoned, not fitted. In a review,
a turn's loss is how much lower `hard` values it than its own choice.
"""
