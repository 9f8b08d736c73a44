"""Administration by buttons: the bot's proposal, and changes to it one card at a time.

The words are `@admin`, a letter for each card of the hand, and the places among the board's sites
of the buildings that get passengers.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_lowercase

from trackside.engine.draft import Choice, Draft, Menu, notes_among
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.proposal import (
    arrange,
    plays_of,
    propose,
    sites_for_passengers,
)
from trackside.engine.tramways.menus.draft_text import Screen, no_such_step
from trackside.engine.tramways.menus.places import card_place, site_place
from trackside.engine.tramways.menus.preview import consequences, outcome_lines
from trackside.engine.tramways.menus.reasons import why_lines
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import CALM, MONEY, PASSENGER, WORKER, CardId, Icon
from trackside.engine.tramways.model.moves import Administer, Move
from trackside.engine.tramways.model.state import Cards
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.situation import tell_means
from trackside.engine.tramways.notation.text import (
    site_title,
    tell_card,
    tell_cards,
    tell_discards,
    tell_outcome,
    tell_payment,
    tell_sites,
    tell_waiting,
)
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.words import counted

KEEP, DISCARD = "-", "x"  # other letters count through `plays_of` that card
_PROPOSAL = "My proposal"


@dataclass(frozen=True)
class CardUses:
    """What each card of the hand is used for, as a letter, and where passengers should go."""

    adviser: Adviser
    letters: str
    wished_homes: tuple[SiteId, ...]

    @classmethod
    def of(cls, adviser: Adviser, move: Move) -> "CardUses":
        letters = dict.fromkeys(adviser.view.hand, KEEP) | dict.fromkeys(move.cards_gone, DISCARD)
        for use in move.payment:
            plays = plays_of(adviser.board.cards[use.card])
            letters[use.card] = ascii_lowercase[plays.index(use.icons)]
        homes = move.deed.passengers if isinstance(move.deed, Administer) else ()
        return cls(adviser, "".join(letters.values()), homes)

    @classmethod
    def read(cls, adviser: Adviser, words: str) -> "CardUses":
        letters, *homes = words.split(" ")[1:]
        sites = {str(place): site for place, site in enumerate(adviser.board.sites)}
        counts = [len(plays_of(adviser.board.cards[card])) for card in adviser.view.hand]
        readable = len(letters) == len(counts) and all(
            letter in KEEP + DISCARD + ascii_lowercase[:count]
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
            if letter not in (KEEP, DISCARD)
        }

    def count(self, kind: str) -> int:
        return sum(icons.count(Icon(kind)) for icons in self.plays.values())

    @property
    def passengers(self) -> int:
        return self.count(PASSENGER)

    @property
    def homes(self) -> tuple[SiteId, ...]:
        spare = Counter(sites_for_passengers(self.adviser)) - Counter(self.wished_homes)
        return (*self.wished_homes, *spare.elements())[: self.passengers]

    @property
    def move(self) -> Move:
        marked = zip(self.adviser.view.hand, self.letters, strict=True)
        discards = tuple(card for card, letter in marked if letter == DISCARD)
        if not self.adviser.worth.rounds_left:
            # The last round has no discarding, so a mark only chooses the card for a consequence.
            cards = self.adviser.board.cards
            discards = discards[: sum(cards[card].consequence == "discard" for card in self.plays)]
        return arrange(self.adviser, self.plays, self.homes, discards)

    def with_letter(self, card: CardId, letter: str) -> "CardUses":
        place = self.adviser.view.hand.index(card)
        return replace(self, letters=self.letters[:place] + letter + self.letters[place + 1 :])

    def changed(self, card: CardId, letter: str) -> "CardUses | None":
        """These uses with one card's changed, or None if it cannot be used so."""
        plan, adviser = self.with_letter(card, letter), self.adviser
        if plan.passengers > len(sites_for_passengers(adviser)):
            return None
        if letter == DISCARD and not adviser.worth.rounds_left:
            if not (lost := self.move.lost):
                return None
            marks = CardUses.of(adviser, self.move)
            plan = marks.with_letter(lost[-1], KEEP).with_letter(card, DISCARD)
            return plan if card in plan.move.lost else None
        if letter == KEEP and card in (move := plan.move).lost:
            spare = (other for other in adviser.view.hand if other not in move.cards_gone)
            if (instead := min(spare, key=adviser.worth.card, default=None)) is None:
                return None
            return CardUses.of(adviser, move).with_letter(card, KEEP).with_letter(instead, DISCARD)
        return plan


def draft_text_of(adviser: Adviser, move: Move) -> str:
    return str(CardUses.of(adviser, move))


def administer(adviser: Adviser, words: str) -> Screen:
    """The screen for a draft's words. It opens on the proposal, or without hints on no change."""
    idle = CardUses(adviser, KEEP * len(adviser.view.hand), ())
    shortcuts, plan = {str(idle): "Keep every card"}, idle
    if adviser.board.hints:
        plan = CardUses.of(adviser, propose(adviser))
        shortcuts[str(plan)] = _PROPOSAL
    if words == "admin keep":
        plan = idle
    elif words.startswith("@admin "):
        plan = CardUses.read(adviser, words)

    move, proposed = plan.move, shortcuts.get(str(plan)) == _PROPOSAL
    lines = [*heading(adviser), f"{_PROPOSAL}:" if proposed else "Your plan:"]
    try:
        lines += preview_lines(adviser, move)
        lines += why_lines(adviser, move) if proposed else []
        legal = write(adviser.board, move)
    except Refusal as refusal:
        lines += *_steps(adviser, move), f"⚠️ {refusal}"
        legal = None
    menus = (
        Menu("Change what a card does", tuple(card_changes(plan))),
        Menu("Send a passenger elsewhere", tuple(home_changes(plan))),
    )
    toggles = tuple(Choice(label, text) for text, label in shortcuts.items() if text != str(plan))
    shown = tuple(menu for menu in menus if menu.choices)
    prompt = "\n".join(lines)
    # The proposal follows where the others send passengers, and they move at the same time.
    draft = Draft(prompt, shown, (), toggles, legal, text=str(plan), notes=notes_among(lines))
    return Screen(draft, move if legal else None)


def heading(adviser: Adviser) -> list[str]:
    """What administration is for, and what the player has."""
    board = adviser.board
    marked = any(board.cards[card].consequence for card in adviser.view.hand)
    warning = " Discarding a card sets off its consequence."
    task = (
        "**Administration.** Play leftover cards for workers, money, calm or passengers, discard "
        f"weak ones (one free, then ${board.numbers.discard_price} each), "
        f"and draw up to {adviser.view.me.hand_limit}."
        + warning
        * (marked and board.rules.discard_consequences)
        if adviser.worth.rounds_left
        else "**Last administration.** Cash in your Money and Calm icons before the final score."
    )
    return [task, tell_means(board, adviser.view)]


def preview_lines(adviser: Adviser, move: Move) -> list[str]:
    """What an administration does with each card, and all that comes of it."""
    lines = [*_steps(adviser, move), *consequences(adviser.board, move)]
    if extra := sum(use.further_icons for use in move.payment):
        lines.append(f"Using several icons of one card: +{extra} stress, after their effects.")
    most, workers = adviser.board.numbers.workers, CardUses.of(adviser, move).count(WORKER)
    if workers and adviser.view.me.workers + workers > most:
        lines.append(f"A Worker icon does nothing once you have {counted(most, 'worker')}.")
    return lines + outcome_lines(adviser, move)


def can_change(adviser: Adviser, move: Move) -> bool:
    """Whether any card of an administration could be used otherwise."""
    return any(card_changes(CardUses.of(adviser, move)))


def presets(adviser: Adviser) -> Iterator[tuple[str, Move, str]]:
    """Administrations that differ, each as its draft text, its move and its name."""
    advised = CardUses.of(adviser, propose(adviser))
    plans = [(advised, "As I advise")]
    if adviser.worth.rounds_left:
        unplayed = (
            advised.letters.replace(DISCARD, KEEP),
            advised.letters.replace(KEEP, DISCARD),
        )
        names = "Play, and keep the rest", "Draw a whole new hand"
        plans += (
            (replace(advised, letters=k), name) for k, name in zip(unplayed, names, strict=True)
        )
    idle = CardUses(adviser, KEEP * len(adviser.view.hand), ())
    plans.insert(0 if advised == idle else 1, (idle, "Keep every card"))
    seen = set()
    for plan, name in plans:
        with suppress(Refusal):  # the discards may cost too much
            outcome_of(adviser.board, adviser.view, move := plan.move)
            if (effect := (move.payment, frozenset(move.discarded))) not in seen:
                seen.add(effect)
                yield str(plan), move, name


def _steps(adviser: Adviser, move: Move) -> Iterator[str]:
    deed = move.deed if isinstance(move.deed, Administer) else Administer(adviser.view.seat)
    kept = [card for card in adviser.view.hand if card not in move.cards_gone]

    def with_faces(cards: Cards) -> str:
        return ", ".join(f"{card} ({tell_card(adviser.board, card)})" for card in cards)

    steps = {
        "Play": tell_payment(move.payment),
        "A passenger goes to": tell_sites(adviser.board, deed.passengers),
        "For a consequence, discard": with_faces(move.lost),
        "Discard": with_faces(deed.discards),
        "Keep": tell_cards(kept) if kept else "",
    }
    return (f"• {step} {what}" for step, what in steps.items() if what)


def card_changes(plan: CardUses) -> Iterator[Choice]:
    adviser = plan.adviser
    shown = CardUses.of(adviser, plan.move).letters
    for card, now in zip(adviser.view.hand, shown, strict=True):
        for letter, label in uses_of(adviser, card).items():
            if letter != now and (changed := plan.changed(card, letter)):
                yield Choice(label, str(changed), _detail(changed, card), card_place(card))


def uses_of(adviser: Adviser, card: CardId) -> dict[str, str]:
    """The label of each use of a card, by its letter."""
    labels = {
        letter: f"Play {card} for {' + '.join(icon.title for icon in icons)}"
        for letter, icons in zip(ascii_lowercase, plays_of(adviser.board.cards[card]), strict=False)
        # Workers and passengers count for nothing in the final score.
        if adviser.worth.rounds_left or all(icon.kind in (MONEY, CALM) for icon in icons)
    }
    return labels | {KEEP: f"Keep {card}", DISCARD: f"Discard {card}"}


def _detail(plan: CardUses, card: CardId) -> str:
    """What the whole plan would then come to, and what is on the card."""
    board, view, move = plan.adviser.board, plan.adviser.view, plan.move
    try:
        total = tell_outcome(board, view, move) or "no gain"
    except Refusal:
        total = "more than you can pay"
    total += f"; {tell_discards(move)}" if {*move.discarded} - {card} else ""
    return f"In all: {total}. Card: {tell_card(board, card)}"


def home_changes(plan: CardUses) -> Iterator[Choice]:
    board, position, homes = plan.adviser.board, plan.adviser.position, plan.homes
    spare = Counter(sites_for_passengers(plan.adviser)) - Counter(homes)
    for old, place in {home: homes.index(home) for home in homes}.items():
        for site in (site for site in spare if site != old):
            changed = replace(plan, wished_homes=(*homes[:place], site, *homes[place + 1 :]))
            notes = (
                "Somebody has just sent one" * (site in position.arrivals),
                tell_waiting(board, position, site),
            )
            label = f"{site_title(board, position, site)}, in place of {board.title(old)}"
            yield Choice(label, str(changed), "; ".join(filter(None, notes)), site_place(site))
