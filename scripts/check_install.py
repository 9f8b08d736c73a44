"""Installs trackside as a stranger would, and plays a whole game of each kind on each copy.

    python -m scripts.check_install python3.11 python3.13

For each Python it makes two clean environments outside the checkout: one from a wheel of the
working tree, and one from the git URL of the last commit. They get the newest dependencies, not
those of constraints.txt. The bot runs against the stand-in for Discord.
"""

import argparse
import asyncio
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.installed import ROOT, build_wheel, check_whole, play_both_games


def check(python: str, source: str) -> str:
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        programs = folder / "venv" / "bin"
        subprocess.run([python, "-m", "venv", programs.parent], env=clean, check=True)
        install = [programs / "pip", "install", "--quiet", "--disable-pip-version-check", source]
        subprocess.run(install, cwd=folder, env=clean, check=True)
        check_whole(programs / "python", folder)
        played = asyncio.run(play_both_games(programs / "trackside", folder))
    return ", ".join(f"{name} in {turns} turns" for name, turns in played.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pythons", nargs="+", metavar="PYTHON")
    pythons = parser.parse_args().pythons
    with TemporaryDirectory() as scratch:
        sources = {"wheel": str(build_wheel(Path(scratch))), "git URL": f"git+{ROOT.as_uri()}"}
        for python in pythons:
            version = subprocess.check_output([python, "--version"], text=True).strip()
            for kind, source in sources.items():
                print(f"{version}, from the {kind}: played {check(python, source)}.", flush=True)


if __name__ == "__main__":
    main()
