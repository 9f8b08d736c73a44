"""Measures whether a Tramways map makes a good game, by letting computers play it.

    .venv/bin/python scripts/tramways_balance.py paris new-york
    .venv/bin/python scripts/tramways_balance.py my-map.json --players 3 --level normal

It shows how much of the game a table of equal players uses, and how fair the seats are.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from rich.progress import track

from trackside import load_map
from trackside.engine.arena import play_game
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.trip_search import TripSearch
from trackside.engine.tramways.game import COMPUTERS, Tramways
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import BUILDING_TYPES
from trackside.engine.tramways.model.events import Moved
from trackside.engine.tramways.model.moves import Bid, Pick, Trip
from trackside.engine.tramways.rules.phases.auction import highest_bid

# Each line of the report: its words, what is counted, and what that is a share of.
SHARES = [
    *((f"Trips to {kind.title()}", f"trip_to_{kind}", "trip") for kind in BUILDING_TYPES),
    ("Trips that use the boat", "trip_by_boat", "trip"),
    ("Trips that cross a bridge", "trip_over_bridge", "trip"),
    ("Trips to Commerce that take a card", "commerce_card", "trip_to_commerce"),
    ("Rail legs on a rival's link", "rival_leg", "rail_leg"),
    ("Actions with no passenger who could travel", "no_passenger", "action"),
    ("Actions with none on the boat or one's own links", "no_own_passenger", "action"),
    ("Bids that jump by $2 or more", "jump_bid", "bid"),
    ("Games with a bid in the last round", "game_with_last_bid", "game"),
    ("Games in which a building is upgraded", "game_with_upgrade", "game"),
    ("Players who upgrade a building", "upgrader", "player"),
]
PER_PLAYER = {
    "HP": "hp",
    "Steps of stress at the end": "stress",
    "Links completed": "link_completed",
    "Links upgraded": "link_upgraded",
    "Buildings constructed": "building_constructed",
    "Buildings upgraded": "building_upgraded",
    "Trips": "trip",
    "Times that money is taken": "money_taken",
    "Bids": "bid",
}


@cache
def rules_of(name: str, players: int) -> Tramways:
    game_map = load_map(name)
    game_map.info.check_players(players)
    return Tramways(game_map.board, players, {})


def counts_of(board: Board, event: Moved) -> Counter[str]:
    counts, position, deed = Counter(event.tallies), event.before, event.move.deed
    if isinstance(deed, Trip):
        counts["rail_leg"] = deed.rail_legs
        counts["rival_leg"] = sum(leg.owner not in (None, event.seat) for leg in deed.legs)
        counts["commerce_card"] = isinstance(deed.choice, Pick)
    if isinstance(deed, Bid):
        counts["jump_bid"] = deed.amount > highest_bid(position) + 1
        counts["last_bid"] = position.round == board.numbers.rounds
    if position.phase.acting and position.round > 1:  # the first round begins with no link at all
        search = TripSearch(board, position)
        legs = [
            trip.legs[0]
            for start in position.starts
            for trip in search.starting_at(start, 1, set(BUILDING_TYPES))
        ]
        counts["action"] = 1
        counts["no_passenger"] = not legs
        counts["no_own_passenger"] = not any(leg.owner in (None, event.seat) for leg in legs)
    return counts


def play(name: str, players: int, level: str, seed: int, number: int) -> Counter[str]:
    rules = rules_of(name, players)
    game = play_game(rules, [level] * players, seed, number, float)
    moved = [event for event in game.events if isinstance(event, Moved)]
    counts: Counter[str] = Counter(game=1, player=players, hp=sum(game.result.scores))
    for event in moved:
        counts.update(counts_of(rules.board, event))
    counts["stress"] = sum(player.stress for player in game.state.position.players)
    counts["upgrader"] = len({e.seat for e in moved if "building_upgraded" in e.tallies})
    counts["game_with_upgrade"] = bool(counts["upgrader"])
    counts["game_with_last_bid"] = bool(counts["last_bid"])
    counts.update({f"wins {seat}": 1 / len(game.result.winners) for seat in game.result.winners})
    counts.update({f"hp {seat}": score for seat, score in enumerate(game.result.scores)})
    return counts


def report(totals: dict[str, Counter[str]], players: int) -> None:
    def row(title: str, cells: list[str]) -> None:
        print(f"| {title} | {' | '.join(cells)} |")

    row("", [f"`{name}`" for name in totals])
    print("|---|" + "--:|" * len(totals))
    for title, part, whole in SHARES:
        row(title, [f"{each[part] / max(1, each[whole]):.1%}" for each in totals.values()])
    for title, key in PER_PLAYER.items():
        row(f"{title}, a player", [f"{each[key] / each['player']:.1f}" for each in totals.values()])
    for title, key, form in (("Wins by seat", "wins", ".1%"), ("HP by seat", "hp", ".1f")):
        by_seat = [[t[f"{key} {s}"] / t["game"] for s in range(players)] for t in totals.values()]
        row(title, [", ".join(format(value, form) for value in each) for each in by_seat])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="+", help="ids, or map files")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--level", choices=COMPUTERS, default="hard")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2026, help="tune on any but the default")
    parser.add_argument("--cores", type=int, default=None)
    given = parser.parse_args()
    totals: dict[str, Counter[str]] = {name: Counter() for name in given.maps}
    try:
        for name in totals:
            rules_of(name, given.players)
    except Refusal as refusal:
        sys.exit(str(refusal))
    with ProcessPoolExecutor(given.cores) as pool:
        for name, total in totals.items():
            one = partial(play, name, given.players, given.level, given.seed)
            games = pool.map(one, range(given.games))
            for counts in track(games, name, given.games, disable=not sys.stdout.isatty()):
                total.update(counts)
    report(totals, given.players)


if __name__ == "__main__":
    main()
