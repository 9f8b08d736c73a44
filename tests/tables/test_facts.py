"""Facts are stored without a front end's words, and every kind can be read back and worded."""

import re
from dataclasses import fields

import pytest

from tests.support.host import ANN, BOB
from trackside.bot.views.news import news
from trackside.tables.changes import erase_user, handover, lobby, turns
from trackside.tables.model import facts
from trackside.tables.model.notices import NOTICES, Post
from trackside.tables.model.table import Table

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def table(catalog):
    """A game in which a computer has taken over from ann."""
    game_map = catalog.find("america")
    table = Table(lobby.open_table(ANN, game_map, {}).row, game_map)
    table = table.having(lobby.join(table, BOB).row)
    table = table.having(turns.start(table, ANN, seed=1).row)
    return table.having(handover.resign(table, ANN).row)


def example(kind, table):
    ann = facts.Holder(table.row.departures[0].seat, 0)
    person = facts.Person(ANN.user_id, "ann")
    move = table.match.rules.parse(table.private_view(0), "hub E9")
    (event,) = table.facts_of(table.match.rules.apply(table.state, 0, move).events)
    if kind is facts.GameEvent:
        return event
    by_name = {"departures": 0, "question": "undo", "move": (event,), "voters": (ann,)}
    by_name |= {"asked": (person,), "to": person, "vacation": facts.Vacation(1e9, 3, None)}
    by_name |= {"at": 1e9, "moves": 3, "players": (person,), "places": ("Omaha",)}
    by_type = {bool: True, str: "Words.", facts.Person: person}
    return kind(*(by_name.get(f.name, by_type.get(f.type, ann)) for f in fields(kind)))


@pytest.mark.parametrize("kind", facts.Fact.__subclasses__(), ids=lambda kind: kind.__name__)
def test_every_fact_is_read_back_worded_and_erased(table, kind):
    post = Post((example(kind, table),))
    assert NOTICES.validate_json(NOTICES.dump_json(post)) == post
    assert len(news(table, post.lines, table.public_view())) == 1

    erased = table.having(erase_user.erase(table, ANN).row)
    post = erase_user.notice_without(post, ANN.user_id, {"ann"})
    left = [NOTICES.dump_json(post).decode(), *news(erased, post.lines, table.public_view())]
    assert not re.search(r"\bann\b|\b100\b(?!\d)", " ".join(left))


def test_text_that_an_earlier_release_stored_is_kept_and_can_be_erased(table):
    line = "<@100> 🔴\u00a0**ann** asks **bob** to pause."
    post = NOTICES.validate_json(f'{{"kind": "post", "lines": ["{line}"], "pings": [100]}}')
    assert news(table, post.lines) == [line]

    erased = erase_user.notice_without(post, ANN.user_id, {"ann"})
    assert erased.lines == (
        "**A former player** 🔴\u00a0**A former player** asks **bob** to pause.",
    )
    assert erased.pings == ()
