"""Administration by taps: a card for its uses, and a building to send a passenger there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase

from trackside.engine.draft import Choice, Note
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import resolve
from trackside.engine.tramways.advice.proposal import plays_of, sites_for_passengers
from trackside.engine.tramways.menus.administration import (
    KEEP,
    CardUses,
    administer,
    heading,
    uses_of,
)
from trackside.engine.tramways.menus.draft_text import DraftText, Screen
from trackside.engine.tramways.menus.places import Spot, card_place, site_place
from trackside.engine.tramways.menus.screens import lines_of
from trackside.engine.tramways.menus.taps.layout import on_board, outcome_first
from trackside.engine.tramways.model.cards import PASSENGER, CardId, Icon
from trackside.engine.tramways.model.moves import Administer
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.text import site_title, tell_waiting
from trackside.engine.tramways.rules.perform import check_held, need_of, perform, wrong_phase


def screen(adviser: Adviser, text: str) -> Screen:
    words = DraftText.read(text).words.lstrip()
    if words.startswith("@") and not words.startswith("@admin "):
        raise wrong_phase(adviser.view)
    shown = administer(adviser, words if words[:1] in ("", "@") else _typed(adviser, words))
    plan = CardUses.read(adviser, shown.draft.text or "")
    changes = [choice for menu in shown.draft.menus for choice in menu.choices]
    cards = {card_place(card) for card in adviser.view.hand}
    homes = [replace(c, label=f"Passenger to {c.label}") for c in changes if c.at not in cards]
    homes += _more_passengers(plan)
    targets = [*_with_present_uses(plan, [c for c in changes if c.at in cards]), *homes]

    task = heading(adviser)
    title, _, purpose = task[0].partition("** ")
    how = "Tap a card to change its use" + ", or a marked building for a passenger" * bool(homes)
    whose, *preview = lines_of(shown.draft)[len(task) :]
    lines = [
        f"{title}** {f'{how}. ' * bool(targets)}{whose}",
        *outcome_first(preview),
        Note(purpose),
    ]
    return on_board(replace(shown, draft=replace(shown.draft, menus=())), str(plan), targets, lines)


def _typed(adviser: Adviser, words: str) -> str:
    """The draft's words for an administration that was typed."""
    move = resolve(adviser, read_intent(adviser.board, adviser.view, words))
    perform(adviser.board, adviser.view, move)
    uses = tuple(replace(use, icons=tuple(sorted(use.icons))) for use in move.payment)
    return str(CardUses.of(adviser, replace(move, payment=uses)))


def _with_present_uses(plan: CardUses, changes: list[Choice]) -> Iterator[Choice]:
    """Each card's changes after its present use, so that a tap to read a card changes nothing."""
    adviser = plan.adviser
    for card, now in zip(adviser.view.hand, CardUses.of(adviser, plan.move).letters, strict=True):
        if others := [choice for choice in changes if choice.at == card_place(card)]:
            label = uses_of(adviser, card).get(now, f"Play {card}")
            yield Choice(label, str(plan), "As now", card_place(card))
            yield from (replace(c, detail=c.detail.partition(". Card: ")[0]) for c in others)


def _more_passengers(plan: CardUses) -> Iterator[Choice]:
    """A target at each building with room, while a card that is not played has a Passenger."""
    adviser, alone = plan.adviser, (Icon(PASSENGER),)
    board, position = adviser.board, adviser.position
    spare = [c for c in adviser.view.hand if alone[0] in board.cards[c].icons]
    card = next((card for card in spare if card not in plan.plays), None)
    if card is None or not adviser.worth.rounds_left:
        return
    played = plan.with_letter(card, ascii_lowercase[plays_of(board.cards[card]).index(alone)])
    for site in Counter(sites_for_passengers(adviser)) - Counter(plan.homes):
        label = f"Play {card} for a passenger at {site_title(board, position, site)}"
        text = str(replace(played, wished_homes=(*plan.homes, site)))
        yield Choice(label, text, tell_waiting(board, position, site), site_place(site))


def after_tap(adviser: Adviser, shown: Screen, spot: Spot) -> str:
    plan = CardUses.read(adviser, shown.draft.text or "")
    if spot.card is not None:
        check_held(adviser.view, (spot.card,))
        return str(plan)
    if spot.site in plan.homes:
        return str(_without_passenger(plan, plan.homes.index(spot.site)))
    if not spot.site:
        raise wrong_phase(adviser.view)
    need_of(adviser.board, adviser.view, Administer(adviser.view.seat, (spot.site,)))
    why = (
        "Sending a passenger there takes a Passenger icon, on a card that you have not played."
        if adviser.worth.rounds_left
        else "Passengers count for nothing in the final score."
    )
    raise Refusal(Rule.MISSING_ICON, why, "Tap a card to see its uses.")


def _without_passenger(plan: CardUses, place: int) -> CardUses:
    """The uses without one of the passengers. Its card is still played for any other icons."""
    senders: list[CardId] = [
        card for card, icons in plan.plays.items() for icon in icons if icon.kind == PASSENGER
    ]
    card, homes = senders[place], plan.homes
    icons = list(plan.plays[card])
    icons.remove(Icon(PASSENGER))
    plays = plays_of(plan.adviser.board.cards[card])
    letter = ascii_lowercase[plays.index(tuple(icons))] if icons else KEEP
    return replace(plan.with_letter(card, letter), wished_homes=homes[:place] + homes[place + 1 :])
