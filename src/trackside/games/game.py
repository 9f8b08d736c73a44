"""`Game`, `GameMap` and `Match`: a game's rules, maps and presenter, as hosting uses them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from trackside.engine.draft import (
    MAX_DRAFT_LENGTH,
    PROPOSAL_PLACES,
    Draft,
    Menu,
    Place,
    proposal_text,
)
from trackside.engine.game import (
    AnyReviewer,
    AnyRules,
    BoardDrafter,
    ComputerPlayers,
    Drafter,
    DraftReader,
    Event,
    MapInfo,
    Move,
    PrivateView,
    Proposer,
    PublicView,
    Reviewer,
    Rules,
    State,
)
from trackside.engine.options import Option, OptionValues, choose_options, to_record
from trackside.engine.plan import Planner
from trackside.engine.record import Record
from trackside.engine.refusal import Refusal, no_computers, no_review, quote
from trackside.engine.words import Names, listed
from trackside.games.calibration import UNCALIBRATED, Calibration
from trackside.maps.files import FileWarning
from trackside.renderer.players import COLOURS, Players, check_colours, players_of
from trackside.renderer.presenter import AnyPresenter, Picture, Presenter, Topic

_MAX_NAMES_LISTED = 12

StateT = TypeVar("StateT", default=State)
MoveT = TypeVar("MoveT", default=Move)
PublicT = TypeVar("PublicT", default=PublicView)
PrivateT = TypeVar("PrivateT", default=PrivateView)


@dataclass(frozen=True)
class Game(Generic[StateT, MoveT, PublicT, PrivateT]):
    """A game's entry in the registry. mypy checks that its parts agree on its types."""

    id: str
    title: str
    options: Sequence[Option]
    levels: Sequence[str]  # of its computer players, the weakest first; it may have none
    topics: Sequence[Topic]
    map_folder: Path
    load_board: Callable[[Mapping[str, Any]], Any]  # a board has a `MapInfo` as its `info`
    board_as_json: Callable[[Any, int], dict[str, Any]]
    board_as_text: Callable[[Any, int], str]
    rules: Callable[[Any, int, OptionValues], Rules[StateT, MoveT, PublicT, PrivateT]]
    presenter: Callable[[Any, Players], Presenter[PublicT, PrivateT, MoveT]]
    round_of: Callable[[PublicT], int] = lambda view: 1  # from 1, or 0 while setting up
    unit: str = "points"  # what its scores are counted in
    # Writes out the shipped rules that a map leaves unsaid, so that a table's copy has them all.
    whole_document: Callable[[Mapping[str, Any]], dict[str, Any]] = dict
    # What an `exec:` seat is told of its view, in a game that has such seats.
    outside_question: Callable[[PrivateT], dict[str, Any]] | None = None
    planner: Callable[[Any], Planner[PrivateT]] | None = None  # from its rules
    # Words an event of a move that is taken back, if the presenter's words would name cards.
    tell_undone: Callable[[Any, Players, Event], str] | None = None
    undrawable_names: Callable[[Any], Sequence[str]] = lambda board: ()
    events: Sequence[type[Event]] = ()  # every kind that can happen; pydantic can store each
    goal: str = ""  # how it is won, in one sentence
    lesson: Path | None = None  # the file of its lesson; see `games/lesson.py`
    # The numbers and phrases of a board that the lesson's text may name in braces.
    lesson_terms: Callable[[Any], Mapping[str, object]] = lambda board: {}
    calibration: Calibration = UNCALIBRATED  # of its review
    chart_note: str = ""  # how to read the review's chart, where its shape needs a word

    def opaque(self) -> "Game":
        """The game with its own types hidden from hosting: the one step that is not checked."""
        return cast("Game", self)

    @property
    def stand_in(self) -> str:
        """The level of the computer that replaces an absent player: the middle one."""
        return self.levels[len(self.levels) // 2] if self.levels else "stand-in"

    def level(self, typed: str) -> str:
        if not self.levels:
            raise no_computers(self.title)
        level = Names({level: level for level in self.levels}).find(typed)
        if level is None:
            why = f"{self.title} has no computer player {quote(typed)}."
            raise Refusal("no-such-level", why, f"Choose {listed(self.levels, 'or')}.")
        return level


@dataclass(frozen=True, eq=False)
class GameMap:
    """A loaded map, and the game that it is for."""

    game: Game
    board: Any
    source: str  # the map file as compact JSON; a table keeps a copy

    @property
    def info(self) -> MapInfo:
        info: MapInfo = self.board.info
        return info

    @property
    def usual_players(self) -> int:
        """The number of players to draw a map for by default: the most that it takes, up to six."""
        return max(self.info.min_players, min(self.info.max_players, 6))

    def match(
        self,
        players: int,
        options: Mapping[str, object],
        names: Sequence[str] = (),
        colours: Sequence[str] = (),
        usernames: Sequence[str] = (),
    ) -> "Match":
        self.info.check_players(players)
        chosen = choose_options(self.game.options, options)
        if colours:
            check_colours(colours, players)
        named = tuple(names) or ("",) * players
        return Match(self, chosen, named, tuple(colours), tuple(usernames))

    def warnings(self) -> Iterator[FileWarning]:
        if names := [*map(quote, dict.fromkeys(self.game.undrawable_names(self.board)))]:
            if len(names) > _MAX_NAMES_LISTED + 1:
                names[_MAX_NAMES_LISTED:] = [f"{len(names) - _MAX_NAMES_LISTED} more"]
            why = f"The fonts lack letters of {listed(names)}, so pictures leave those letters out."
            yield FileWarning(why, "Spell each name in Latin letters.")

    def picture(self, players: int | None = None) -> Picture:
        return self.match(players or self.usual_players, {}).presenter.map_picture()


@dataclass(frozen=True)
class Match:
    """A game on a map, with its options and its players' names and colours."""

    map: GameMap
    options: OptionValues
    names: tuple[str, ...]
    colours: tuple[str, ...] = ()  # by seat; without any, each seat has its usual one
    usernames: tuple[str, ...] = ()  # by seat; drawn where the font lacks letters of a name

    @cached_property
    def rules(self) -> AnyRules:
        return self.map.game.rules(self.map.board, len(self.names), self.options)

    @property
    def cast(self) -> Players:
        return players_of(self.names, self.colours, self.usernames)

    @cached_property
    def presenter(self) -> AnyPresenter:
        return self.map.game.presenter(self.rules, self.cast)

    def draft(self, view: PrivateView, text: str) -> Draft[Move]:
        """A step in choosing a move. Where nothing is proposed, a turn opens on building one."""
        return self._draft(view, text).reworded(self.naming(view))

    def drafted_move(self, view: PrivateView, text: str) -> Move | None:
        """The move that Confirm plays at a step, if that is a whole one."""
        if isinstance(self.rules, DraftReader) and text not in PROPOSAL_PLACES:
            return cast("Move | None", self.rules.drafted_move(view, text))
        return self._draft(view, text).parsed

    def board_draft(self, view: PrivateView, text: str, tapped: Place = "") -> Draft[Move]:
        """A step on the live board. While a proposal is shown, a tap begins another move."""
        rules = self.rules
        if not isinstance(rules, BoardDrafter):
            step = self.draft(view, text)
            return replace(step, text=step.text or text)
        if text in PROPOSAL_PLACES and self.proposes and not tapped:
            step = replace(self._draft(view, text), targets=rules.board_draft(view, "").targets)
        else:
            step = rules.board_draft(view, "" if text in PROPOSAL_PLACES else text, tapped)
        return step.reworded(self.naming(view))

    @property
    def proposes(self) -> bool:
        return isinstance(self.rules, Proposer) and self.rules.proposes

    def naming(self, view: PrivateView) -> Callable[[str], str]:
        """A function that names the rivals in what the rules say to a seat."""
        return partial(self.presenter.name_rivals, view)

    def _draft(self, view: PrivateView, text: str) -> Draft[Move]:
        rules = self.rules
        proposer = rules if isinstance(rules, Proposer) and rules.proposes else None
        if text in PROPOSAL_PLACES:
            return (
                proposer.propose(view, PROPOSAL_PLACES[text]) if proposer else self._step(view, "")
            )
        step = self._step(view, text)
        return replace(step, back=proposal_text(0)) if proposer and step.back is None else step

    def _step(self, view: PrivateView, text: str) -> Draft[Move]:
        """A step of the game's own menus. A game without any offers its suggestions."""
        rules = self.rules
        if isinstance(rules, Drafter):
            return rules.draft(view, text)
        if text:
            move = rules.parse(view, text)
            prompt = f"Your move: {self.presenter.describe(view, move)}."
            return Draft(prompt, move=rules.write(move), back="", parsed=move)
        fitting = tuple(each for each in rules.suggest(view) if len(each.text) <= MAX_DRAFT_LENGTH)
        return Draft("**Choose a move.**", (Menu("Moves", fitting),) if fitting else ())

    def computer_move(self, level: str, view: PrivateView, chance: Random) -> Move:
        """The level's move. In a game without computers, a stand-in plays the first suggestion."""
        rules = self.rules
        if isinstance(rules, ComputerPlayers):
            return Move(rules.computer_move(level, view, chance))
        return rules.parse(view, rules.suggest(view)[0].text)

    @property
    def reviewable(self) -> bool:
        return isinstance(self.rules, Reviewer)

    @property
    def reviewer(self) -> AnyReviewer:
        if not isinstance(self.rules, Reviewer):
            raise no_review(self.map.game.title)
        return self.rules

    def tell_undone(self, events: Sequence[Event]) -> str:
        """A move in one line, without the cards that taking it back returns to a hand."""
        tell = self.map.game.tell_undone
        lines = (
            tell(self.map.board, self.cast, e) if tell else self.presenter.tell(e) for e in events
        )
        return next(filter(None, lines), "").partition("\n")[0]

    def record(self, state: State, moves: Sequence[str]) -> Record:
        usual = self.colours == COLOURS[: len(self.colours)]
        return Record(
            format=1,
            game=self.map.game.id,
            map=self.map.info.id,
            edition=edition if (edition := self.map.info.edition) > 1 else None,
            players=len(self.names),
            options=to_record(self.map.game.options, self.options),
            names=list(self.names) if any(self.names) else None,
            colours=None if usual else list(self.colours),
            moves=list(moves),
            **self.rules.chance(state),
        )
