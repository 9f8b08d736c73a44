"""The wheel, away from the checkout. scripts/check_install.py is the long form of this."""

import re
import subprocess
import sys

import pytest

from tests.support.installed import build_wheel, check_whole, files_of, play_both_games


@pytest.fixture
def installed(tmp_path):
    site, wheel = tmp_path / "site", build_wheel(tmp_path)
    alone = ["--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", *alone, "--target", site, wheel]
    subprocess.run(pip, check=True, capture_output=True)
    return site


async def test_the_wheel_lacks_no_file_and_hosts_both_games(installed, tmp_path):
    check_whole(sys.executable, tmp_path, str(installed))
    page = files_of(installed / "trackside" / "web" / "static")
    assert {"index.html", "main.js", "style.css", "icon.svg"} <= page
    style = (installed / "trackside" / "web" / "static" / "style.css").read_text(encoding="utf-8")
    fonts = set(re.findall(r'url\("\.\./fonts/(.+?)"\)', style))
    assert fonts
    assert fonts <= files_of(installed / "trackside" / "renderer" / "fonts")

    played = await play_both_games(installed / "bin" / "trackside", tmp_path, 2, str(installed))
    assert played == {"america": 2, "new-york": 2}
