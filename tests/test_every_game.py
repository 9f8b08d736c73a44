"""What must hold for every game on every shipped map, seen only through the protocols."""

import json
import pickle
from collections import deque
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.support.catalog import every_edition, shipped
from trackside.engine.arena import play_game
from trackside.engine.draft import MAX_DRAFT_LENGTH
from trackside.engine.game import play_text
from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.maps.files import read_json
from trackside.tables.model.codec import decode, encode

TABLES = [
    (name, players)
    for name, each in every_edition().items()
    for players in sorted({each.info.min_players, each.info.max_players})
]
RECORDS = sorted(Path(__file__).with_name("games").glob("*.json"))
SEED = 0x5EED5EED5EED5EED5EED

every_table = pytest.mark.parametrize(("map_id", "players"), TABLES)


@dataclass
class Played:
    match: object
    states: list
    moves: list
    events: list

    def sample(self, count):
        """Some positions from all through the game, each with a seat that is to move."""
        running = self.states[:-1]
        for state in running[:: max(1, len(running) // count)]:
            yield state, self.match.rules.to_move(state)[0]


@cache
def played(map_id, players):
    match = every_edition()[map_id].match(players, {})
    rules, chance, level = match.rules, Random(players), match.map.game.levels[0]
    state, events = rules.start(SEED)
    game = Played(match, [state], [], list(events))
    while waiting := rules.to_move(state):
        seat = chance.choice(waiting)
        step = rules.apply(
            state, seat, rules.computer_move(level, rules.private_view(state, seat), chance)
        )
        state = step.state
        game.states.append(state)
        game.moves.append(rules.write(step.played))
        game.events += step.events
        assert len(game.moves) < 3000
    return game


@every_table
def test_only_a_finished_game_has_winners_and_they_have_the_best_score(map_id, players):
    game = played(map_id, players)
    *running, result = map(game.match.rules.result, game.states)

    assert not any(each.winners for each in running)
    assert len(result.scores) == players
    assert {result.scores[seat] for seat in result.winners} == {max(result.scores)}


@every_table
def test_rules_can_be_the_key_of_a_cache(map_id, players):
    rules = played(map_id, players).match.rules
    assert {rules: "kept"}[rules] == "kept"


@every_table
def test_states_and_views_come_back_whole_from_storage(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    for state in [*game.states[::7], game.states[-1]]:
        for kind, value in (
            (rules.state_type, state),
            (rules.public_type, rules.public_view(state)),
            (rules.private_type, rules.private_view(state, 0)),
        ):
            assert decode(kind, encode(kind, value)) == value


@every_table
def test_every_event_is_of_a_listed_kind_and_comes_back_whole_from_storage(map_id, players):
    game = played(map_id, players)
    listed = game.match.map.game.events
    kinds = {each.kind: each for each in listed}

    assert len(kinds) == len(listed)
    for event in game.events:
        assert decode(kinds[event.kind], encode(type(event), event)) == event


@every_table
def test_a_record_cut_anywhere_replays_to_the_same_views(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    for cut in (0, len(game.moves) // 3, len(game.moves)):
        written = game.match.record(game.states[cut], game.moves[:cut]).to_json()
        match, record = shipped().read_record(json.loads(written))
        (state,) = deque(replay(match.rules, record), maxlen=1)

        assert str(SEED) not in written
        assert match.rules.public_view(state) == rules.public_view(game.states[cut])
        for seat in range(players):
            assert match.rules.private_view(state, seat) == rules.private_view(
                game.states[cut], seat
            )


@every_table
def test_no_view_or_event_holds_the_seed(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    for state, seat in game.sample(10):
        assert str(SEED) in encode(rules.state_type, state)
        assert str(SEED) not in encode(rules.private_type, rules.private_view(state, seat))
    assert str(SEED) not in repr(game.events)


@every_table
def test_every_suggestion_is_legal(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    for state, seat in game.sample(8):
        suggested = rules.suggest(rules.private_view(state, seat))
        assert suggested
        for choice in suggested[:25]:
            assert play_text(rules, state, seat, choice.text).state != state


@every_table
def test_any_way_through_a_draft_fits_discord_and_ends_in_a_legal_move(map_id, players):
    game = played(map_id, players)
    rules, chance, confirmed = game.match.rules, Random(1), 0
    for state, seat in game.sample(8):
        view, text = rules.private_view(state, seat), ""
        for _ in range(8):
            draft = rules.draft(view, text)
            assert len(draft.menus) + len(draft.keypad) <= 4
            assert len(draft.toggles) <= 3
            assert 0 < len(draft.prompt) < 2000
            assert set(draft.notes) <= set(draft.prompt.split("\n"))
            assert (draft.parsed is None) == (draft.move is None)
            assert rules.drafted_move(view, text) == draft.parsed
            for menu in draft.menus:
                assert 0 < len(menu.choices) == len({choice.text for choice in menu.choices})
            groups = [*(menu.choices for menu in draft.menus), *draft.keypad, draft.toggles]
            assert all(len(choice.text) <= MAX_DRAFT_LENGTH for group in groups for choice in group)
            if draft.move is not None:
                step = play_text(rules, state, seat, draft.move)
                assert step.state != state
                assert rules.apply(state, seat, draft.parsed) == step
                confirmed += 1
            if not any(groups):
                assert draft.move is not None or draft.back is not None
                break
            text = chance.choice(chance.choice([group for group in groups if group])).text
    assert confirmed


@every_table
def test_every_level_plays_a_legal_move_that_its_seed_fixes(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    for state, seat in game.sample(4):
        view = rules.private_view(state, seat)
        stored = decode(rules.private_type, encode(rules.private_type, view))  # as a worker has it
        for level in game.match.map.game.levels:
            move = rules.computer_move(level, view, Random(1))
            assert play_text(rules, state, seat, rules.write(move)).state != state
            assert pickle.loads(pickle.dumps(move)) == rules.computer_move(level, stored, Random(1))


@every_table
def test_a_second_opinion_is_a_legal_move_with_its_preview_and_its_gain(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    for number in range(1, len(game.moves), len(game.moves) // 3):
        state, written = game.states[number], game.moves[number]
        seat = rules.author(state, written)
        view = rules.private_view(state, seat)
        opinion = rules.second_opinion(view, rules.parse(view, written), Random(1))
        after = rules.apply(state, seat, opinion.move).state

        assert 0 <= opinion.loss < 100
        assert bool(opinion.reasons) == bool(opinion.loss)
        assert "Preview of" in game.match.presenter.private_picture(view, opinion.played_draft).alt
        assert play_text(rules, state, seat, rules.draft(view, opinion.draft).move).state == after
        assert "Preview of" in game.match.presenter.private_picture(view, opinion.draft).alt
    assert rules.second_opinion(view, opinion.move, Random(1)).loss == 0


@every_table
def test_progress_moves_through_the_game_and_ends_at_the_final_scores(map_id, players):
    game = played(map_id, players)
    rules, round_of = game.match.rules, game.match.map.game.round_of
    course = [rules.progress(state) for state, _ in game.sample(6)]
    rounds = [round_of(rules.public_view(state)) for state in game.states]

    assert {len(scores) for scores in course} == {players}
    assert {type(score) for scores in course for score in scores} == {int}
    assert len(set(course)) > 2
    assert rules.progress(game.states[-1]) == rules.result(game.states[-1]).scores
    assert rounds == sorted(rounds)
    assert set(rounds) - {0} == set(range(1, rounds[-1] + 1))


@every_table
def test_a_seat_that_is_not_to_move_is_refused(map_id, players):
    game = played(map_id, players)
    rules = game.match.rules
    idle = next(seat for seat in range(players) if seat not in rules.to_move(game.states[0]))
    with pytest.raises(Refusal):
        play_text(rules, game.states[0], idle, game.moves[0])


@every_table
def test_all_that_happens_can_be_told_and_drawn(map_id, players):
    game = played(map_id, players)
    rules, presenter = game.match.rules, game.match.presenter
    assert any([presenter.tell(event) for event in game.events])  # noqa: C419
    late = game.states[-2]
    pictures = [
        presenter.picture(rules.public_view(late)),
        presenter.picture(rules.public_view(game.states[-1])),
        presenter.private_picture(rules.private_view(late, 0)),
    ]
    for picture in pictures:
        assert Image.open(BytesIO(picture.png)).width >= 1200
        assert picture.alt
    assert len({picture.png for picture in pictures}) == 3
    assert len(pictures[0].png) < 300_000


@pytest.mark.parametrize("map_id", every_edition())
def test_an_arena_game_depends_only_on_its_seed_and_number(map_id):
    game_map = every_edition()[map_id]
    levels = [game_map.game.levels[0]] * game_map.info.min_players

    def moves(seed, number):
        return play_game(game_map.match(len(levels), {}).rules, levels, seed, number, float).moves

    assert moves(1, 2) == moves(1, 2) != moves(2, 2)


@settings(max_examples=300)
@given(st.data())
def test_a_mangled_move_is_played_or_clearly_refused(data):
    game = played(*data.draw(st.sampled_from(TABLES)))
    rules = game.match.rules
    turn = data.draw(st.integers(0, len(game.moves) - 1))
    state, move = game.states[turn], data.draw(st.sampled_from(game.moves[turn : turn + 3]))
    start = data.draw(st.integers(0, len(move)))
    noise = data.draw(st.text(max_size=4) | st.text("-=@ 019AEZ,+$#", max_size=4))
    text = move[:start] + noise + move[start + data.draw(st.integers(0, 4)) :]
    seat = rules.to_move(state)[0]

    for choice in rules.suggest(rules.private_view(state, seat), text)[:2]:
        play_text(rules, state, seat, choice.text)
    try:
        after = play_text(rules, state, seat, text).state
    except Refusal as refusal:
        after = refusal
    assert after != state
    if isinstance(after, Refusal):
        assert after.why
        assert after.remedy
        outside_quotes = str(after).split("`")[::2]
        assert "@" not in "".join(outside_quotes)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
@pytest.mark.quick
def test_a_kept_record_still_replays_to_its_end(path):
    document = read_json(path)
    match, record = shipped().read_record(document)
    (state,) = deque(replay(match.rules, record), maxlen=1)

    assert not match.rules.to_move(state)
    if "scores" in document:
        assert list(match.rules.result(state).scores) == document["scores"]
