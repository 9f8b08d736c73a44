"""The words of the engine and the tables suit any front end."""

import ast
import re
from pathlib import Path

import pytest

from trackside import engine, tables
from trackside.engine.user_action import UserAction

BUTTONS = "|".join(each.value for each in UserAction)
MARKUP = re.compile(rf"<[@#]|<t:|-# |[`\s]/[a-z]|\*\*({BUTTONS}|Confirm|Back)\*\*")


def markup_in(source):
    values = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str) and MARKUP.search(value)]


@pytest.mark.parametrize(
    "source", ['f"<@{user}>"', 'f"<t:{at}:R>"', '"a\\n-# b"', '"`/hand` shows"', '"Press **Play**"']
)
def test_markup_is_noticed(source):
    assert markup_in(source)


@pytest.mark.parametrize("package", [engine, tables])
def test_no_string_holds_a_mention_a_time_stamp_small_print_a_command_or_a_button(package):
    files = list(Path(package.__file__).parent.rglob("*.py"))
    # This one searches what earlier releases stored for a mention, in order to erase it.
    files = [path for path in files if path.name != "stored_text.py"]
    found = [each for path in files for each in markup_in(path.read_text(encoding="utf-8"))]

    assert files
    assert not found
