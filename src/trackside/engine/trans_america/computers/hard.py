"""The `hard` computer player."""

from random import Random

from trackside.engine.game import Opinion
from trackside.engine.trans_america.computers.dice import Dice
from trackside.engine.trans_america.computers.hubs import hub_values
from trackside.engine.trans_america.computers.outlook import POINT, Outlook
from trackside.engine.trans_america.legality import hub_sites
from trackside.engine.trans_america.moves import LayTracks, Move, PlaceHub
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import SeatView


def choose(setup: Setup, view: SeatView, chance: Random) -> Move:
    return _best(Outlook(setup, view, Dice(chance)))


def choose_blindly(setup: Setup, view: SeatView, chance: Random) -> Move:
    return _best(Outlook(setup, view, Dice(chance), observant=False))


def second_opinion(setup: Setup, view: SeatView, played: Move, chance: Random) -> Opinion[Move]:
    outlook = Outlook(setup, view, Dice(chance))
    best = _best(outlook)

    def points(move: Move) -> float:
        if isinstance(move, PlaceHub):
            return max(-3.0, float(hub_values(outlook)[setup.board.index[move.at]]))
        return outlook.rate(move.tracks).value / POINT

    return Opinion(best, max(0.0, points(best) - points(played)), str(best))


def _best(outlook: Outlook) -> Move:
    setup, view = outlook.setup, outlook.view
    if view.seat not in view.position.hubs:
        values = hub_values(outlook)
        sites = hub_sites(setup, view.position)
        return PlaceHub(max(sites, key=lambda site: values[setup.board.index[site]]))
    options = outlook.options()
    return LayTracks(next((each for each in options if not each.to_go), options[0]).tracks)
