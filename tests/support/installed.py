"""Building the package, and playing on a copy of it that is installed somewhere else."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.support.standin import TIMEOUT_S, StandIn, begin, play_suggested, to_move

ROOT = Path(__file__).parents[2]
GAMES = {"america": {"points": 2}, "new-york": {}}


def build_wheel(folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def files_of(package):
    files = (each for each in package.rglob("[!.]*") if each.is_file() and each.suffix != ".pyc")
    return {each.relative_to(package).as_posix() for each in files}


def check_whole(python, folder, python_path=""):
    """It is the copy in `folder` that this Python imports, and it lacks no file."""
    ask = [python, "-c", "import trackside; print(*trackside.__path__)"]
    found = subprocess.check_output(ask, cwd=folder, env={"PYTHONPATH": python_path}, text=True)
    package = Path(found.strip())
    assert package.is_relative_to(folder), package
    assert files_of(package) == files_of(ROOT / "src" / "trackside")


def is_drawn(message):
    picture = Image.open(BytesIO(message.file(".png").content))
    return picture.width > 500 and len(picture.convert("RGB").getcolors(2**24)) > 16


async def play_both_games(command, folder, turns=None, python_path=""):
    """A person plays a worker's computer, for some turns or to the end. Gives each game's turns."""
    launching = {"command": (command,), "cwd": folder, "PYTHONPATH": python_path}
    played = {}
    async with StandIn(answer_window=TIMEOUT_S, requests_per_second=None) as discord:
        bot = await discord.start_bot(folder / "trackside.db", **launching)
        for name, options in GAMES.items():
            channel, person = discord.add_channel(name), discord.person(name)
            board = await begin(channel, person, computers=1, level="normal", map=name, **options)
            assert is_drawn(await person.slash(channel, "hand"))
            played[name] = 0
            while to_move(channel) and played[name] != turns:
                board = await play_suggested(channel)
                played[name] += 1
            assert is_drawn(board)
            if turns is None:
                (folder / "record.json").write_bytes(board.file(".json").content)
                replay = await discord.launch("replay", "record.json", "--json", **launching)
                assert await replay.wait() == 0, replay.log
                assert json.loads(replay.log)["over"]
        assert await bot.terminate() == 0, bot.log
        assert "ERROR" not in bot.log, bot.log
    return played
