"""Orders to offer a player, also as completions of what they have typed so far."""

from collections.abc import Callable, Iterator, Sequence

from trackside.engine.draft import Choice
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Pick
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.notation.completion import begun_words
from trackside.engine.tramways.notation.suggest import suggest
from trackside.engine.tramways.notation.text import tell_card
from trackside.engine.tramways.notation.verbs import VERBS
from trackside.engine.tramways.plans.orders import Order, Stage, read_order, write_order
from trackside.engine.tramways.plans.simulation import after, at_next_turn, turns_left
from trackside.engine.tramways.rules.phases import auction

_LIMITS_OFFERED = 5
_STAGES_OF_VERBS = {
    "pick": (Stage.DRAFT, Stage.BOOKS, Stage.PICKS),
    "bid": (Stage.AUCTION,),
    "pass": (Stage.AUCTION,),
    "admin": (Stage.ADMINISTRATION,),
}


def offers(
    board: Board, view: SeatView, plan: Sequence[Order], typed: str, accepts: Callable[[str], bool]
) -> Iterator[Choice]:
    words = begun_words(board, typed)
    if words and accepts(typed):
        yield Choice("", write_order(board, read_order(board, view, typed)))
    stages = [order.stage(board, view.position) for order in plan]
    for stage in _stages_meant(words):
        room = turns_left(view, stage) - stages.count(stage)
        if not turns_left(view, stage) or (room <= 0 and (not words or stage is Stage.ACTIONS)):
            continue
        reach = stage + (stage is Stage.ACTIONS)  # other orders take the place of their like
        earlier = [order for order, its in zip(plan, stages, strict=True) if its < reach]
        adviser = Adviser(board, at_next_turn(board, after(board, view, earlier), stage))
        if stage is Stage.AUCTION:
            yield from _bids(adviser, words)
        elif stage.phase.picking:
            yield from _rankings(adviser, words)
        else:
            for choice in suggest(adviser, typed):
                text = write_order(board, read_order(board, adviser.view, choice.text))
                notes = filter(None, (choice.label, choice.detail))
                yield Choice("", text, ": ".join(notes))


def _stages_meant(words: list[str]) -> list[Stage]:
    verbs = {meant for word, meant in VERBS.items() if words and word.startswith(words[0])}
    meant = {stage for verb in verbs for stage in _STAGES_OF_VERBS.get(verb, (Stage.ACTIONS,))}
    return sorted(meant or set(Stage) - {Stage.OVER})


def _bids(adviser: Adviser, words: list[str]) -> Iterator[Choice]:
    me = adviser.view.me
    least = auction.highest_bid(adviser.position) + 1
    limits = range(least, me.money + me.credit + adviser.purse.money + 1)
    in_cash = max(1, me.money + me.credit + 1 - least)
    choices = [
        Choice("", f"bid up to {limit}", "outbid the highest by $1, or pass; every bid is paid")
        for limit in (limits if words else limits[: min(in_cash, _LIMITS_OFFERED)])
    ]
    for choice in [*choices, Choice("", "pass", "take the last free place")]:
        if all(any(each.startswith(word) for each in choice.text.split()) for word in words):
            yield choice


def _rankings(adviser: Adviser, words: list[str]) -> Iterator[Choice]:
    """The cards that are typed so far, and after them each other one, `in_order`."""
    board = adviser.board
    if not all(word.isdecimal() or word == "or" for word in words[1:]):
        return
    if words and not (words[0].isdecimal() or Stage.PICKS in _stages_meant(words[:1])):
        return
    ranked = (idea.deed for idea in ideas.in_order(adviser, ideas.pick_ideas(adviser)))
    there = [str(deed.card) for deed in ranked if isinstance(deed, Pick)]
    numbers = list(dict.fromkeys(word for word in words if word.isdecimal()))
    growing = numbers and numbers[-1] not in there and words[-1] != "or"
    begun = numbers.pop() if growing else ""
    if not all(int(number) in board.cards for number in numbers):
        return
    numbers = [number for number in numbers if number in there]  # rivals may have taken some
    for card in there:
        if card not in numbers and card.startswith(begun):
            yield Choice("", f"pick {' or '.join([*numbers, card])}", tell_card(board, int(card)))
