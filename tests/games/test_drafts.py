"""A draft is worked out once, and carries what its picture and Confirm need."""

from unittest.mock import patch

import pytest

from tests.support.catalog import shipped
from trackside.engine.tramways.menus import screens
from trackside.engine.trans_america.menus import draft_text

pytestmark = pytest.mark.quick


def first_suggestion(map_id):
    match = shipped().find(map_id).match(3, {})
    state, _ = match.rules.start(1)
    view = match.rules.private_view(state, 0)
    return match, view, match.rules.suggest(view)[0].text


@pytest.mark.parametrize(
    ("map_id", "module", "reader"),
    [("paris", screens, "exact_screen"), ("america", draft_text, "parse")],
)
def test_a_step_with_its_picture_and_its_receipt_is_worked_out_once(map_id, module, reader):
    match, view, text = first_suggestion(map_id)

    with (
        patch.object(module, reader, wraps=getattr(module, reader)) as steps,
        patch.object(match.rules, "parse", wraps=match.rules.parse) as parses,
    ):
        draft = match.draft(view, text)
        picture = match.presenter.private_picture(view, draft)
        told = match.presenter.describe(view, draft.parsed)

    assert (steps.call_count, parses.call_count) == (1, 0)
    assert draft.back == ""
    assert picture == match.presenter.private_picture(view, text)
    assert "Preview of" in picture.alt
    assert told == match.presenter.tell_move(view, draft.move)


def test_what_a_draft_carries_is_not_printed_with_it():
    match, view, text = first_suggestion("paris")
    draft = match.draft(view, text)

    assert repr(draft.parsed) in repr(draft.preview)
    assert repr(draft.parsed) not in repr(draft)
