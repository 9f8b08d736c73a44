"""A game of Trans America in words: what happened, the scores, a hand, and alt text."""

from trackside.engine.game import Event
from trackside.engine.trans_america.model import events
from trackside.engine.trans_america.model.board import CityColour
from trackside.engine.trans_america.model.moves import LayTracks, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position, SeatView, Shortfall
from trackside.engine.trans_america.rules.play import shortfall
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
            return f"{cast[seat]} placed a hub at {setup.label(at)}."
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
            return victory(cast, position.winners, _points(max(position.scores)))
    raise ValueError(f"No words for the event {event.kind}.")


def _points(score: int) -> str:
    return f"{figure(score)} point{'s' * (abs(score) != 1)}"


def _tracks(setup: Setup, move: LayTracks) -> str:
    """Describes a move's tracks: one by one if they reach a city, so that it can be named."""
    apart = any(track.end in setup.city_at for track in move.tracks)
    parts = [LayTracks((track,)) for track in move.tracks] if apart else [move]
    coloured = sum(track.coloured for track in move.tracks)
    using = f", using {counted(coloured, 'coloured track')}" if coloured else ""
    return ", and ".join(f"`{part}`{_remarks(setup, part.tracks[-1])}" for part in parts) + using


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
        outcome = f"{_outcome(lack)}, and {'falls to' if lack.loss else 'stays at'}"
        lines.append(f"{players[seat]} {outcome} **{score}**\n-# {', '.join(lack.hand)}")
    return "\n".join(lines)


def _outcome(lack: Shortfall) -> str:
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
        parts.append(f"{cast[seat]} {_points(position.scores[seat])}{stock}")
    if position.barrier and not position.game_over:
        parts.append(f"the game ends when somebody falls to {position.barrier}")
    return " · ".join(parts)


def hand(setup: Setup, cast: Players, view: SeatView) -> str:
    position, seat = view.position, view.seat
    network = position.rails.reach(seat, position.hubs[seat]) if seat in position.hubs else set()
    lines = [f"**Your cities in round {position.round + 1}.** {you_are(cast[seat])}"]
    for city in (setup.cities[name] for name in view.hand):
        joined = " ✓ on your network" if city.at in network else ""
        lines.append(f"{_SHAPES[city.colour]} **{city.name}** `{city.at}` {city.colour}{joined}")
    if setup.hints and (loss := shortfall(setup, position.rails, seat, view.hand).loss):
        lines.append(
            f"Your cheapest route, dotted, costs **{loss}**. "
            "You would lose that many points if the round ended now."
        )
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
        facts = [_points(position.scores[seat])]
        if position.shortfalls:
            lack = position.shortfalls[seat]
            facts.append(f"held {listed(lack.hand)}, {_outcome(lack)}")
        elif seat in position.hubs:
            facts.append(f"hub at {setup.label(position.hubs[seat])}")
            if isinstance(last_moves[seat], LayTracks):
                facts.append(f"last laid {last_moves[seat]}")
        sentences.append(f"{player.name}: {', '.join(facts)}.")
    return " ".join(sentences)
