"""Ordering ideas so that the first few really differ."""

from collections import Counter

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea, ideas
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.rules.phases.auction import highest_bid

_JUMP = 2  # dollars above the least bid that leads


def varied(adviser: Adviser) -> list[Idea]:
    """The advised idea, and then the others, those least like the earlier ones first."""
    found = ideas(adviser)
    if adviser.position.phase is Phase.AUCTION:
        return _bids(adviser, found)
    return _actions(adviser, found) if adviser.position.phase.acting else found


def _bids(adviser: Adviser, found: list[Idea]) -> list[Idea]:
    """The advice, a pass, the least bid that leads, the least that stays in, and a jump."""
    by_deed = {idea.deed: idea for idea in found}
    leading = highest_bid(adviser.position) + 1
    least = min((deed.amount for deed in by_deed if isinstance(deed, moves.Bid)), default=0)
    wanted = found[0].deed, moves.Pass(), *map(moves.Bid, (leading, least, leading + _JUMP))
    return [by_deed[deed] for deed in dict.fromkeys(wanted) if deed in by_deed]


def _actions(adviser: Adviser, found: list[Idea]) -> list[Idea]:
    """The best action of each kind, then the second best, and no two of a kind to one place."""
    seen: set[tuple[type, object]] = set()
    ranks, ranked = Counter[type](), []
    ranks[moves.TakeMoney] = found[0].deed != moves.TakeMoney()  # it only fills a gap
    for idea in found:
        kind: type = type(idea.deed)
        if seen.isdisjoint(marks := {(kind, place) for place in _places(adviser, idea)}):
            seen.update(marks)
            ranked.append((ranks[kind], idea))
            ranks[kind] += 1
    return [idea for _, idea in sorted(ranked, key=lambda pair: pair[0])]


def _places(adviser: Adviser, idea: Idea) -> tuple[object, ...]:
    match deed := idea.deed:
        case moves.Build(path):
            start, target = adviser.board.site_at.get(path[0]), idea.words.split()[-1]
            return target, frozenset((start, target)), frozenset(path[1:-1])
        case moves.Trip():
            return (deed.end,)
        case moves.Construct(site, kind):
            return site, kind
    return (deed,)
