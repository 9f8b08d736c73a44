"""Taking a card on offer by a tap, and bidding for the order in which to take one."""

from collections.abc import Iterator
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Note
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus import bidding
from trackside.engine.tramways.menus.draft_text import DraftText, Screen
from trackside.engine.tramways.menus.places import Spot, offer_place
from trackside.engine.tramways.menus.screens import exact_screen, lines_of
from trackside.engine.tramways.menus.taps.layout import on_board, outcome_first
from trackside.engine.tramways.model.cards import CardId
from trackside.engine.tramways.model.moves import Pick
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.model.writing import write_deed
from trackside.engine.tramways.notation.suggest import offer
from trackside.engine.tramways.notation.text import tell_phase
from trackside.engine.tramways.rules.perform import wrong_phase
from trackside.engine.tramways.rules.phases.picks import on_offer


def screen(adviser: Adviser, text: str) -> Screen:
    text = text.strip() if DraftText.read(text).words.strip() else ""
    if adviser.position.phase is Phase.AUCTION:
        return _confirmation(exact_screen(adviser, text), text, []) if text else _bids(adviser)
    targets = list(_cards(adviser))
    if text or len(targets) == 1:
        shown = exact_screen(adviser, text := text or targets[0].text)
        chosen = write_deed(adviser.board, shown.move.deed) if shown.move else ""
        others = [each for each in targets if each.text != chosen]
        shown = replace(shown, draft=replace(shown.draft, back="" if others else None))
        return _confirmation(shown, text, others)
    what = "a marked Parcel, or a card on offer" if _offers_land(adviser) else "a card on offer"
    lines = f"Tap {what}.", tell_phase(adviser.board, adviser.position)
    return on_board(Screen(Draft("")), "", targets, lines)


def _offers_land(adviser: Adviser) -> bool:
    return any(adviser.board.cards[card].kind == "parcel" for card in on_offer(adviser.position))


def _confirmation(shown: Screen, text: str, others: list[Choice]) -> Screen:
    return on_board(shown, text, others, outcome_first(lines_of(shown.draft)))


def _cards(adviser: Adviser) -> Iterator[Choice]:
    for idea in ideas.ideas(adviser):
        if isinstance(idea.deed, Pick) and (choice := offer(adviser, idea.words)):
            yield replace(choice, at=offer_place(adviser.board, idea.deed.card))


def _bids(adviser: Adviser) -> Screen:
    """The auction's first step, without the list of cards, which lie on the page."""
    shown, position = bidding.choose_bid(adviser), adviser.position
    *_, facts, advice = shown.draft.prompt.split("\n")
    phase = tell_phase(adviser.board, replace(position, offer=()), adviser.view.seat)
    title, _, terms = phase.partition("** ")
    terms += " In that order, each must take one of the cards on offer." * bool(position.offer)
    return on_board(shown, "", (), [f"{title}** {facts}", advice, Note(terms)])


def card_at(adviser: Adviser, spot: Spot) -> CardId:
    """The card that a tap means while cards are taken. It need not be on offer."""
    if spot.card is not None:
        return spot.card
    if not _offers_land(adviser):
        why = "Nothing on the board can be taken now."
        raise Refusal(Rule.WRONG_PHASE, why, "Tap one of the cards on offer.")
    if not spot.site or adviser.board.sites[spot.site].printed:
        name = adviser.board.title(spot.site) if spot.site else spot.spaces[0]
        raise Refusal(Rule.NOT_ON_OFFER, f"{name} is no Parcel.", "Tap a marked Parcel.")
    return int(spot.site)


def after_tap(adviser: Adviser, shown: Screen, spot: Spot) -> str:
    if adviser.position.phase is Phase.AUCTION:
        raise wrong_phase(adviser.view, None if spot.card is None else Pick)
    card = card_at(adviser, spot)
    return "" if shown.move and shown.move.deed == Pick(card) else f"pick {card}"
