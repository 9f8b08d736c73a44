"""Settings, from the environment and from `.env` as people write it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from trackside.bot.gateway.connection import token_of
from trackside.engine.refusal import Refusal
from trackside.settings import Settings

TOKEN = "made.up.token"
EXAMPLE = Path(__file__).parents[1] / ".env.example"


def load(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return Settings.load()


def test_with_nothing_set_there_is_only_a_database():
    assert Settings.load().model_dump(exclude_none=True) == {
        "trackside_db": Path("trackside.db"),
        "trackside_web_host": "127.0.0.1",
    }


def test_the_example_names_every_setting_and_changes_none():
    defaults, text = Settings.load(), EXAMPLE.read_text(encoding="utf-8")
    assert all(f"{name.upper()}=" in text for name in Settings.model_fields)
    assert load(text) == defaults


def test_the_environment_overrides_the_file_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("TRACKSIDE_DB", "~/games.db")
    monkeypatch.setenv("TRACKSIDE_MAPS", "")
    settings = load("TRACKSIDE_DB=other.db\nTRACKSIDE_MAPS=C:\\new maps\nNOT_OURS=1\nnor this")

    assert settings.trackside_db == Path.home() / "games.db"
    assert settings.trackside_maps == Path("C:\\new maps")


def test_the_number_of_workers_is_read():
    assert load("TRACKSIDE_WORKERS=' 3'").trackside_workers == 3


def test_the_settings_for_watching_the_bot_are_read_as_people_write_them():
    settings = load(
        "TRACKSIDE_LOG_LEVEL=“warn”\nTRACKSIDE_METRICS_PORT='9464'\nTRACKSIDE_METRICS_HOST=[::1]"
    )
    assert settings.trackside_log_level == "WARNING"
    assert (settings.trackside_metrics_host, settings.trackside_metrics_port) == ("::1", 9464)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("", "http://127.0.0.1:8780"),
        ("TRACKSIDE_WEB_HOST=localhost", "http://127.0.0.1:8780"),
        ("TRACKSIDE_WEB_HOST=0.0.0.0", "http://127.0.0.1:8780"),
        ("TRACKSIDE_WEB_HOST=192.168.1.5", "http://192.168.1.5:8780"),
        ("TRACKSIDE_WEB_URL=http://localhost:9000/", "http://127.0.0.1:9000"),
        ("TRACKSIDE_WEB_URL='HTTPS://Example.org.:443/Rail/'", "https://example.org/Rail"),
        (
            "TRACKSIDE_WEB_URL=https://züge.example/ö|%20",
            "https://xn--zge-hoa.example/%C3%B6%7C%20",
        ),
        ("TRACKSIDE_WEB_HOST=::1\nTRACKSIDE_WEB_URL=https://a.example", "https://a.example"),
    ],
)
def test_the_live_boards_address_is_one_that_a_link_button_takes(text, url):
    assert load(f"TRACKSIDE_WEB_PORT=8780\n{text}").web_url == url
    assert load(text).web_url is None


@pytest.mark.parametrize(
    "url",
    [
        *("example.org", "ftp://example.org", "http://myserver:8780", "http://[::1]:8780"),
        *("http://0.0.0.0:8780", "http://my_pc.example", "http://-a.example", "http://a..example"),
        *("https://example.org/?", "https://example.org/#a", f"https://ann:{TOKEN}@example.org"),
        "https://example.org/" + "é" * 50,
    ],
)
def test_an_address_that_would_spoil_the_links_is_refused(url):
    with pytest.raises(Refusal, match="TRACKSIDE_WEB_URL should be the address that") as refused:
        load(f"TRACKSIDE_WEB_URL={url}")
    assert TOKEN not in str(refused.value)


def test_the_privacy_policy_keeps_its_whole_address():
    address = "https://example.org/a/?b=c#privacy/"
    assert load(f"TRACKSIDE_PRIVACY_URL={address}").privacy_url == address


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        f"DISCORD_TOKEN={TOKEN}\r\n",
        f"  export discord_token = '{TOKEN}'  # mine",
        f"DISCORD_TOKEN=“{TOKEN}”\u00a0",
        f'DISCORD_TOKEN="Bot {TOKEN}"',
    ],
)
def test_a_token_is_read_however_it_was_pasted_and_is_never_shown(line, encoding):
    settings = load(line, encoding)
    assert settings.discord_token.get_secret_value() == TOKEN
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# mine\n\nDISCORD_TOKEN: {TOKEN}", "Line 3 is not a setting"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 is not a setting"),
        (f"set DISCORD_TOKEN={TOKEN}", "Line 1 is not a setting"),
        ("A=1\nTRACKSIDE_DATABASE=games.db", "Line 2 is not a setting.*TRACKSIDE_DB"),
        ('TRACKSIDE_DB="C:\\new\\games.db"', "TRACKSIDE_DB holds a control character"),
        ("TRACKSIDE_DB=~nobody-at-all/games.db", "TRACKSIDE_DB .* unknown user"),
        ("TRACKSIDE_WORKERS=0", "TRACKSIDE_WORKERS should be a whole number from 1"),
        (f"TRACKSIDE_WORKERS={TOKEN}", "TRACKSIDE_WORKERS should be a whole number"),
        (f"TRACKSIDE_API_BASE={TOKEN}", "TRACKSIDE_API_BASE should be an address.*http://"),
        ("TRACKSIDE_API_BASE=http://127.0.0.1:PORT/api", "TRACKSIDE_API_BASE should be"),
        ("TRACKSIDE_API_BASE=http://127.0.0.1:0/api", "TRACKSIDE_API_BASE should be"),
        ("TRACKSIDE_API_BASE=http:127.0.0.1/api", "TRACKSIDE_API_BASE should be"),
        ("TRACKSIDE_GATEWAY_URL=http://127.0.0.1", "TRACKSIDE_GATEWAY_URL .*ws://"),
        (f"TRACKSIDE_API_BASE=http://[{TOKEN}]", "TRACKSIDE_API_BASE should be an address"),
        ("TRACKSIDE_PRIVACY_URL=http://example.org", "PRIVACY_URL .* starts with https://\\."),
        ("TRACKSIDE_PRIVACY_URL=https://example.org/> @everyone", "PRIVACY_URL should be"),
        ("TRACKSIDE_LOG_LEVEL=loud", "LOG_LEVEL should be DEBUG, INFO, WARNING or ERROR"),
        ("TRACKSIDE_METRICS_PORT=65536", "METRICS_PORT should be a whole number from 1 to 65535"),
        ("TRACKSIDE_WEB_PORT=8780\nTRACKSIDE_WEB_HOST=::1", "IPv6.* Set TRACKSIDE_WEB_URL"),
        ("TRACKSIDE_WEB_HOST=example.org", "WEB_HOST should be an IP address"),
        (f"TRACKSIDE_METRICS_HOST={TOKEN}", "METRICS_HOST should be an IP address"),
    ],
)
def test_a_botched_setting_is_named_and_not_quoted(text, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        load(text)
    assert TOKEN not in str(refused.value)


@pytest.mark.parametrize("setting", ["TRACKSIDE_DB", "TRACKSIDE_MAPS"])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("${HOME}/games", "/home/ann/games"),
        ('"${HOME}/my games"', "/home/ann/my games"),
        ("${BASE}/games", "/home/ann/bot/games"),
        ("${UNSET:-/srv}/games", "/srv/games"),
        ("${HOME:-/srv}/games", "/home/ann/games"),
        ("//nas/c$/50%/$5 or 10%", "//nas/c$/50%/$5 or 10%"),
    ],
)
def test_variables_are_expanded_as_dotenv_does(setting, written, meant, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    settings = load(f"HOME=/overridden\nBASE=${{HOME}}/bot\n{setting}={written}")
    assert getattr(settings, setting.lower()) == Path(meant)


def test_any_setting_may_come_from_a_variable(monkeypatch):
    monkeypatch.setenv("SECRET", TOKEN)
    settings = load("DISCORD_TOKEN=${SECRET}\nTRACKSIDE_WORKERS=${UNSET:-3}")
    assert (settings.discord_token.get_secret_value(), settings.trackside_workers) == (TOKEN, 3)


UNEXPANDED = ["$HOME", "%APPDATA%", "${UNSET}", "$env:APPDATA", "%ProgramFiles(x86)%", "$(pwd)"]


@pytest.mark.parametrize("setting", ["TRACKSIDE_DB", "TRACKSIDE_MAPS"])
@pytest.mark.parametrize("variable", UNEXPANDED)
def test_what_stays_unexpanded_is_refused_by_name_unless_the_path_exists(
    setting, variable, monkeypatch
):
    cause = re.escape(f"{setting} holds `{variable}`, which is not expanded")
    with pytest.raises(Refusal, match=cause):
        load(f"{setting}=bot/{variable}/games")
    monkeypatch.setenv(setting, f"bot/{variable}/games")
    with pytest.raises(Refusal, match=cause):
        load("")

    Path("bot", variable).mkdir(parents=True)
    assert getattr(load(""), setting.lower()) == Path("bot", variable, "games")


@pytest.mark.parametrize("variable", UNEXPANDED)
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "TRACKSIDE_WORKERS={}",
        "TRACKSIDE_LOG_LEVEL={}",
        "TRACKSIDE_METRICS_HOST={}",
        "TRACKSIDE_PRIVACY_URL=https://{}/privacy",
        "TRACKSIDE_API_BASE=http://ann:pa$sword@127.0.0.1:{}/api",
    ],
)
def test_a_variable_left_in_any_other_setting_is_named(line, variable):
    with pytest.raises(Refusal, match=re.escape(f"{line.split('=')[0]} holds `{variable}`")):
        token_of(load(line.format(variable)))


def test_an_address_may_hold_dollars_and_escapes():
    address = "https://ann:pa$sword@example.org/donn%C3%A9es?$top=1"
    assert load(f"TRACKSIDE_PRIVACY_URL={address}").privacy_url == address
    with pytest.raises(Refusal, match="starts with https://"):
        load("TRACKSIDE_PRIVACY_URL=http://example.org/donn%C3%A9es")


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere paths are Unicode in any locale.")
def test_a_path_that_the_locale_cannot_spell_is_refused():
    Path(".env").write_text("TRACKSIDE_DB=Spielstände/games.db", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "trackside", "maps", "list"],
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert done.stderr.startswith("TRACKSIDE_DB has letters that this locale lacks")


def test_games_kept_in_a_folder_named_after_a_variable_are_still_found(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    Path("${HOME}").mkdir()
    assert load("TRACKSIDE_DB=${HOME}/games.db").trackside_db == Path("/home/ann/games.db")
    Path("${HOME}/games.db").touch()
    assert load("TRACKSIDE_DB=${HOME}/games.db").trackside_db == Path("${HOME}/games.db")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BASE=${UNSET}/bot\nTRACKSIDE_DB=${BASE}/games.db", "TRACKSIDE_DB holds `${UNSET}`"),
        ("TRACKSIDE_WORKERS=${UNSET}", "TRACKSIDE_WORKERS holds `${UNSET}`"),
        ("TRACKSIDE_PRIVACY_URL=https://${UNSET}/privacy", "PRIVACY_URL holds `${UNSET}`"),
        (f"DISCORD_TOKEN={TOKEN}\nTRACKSIDE_DB=${{DISCORD_TOKEN}}", "holds `${DISCORD_TOKEN}`"),
        (f"TRACKSIDE_DB=games.dbDISCORD_TOKEN={TOKEN}", "needs a line of its own"),
        ("A=ha\n" + "A=${A}${A}\n" * 99 + "TRACKSIDE_DB=${A}", "TRACKSIDE_DB holds `${A}`"),
    ],
    ids=lambda text: text[:30],
)
def test_a_variable_that_cannot_be_filled_in_is_named(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)) as refused:
        load(text)
    assert TOKEN not in str(refused.value)


@pytest.mark.parametrize("appended", ["utf-16-le", "utf-16"])
@pytest.mark.parametrize("start", ["# mine\r\n", "# Zürich\n", "DISCORD_TOKEN=\n", "\nA=1", "\n#"])
@pytest.mark.parametrize("line", [f"DISCORD_TOKEN={TOKEN}", "TRACKSIDE_DB=games.db"])
def test_a_line_that_powershell_appended_is_named(start, line, appended):
    Path(".env").write_bytes(start.encode() + f"{line}\r\n".encode(appended))
    with pytest.raises(Refusal, match=r"Line 2 is in UTF-16, as PowerShell.*UTF-8") as refused:
        Settings.load()
    assert TOKEN not in str(refused.value).replace("\0", "")


@pytest.mark.parametrize(
    ("end", "cause"), [("\n", "Line 2 is not in UTF-16"), ("\r\n", "it mixes two")]
)
def test_a_line_appended_to_powershells_file_is_named(end, cause):
    Path(".env").write_bytes("A=1\r\n".encode("utf-16") + f"DISCORD_TOKEN={TOKEN}{end}".encode())
    with pytest.raises(Refusal, match=cause):
        Settings.load()


def test_another_programs_line_in_utf_16_is_ignored_unless_it_runs_into_ours():
    Path(".env").write_bytes(f"DISCORD_TOKEN={TOKEN}\n".encode() + "A=1\r\n".encode("utf-16-le"))
    assert Settings.load().discord_token.get_secret_value() == TOKEN
    Path(".env").write_bytes(f"DISCORD_TOKEN={TOKEN}".encode() + "A=1\r\n".encode("utf-16-le"))
    with pytest.raises(Refusal, match="Line 1 is in UTF-16"):
        Settings.load()
