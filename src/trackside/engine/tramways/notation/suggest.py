"""Moves to offer a player, also as completions of what they have typed so far."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile
from threading import Lock

from cachetools import LRUCache, cached

from trackside.engine.draft import MAX_SUGGESTIONS, Choice
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.budget import MAX_STEPS
from trackside.engine.tramways.advice.intent import goal_of, resolve
from trackside.engine.tramways.advice.proposal import propose
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.events import changes
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.completion import begun_words, fits
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.situation import tell_offered
from trackside.engine.tramways.notation.text import (
    link_score,
    tell_choice,
    tell_consequences,
    tell_deed,
    tell_difference,
    tell_discards,
    tell_effect,
    tell_payment,
    tell_rival,
    tell_tiles,
)
from trackside.engine.tramways.rules.actions.trips import fare, rail_links
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.phases.auction import free_places, highest_bid
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import ORDINALS, counted

_MAX_OF_A_KIND = 5


def suggest(adviser: Adviser, typed: str = "") -> tuple[Choice, ...]:
    if adviser.view.seat not in adviser.position.to_move:
        return ()
    begun = begun_words(adviser.board, typed)
    candidates = _listed(adviser, bool(begun))
    fitting = (words for words in candidates if fits(adviser.board, words, begun))
    texts = dict.fromkeys([" ".join(typed.split())] * bool(begun) + [*fitting])
    limit = adviser.steps + MAX_STEPS // 2
    affordable = takewhile(lambda _: adviser.steps < limit, texts)
    offers = filter(None, (offer(adviser, text) for text in affordable))
    return tuple(islice(offers, MAX_SUGGESTIONS))


@cached(LRUCache(32), lambda adviser, begun: (adviser.key(), begun), Lock())
def _listed(adviser: Adviser, begun: bool) -> list[str]:
    """Cached, as each letter that is typed asks again."""
    # By an adviser of its own, so that a later search takes as many steps after a hit as a miss.
    return [*_candidates(replace(adviser), begun)]


def _candidates(adviser: Adviser, begun: bool) -> Iterator[str]:
    if adviser.position.phase is Phase.ADMINISTRATION:
        if adviser.board.hints:
            yield "admin auto"
            yield write(adviser.board, propose(adviser)).partition(" ")[2]
        yield "admin keep"
        return
    found = ideas.ideas(adviser)
    yield from (idea.words for idea in (found if begun else _shortlist(adviser, found)))
    if begun and adviser.position.phase.acting:
        yield from (idea.words for idea in ideas.in_order(adviser, ideas.part_link_ideas(adviser)))


def _shortlist(adviser: Adviser, found: list[ideas.Idea]) -> Iterator[ideas.Idea]:
    """A few actions of each kind, with a link from A to B and from B to A counted as one."""
    site_at, taken, links = adviser.board.site_at, Counter[type](), set()
    for idea in found:
        if isinstance(idea.deed, moves.Build):
            ends = frozenset(site_at.get(s, s) for s in (idea.deed.path[0], idea.deed.path[-1]))
            if ends in links:
                continue
            links.add(ends)
        taken[type(idea.deed)] += 1
        if not adviser.position.phase.acting or taken[type(idea.deed)] <= _MAX_OF_A_KIND:
            yield idea


def offer(adviser: Adviser, words: str) -> Choice | None:
    """A suggestion for these words, with what the move would bring; None if it is not legal."""
    board, view = adviser.board, adviser.view
    try:
        intent = read_intent(board, view, words)
        move = resolve(adviser, intent)
        gist = tell_gist(board, view, move)
    except Refusal:
        return None
    return Choice(tell_briefly(board, view, move.deed, goal_of(adviser, intent.aim)), words, gist)


def tell_briefly(board: Board, view: SeatView, deed: moves.Deed, goal: str = "") -> str:
    """A deed as the label of a menu's entry."""
    verb, _, rest = tell_deed(board, view.position, view.seat, deed, goal)
    if isinstance(deed, moves.Trip):
        rest = f"{board.title(deed.start)} → {board.title(deed.end)}"
    return f"{verb} {rest}".strip()


def tell_gist(board: Board, view: SeatView, move: moves.Move) -> str:
    """What a move costs and brings, in a line."""
    position, turn = view.position, outcome_of(board, view, move)
    outcome = tell_difference(position, turn)
    notes = [outcome]
    match deed := move.deed:
        case moves.Pick(card):
            notes = [tell_offered(board, position, card)]
            if move.lost and board.rules.discard_consequences:  # the card and its cost say it all
                notes = ["blank", outcome]
        case moves.Pass():
            notes = [f"you go {ORDINALS[free_places(position)[-1]]}, for free"]
        case moves.Build():
            hp = link_score(board, position, view.seat, deed)
            notes = [
                f"+{hp} HP at the end" if hp else "unfinished",
                tell_tiles(board, deed),
                outcome,
            ]
        case moves.Construct(_, kind):
            notes.append(f"a trip there brings {tell_effect(board, kind)}")
        case moves.Trip():
            notes += _tell_reward(board, deed.choice), _tell_fares(position, turn, deed)
            if deed.rail_legs < len(deed.legs):
                notes.append("by rail and boat" if deed.rail_legs else "by boat")
        case moves.Bid(amount):
            if move.payment:
                notes += [f"plays {tell_payment(move.payment)}", tell_consequences(board, move)]
            best = ORDINALS[free_places(position)[0]]
            leads = amount > highest_bid(position)
            notes.append(f"you go {best} unless outbid" if leads else "only keeps you in")
        case moves.Administer(_, homes) if homes:
            notes.append(counted(len(homes), "passenger"))
    if not isinstance(deed, moves.Bid):
        notes.insert(1, tell_discards(move))
    return "; ".join(filter(None, notes))


def _tell_reward(board: Board, choice: moves.DestinationChoice | None) -> str:
    """What the mover takes at a trip's end, to follow the sum of what they gain."""
    if choice is None or choice == moves.Buy(0):
        return ""
    reward = tell_choice(board, choice)
    if isinstance(choice, moves.Pick):
        return f"you get {reward}"
    return f"includes {reward}" + " from the Commerce" * (not isinstance(choice, moves.Buy))


def _tell_fares(before: Position, turn: WorkingPosition, trip: moves.Trip) -> str:
    """What a trip gives the rivals whose links it uses, and any debt that it leaves unpaid."""
    links = [link for _, link in rail_links(before, trip) if link.owner != turn.seat]
    if not links:
        return ""
    rivals, gains = {link.owner for link in links}, changes(before, turn.position)
    hp, paid = sum(gains[seat].hp for seat in rivals), sum(gains[seat].money for seat in rivals)
    who = "rivals get" if len(rivals) > 1 else f"{tell_rival(before, links[0].owner)} gets"
    if paid < (owed := sum(fare(turn.board, link) for link in links)):
        return f"you owe ${owed} and pay all you have; {who} {hp} HP"
    return f"{who} {hp} HP and ${paid}"
