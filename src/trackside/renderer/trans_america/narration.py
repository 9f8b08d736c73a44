"""A game of Trans America in words: what happened, the scores, a hand, and alt text."""

from collections.abc import Iterable, Iterator

from trackside.engine.game import Event
from trackside.engine.trans_america.model import events
from trackside.engine.trans_america.model.board import CityColour
from trackside.engine.trans_america.model.lattice import (
    Junction,
    Line,
    bearing,
    chains,
    lines_apart,
)
from trackside.engine.trans_america.model.moves import LayTracks, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position, SeatView, Shortfall
from trackside.engine.trans_america.rules.play import shortfall
from trackside.engine.trans_america.rules.routes import Routes
from trackside.engine.words import counted, listed
from trackside.renderer.fonts import figure
from trackside.renderer.phrases import victory, you_are
from trackside.renderer.players import Players

_SHAPES: dict[CityColour, str] = {
    "red": "●",
    "blue": "■",
    "orange": "◆",
    "green": "▲",
    "yellow": "▼",
    "purple": "✶",
}


def tell(setup: Setup, cast: Players, event: Event) -> str:
    match event:
        case events.RoundBegan(round=number):
            return f"### Round {number + 1}\nThe cities are dealt. **My hand** shows yours."
        case events.HubPlaced(seat, at):
            return f"{cast[seat]} placed a hub at {whereabouts(setup, at)}."
        case events.TracksLaid(seat, move):
            return f"{cast[seat]} laid {_tracks(setup, move)}."
        case events.NetworksJoined(seat, others):
            hubs = "hub" if len(others) == 1 else "hubs"
            return f"↳ That joins up with the {hubs} of {listed(str(cast[s]) for s in others)}."
        case events.RoundEnded(position):
            return _round_end(cast, position)
        case events.BarrierMoved(barrier):
            return f"By the box rules, the game now ends when somebody falls to **{barrier}**."
        case events.GameEnded(position):
            return victory(cast, position.winners, points(max(position.scores)))
    raise ValueError(f"No words for the event {event.kind}.")


def points(score: int) -> str:
    return f"{figure(score)} point{'s' * (abs(score) != 1)}"


def whereabouts(setup: Setup, at: Junction) -> str:
    """A junction's name with its city, or else with the nearest one."""
    return setup.label(at) if at in setup.city_at else f"{at}, near {setup.nearest_city(at).name}"


def written_chains(lines: Iterable[Line]) -> list[str]:
    return [f"`{'-'.join(chain)}`" for chain in chains(lines)]


def _tracks(setup: Setup, move: LayTracks) -> str:
    """Describes a move's tracks: one by one if they reach a city, so that it can be named."""
    apart = any(track.end in setup.city_at for track in move.tracks)
    parts = [LayTracks((track,)) for track in move.tracks] if apart else [move]
    coloured = sum(track.coloured for track in move.tracks)
    using = f", using {counted(coloured, 'coloured track')}" if coloured else ""
    told = ", and ".join(f"`{part}`{_remarks(setup, part.tracks[-1])}" for part in parts)
    near = "" if apart else f" near {setup.nearest_city(move.tracks[-1].end).name}"
    return told + near + using


def _remarks(setup: Setup, track: Track) -> str:
    city, terrain = setup.city_at.get(track.end), setup.board.doubles.get(track.line)
    crossing = {"mountain": "the mountains", "unknown": "a double line"}.get(
        str(terrain), f"the {terrain}"
    )
    return (f" across {crossing}" if terrain else "") + (f" to {city.name}" if city else "")


def _round_end(players: Players, position: Position) -> str:
    seats = sorted(range(len(players)), key=lambda seat: position.shortfalls[seat].loss)
    lines = [f"### Round {position.round + 1} is over"]
    for seat in seats:
        lack, score = position.shortfalls[seat], figure(position.scores[seat])
        result = f"{outcome(lack)}, and {'falls to' if lack.loss else 'stays at'}"
        lines.append(f"{players[seat]} {result} **{score}**\n-# {', '.join(lack.hand)}")
    return "\n".join(lines)


def outcome(lack: Shortfall) -> str:
    if not lack.loss:
        return "joined all their cities"
    return f"lost {counted(lack.loss, 'point')} for the track that they still lacked"


def task(position: Position) -> str:
    placing = position.to_move not in position.hubs
    return "place your hub" if placing else "lay track"


def standing(setup: Setup, cast: Players, position: Position) -> str:
    parts = ["Game over" if position.game_over else f"Round {position.round + 1}"]
    ranked = sorted(range(len(cast)), key=lambda seat: -position.scores[seat])
    for seat in ranked if position.game_over else range(len(cast)):
        left = counted(position.rails.coloured_left(seat), "coloured track")
        stock = f" ({left} left)" if setup.vexation and not position.game_over else ""
        parts.append(f"{cast[seat]} {points(position.scores[seat])}{stock}")
    if position.barrier and not position.game_over:
        parts.append(f"the game ends when somebody falls to {position.barrier}")
    return " · ".join(parts)


def own_cities(setup: Setup, view: SeatView) -> Iterator[str]:
    """A line for each city of the hand: its colour, its junction, and how far off it is."""
    position, seat = view.position, view.seat
    hub, routes = position.hubs.get(seat), Routes(setup.board, position.rails, seat)
    network = position.rails.reach(seat, hub) if hub else set()
    for city in (setup.cities[name] for name in view.hand):
        state = " ✓ on your network" if city.at in network else ""
        if hub and not state:
            state = (
                f", {routes.distance(hub, city.at)} from your network"
                if setup.hints
                else f", {counted(lines_apart(hub, city.at), 'line')} "
                f"{bearing(hub, city.at)} of your hub"
            )
        yield f"{_SHAPES[city.colour]} **{city.name}** `{city.at}` {city.colour}{state}"


def hand(setup: Setup, cast: Players, view: SeatView) -> str:
    position, seat = view.position, view.seat
    hub = position.hubs.get(seat)
    lines = [f"**Your cities in round {position.round + 1}.** {you_are(cast[seat])}"]
    lines += own_cities(setup, view)
    if hub:
        lines.append(f"Your hub is at {whereabouts(setup, hub)}.")
    if setup.hints and (lack := shortfall(setup, position.rails, seat, view.hand)).loss:
        lines.append(
            f"Your cheapest route, dotted, costs **{lack.loss}**. "
            "You would lose that many points if the round ended now."
        )
        lines.append(f"-# It needs {listed(written_chains(lack.lines))}.")
    if setup.vexation:
        lines.append(f"Coloured tracks left: {position.rails.coloured_left(seat)}.")
    return "\n".join(lines)


def describe_map(setup: Setup) -> str:
    cities = (f"{city.name} {city.at}" for city in setup.cities.values())
    return f"The empty {setup.board.info.name} board. Cities: {', '.join(cities)}."


def describe(setup: Setup, cast: Players, position: Position) -> str:
    """Returns the board's alt text, with what matters most first, as its end may be cut."""
    tracks = counted(len(position.rails.owners), "track")
    stage = "at the end of round" if position.shortfalls else "in round"
    sentences = [f"The {setup.board.info.name} board {stage} {position.round + 1}, with {tracks}."]
    if position.to_move is not None:
        sentences.append(f"{cast[position.to_move].name} is to move.")
    last_moves = {position.seat_of(turn): move for turn, move in enumerate(position.moves)}
    for seat, player in enumerate(cast):
        facts = [points(position.scores[seat])]
        if position.shortfalls:
            lack = position.shortfalls[seat]
            facts.append(f"held {listed(lack.hand)}, {outcome(lack)}")
        elif seat in position.hubs:
            facts.append(f"hub at {setup.label(position.hubs[seat])}")
            if isinstance(last_moves[seat], LayTracks):
                facts.append(f"last laid {last_moves[seat]}")
        sentences.append(f"{player.name}: {', '.join(facts)}.")
    return " ".join(sentences)
