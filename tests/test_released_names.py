"""Every public name of the release at b634725 still imports, and takes its old arguments."""

import ast
import inspect
import re
import subprocess
import sys
import textwrap
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from unittest.mock import patch

import pytest

import trackside
from trackside._moved import MOVED

ROOT = Path(__file__).parent.parent
LISTING = (ROOT / "tests/fixtures/released_names.txt").read_text()
RELEASED = {
    module: [line.strip() for line in lines]
    for module, *lines in map(str.splitlines, re.split(r"\n(?=\S)", LISTING))
}


def assigned(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


@cache
def attributes_of(owner):
    """The fields of a class, and what its methods assign to `self`."""
    names = set()
    for each in owner.__mro__:
        names |= set(inspect.get_annotations(each))
        if each.__module__.startswith("trackside"):
            names |= set(assigned(ast.parse(textwrap.dedent(inspect.getsource(each)))))
    return names


def check_takes(function, written):
    """Each call that the old signature allowed binds its arguments to the same names."""
    scope = {}
    exec(f"def old{written}: ...", scope)
    old, new = inspect.signature(scope["old"]).parameters.values(), inspect.signature(function)
    by_place = [p.name for p in old if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    bound = new.bind_partial(*by_place).arguments
    named = [p for p in old if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    assert all(bound.get(p.name, p.name) == p.name for p in named)
    unnamed = [p.name for p in old if p.kind is p.POSITIONAL_ONLY]
    new.bind(*unnamed, **{p.name: 0 for p in named})
    new.bind(*unnamed, **{p.name: 0 for p in named if p.default is p.empty})
    variadic = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    assert {p.kind for p in old if p.kind in variadic} <= {p.kind for p in new.parameters.values()}


def check(module, line):
    is_async, path, written = re.fullmatch(r"(async )?([\w.]+)(\(.*)?", line).groups()
    name, _, member = path.partition(".")
    found = getattr(module, name)
    if member and not written:
        assert hasattr(found, member) or member in attributes_of(found)
    elif written:
        found = getattr(found, member) if member else found
        check_takes(found, written)
        assert inspect.iscoroutinefunction(found) == bool(is_async)


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_has_its_names_and_signatures(module):
    imported, broken = import_module(module), []
    for line in RELEASED[module]:
        try:
            check(imported, line)
        except (AssertionError, AttributeError, ImportError, TypeError) as error:
            broken.append(f"{line}: {error!r}")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    "old", ["(a, b, c, d)", "(b, a)", "(a=...)", "(a, *more)", "(a, *, other=...)"]
)
def test_a_changed_signature_is_noticed(old):
    with pytest.raises((AssertionError, TypeError)):
        check_takes(lambda a, b=0, c=0: None, old)


def test_every_way_of_importing_an_old_name_works_in_a_new_process():
    program = """
import trackside.bot.tables.timing.pace
from trackside.bot import settings
from trackside.bot.tables import errands
from trackside.bot.store.rows import *
from trackside.engine.game import MOST_SEATS
from trackside.support.tasks import Tasks
from trackside.tables import venues
from trackside.bot.tables import service as old_service

assert errands.Errands is Tasks and settings.Settings and Plan and MOST_SEATS == 8
assert trackside.bot.tables.timing.pace.MOST_MISSED == 3
old_service.MOST_OPEN_TABLES = 5
assert venues.MAX_OPEN_TABLES == 5
assert not hasattr(errands, "nothing")
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_an_old_name_can_be_patched_and_put_back():
    old, new = (
        "trackside.bot.tables.timing.pace.MOST_MISSED",
        import_module("trackside.tables.model.pace"),
    )
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(old, 5)
        assert new.MAX_MISSED == 5
    with patch(old, 6):
        assert new.MAX_MISSED == 6
    assert new.MAX_MISSED == 3


def test_no_module_that_has_moved_is_left_behind():
    for old in MOVED:
        if ":" not in old:
            *parents, name = old.split(".")
            found = PathFinder.find_spec(name, [str(Path(*trackside.__path__, *parents))])
            assert not (found and found.origin)


def test_the_project_imports_only_new_names():
    for folder in ("src", "tests", "benchmarks", "scripts"):
        for path in (ROOT / folder).rglob("*.py"):
            if path.name in ("_moved.py", "test_adapters.py"):
                continue
            for node in ast.parse(path.read_text()).body:
                if isinstance(node, ast.ImportFrom):
                    module = node.module.removeprefix("trackside.")
                    uses = {f"{module}{mark}{each.name}" for each in node.names for mark in ".:"}
                    assert not {module, *uses} & MOVED.keys(), path
