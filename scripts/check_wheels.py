"""Checks that the pinned install needs no compiler, on each supported Python and system.

    python -m scripts.check_wheels
    python -m scripts.check_wheels --python 3.15 --system windows --keep wheels

It downloads the wheels of the bot, the demo, the tests and the build backend, which must all be
pinned in constraints.txt. pip reads markers for the Python that runs it, whatever
`--python-version` says, so the dependencies are followed here, and pip is given `--no-deps`.
"""

import argparse
import re
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Callable, Iterable
from importlib.metadata import PathDistribution
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PYTHONS = "3.11", "3.12", "3.13", "3.14", "3.15"
_DEMO = "trackside[demo]"
_GLIBC = ["2014", *(f"_2_{minor}" for minor in range(17, 32))]  # up to Debian 11's
# `sys_platform`, `platform_system`, `platform_machine`, and the tags of the wheels that will do.
SYSTEMS = {
    "linux": ("linux", "Linux", "x86_64", [f"manylinux{each}_x86_64" for each in _GLIBC]),
    "linux-arm": ("linux", "Linux", "aarch64", [f"manylinux{each}_aarch64" for each in _GLIBC]),
    "windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
    "apple-silicon": ("darwin", "Darwin", "arm64", ["macosx_14_0_arm64"]),
}

Markers = dict[str, str]
# Given pins, it returns the requirements of each one's wheel, by the package's name.
Download = Callable[[list[str]], dict[str, list[str]]]


class InstallProblem(Exception):
    """Why the pinned install would fail, or would not be pinned."""


def markers_of(python: str, system: str) -> Markers:
    platform, name, machine, _ = SYSTEMS[system]
    return {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "os_name": "nt" if platform == "win32" else "posix",
        "sys_platform": platform,
        "platform_system": name,
        "platform_machine": machine,
    }


def declared_needs() -> list[str]:
    """Returns the requirements of the build, the bot, the demo and the tests."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return [
        *declared["build-system"]["requires"],
        "editables",  # the build backend asks for it in `pip install -e`
        *declared["project"]["dependencies"],
        *declared["project"]["optional-dependencies"]["demo"],
        *(each for each in declared["project"]["optional-dependencies"]["dev"] if each != _DEMO),
    ]


def _applying(lines: Iterable[str], markers: Markers, extra: str = "") -> list[Requirement]:
    parsed = (Requirement(line) for line in lines if line.strip() and not line.startswith("#"))
    return [r for r in parsed if not r.marker or r.marker.evaluate(markers | {"extra": extra})]


def follow(wanted: list[str], constraints: list[str], markers: Markers, download: Download) -> int:
    """Downloads all that is wanted and all that it needs, and returns how many packages that is."""
    pins = {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in _applying(constraints, markers)
    }
    needs: dict[str, list[str]] = {}
    followed = set()
    level = _applying(wanted, markers)
    while level:
        named = [(canonicalize_name(each.name), each) for each in level]
        for name, each in named:
            if name not in pins:
                raise InstallProblem(f"{name} is not pinned in constraints.txt.")
            if not each.specifier.contains(pins[name], prereleases=True):
                raise InstallProblem(f"{each} is needed, but {pins[name]} is pinned.")
        if new := sorted({f"{name}=={pins[name]}" for name, _ in named if name not in needs}):
            needs |= download(new)
        parts = {(name, extra) for name, each in named for extra in ("", *each.extras)} - followed
        followed |= parts
        level = [each for name, extra in parts for each in _applying(needs[name], markers, extra)]
    return len(needs)


def downloader(python: str, system: str, folder: Path) -> Download:
    def download(pins: list[str]) -> dict[str, list[str]]:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [f"--dest={folder}", f"--python-version={python}"]
        command += [f"--platform={tag}" for tag in SYSTEMS[system][-1]]
        pip = subprocess.run([*command, *pins], capture_output=True, text=True, check=False)
        if pip.returncode:
            raise InstallProblem(pip.stderr.rpartition("ERROR: ")[-1].strip())
        files = re.findall(r"(?:Saved|already downloaded) .*?([^/\\]+\.whl)$", pip.stdout, re.M)
        wheels = [_metadata(folder / name) for name in files]
        return {canonicalize_name(wheel.name): wheel.requires or [] for wheel in wheels}

    return download


def _metadata(wheel: Path) -> PathDistribution:
    (info,) = (each for each in zipfile.Path(wheel).iterdir() if each.name.endswith(".dist-info"))
    return PathDistribution(info)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--python", nargs="+", choices=PYTHONS, default=PYTHONS)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to leave the wheels")
    asked = parser.parse_args()
    wanted = declared_needs()
    constraints = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    failed = False
    with TemporaryDirectory() as scratch:
        for python, system in product(asked.python, asked.system):
            download = downloader(python, system, asked.keep or Path(scratch))
            try:
                count = follow(wanted, constraints, markers_of(python, system), download)
                verdict = f"all {count} packages have wheels."
            except InstallProblem as problem:
                verdict, failed = f"FAILED. {problem}", True
            print(f"Python {python}, {system}: {verdict}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
