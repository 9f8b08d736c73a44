"""Administration by buttons: the bot's proposal, and changes to it one card at a time.

The words are `@admin`, a letter for each card of the hand, and the places among the board's sites
of the buildings that get passengers.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase

from trackside.engine.draft import Choice, Draft, Menu
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.proposal import (
    arrange,
    homes_for_passengers,
    plays_of,
    propose,
)
from trackside.engine.tramways.board import SiteId
from trackside.engine.tramways.buttons.review import outcome
from trackside.engine.tramways.buttons.sketch import Screen, no_such_step
from trackside.engine.tramways.cards import CALM, PASSENGER, CardId, Icon
from trackside.engine.tramways.moves import Administer, Move
from trackside.engine.tramways.telling import site_title, tell_card, tell_outcome, tell_payment
from trackside.engine.tramways.writing import write
from trackside.engine.words import listed

_KEEP, _DISCARD = "-", "x"  # other letters count through `plays_of` that card


@dataclass(frozen=True)
class _Plan:
    adviser: Adviser
    letters: str
    wished_homes: tuple[SiteId, ...]

    @classmethod
    def of(cls, adviser: Adviser, move: Move) -> "_Plan":
        letters = dict.fromkeys(adviser.view.hand, _KEEP) | dict.fromkeys(move.cards_gone, _DISCARD)
        for use in move.payment:
            plays = plays_of(adviser.board.cards[use.card])
            letters[use.card] = ascii_lowercase[plays.index(use.icons)]
        homes = move.deed.passengers if isinstance(move.deed, Administer) else ()
        return cls(adviser, "".join(letters.values()), homes)

    @classmethod
    def read(cls, adviser: Adviser, words: str) -> "_Plan":
        letters, *homes = words.split(" ")[1:]
        sites = {str(place): site for place, site in enumerate(adviser.board.sites)}
        counts = [len(plays_of(adviser.board.cards[card])) for card in adviser.view.hand]
        readable = len(letters) == len(counts) and all(
            letter in _KEEP + _DISCARD + ascii_lowercase[:count]
            for letter, count in zip(letters, counts, strict=True)
        )
        if not readable or any(home not in sites for home in homes):
            raise no_such_step()
        return cls(adviser, letters, tuple(sites[home] for home in homes))

    def __str__(self) -> str:
        sites = list(self.adviser.board.sites)
        return " ".join(["@admin", self.letters, *(str(sites.index(s)) for s in self.homes)])

    @property
    def plays(self) -> dict[CardId, tuple[Icon, ...]]:
        return {
            card: plays_of(self.adviser.board.cards[card])[ascii_lowercase.index(letter)]
            for card, letter in zip(self.adviser.view.hand, self.letters, strict=True)
            if letter not in (_KEEP, _DISCARD)
        }

    @property
    def passengers(self) -> int:
        return sum(icons.count(Icon(PASSENGER)) for icons in self.plays.values())

    @property
    def homes(self) -> tuple[SiteId, ...]:
        homes = dict.fromkeys((*self.wished_homes, *homes_for_passengers(self.adviser)))
        return tuple(homes)[: self.passengers]

    @property
    def move(self) -> Move:
        marked = zip(self.adviser.view.hand, self.letters, strict=True)
        discards = tuple(card for card, letter in marked if letter == _DISCARD)
        return arrange(self.adviser, self.plays, self.homes, discards)


def words_of(adviser: Adviser, move: Move) -> str:
    return str(_Plan.of(adviser, move))


def administer(adviser: Adviser, words: str) -> Screen:
    proposal = plan = _Plan.of(adviser, propose(adviser))
    idle = _Plan(adviser, _KEEP * len(adviser.view.hand), ())
    if words == "admin keep":
        plan = idle
    elif words.startswith("@admin "):
        plan = _Plan.read(adviser, words)

    move = plan.move
    lines = [_heading(adviser), "My proposal:" if str(plan) == str(proposal) else "Your plan:"]
    lines += _steps(adviser, move)
    if extra := sum(use.further_icons for use in move.payment):
        lines.append(f"Using several icons of one card: +{extra} stress, after their effects.")
    if not adviser.view.me.stress and any(Icon(CALM) in use.icons for use in move.payment):
        lines.append("Calm does nothing while your stress is at its lowest.")
    try:
        lines.append(outcome(adviser, move))
        legal = write(adviser.board, move)
    except Refusal as refusal:
        lines.append(f"⚠️ {refusal}")
        legal = None
    menus = (
        Menu("Change what a card does", tuple(_card_changes(plan))),
        Menu("Send a passenger elsewhere", tuple(_home_changes(plan))),
    )
    shortcuts = {str(idle): "Keep every card", str(proposal): "My proposal"}
    toggles = tuple(Choice(label, text) for text, label in shortcuts.items() if text != str(plan))
    shown = tuple(menu for menu in menus if menu.choices)
    return Screen(Draft("\n".join(lines), shown, (), toggles, legal), move if legal else None)


def _heading(adviser: Adviser) -> str:
    if not adviser.worth.rounds_left:
        return "**Last administration.** Cash in your Money and Calm icons before the final score."
    return (
        "**Administration.** Play leftover cards for workers, money, calm or passengers, discard "
        f"weak ones (one free, then ${adviser.board.numbers.discard_price} each), "
        f"and draw up to {adviser.view.me.hand_limit}."
    )


def _steps(adviser: Adviser, move: Move) -> Iterator[str]:
    deed = move.deed if isinstance(move.deed, Administer) else Administer(adviser.view.seat)
    kept = [card for card in adviser.view.hand if card not in move.cards_gone]
    steps = {
        "Play": tell_payment(move.payment),
        "A passenger goes to": listed(map(adviser.board.title, deed.passengers)),
        "Lose to a consequence": listed(map(str, move.lost)),
        "Discard": listed(map(str, deed.discards)),
        "Keep": listed(map(str, kept)),
    }
    return (f"• {step} {what}" for step, what in steps.items() if what)


def _card_changes(plan: _Plan) -> Iterator[Choice]:
    adviser = plan.adviser
    room = len(homes_for_passengers(adviser))
    # In the last round, a card can only be marked as the one to lose to a consequence.
    spare = "Discard" if adviser.worth.rounds_left else "Lose" if plan.move.lost else ""
    for place, card in enumerate(adviser.view.hand):
        plays = plays_of(adviser.board.cards[card])
        labels = {
            letter: f"Play {card} for {' + '.join(icon.title for icon in icons)}"
            for letter, icons in zip(ascii_lowercase, plays, strict=False)
        }
        labels |= {_KEEP: f"Keep {card}"} | ({_DISCARD: f"{spare} {card}"} if spare else {})
        for letter, label in labels.items():
            changed = replace(
                plan, letters=plan.letters[:place] + letter + plan.letters[place + 1 :]
            )
            if letter != plan.letters[place] and changed.passengers <= room:
                yield Choice(label, str(changed), _detail(changed, card))


def _detail(plan: _Plan, card: CardId) -> str:
    """What the whole plan would then come to, and what is on the card."""
    board, view = plan.adviser.board, plan.adviser.view
    try:
        total = tell_outcome(board, view, plan.move) or "no gain"
    except Refusal:
        total = "too dear"
    return f"In all: {total}. Card: {tell_card(board, card)}"


def _home_changes(plan: _Plan) -> Iterator[Choice]:
    adviser, homes = plan.adviser, plan.homes
    for place, old in enumerate(homes):
        for site in homes_for_passengers(adviser):
            if site not in homes:
                changed = replace(plan, wished_homes=(*homes[:place], site, *homes[place + 1 :]))
                taken = "; somebody has just sent one" if site in adviser.position.arrivals else ""
                title = site_title(adviser.board, adviser.position, site)
                yield Choice(title, str(changed), f"In place of {adviser.board.title(old)}{taken}")
