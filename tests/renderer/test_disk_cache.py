"""The bases that outlast a restart, in a folder that may come to any harm."""

import shutil

import numpy as np
import pytest

from trackside.renderer import disk_cache

pytestmark = pytest.mark.quick


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(disk_cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def painted_after_a_restart(subject):
    """Whether it had to be painted. Either way, it must be right."""
    disk_cache.in_memory.clear()
    arrays, painted = [np.full((3, 4), ord(subject), np.uint8), np.array([[0.5, 2]])], []
    found = disk_cache.stored(subject, lambda: painted.append(subject) or arrays)
    for got, wanted in zip(found, arrays, strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)
    return bool(painted)


def test_a_base_is_painted_once_for_each_version_of_the_code(folder, monkeypatch):
    assert [painted_after_a_restart(each) for each in "abab"] == [True, True, False, False]
    monkeypatch.setattr(disk_cache, "_CODE", b"an upgrade")
    assert painted_after_a_restart("a")


@pytest.mark.parametrize(
    "harm",
    [
        lambda a, b: shutil.rmtree(a.parent),
        lambda a, b: a.write_bytes(b""),
        lambda a, b: a.write_bytes(a.read_bytes()[:-1]),
        lambda a, b: a.write_bytes(a.read_bytes()[:40] + b"?" + a.read_bytes()[41:]),
        lambda a, b: a.write_bytes(b.read_bytes()),
    ],
    ids=["deleted", "emptied", "cut short", "altered", "another's"],
)
def test_a_spoilt_file_is_painted_again_and_mended(folder, harm):
    painted_after_a_restart("a")
    (a,) = folder.iterdir()
    painted_after_a_restart("b")
    (b,) = set(folder.iterdir()) - {a}
    harm(a, b)
    assert [painted_after_a_restart("a") for _ in range(2)] == [True, False]


def test_a_folder_that_cannot_be_written_is_done_without(folder):
    folder.write_text("in the way")
    assert [painted_after_a_restart("a") for _ in range(2)] == [True, True]
    assert folder.read_text() == "in the way"


def test_the_folder_stays_small_and_keeps_what_is_not_its_own(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "MAX_FILES", 2)
    folder.mkdir()
    (folder / "notes.txt").touch()
    for subject in "abcd":
        painted_after_a_restart(subject)
    assert sorted(each.suffix for each in folder.iterdir()) == [".base", ".base", ".txt"]
