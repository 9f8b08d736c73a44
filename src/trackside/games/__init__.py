"""The registry of games.

A new game has its rules in `engine`, its boards in `maps` and its pictures in `renderer`. A module
here ties them together, and `GAMES` lists it.

A game needs `Rules` and a `Presenter`. The rest is optional:

    Drafter                      menus that build a move; else Play offers the suggestions
    DraftReader                  a draft's move without its menus, for a quicker Confirm
    Proposer                     numbered moves, one ready to confirm; else Play opens on the menus
    BoardDrafter, BoardPlanner   moves and plans by taps; else the live board shows the menus
    ComputerPlayers              computer seats; else an absent player's turn is a suggestion
    Reviewer                     the review, with `Game.calibration`
    Planner, MenuPlanner         orders for `/plan`, and buttons for the usual ones
    Pointer                      places for `/show` to ring
    Game.lesson                  a lesson for `/learn`
    Game.events                  events stored as facts; else they are worded before they are stored
"""

from trackside.games import tramways, trans_america

GAMES = (trans_america.GAME, tramways.GAME)
