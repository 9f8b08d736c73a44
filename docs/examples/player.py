"""An outside Trans America player. It grows its own line toward the nearest city that it lacks."""

import json
import subprocess
import sys
from functools import cache

import networkx as nx


def place(junction: str) -> tuple[int, int]:
    """Its row, and half steps from the west: rows B, D, F... sit half a step further east."""
    row = ord(junction[0]) - ord("A")
    return row, 2 * int(junction[1:]) + row % 2


@cache
def board(map_id: str, players: int) -> tuple[nx.Graph, dict[str, str]]:
    show = ["maps", "show", map_id, "--players", str(players), "--json"]
    shown = json.loads(subprocess.check_output([sys.executable, "-m", "trackside", *show]))
    at = {place(junction): junction for junction in shown["junctions"]}
    lines = nx.Graph(
        (junction, at[row + down, across + east])
        for (row, across), junction in at.items()
        for down, east in ((0, 2), (1, -1), (1, 1))
        if (row + down, across + east) in at
    )
    return lines, {city["name"]: city["at"] for city in shown["cities"]}


def choose(turn: dict) -> str:
    lines, cities = board(turn["map"], turn["players"])
    mine = [cities[name] for name in turn["hand"]]
    players, moves = turn["players"], turn["moves"]
    if len(moves) < players:
        return next(f"hub {at}" for at in [*mine, *lines] if f"hub {at}" not in moves)
    hub = moves[(turn["seat"] - turn["first"]) % players].split()[1]
    tracks = " ".join(moves[players:]).split()
    built = nx.Graph([(hub, hub), *(track.split("-") for track in tracks if "-" in track)])
    barred = [tuple(track.split("=")) for track in tracks if "=" in track]  # others' colours
    network = sorted(nx.node_connected_component(built, hub))
    ways = nx.multi_source_dijkstra_path(nx.restricted_view(lines, [], barred), network)
    start, end, *_ = min((ways[city] for city in mine if city not in network), key=len)
    return f"{start}-{end}"


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
