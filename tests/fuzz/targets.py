"""The parsers that are fuzzed. Whatever one accepts must also work when it is used."""

import json
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hypothesis import strategies as st

from tests.fuzz.mutations import (
    ODD_VALUES,
    ODD_WORDS,
    pieces_of,
    spoilt_bytes,
    spoilt_document,
    spoilt_text,
)
from tests.support import tramways
from tests.support.catalog import shipped
from tests.support.trans_america import tiny_document
from trackside.engine.game import MAX_MOVE_LENGTH, play_text
from trackside.engine.plan import BoardPlanner
from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.chance import Chance
from trackside.maps.files import Faults, read_json

ROOT = Path(__file__).parents[2]
GAMES = {
    "trans-america": ["america-4-players-vexation", "europe-6-players-box-rules"],
    "tramways": ["paris-5-players", "new-york-4-players"],
}
# What people type, and a record never holds.
TYPED_WORDS = (
    "hub pass to then Denver London admin auto keep toward by boat own seat1 with lose discard buy "
    "cash take link building construct upgrade leisure passenger worker strip rail2 $3 parcel "
    "route up @build @lay @trip @admin N E S W |1.1.1"
)


class Target(NamedTuple):
    cases: st.SearchStrategy
    use: Callable


class Broken(AssertionError):
    """Something accepted was refused later, where no refusal is expected."""


def outcome(target, case):
    """`accepted`, or the rule of a clear refusal. Anything else is raised."""
    try:
        target.use(case)
    except Refusal as refusal:
        assert_clear(refusal)
        return str(refusal.rule)
    return "accepted"


def assert_clear(refusal):
    said = str(refusal)
    assert refusal.why.endswith("."), said
    assert refusal.remedy or isinstance(refusal, Faults), said
    assert len(said) <= (12_000 if isinstance(refusal, Faults) else 1000), said
    assert_inert(said)


def assert_inert(said):
    unfenced = re.sub("\u2068([^\u2068]*?)\u2069", r"\1", said)
    assert " ".join(unfenced.split()).isprintable(), said
    assert not any(live in said for live in ("@everyone", "<@", "<t:", "://", "```")), said


def surely(work, *arguments):
    try:
        return work(*arguments)
    except Refusal as refusal:
        raise Broken(str(refusal)) from refusal


@cache
def kept(name):
    document = read_json(ROOT / "tests" / "games" / f"{name}.json")
    match, record = shipped().read_record(document)
    vocabulary = pieces_of([*record.moves, TYPED_WORDS])
    states = list(replay(match.rules, record))
    if "shuffles" in document:  # another move leads to other shuffles than the record's
        states = [replace(state, chance=Chance(seed=1)) for state in states]
    return document, match, states, vocabulary


def position(name, turn):
    document, match, states, _ = kept(name)
    state = states[turn]
    seat = match.rules.author(state, document["moves"][turn])
    return match, state, seat, match.rules.private_view(state, seat)


@st.composite
def turns(draw, game):
    name = draw(st.sampled_from(GAMES[game]))
    return name, draw(st.sampled_from(range(len(kept(name)[0]["moves"]))))


@st.composite
def moves(draw, game):
    name, turn = draw(turns(game))
    document, *_, vocabulary = kept(name)
    match, _, _, view = position(name, turn)
    if draw(st.booleans()):
        real = draw(st.sampled_from(document["moves"][turn : turn + 8]))
    else:
        real = draw(st.sampled_from(match.rules.suggest(view))).text
    return name, turn, draw(spoilt_text(real, vocabulary))


def play_move(case):
    match, state, seat, view = position(*case[:2])
    rules, text = match.rules, case[2]
    for choice in surely(rules.suggest, view, text[:MAX_MOVE_LENGTH])[:2]:
        surely(play_text, rules, state, seat, choice.text)
    step = play_text(rules, state, seat, text)
    assert surely(play_text, rules, state, seat, rules.write(step.played)).state == step.state


@st.composite
def drafts(draw, game):
    """The text of a button some clicks into a draft, spoilt, or else sent at a later turn."""
    name, turn = draw(turns(game))
    match, _, _, view = position(name, turn)
    text = ""
    for _ in range(draw(st.integers(1, 4))):
        draft = match.rules.draft(view, text)
        groups = [*(menu.choices for menu in draft.menus), *draft.keypad, draft.toggles]
        if any(groups):
            text = draw(st.sampled_from(draw(st.sampled_from([*filter(None, groups)])))).text
    if draw(st.integers(0, 3)) == 3:
        return name, min(turn + draw(st.integers(1, 9)), len(kept(name)[2]) - 2), text
    return name, turn, draw(spoilt_text(text, kept(name)[3]))[:100]  # the longest id of a button


def show_draft(case):
    match, state, seat, view = position(*case[:2])
    draft = match.rules.draft(view, case[2])
    assert_inert(draft.prompt)
    surely(match.presenter.private_picture, view, case[2])
    if draft.move is not None:
        surely(play_text, match.rules, state, seat, draft.move)


def board_drafter(match, planning):
    """What the live board asks for a step: the match, or out of turn a planner that takes taps."""
    planner = match.map.game.planner(match.rules)
    if planning and isinstance(planner, BoardPlanner):
        return planner, lambda view, text, tapped="": planner.board_draft(view, (), text, tapped)
    return None, match.board_draft


@st.composite
def taps(draw, game):
    """A step some taps into a move or a plan, with its text or the place tapped spoilt or stale."""
    name, turn = draw(turns(game))
    match, _, _, view = position(name, turn)
    planning, text, places = draw(st.booleans()), "", [""]
    _, step_of = board_drafter(match, planning)
    for _ in range(draw(st.integers(1, 4))):
        step = step_of(view, text)
        places += (target.at for target in step.targets)
        groups = [step.targets, *(menu.choices for menu in step.menus), *step.keypad, step.toggles]
        if any(groups):
            text = draw(st.sampled_from(draw(st.sampled_from([*filter(None, groups)])))).text
    tapped, vocabulary = draw(st.sampled_from(places)), kept(name)[3]
    match draw(st.integers(0, 3)):
        case 0:
            text = draw(spoilt_text(text, vocabulary))[:500]  # the longest that a page may send
        case 1:
            tapped = draw(spoilt_text(tapped, vocabulary))[:500]
        case 2:
            turn = min(turn + draw(st.integers(1, 9)), len(kept(name)[2]) - 2)
    return name, turn, text, tapped, planning


def show_board(case):
    name, turn, text, tapped, planning = case
    match, state, seat, view = position(name, turn)
    planner, step_of = board_drafter(match, planning)
    step = step_of(view, text, tapped)
    assert_inert(step.prompt)
    assert surely(step_of, view, step.text).move == step.move
    surely(match.presenter.private_board, view, step)
    surely(match.presenter.own_cards, view, step)
    if step.move is not None and planner:
        surely(planner.add, view, (), step.move)
    elif step.move is not None:
        surely(match.rules.apply, state, seat, surely(match.draft, view, step.text).parsed)


@st.composite
def orders(draw, game):
    """A move or a suggested order, planned a few turns before it would be played."""
    name, turn, text = draw(moves(game))
    match, _, seat, _ = position(name, turn)
    early = max(0, turn - draw(st.integers(0, 3)))
    view = match.rules.private_view(kept(name)[2][early], seat)
    offered = match.map.game.planner(match.rules).suggest(view, ())
    if offered and draw(st.booleans()):
        text = draw(spoilt_text(draw(st.sampled_from(offered)).text, kept(name)[3]))
    return name, turn, text[:MAX_MOVE_LENGTH], early


def plan_order(case):
    name, turn, text, early = case
    match, state, seat, view = position(name, turn)
    planner = match.map.game.planner(match.rules)
    earlier = match.rules.private_view(kept(name)[2][early], seat)
    surely(planner.suggest, earlier, (), text)
    plan = planner.add(earlier, (), text)
    assert_inert(" ".join(surely(planner.outline, earlier, plan).lines))
    followed = surely(planner.follow, view, plan)
    assert_inert(followed.stopped)
    if followed.move is not None:
        surely(play_text, match.rules, state, seat, followed.move)


@st.composite
def files(draw, documents):
    document = draw(st.sampled_from(documents()))
    if draw(st.integers(0, 7)) == 7:
        return draw(spoilt_bytes(json.dumps(document, ensure_ascii=False)))
    return json.dumps(draw(spoilt_document(document))).encode()


def from_disk(read, content):
    with TemporaryDirectory() as folder:
        path = Path(folder, "fuzzed.json")
        path.write_bytes(content)
        return read(path)


@cache
def records():
    whole = [kept(name)[0] for names in GAMES.values() for name in names]
    colours = ["white", "umber", "red", "blue", "green", "yellow"]
    more = [{"seed": 7, "colours": colours[: each["players"]]} for each in whole]
    return [
        each | keys | {"moves": each["moves"][:30]} for each, keys in zip(whole, more, strict=True)
    ]


def replay_record(content):
    match, record = shipped().read_record(from_disk(read_json, content))
    (state,) = deque(replay(match.rules, record), maxlen=1)
    match.presenter.picture(match.rules.public_view(state))
    match.record(state, record.moves).to_json().encode()


@cache
def trans_america_maps():
    scenery = {
        "land": [[[0, 0], [6, 0], [6, 3], [0, 3]]],
        "lakes": [[[2, 1], [3, 1], [3, 2]]],
        "captions": [{"text": "The Sea", "x": 1.5, "y": 4}],
    }
    told = {"name": "Tiny", "about": "Small.", "min_players": 2, "max_players": 3, "hand": 2}
    example = read_json(ROOT / "docs" / "examples" / "two-isles.json")
    return [tiny_document(scenery=scenery, **told), example]


@cache
def tramways_maps():
    paris = tramways.document("paris")
    borrowed = {key: paris[key] for key in ("deck", "rules", "name", "about")}
    return [tramways.town_document(**borrowed), paris]


def use_map(content):
    game_map = from_disk(shipped().read, content)
    surely(_show_and_play, game_map, game_map.info.max_players)


def _show_and_play(game_map, players):
    json.dumps(game_map.game.board_as_json(game_map.board, players))
    game_map.game.board_as_text(game_map.board, players)
    game_map.picture(players)
    match = game_map.match(players, {})
    rules, chance = match.rules, Random(1)
    state, _ = rules.start(1)
    for _ in range(100):
        for seat in rules.to_move(state)[:1]:
            move = rules.computer_move("easy", rules.private_view(state, seat), chance)
            state = play_text(rules, state, seat, rules.write(move)).state
    match.presenter.picture(rules.public_view(state))


def options():
    offered = st.sampled_from([option.name for option in shipped().games[0].options])
    typed = st.sampled_from(["on", "False", "13"])
    values = typed | typed.flatmap(spoilt_text) | st.sampled_from(ODD_VALUES + ODD_WORDS)
    return st.dictionaries(offered | offered.flatmap(spoilt_text), values, min_size=1, max_size=2)


def choose(given):
    match = shipped().find("america").match(2, given)
    surely(match.rules.start, 1)
    for option in match.map.game.options:
        assert match.options[option.name] in (option.numbers or (True, False))


TARGETS = {
    **{f"{game} moves": Target(moves(game), play_move) for game in GAMES},
    **{f"{game} drafts": Target(drafts(game), show_draft) for game in GAMES},
    **{f"{game} taps": Target(taps(game), show_board) for game in GAMES},
    **{f"{game} plans": Target(orders(game), plan_order) for game in GAMES},
    "records": Target(files(records), replay_record),
    "trans-america maps": Target(files(trans_america_maps), use_map),
    "tramways maps": Target(files(tramways_maps), use_map),
    "options": Target(st.deferred(options), choose),
}
