"""The step that opens a turn: a few numbered moves, one of them ready to confirm."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from trackside.engine.draft import Choice, Draft, Note, notes_among, proposal_text
from trackside.engine.trans_america.advice.aims import Networks, aims_of, joining, rival_networks
from trackside.engine.trans_america.advice.proposals import (
    ProposedTurn,
    proposed_hubs,
    proposed_turns,
)
from trackside.engine.trans_america.advice.ranking import NextTracks
from trackside.engine.trans_america.advice.reasons import why_hub, why_turn
from trackside.engine.trans_america.menus import prompts
from trackside.engine.trans_america.menus.draft_text import DraftText
from trackside.engine.trans_america.menus.steps import colour_toggles
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.routes import Routes, steiner_tree


@dataclass(frozen=True, slots=True)
class _Proposal:
    name: str
    move: Move
    detail: str
    places: tuple[Junction, ...]  # those in its name


def propose(setup: Setup, view: SeatView, place: int) -> Draft[Move]:
    if view.seat not in view.position.hubs:
        return _hub_step(setup, view, place)
    turn = Turn.of(setup, view.position, view.seat)
    proposals, whys, turns = zip(*_proposed_turns(setup, view), strict=True)
    place = min(place, len(turns) - 1)
    tracks = turns[place]
    notes = [
        f"Why {place + 1}: {whys[place]}.",
        *prompts.coloured_left(turn),
        *prompts.cities_left(turn, view, tracks[0].start),
        Note("Your cheapest route is dotted. It is not always the best play."),
    ]
    step = _step("Lay track.", proposals, place, notes)
    colours = tuple(colour_toggles(turn, tracks, ""))
    return replace(step, keypad=(colours,)) if colours else step


@lru_cache(maxsize=64)  # as each click on a proposal asks again
def _proposed_turns(setup: Setup, view: SeatView) -> list[tuple[_Proposal, str, tuple[Track, ...]]]:
    turn = Turn.of(setup, view.position, view.seat)
    options, rivals = NextTracks(turn, view.hand), rival_networks(turn, view)
    turns = proposed_turns(options, aims_of(turn, view))
    return [
        (
            _of_turn(turn, each, turns[:at], rivals),
            why_turn(turn, each, rivals, options.tree.cost),
            each.rated.tracks,
        )
        for at, each in enumerate(turns)
    ]


def _of_turn(
    turn: Turn, proposed: ProposedTurn, earlier: Sequence[ProposedTurn], rivals: Networks
) -> _Proposal:
    aim, tracks, to_go = proposed.aim, proposed.rated.tracks, proposed.rated.to_go
    name = aim.heading(tracks) if to_go else f"finish at {aim.name}"
    places: tuple[Junction, ...] = (aim.at,)
    if any(other.aim is aim for other in earlier):
        first = tracks[0]
        via = first.start if first.end == aim.at else first.end
        name, places = f"{aim.name} via {turn.setup.name_of(via)}", (aim.at, via)
    double = "a double line" * (tracks[0].line in turn.setup.board.doubles)
    outcome = f"leaves {to_go} to build" if to_go else "joins all your cities!"
    move = LayTracks(tracks)
    detail = ", ".join(filter(None, (f"`{move}`", double, joining(rivals, tracks), outcome)))
    return _Proposal(name[0].upper() + name[1:], move, detail, places)


def _hub_step(setup: Setup, view: SeatView, place: int) -> Draft[Move]:
    routes = Routes(setup.board, view.position.rails, view.seat)
    cities, rivals = setup.junctions_of(view.hand), view.position.hubs.values()
    tree = steiner_tree(routes, cities)
    proposals: list[_Proposal] = []
    sites = proposed_hubs(setup, view)
    for site in sites:
        away = routes.distances_from(site)
        place_named = setup.nearest_city(site).at
        if any(place_named in other.places for other in proposals):
            place_named = site
        name = f"{'At' if place_named == site else 'Near'} {setup.name_of(place_named)}"
        nearest = min((at for at in cities if at != site), key=away.__getitem__, default=site)
        detail = f"`{site}`, leaves {tree.cost_with(site)} to build; "
        if site in rivals:
            detail += "joins a rival's hub"
        elif rivals:
            detail += f"a rival is {min(away[hub] for hub in rivals)} away"
        else:
            detail += f"{setup.name_of(nearest)} is {away[nearest]} away"
        proposals.append(_Proposal(name, PlaceHub(site), detail, (place_named,)))
    place = min(place, len(sites) - 1)
    detour = tree.cost_with(sites[place]) - tree.cost
    notes = [
        f"Why {place + 1}: {why_hub(routes, view, cities, sites[place], detour)}.",
        *prompts.before_hub(setup, view),
        Note("Your cheapest route is dotted. It is not always the best play."),
    ]
    heading = "Place your hub, from which your track grows."
    return _step(heading, proposals, place, notes)


def _step(
    heading: str, proposals: Sequence[_Proposal], place: int, notes: Iterable[str]
) -> Draft[Move]:
    choices = tuple(
        Choice(f"{at + 1} {each.name}", proposal_text(at), each.detail)
        for at, each in enumerate(proposals)
    )
    numbered = [
        f"**{each.label}** (shown): {each.detail}"
        if at == place
        else f"{each.label}: {each.detail}"
        for at, each in enumerate(choices)
    ]
    lines = [f"**{heading}**", *numbered, *notes]
    move = proposals[place].move
    preview = DraftText(
        move,
        "",
        proposals=tuple(each.move for each in proposals),
        beyond=tuple(at for each in proposals for at in each.places),
    )
    return Draft(
        "\n".join(lines),
        move=str(move),
        text=str(move),
        notes=notes_among(lines),
        preview=preview,
        parsed=move,
        proposals=choices,
        brief=f"**{choices[place].label}**: {choices[place].detail}",
        proposed=place,
    )
