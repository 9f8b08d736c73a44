"""constraints.txt pins all that is installed. `make check-wheels` asks the index for the wheels."""

from importlib.metadata import requires

import pytest

from scripts.check_wheels import ROOT, InstallProblem, declared_needs, follow, markers_of

NEEDS = {
    "bot": ["colour; sys_platform == 'win32'", "maths>=2", "video; extra == 'film'"],
    "colour": [],
    "maths": ["bot"],
    "video": [],
}
PINS = ["# why", "bot==1", "maths==2; python_version < '3.15'", "maths==3; python_version > '3.14'"]


def names_of(pins):
    return [pin.split("==")[0] for pin in pins]


def downloads(wanted, pins, python="3.11", system="linux"):
    asked = []

    def download(batch):
        asked.extend(batch)
        return {name: NEEDS[name] for name in names_of(batch)}

    follow([wanted], pins, markers_of(python, system), download)
    return asked


def test_each_python_is_checked_with_its_own_pins():
    assert downloads("bot", PINS) == ["bot==1", "maths==2"]
    assert downloads("bot", PINS, python="3.15") == ["bot==1", "maths==3"]


@pytest.mark.parametrize(
    ("wanted", "pins", "system", "problem"),
    [
        ("bot", PINS, "windows", "colour is not pinned"),
        ("bot[film]", PINS, "linux", "video is not pinned"),
        ("bot", ["bot==1", "maths==1"], "linux", "maths>=2 is needed, but 1 is pinned"),
    ],
)
def test_a_missing_or_unfit_pin_is_found(wanted, pins, system, problem):
    with pytest.raises(InstallProblem, match=problem):
        downloads(wanted, pins, system=system)


def test_all_that_this_python_needs_is_pinned():
    def installed(pins):
        return {name: requires(name) or [] for name in names_of(pins)}

    wanted = [each for each in declared_needs() if each != "editables"]  # only builds have it
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert follow(wanted, pins, {}, installed) > len(wanted)
